#include "view/stage/fade.h"
#include "sim/actor/actor.h"

static void drop_oldest(Fade *fade, int count) {
    fade->count -= count;
    memmove(fade->entries, fade->entries + count, fade->count * sizeof *fade->entries);
}

static void start(Fade *fade, Showing showing) {
    if (fade->count == MOST_FADING)
        drop_oldest(fade, 1);
    fade->entries[fade->count] =
        (FadeEntry){showing, {showing.phase, showing.phase}, {fade->count == 0, fade->count == 0}};
    fade->count++;
}

static void follow(FadeEntry *entry, Showing showing) {
    entry->showing = showing;
    tween_move(&entry->phase, showing.phase);
    if (showing.repeats)
        entry->phase.before += round(entry->phase.now - entry->phase.before);
}

void fade_step(Fade *fade, Showing showing, double pace) {
    for (int i = fade->count - 1; i > 0; i--)
        if (fade->entries[i].share.now >= 1) {
            drop_oldest(fade, i);
            break;
        }
    const Showing *newest = fade->count ? &fade->entries[fade->count - 1].showing : NULL;
    if (!newest || newest->clip != showing.clip || newest->take != showing.take)
        start(fade, showing);
    for (int i = 0; i < fade->count; i++) {
        FadeEntry *entry = &fade->entries[i];
        double ticks = entry->showing.seconds * TICK_RATE;
        tween_move(&entry->share, ticks > pace ? lesser(entry->share.now + pace / ticks, 1) : 1);
        if (i == fade->count - 1)
            follow(entry, showing);
        else /* What is fading out plays on at its last pace. */
            tween_move(&entry->phase, 2 * entry->phase.now - entry->phase.before);
    }
}

void fade_hold(Fade *fade) {
    for (FadeEntry *entry = fade->entries; entry < fade->entries + fade->count; entry++) {
        entry->phase.before = entry->phase.now;
        entry->share.before = entry->share.now;
    }
}

static const Clip *variant(const Rig *rig, const Clip *clip, Heading heading) {
    static const char *const endings[HEADING_COUNT] = {"", "_right", "_back", "_left"};
    size_t length = strlen(clip->name);
    for (const Clip *other = rig->clips; other < rig->clips + rig->clip_count; other++)
        if (!strncmp(other->name, clip->name, length) &&
            !strcmp(other->name + length, endings[heading]))
            return other;
    return clip;
}

static void mix_headings(Pose *pose, const Clip *clip, double phase, FadeSampling sampling) {
    double total = sampling.headings[HEADING_FORWARD];
    for (int heading = HEADING_RIGHT; heading < HEADING_COUNT; heading++) {
        double weight = sampling.headings[heading];
        if (weight < 0.005)
            continue;
        const Clip *turned = variant(sampling.rig, clip, heading);
        Pose other;
        pose_sample(&other, sampling.rig, turned, phase * turned->seconds);
        total += weight;
        pose_blend(pose, sampling.rig, &other, weight / total, false);
    }
}

/* Returns `underneath`, or else `room` filled in. */
static const Posture *sample(const FadeEntry *entry, FadeSampling sampling,
                             const Posture *underneath, Posture *room) {
    const Clip *clip = rig_clip(sampling.rig, entry->showing.clip);
    if (!clip)
        return underneath;
    double phase = tween_at(entry->phase, sampling.blend);
    /* Just short of the end, where a looping clip would wrap. */
    if (!entry->showing.repeats)
        phase = clamp(phase, 0, 1 - 1e-9);
    pose_sample(&room->pose, sampling.rig, clip, phase * clip->seconds);
    if (sampling.headings && clip->speed > 0)
        mix_headings(&room->pose, clip, phase, sampling);
    room->aim = clip->aim;
    return room;
}

static void posture_blend(Posture *posture, const Rig *rig, const Posture *other, double share,
                          bool upper_only) {
    pose_blend(&posture->pose, rig, &other->pose, share, upper_only);
    posture->aim = lerp(posture->aim, other->aim, share);
}

void fade_apply(const Fade *fade, FadeSampling sampling, Posture *posture) {
    if (fade->count == 0 || (fade->count == 1 && !fade->entries[0].showing.clip))
        return;
    Posture mixed, room;
    mixed.aim = posture->aim;
    for (int i = 0; i < fade->count; i++) {
        double share = i == 0 ? 1 : tween_at(fade->entries[i].share, sampling.blend);
        posture_blend(&mixed, sampling.rig, sample(&fade->entries[i], sampling, posture, &room),
                      share * share * (3 - 2 * share), false);
    }
    posture_blend(posture, sampling.rig, &mixed, 1, sampling.upper_only);
}
