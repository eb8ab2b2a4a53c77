/* A fitted rig's clips: those that the character maps, then the file's own by their own names, and
   then whatever else the lender has. */
#include "content/rig/clip_curve.h"
#include "content/rig/fitting.h"
#include "content/rig/skin_read.h"
#include <stdlib.h>

#define SHORTEST_STRIDE 0.75 /* of the lender's; shorter legs slide a little, rather than blur */
enum { PHASES = 24 };

typedef struct {
    const Fitting *fitting;
    Rig *rig;
    Region *region;
} Maker;

/* Gives the clip what the game expects of the lender's clip of that name, at its own length. */
static Clip *add_clip(const Maker *maker, Name name, Motion motion, double seconds) {
    const Rig *lender = maker->rig->lender;
    const Clip *lent = motion.lent = lender ? rig_clip(lender, name) : NULL;
    motion.fitting = maker->fitting;
    Motion *kept = region_alloc(maker->region, 1, sizeof *kept);
    ClipTracks *tracks = region_alloc(maker->region, 1, sizeof *tracks);
    *kept = motion;
    tracks->motion = kept;
    Clip *clip = (Clip *)&maker->rig->clips[maker->rig->clip_count++];
    *clip = lent ? *lent : (Clip){name, .loops = true};
    clip->seconds = seconds;
    clip->tracks = tracks;
    if (!lent)
        return clip;
    double *steps = region_alloc(maker->region, (size_t)lent->step_count, sizeof *steps);
    for (int i = 0; i < lent->step_count; i++)
        steps[i] = lent->steps[i] * seconds / lent->seconds;
    clip->steps = steps;
    double legs = retarget_ratio(maker->fitting, SIDE_COUNT);
    clip->speed *= lent->seconds / seconds * greater(legs, SHORTEST_STRIDE);
    return clip;
}

/* How far the right foot is ahead of the left through a gait, and to the right of it. */
static void trace_feet(const Frame *frame, const Clip *clip, Vec3 spreads[PHASES]) {
    const int *bones = frame->humanoid.bones;
    for (int i = 0; i < PHASES; i++) {
        Pose pose;
        pose_sample(&pose, frame->rig, clip, clip->seconds * i / PHASES);
        spreads[i] =
            vec3_flat(vec3_sub(pose_place(&pose, frame->rig, bones[ROLE_LEG_RIGHT + 2]).position,
                               pose_place(&pose, frame->rig, bones[ROLE_LEG_LEFT + 2]).position));
    }
}

/* Starts a gait on the same foot as the lender's, so that it has the same footsteps and mixes with
   the gaits that are borrowed. */
static void fall_into_step(const Fitting *fitting, const Clip *clip, Motion *motion) {
    if (!fitting->own.humanoid.has_legs || !fitting->lender.humanoid.has_legs)
        return;
    Vec3 own[PHASES], theirs[PHASES];
    trace_feet(&fitting->own, clip, own);
    trace_feet(&fitting->lender, motion->lent, theirs);
    double best = -INFINITY;
    for (int lead = 0; lead < PHASES; lead++) {
        double agreement = 0;
        for (int i = 0; i < PHASES; i++)
            agreement += vec3_dot(own[(i + lead) % PHASES], theirs[i]);
        if (agreement > best + 1) {
            best = agreement;
            motion->lead = clip->seconds * lead / PHASES;
        }
    }
}

static Clip *add_from_file(const Maker *maker, Name name, Motion motion) {
    motion.pace = 1;
    Clip *clip = add_clip(maker, name, motion, motion.to - motion.from);
    Motion *kept = (Motion *)clip->tracks->motion;
    motion_find_carrier(kept, maker->rig);
    double travel = vec3_length(vec3_flat(clip_travel(maker->rig, clip, clip->seconds)));
    bool is_gait = clip->speed > 0;
    if (travel > 0 && (is_gait || !kept->lent))
        clip->speed = travel / clip->seconds;
    if (is_gait && clip->loops)
        fall_into_step(maker->fitting, clip, kept);
    return clip;
}

static const ContentField entry_fields[] = {
    {"clip", FIELD_NAME, .offset = NOT_STORED},
    {"file", FIELD_NAME, .offset = NOT_STORED},
    {"from", FIELD_NUMBER, NOT_STORED, .most = 3600},
    {"to", FIELD_NUMBER, NOT_STORED, .most = 3600},
    {"loops", FIELD_BOOL, .offset = NOT_STORED},
    {"speed", FIELD_NUMBER, NOT_STORED, .most = WORLD_EXTENT},
    {"aim", FIELD_NUMBER, NOT_STORED, .most = 1},
    {"in_place", FIELD_BOOL, .offset = NOT_STORED},
    {0}};
static const Record entry_record = {.fields = entry_fields};

/* With no name, the file's longest: exporters often add a one-frame take beside the real one. */
static const AssetClip *choose_clip(const Node *node, const Asset *asset, const char *name) {
    int index = name ? asset_find_clip(asset, name) : -1;
    for (int i = 0; !name && i < asset->clip_count; i++)
        if (index < 0 ||
            asset_clip_seconds(&asset->clips[i]) > asset_clip_seconds(&asset->clips[index]))
            index = i;
    if (index >= 0)
        return &asset->clips[index];
    Suggestion suggestion = {.wanted = name};
    for (int i = 0; name && i < asset->clip_count; i++) {
        const char *own = asset->clips[i].name;
        suggestion_offer(&suggestion, strchr(name, '|') ? own : text_after_last(own, "|"));
    }
    if (asset->clip_count)
        node_fail(node, "no clip \"%s\" in the file%s", name, suggestion_text(&suggestion));
    else
        node_fail(node, "the file has no clips");
    return NULL;
}

/* A joint "Root#2" below an empty "Root" is plain "Root" in a file that has no such empty. */
static int find_without_number(const Asset *own, const Asset *other, const char *name) {
    const char *mark = strrchr(name, '#');
    char *plain = text_copy_part(name, mark ? (size_t)(mark - name) : 0);
    int first = mark ? asset_find_bone(own, plain) : -1;
    int found =
        first > 0 && box_is_empty(own->bones[first].flesh) ? asset_find_bone(other, plain) : -1;
    free(plain);
    return found;
}

/* NULL, with a problem reported, if the file does not move the model's bones. */
static const int *match_bones(const Node *file, const Asset *own, const Motion *motion) {
    int *sources = node_alloc(file, own->bone_count, sizeof *sources), flesh = 0, matched = 0;
    for (int i = 1; i < own->bone_count; i++) {
        const char *name = own->bones[i].name, *colon = strrchr(name, ':');
        sources[i] = asset_find_bone(motion->asset, name);
        if (sources[i] < 0 && colon)
            sources[i] = asset_find_bone(motion->asset, colon + 1);
        if (sources[i] < 0)
            sources[i] = find_without_number(own, motion->asset, name);
        flesh += !box_is_empty(own->bones[i].flesh);
        matched += !box_is_empty(own->bones[i].flesh) && sources[i] > 0;
    }
    if (matched > 0 && 2 * matched >= flesh)
        return sources;
    node_fail(file,
              "this file is for another skeleton: it has %d of the %d bones that move the model",
              matched, flesh);
    return NULL;
}

/* An entry is a clip's name, the path of a file with one clip, or an object. */
static bool find_motion(const Node *entry, const Asset *own, Motion *motion) {
    Node file = node_child(entry, "file"), clip = node_child(entry, "clip");
    if (cJSON_IsString(entry->json))
        *(sources_role(entry->json->valuestring) == FILE_MODEL &&
                  asset_find_clip(own, entry->json->valuestring) < 0
              ? &file
              : &clip) = *entry;
    else if (!cJSON_IsObject(entry->json))
        return node_expected(entry, "a clip's name, a file or an object");
    else if (!record_read(entry, &entry_record, motion))
        return false;
    if (node_is_none(&file) && node_is_none(&clip))
        return node_fail(entry, "this needs a \"clip\" or a \"file\"");
    motion->asset = node_is_none(&file) ? own : asset_read(&file);
    if (!motion->asset ||
        (motion->asset != own && !(motion->sources = match_bones(&file, own, motion))))
        return false;
    motion->clip = choose_clip(node_is_none(&clip) ? &file : &clip, motion->asset,
                               cJSON_GetStringValue(clip.json));
    return motion->clip != NULL;
}

static void read_entry(const Maker *maker, const Node *entry) {
    Motion motion = {0};
    if (node_is_none(entry) || !find_motion(entry, maker->fitting->skin->asset, &motion))
        return;
    double length = asset_clip_seconds(motion.clip);
    motion.from = node_number_or(entry, "from", 0);
    motion.to = lesser(node_number_or(entry, "to", length), length);
    if (motion.to - motion.from < 0.0005) {
        node_fail(entry, "\"from\" must be before \"to\" and before the clip's end, at %.3f s",
                  length);
        return;
    }
    Clip *clip = add_from_file(maker, node_intern(entry, entry->key), motion);
    const cJSON *loops = node_child(entry, "loops").json;
    clip->loops = loops ? cJSON_IsTrue(loops) : clip->loops;
    clip->speed = node_number_or(entry, "speed", clip->speed);
    clip->aim = node_number_or(entry, "aim", clip->aim);
    Motion *kept = (Motion *)clip->tracks->motion;
    kept->lead = clip->loops ? kept->lead : 0;
    if (cJSON_IsFalse(node_child(entry, "in_place").json))
        kept->carrier = -1;
}

static void add_files_own(const Maker *maker, Names *names) {
    const Asset *asset = maker->fitting->skin->asset;
    for (const AssetClip *clip = asset->clips; clip < asset->clips + asset->clip_count; clip++) {
        const char *texts[] = {clip->name, text_after_last(clip->name, "|")};
        for (int i = 0; i < COUNT_OF(texts); i++) {
            Name name = names_intern(names, texts[i]);
            if (!rig_clip(maker->rig, name))
                add_from_file(
                    maker, name,
                    (Motion){.asset = asset, .clip = clip, .to = asset_clip_seconds(clip)});
        }
    }
}

/* Of the first `count` clips, the gait nearest in speed for a gait, and otherwise "idle". */
static const Clip *stand_in_for(const Rig *rig, int count, const Clip *lent) {
    const Clip *best = NULL;
    double least = INFINITY;
    for (const Clip *clip = rig->clips; clip < rig->clips + count; clip++) {
        const Clip *like = clip->tracks->motion->lent;
        double cost = strcmp(clip->name, "idle") == 0              ? 2 * WORLD_EXTENT
                      : like && like->speed > 0 && lent->speed > 0 ? fabs(like->speed - lent->speed)
                                                                   : INFINITY;
        if (cost < least) {
            least = cost;
            best = clip;
        }
    }
    return best;
}

static void borrow(const Maker *maker, const Clip *lent, int own_count) {
    const Clip *stand_in =
        maker->fitting->retargets ? NULL : stand_in_for(maker->rig, own_count, lent);
    Motion motion = stand_in ? *stand_in->tracks->motion : (Motion){.carrier = -1};
    motion.borrowed = true;
    if (stand_in)
        motion.pace = lent->loops ? stand_in->seconds / lent->seconds : 1;
    add_clip(maker, lent->name, motion, lent->seconds);
}

static void add_borrowed(const Maker *maker, const Node *model) {
    const Rig *lender = maker->rig->lender;
    int own_count = maker->rig->clip_count;
    char *unmapped = NULL;
    for (const Clip *lent = lender->clips; lent < lender->clips + lender->clip_count; lent++)
        if (!rig_clip(maker->rig, lent->name)) {
            borrow(maker, lent, own_count);
            text_append(&unmapped, "%s%s", unmapped ? ", " : "", lent->name);
        }
    char *outcome =
        maker->fitting->retargets
            ? text_format("borrowed from \"%s\"", lender->name)
            : text_copy("shown as its idle or a gait, since no two arms were recognised "
                        "(\"bones\" can name them)");
    fitting_warn(model, "clips", outcome, unmapped);
    free(outcome);
}

void fitting_read_clips(const Node *model, const Fitting *fitting, Rig *rig) {
    Node clips = node_child(model, "clips");
    int most = cJSON_GetArraySize(clips.json) + 2 * fitting->skin->asset->clip_count +
               (rig->lender ? rig->lender->clip_count : 0);
    rig->clips = node_alloc(model, most, sizeof(Clip));
    Maker maker = {fitting, rig, model->loader->region};
    NODE_EACH(entry, &clips) {
        read_entry(&maker, &entry);
    }
    add_files_own(&maker, model->loader->names);
    if (rig->lender)
        add_borrowed(&maker, model);
}
