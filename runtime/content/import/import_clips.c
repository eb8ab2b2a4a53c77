/* Plays each animation through the file's own nodes, scale and all, and records where the rigid
   bones go. So it does not matter how an armature was scaled or turned when it was exported. */
#include "content/import/take.h"
#include <stdlib.h>

/* The share by which a clip may stretch a node before it shows that meshes do not follow. */
#define UNSEEN_STRETCH 0.01

/* A mirroring of the axes reverses the sense of a turn. */
static Quat rotation_of(Quat turn) {
    Vec3 axis = import_direction((Vec3){turn.x, turn.y, turn.z});
    return (Quat){-axis.x, -axis.y, -axis.z, turn.w};
}

static Affine local_at(const Importer *importer, const Take *take, int bone, double seconds) {
    const Affine *rest = &importer->nodes[importer->bone_nodes[bone]].local;
    const SceneTrack *tracks = take->tracks[bone];
    if (!take->moves[bone])
        return *rest;
    Transform place = affine_rigid(rest);
    Vec3 size = {vec3_length(rest->x), vec3_length(rest->y), vec3_length(rest->z)}, scale = size;
    scale.y *= affine_mirrors(rest) ? -1 : 1;
    if (tracks[TRACK_POSITION].count)
        place.position =
            vec3_scale(import_direction(take_vector(take, &tracks[TRACK_POSITION], seconds)),
                       importer->scene->unit);
    if (tracks[TRACK_SCALE].count) {
        scale = import_direction(take_vector(take, &tracks[TRACK_SCALE], seconds));
        scale.y = -scale.y;
    }
    if (tracks[TRACK_ROTATION].count)
        place.rotation = rotation_of(take_rotation(take, &tracks[TRACK_ROTATION], seconds));
    if (vec3_distance((Vec3){fabs(scale.x), fabs(scale.y), fabs(scale.z)}, size) >
        UNSEEN_STRETCH * vec3_length(size))
        scene_pass_over(importer->scene, "the stretching of meshes by scale keys");
    return affine_from(place, scale);
}

/* Fills `keys[bone * stride]` for every bone. */
static void record_pose(const Importer *importer, const Take *take, double seconds, BoneKey *keys,
                        size_t stride) {
    Affine places[MOST_ASSET_BONES + 1];
    places[0] = importer->axes;
    keys[0] = (BoneKey){.rotation = {0, 0, 0, 1}};
    for (int bone = 1; bone < importer->asset->bone_count; bone++) {
        int parent = importer->asset->bones[bone].parent;
        places[bone] = affine_mul(places[parent], local_at(importer, take, bone, seconds));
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

static void record_clip(const Importer *importer, Take *take, AssetClip *clip) {
    IsolatedJob *job = importer->job;
    take_choose_times(importer, take, clip);
    size_t bones = (size_t)importer->asset->bone_count, count = (size_t)clip->time_count;
    BoneKey *keys = memory_alloc(bones * count * sizeof *keys);
    for (size_t i = 0; i < count; i++)
        record_pose(importer, take, clip->times[i], keys + i, count);
    Channel *channels = isolated_alloc(job, bones, sizeof *channels);
    for (size_t bone = 0; bone < bones; bone++)
        channels[bone] = channel_of(job, keys + bone * count, count);
    clip->channels = channels;
    free(keys);
}

/* False if the clip moves no bone. */
static bool find_tracks(const Importer *importer, Take *take) {
    bool moves_a_bone = false;
    for (int i = 0; i < take->clip->tracks.count; i++) {
        const SceneTrack *track = &take->clip->tracks.items[i];
        if (track->node < 0)
            continue;
        int bone = importer->nodes[track->node].bone;
        if (importer->bone_nodes[bone] != track->node) {
            scene_pass_over(importer->scene, "the motion of nodes past the limit of %d bones",
                            MOST_ASSET_BONES);
            continue;
        }
        if (!take->moves[bone])
            memcpy(take->tracks[bone], importer->scene->nodes.items[track->node].parts,
                   sizeof *take->tracks);
        take->tracks[bone][track->path] = *track;
        moves_a_bone = take->moves[bone] = true;
    }
    return moves_a_bone;
}

void import_clips(Importer *importer) {
    ModelScene *scene = importer->scene;
    Asset *asset = importer->asset;
    AssetClip *clips = isolated_alloc(importer->job, (size_t)scene->clips.count, sizeof *clips);
    asset->clips = clips;
    for (int i = 0; i < scene->clips.count; i++) {
        Take take = {.clip = &scene->clips.items[i]};
        if (!find_tracks(importer, &take))
            continue;
        int count = asset->clip_count++;
        const char *name =
            take.clip->name[0] ? take.clip->name : scene_text(scene, "Clip%d", count + 1);
        clips[count].name = import_own_name(importer, name, clips, count, sizeof *clips);
        record_clip(importer, &take, &clips[count]);
    }
}
