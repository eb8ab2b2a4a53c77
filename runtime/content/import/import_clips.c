/* Plays each animation through the file's own nodes, scale and all, and records where the rigid
   bones go. So it does not matter how an armature was scaled or turned when it was exported. */
#include "content/import/importer.h"
#include <stdlib.h>

#define TIME_GRID 1200.0 /* steps a second; every usual frame rate divides it */
#define SHORTEST_STEP (1 / 125.0)
#define LONGEST_STEP (1 / 20.0)
#define MOST_SECONDS 3600.0

typedef LIST(double) Times;

typedef struct {
    const Importer *importer;
    const struct aiNodeAnim *channels[MOST_ASSET_BONES + 1]; /* by bone; NULL if it keeps still */
    double rate, start; /* ticks a second, and the tick of the first key */
} Take;

/* Finds the two keys about `tick`, of any type that starts with its time, and the share between. */
static double span_at(const void *keys, unsigned count, size_t size, double tick,
                      unsigned span[2]) {
    const char *bytes = keys;
    span[0] = 0;
    span[1] = count - 1;
    while (span[1] - span[0] > 1) {
        unsigned middle = (span[0] + span[1]) / 2;
        span[*(const double *)(bytes + middle * size) > tick] = middle;
    }
    double from = *(const double *)(bytes + span[0] * size);
    double to = *(const double *)(bytes + span[1] * size);
    return to > from ? clamp((tick - from) / (to - from), 0, 1) : 0;
}

static Vec3 vector_at(const struct aiVectorKey *keys, unsigned count, double tick) {
    unsigned span[2];
    double share = span_at(keys, count, sizeof *keys, tick, span);
    return vec3_lerp(import_direction(keys[span[0]].mValue), import_direction(keys[span[1]].mValue),
                     share);
}

/* A mirroring of the axes reverses the sense of a turn. */
static Quat rotation_of(const Take *take, struct aiQuaternion turn) {
    import_check_finite(take->importer, turn.x + turn.y + turn.z + turn.w);
    Vec3 axis = import_direction((struct aiVector3D){turn.x, turn.y, turn.z});
    return quat_normalized((Quat){-axis.x, -axis.y, -axis.z, turn.w});
}

static Affine local_at(const Take *take, const struct aiNodeAnim *channel, const Affine *rest,
                       double tick) {
    Transform place = affine_rigid(rest);
    Vec3 scale = {vec3_length(rest->x), vec3_length(rest->y), vec3_length(rest->z)};
    scale.y *= affine_mirrors(rest) ? -1 : 1;
    if (channel->mNumPositionKeys)
        place.position =
            vec3_scale(vector_at(channel->mPositionKeys, channel->mNumPositionKeys, tick),
                       take->importer->unit);
    if (channel->mNumScalingKeys) {
        scale = vector_at(channel->mScalingKeys, channel->mNumScalingKeys, tick);
        scale.y = -scale.y;
    }
    if (channel->mNumRotationKeys) {
        const struct aiQuatKey *keys = channel->mRotationKeys;
        unsigned span[2];
        double share = span_at(keys, channel->mNumRotationKeys, sizeof *keys, tick, span);
        place.rotation = quat_blend(rotation_of(take, keys[span[0]].mValue),
                                    rotation_of(take, keys[span[1]].mValue), share);
    }
    return affine_from(place, scale);
}

static int compare_times(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static Times ticks_with_keys(const Take *take) {
    Times ticks = {0};
    for (int bone = 0; bone < take->importer->asset->bone_count; bone++) {
        const struct aiNodeAnim *channel = take->channels[bone];
        /* A lone key holds throughout, wherever in time it has been put. */
        for (unsigned i = 0;
             channel && channel->mNumPositionKeys > 1 && i < channel->mNumPositionKeys; i++)
            list_push(&ticks, channel->mPositionKeys[i].mTime);
        for (unsigned i = 0;
             channel && channel->mNumRotationKeys > 1 && i < channel->mNumRotationKeys; i++)
            list_push(&ticks, channel->mRotationKeys[i].mTime);
    }
    if (ticks.count == 0)
        list_push(&ticks, 0);
    for (int i = 0; i < ticks.count; i++)
        import_check_finite(take->importer, ticks.items[i]);
    qsort(ticks.items, (size_t)ticks.count, sizeof *ticks.items, compare_times);
    return ticks;
}

/* The file's own key times, thinned where they crowd and filled in where they are far apart. */
static void choose_times(Take *take, AssetClip *clip) {
    IsolatedJob *job = take->importer->job;
    Times ticks = ticks_with_keys(take), times = {0};
    take->start = ticks.items[0];
    list_push(&times, 0);
    for (int i = 1; i < ticks.count; i++) {
        double time = round((ticks.items[i] - take->start) / take->rate * TIME_GRID) / TIME_GRID;
        if (!(time <= MOST_SECONDS))
            isolated_fail(job, "the clip \"%s\" is longer than the limit of an hour", clip->name);
        double last = times.items[times.count - 1], gap = time - last;
        if (gap < SHORTEST_STEP && !(i == ticks.count - 1 && gap > 0))
            continue;
        int steps = (int)ceil(gap / LONGEST_STEP);
        for (int step = 1; step < steps; step++)
            list_push(&times, last + gap * step / steps);
        list_push(&times, time);
    }
    clip->times = memcpy(isolated_alloc(job, (size_t)times.count, sizeof(double)), times.items,
                         (size_t)times.count * sizeof(double));
    clip->time_count = times.count;
    free(ticks.items);
    free(times.items);
}

/* Fills `keys[bone * stride]` for every bone. */
static void record_pose(const Take *take, double seconds, BoneKey *keys, size_t stride) {
    const Importer *importer = take->importer;
    Affine places[MOST_ASSET_BONES + 1];
    places[0] = importer->nodes.items[0].global;
    keys[0] = (BoneKey){.rotation = {0, 0, 0, 1}};
    for (int bone = 1; bone < importer->asset->bone_count; bone++) {
        int parent = importer->asset->bones[bone].parent;
        Affine local = importer->nodes.items[importer->bone_nodes[bone]].local;
        if (take->channels[bone])
            local =
                local_at(take, take->channels[bone], &local, take->start + seconds * take->rate);
        places[bone] = affine_mul(places[parent], local);
        keys[bone * stride] =
            import_key(importer, parent ? &places[parent] : &AFFINE_IDENTITY, &places[bone]);
    }
}

/* Signs each rotation to be near the one before, so that a straight line joins them. */
static Channel channel_of(IsolatedJob *job, BoneKey *keys, size_t count) {
    bool moves = false;
    for (size_t i = 1; i < count; i++) {
        double agreement = 0;
        for (int part = 0; part < 4; part++)
            agreement += keys[i].rotation[part] * keys[i - 1].rotation[part];
        for (int part = 0; part < 4; part++) {
            keys[i].rotation[part] *= agreement < 0 ? -1 : 1;
            moves |= keys[i].rotation[part] != keys[0].rotation[part];
        }
        moves |=
            !vec3_equal(vec3_from_floats(keys[i].position), vec3_from_floats(keys[0].position));
    }
    count = moves ? count : 1;
    return (Channel){memcpy(isolated_alloc(job, count, sizeof *keys), keys, count * sizeof *keys),
                     moves};
}

static void record_clip(Take *take, AssetClip *clip) {
    IsolatedJob *job = take->importer->job;
    choose_times(take, clip);
    size_t bones = (size_t)take->importer->asset->bone_count, count = (size_t)clip->time_count;
    BoneKey *keys = memory_alloc(bones * count * sizeof *keys);
    for (size_t i = 0; i < count; i++)
        record_pose(take, clip->times[i], keys + i, count);
    Channel *channels = isolated_alloc(job, bones, sizeof *channels);
    for (size_t bone = 0; bone < bones; bone++)
        channels[bone] = channel_of(job, keys + bone * count, count);
    clip->channels = channels;
    free(keys);
}

void import_clips(Importer *importer) {
    const struct aiScene *scene = importer->scene;
    Asset *asset = importer->asset;
    AssetClip *clips = isolated_alloc(importer->job, scene->mNumAnimations, sizeof *clips);
    asset->clips = clips;
    for (unsigned i = 0; i < scene->mNumAnimations; i++) {
        const struct aiAnimation *animation = scene->mAnimations[i];
        Take take = {importer,
                     .rate = animation->mTicksPerSecond > 0 ? animation->mTicksPerSecond : 25};
        bool moves_a_bone = false;
        for (unsigned j = 0; j < animation->mNumChannels; j++) {
            int node = import_find_node(importer, &animation->mChannels[j]->mNodeName);
            int bone = node < 0 ? 0 : importer->nodes.items[node].bone;
            if (importer->bone_nodes[bone] == node) {
                take.channels[bone] = animation->mChannels[j];
                moves_a_bone = true;
            }
        }
        if (!moves_a_bone)
            continue;
        AssetClip *clip = &clips[asset->clip_count++];
        char *name = animation->mName.length ? text_copy(animation->mName.data)
                                             : text_format("Clip%d", asset->clip_count);
        clip->name = isolated_text(importer->job, name);
        free(name);
        record_clip(&take, clip);
    }
}
