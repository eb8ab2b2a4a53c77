/* Makes a SceneClip of each animation. */
#include "content/formats/gltf.h"
#include <stdlib.h>

/* A float of milliseconds, which recordings depend on, is finer than a clip's grid for an hour. */
#define RATE 1000.0F

static void read_ticks(Gltf *gltf, GltfValue sampler, SceneTrack *track) {
    GltfRows times = gltf_rows(gltf, sampler, "input", 1, 1);
    double *ticks = region_adopt(&gltf->scene->region, times.numbers, free);
    if (times.count == 0)
        gltf_fail(sampler, "input", "has no keys");
    for (int i = 0; i < times.count; i++) {
        ticks[i] = (float)ticks[i] * RATE;
        if (i > 0 && ticks[i] < ticks[i - 1])
            gltf_fail(sampler, "input", "goes back in time");
    }
    track->ticks = ticks;
    track->count = times.count;
}

static void read_values(Gltf *gltf, GltfValue sampler, SceneTrack *track) {
    static const char *const interpolations[] = {"LINEAR", "STEP", "CUBICSPLINE", NULL};
    track->interpolation = gltf_choice(sampler, "interpolation", interpolations);
    int width = track->path == TRACK_ROTATION ? 4 : 3;
    GltfRows rows = gltf_rows(gltf, sampler, "output", width, width);
    size_t count = (size_t)track->count * (track->interpolation == KEYS_CUBIC ? 3 : 1);
    if ((size_t)rows.count < count)
        gltf_fail(sampler, "output", "has too few values for its keys");
    float(*values)[4] = scene_alloc(gltf->scene, count, sizeof *values);
    for (size_t i = 0; i < count; i++)
        for (int part = 0; part < width; part++)
            values[i][part] = (float)rows.numbers[i * width + part];
    track->values = (const float(*)[4])values;
    free(rows.numbers);
}

static SceneTrack read_channel(Gltf *gltf, GltfValue channel, GltfList samplers) {
    static const char *const paths[] = {"translation", "rotation", "scale"};
    GltfValue sampler = samplers.items[gltf_index(channel, "sampler", samplers, GLTF_REQUIRED)];
    GltfValue target = gltf_child(channel, "target");
    int node = gltf_index(target, "node", gltf->nodes, -1);
    SceneTrack track = {.node = -1};
    read_ticks(gltf, sampler, &track);
    /* Any other path is for morph targets or an extension, each of which has its own note. */
    for (TrackPath path = 0; node >= 0 && path < TRACK_PATH_COUNT; path++)
        if (strcmp(gltf_text(target, "path", ""), paths[path]) == 0) {
            track.node = gltf->scene_nodes[node];
            track.path = path;
            read_values(gltf, sampler, &track);
        }
    return track;
}

void gltf_add_clips(Gltf *gltf) {
    GltfList animations = gltf_list(gltf->root, "animations");
    for (int i = 0; i < animations.count; i++) {
        GltfValue animation = animations.items[i];
        GltfList channels = gltf_list(animation, "channels");
        GltfList samplers = gltf_list(animation, "samplers");
        SceneClip clip = {gltf_text(animation, "name", ""), .rate = RATE};
        for (int j = 0; j < channels.count; j++) {
            SceneTrack track = read_channel(gltf, channels.items[j], samplers);
            list_push(&clip.tracks, track);
        }
        list_push(&gltf->scene->clips, clip);
    }
}
