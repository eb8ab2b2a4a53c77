#include "content/import/take.h"
#include <stdlib.h>

#define TIME_GRID 1200.0 /* steps a second; every usual frame rate divides it */
#define MOST_SECONDS 3600.0

/* Seconds between recorded times. */
#define SHORTEST_STEP (1 / 125.0)
#define LONGEST_STEP (1 / 20.0)
#define CURVE_STEP (1 / 240.0) /* the longest, in a clip with a cubic track */
#define JUMP_STEP 1e-6         /* a STEP key is a ramp this long */

/* The shares by which exporters' constant values waver. */
#define NOISE 1e-5
#define SCALE_NOISE 1e-4

static double seconds_of(const Take *take, double tick) {
    return round((tick - take->start) / take->clip->rate * TIME_GRID) / TIME_GRID;
}

/* The keys about a time, and the share of the way between them. */
typedef struct {
    int from, to;
    double share;
} KeySpan;

/* A step is taken at its time on the grid, since that is where it is recorded. */
static bool has_begun(const Take *take, const SceneTrack *track, int key, double seconds) {
    return track->interpolation == KEYS_STEP
               ? seconds_of(take, track->ticks[key]) <= seconds
               : track->ticks[key] <= take->start + seconds * take->clip->rate;
}

static KeySpan span_at(const Take *take, const SceneTrack *track, double seconds) {
    KeySpan span = {.to = track->count - 1};
    while (span.to - span.from > 1) {
        int middle = (span.from + span.to) / 2;
        *(has_begun(take, track, middle, seconds) ? &span.from : &span.to) = middle;
    }
    double from = track->ticks[span.from], to = track->ticks[span.to];
    if (track->interpolation == KEYS_STEP)
        span.from = span.to = has_begun(take, track, span.to, seconds) ? span.to : span.from;
    else if (to > from)
        span.share = clamp((take->start + seconds * take->clip->rate - from) / (to - from), 0, 1);
    return span;
}

/* Hermite's curve, as in appendix C of glTF's specification. */
static Quat cubic_at(const Take *take, const SceneTrack *track, KeySpan span) {
    const float(*from)[4] = track->values + 3 * (size_t)span.from,
          (*to)[4] = track->values + 3 * (size_t)span.to;
    double length = (track->ticks[span.to] - track->ticks[span.from]) / take->clip->rate;
    double t = span.share, rest = 1 - t, parts[4];
    for (int i = 0; i < 4; i++)
        parts[i] = lerp(from[1][i], to[1][i], t * t * (3 - 2 * t)) +
                   length * t * rest * (rest * from[2][i] - t * to[0][i]);
    return (Quat){parts[0], parts[1], parts[2], parts[3]};
}

Vec3 take_vector(const Take *take, const SceneTrack *track, double seconds) {
    KeySpan span = span_at(take, track, seconds);
    if (track->interpolation != KEYS_CUBIC)
        return vec3_lerp(vec3_from_floats(track->values[span.from]),
                         vec3_from_floats(track->values[span.to]), span.share);
    Quat parts = cubic_at(take, track, span);
    return (Vec3){parts.x, parts.y, parts.z};
}

static Quat rotation_in(const float value[4]) {
    return quat_normalized((Quat){value[0], value[1], value[2], value[3]});
}

Quat take_rotation(const Take *take, const SceneTrack *track, double seconds) {
    KeySpan span = span_at(take, track, seconds);
    if (track->interpolation == KEYS_CUBIC)
        return quat_normalized(cubic_at(take, track, span));
    return quat_blend(rotation_in(track->values[span.from]), rotation_in(track->values[span.to]),
                      span.share);
}

static void check_keys(const Importer *importer, const SceneTrack *track) {
    for (int i = 0; i < track->count; i++)
        import_check_finite(importer, track->ticks[i]);
    int values = track->count * (track->interpolation == KEYS_CUBIC ? 3 : 1);
    for (int i = 0; track->values && i < values; i++)
        for (int part = 0; part < 4; part++)
            import_check_finite(importer, track->values[i][part]);
}

static bool differs(const SceneTrack *track, int key, int other) {
    const float *a = track->values[key], *b = track->values[other];
    double size = 0, change = 0;
    for (int part = 0; part < 4; part++) {
        size = greater(size, fabsf(a[part]));
        change = greater(change, fabsf(a[part] - b[part]));
    }
    return change > size * (track->path == TRACK_SCALE ? SCALE_NOISE : NOISE);
}

static bool is_steady(const SceneTrack *track) {
    bool steady = track->interpolation != KEYS_CUBIC;
    for (int i = 1; steady && i < track->count; i++)
        steady = !differs(track, i, 0);
    return steady;
}

typedef struct {
    double seconds;
    bool jumps;
} KeyTime;

typedef LIST(KeyTime) KeyTimes;

static int compare_times(const void *left, const void *right) {
    const KeyTime *a = left, *b = right;
    return a->seconds == b->seconds ? b->jumps - a->jumps : a->seconds > b->seconds ? 1 : -1;
}

/* Sets the start, and gives the last tick. A lone key holds throughout, wherever it has been put.
 */
static double find_ends(const Importer *importer, Take *take) {
    double first = INFINITY, last = -INFINITY;
    for (int i = 0; i < take->clip->tracks.count; i++) {
        const SceneTrack *track = &take->clip->tracks.items[i];
        check_keys(importer, track);
        for (int key = 0; track->count > 1 && key < track->count; key++) {
            first = lesser(first, track->ticks[key]);
            last = greater(last, track->ticks[key]);
        }
    }
    take->start = first <= last ? first : 0;
    return first <= last ? last : 0;
}

/* Sorted. Sets whether any track is a curve. */
static KeyTimes times_with_keys(Take *take, double end, bool *curves) {
    KeyTimes times = {0};
    list_push(&times, (KeyTime){end, false});
    for (int bone = 0; bone < COUNT_OF(take->tracks); bone++)
        for (TrackPath path = 0; path < TRACK_PATH_COUNT; path++) {
            SceneTrack *track = &take->tracks[bone][path];
            bool steady = is_steady(track);
            /* Blender writes what keeps still as steps, which are not worth a jump. */
            if (steady)
                track->interpolation = KEYS_LINEAR;
            if (track->count < 2 || (steady && path == TRACK_SCALE))
                continue;
            *curves |= track->interpolation == KEYS_CUBIC;
            for (int i = 0; i < track->count; i++) {
                bool jumps = track->interpolation == KEYS_STEP && i > 0 && differs(track, i, i - 1);
                list_push(&times, (KeyTime){seconds_of(take, track->ticks[i]), jumps});
            }
        }
    qsort(times.items, (size_t)times.count, sizeof *times.items, compare_times);
    return times;
}

/* The file's own key times, thinned where they crowd and filled in where they are far apart. */
void take_choose_times(const Importer *importer, Take *take, AssetClip *clip) {
    double last_tick = find_ends(importer, take), end = seconds_of(take, last_tick);
    if (!(end <= MOST_SECONDS))
        isolated_fail(importer->job, "the clip \"%s\" is longer than the limit of an hour",
                      clip->name);
    bool curves = false;
    KeyTimes keys = times_with_keys(take, end, &curves);
    LIST(double) times = {0};
    list_push(&times, 0);
    for (const KeyTime *key = keys.items; key < keys.items + keys.count; key++) {
        double last = times.items[times.count - 1], gap = key->seconds - last;
        if (gap <= 0 || (gap < SHORTEST_STEP && !curves && !key->jumps && key->seconds < end))
            continue;
        int steps = (int)ceil(gap / (curves ? CURVE_STEP : LONGEST_STEP));
        for (int step = 1; step < steps; step++)
            list_push(&times, last + gap * step / steps);
        if (key->jumps)
            list_push(&times, key->seconds - JUMP_STEP);
        list_push(&times, key->seconds);
    }
    size_t size = (size_t)times.count * sizeof(double);
    clip->times = memcpy(isolated_alloc(importer->job, size, 1), times.items, size);
    clip->time_count = times.count;
    free(keys.items);
    free(times.items);
}
