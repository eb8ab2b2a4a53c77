#include "content/import/asset.h"

#define GRID 1024.0
#define POSE_SECONDS (1.0 / 30)

void asset_rest_joints(const Asset *asset, const Piece *piece, Affine *joints) {
    for (int i = 0; i < piece->joint_count; i++) {
        const Joint *joint = &piece->joints[i];
        joints[i] =
            affine_mul(affine_from(asset->bones[joint->bone].place, (Vec3){1, 1, 1}), joint->bind);
    }
}

Vec3 asset_vertex_place(const Vertex *vertex, const Affine *joints) {
    Vec3 position = vec3_from_floats(vertex->position), place = {0};
    for (int i = 0; i < VERTEX_JOINTS && vertex->weights[i]; i++)
        place = vec3_add_scaled(place, affine_point(&joints[vertex->joints[i]], position),
                                vertex->weights[i] / 255.0);
    return place;
}

Vec3 asset_round(Vec3 position) {
    Vec3 steps = {round(position.x * GRID), round(position.y * GRID), round(position.z * GRID)};
    return vec3_add(vec3_scale(steps, 1 / GRID), (Vec3){0});
}

double asset_clip_seconds(const AssetClip *clip) {
    return clip->time_count > 1 ? clip->times[clip->time_count - 1] : POSE_SECONDS;
}

static Transform between(const BoneKey *from, const BoneKey *to, double share) {
    const float *a = from->rotation, *b = to->rotation;
    return (Transform){
        vec3_lerp(vec3_from_floats(from->position), vec3_from_floats(to->position), share),
        quat_normalized((Quat){lerp(a[0], b[0], share), lerp(a[1], b[1], share),
                               lerp(a[2], b[2], share), lerp(a[3], b[3], share)})};
}

void asset_sample(const Asset *asset, const AssetClip *clip, double seconds, Transform *bones) {
    const double *times = clip->times;
    int low = 0, high = clip->time_count - 1;
    while (high - low > 1) {
        int middle = (low + high) / 2;
        *(times[middle] <= seconds ? &low : &high) = middle;
    }
    double share =
        high > low ? clamp((seconds - times[low]) / (times[high] - times[low]), 0, 1) : 0;
    for (int i = 0; i < asset->bone_count; i++) {
        const BoneKey *keys = clip->channels[i].keys;
        bones[i] = clip->channels[i].moves ? between(keys + low, keys + high, share)
                                           : between(keys, keys, 0);
    }
}

/* Every item starts with its name. */
static int find(const void *items, int count, size_t size, const char *name,
                const char *separator) {
    int near = -1;
    for (int i = 0; i < count; i++) {
        const char *own = *(const char *const *)((const char *)items + i * size);
        if (strcmp(own, name) == 0)
            return i;
        if (near < 0 && strcmp(text_after_last(own, separator), name) == 0)
            near = i;
    }
    return near;
}

int asset_find_bone(const Asset *asset, const char *name) {
    return find(asset->bones, asset->bone_count, sizeof *asset->bones, name, ":");
}

int asset_find_clip(const Asset *asset, const char *name) {
    return find(asset->clips, asset->clip_count, sizeof *asset->clips, name, "|");
}
