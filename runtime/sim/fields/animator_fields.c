#include "sim/animation/stance.h"
#include "sim/fields/fields.h"

/* NULL if the slot is empty. */
static const Playback *playing(const Entity *entity, MontageSlot slot) {
    const Playback *playback = &actor_of(entity)->animator.slots[slot];
    return playback->serial ? playback : NULL;
}

static Value read_montage(FieldRead at) {
    const Playback *playback = playing(at.entity, SLOT_BODY);
    return value_text(playback ? playback->montage->name : NULL);
}

static Value read_section(FieldRead at) {
    const Playback *playback = playing(at.entity, SLOT_BODY);
    return value_text(playback ? playback_section(playback)->name : NULL);
}

static Value progress_of(const Playback *playback, FieldRoom *room) {
    if (!playback)
        return value_table(NULL, 0);
    room->items[0] = (ValueField){"name", value_text(playback->montage->name)};
    room->items[1] = (ValueField){"section", value_text(playback_section(playback)->name)};
    room->items[2] = (ValueField){"frame", value_number(playback->frame)};
    room->items[3] = (ValueField){"rate", value_number(playback->rate)};
    return value_table(room->items, 4);
}

static Value read_body_progress(FieldRead at) {
    return progress_of(playing(at.entity, SLOT_BODY), at.room);
}

static Value read_upper_progress(FieldRead at) {
    return progress_of(playing(at.entity, SLOT_UPPER), at.room);
}

static void write_locomotion(FieldWrite at) {
    if (field_store(at))
        stance_change_locomotion(actor_of(at.entity));
}

static Hash hash_slots(const Entity *entity) {
    Hash hash = 0;
    for (MontageSlot slot = 0; slot < SLOT_COUNT; slot++) {
        const Playback *playback = playing(entity, slot);
        if (!playback)
            continue;
        FieldRoom room;
        hash = value_hash(hash_integer(hash, slot), progress_of(playback, &room));
        hash = hash_integer(hash_integer(hash, playback->open_windows), playback->struck.count);
    }
    return hash;
}

const PartField animator_fields[] = {
    {"montage", HOLDS_OTHER, FOR_SCRIPTS, .lua_type = "Montage?",
     .doc = "What the `body` slot is playing."},
    {"upper_montage", HOLDS_OTHER, FOR_SCRIPTS, .lua_type = "Montage?",
     .doc = "What the `upper` slot is playing."},
    {"montage", HOLDS_NAME, FOR_HUD | FOR_OUTCOME, .read = read_montage,
     .doc = "The name of the montage in its `body` slot."},
    {"section", HOLDS_NAME, FOR_OUTCOME, .read = read_section},
    {"montage", HOLDS_OTHER, FOR_INSPECTOR, .read = read_body_progress},
    {"upper montage", HOLDS_OTHER, FOR_INSPECTOR, .read = read_upper_progress},
    {"slots", HOLDS_OTHER, FOR_HASH, .hash = hash_slots},
    {"locomotion", HOLDS_CLIP, FOR_PROPERTY, STORED_IN(Animator, locomotion),
     .write = write_locomotion, .doc = "The looping clip under any montage."},
    {"locomotion_phase", HOLDS_NUMBER, FOR_HASH, STORED_IN(Animator, locomotion_phase)},
    {0}};
