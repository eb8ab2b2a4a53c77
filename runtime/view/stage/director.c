#include "view/stage/director.h"

/* A vector takes three. PLACED and AIMED are how much `position` and `look_at` count. */
enum { PIVOT, YAW = 3, PITCH, ARM, SHOULDER, ZOOM, PLACED, AIMED, POSITION, LOOK_AT = 13 };
_Static_assert(LOOK_AT + 3 == SHOT_CHANNELS, "every channel is stored");

#define SETTLED 1e-5

static void put_vector(double *channels, Vec3 vector) {
    channels[0] = vector.x;
    channels[1] = vector.y;
    channels[2] = vector.z;
}

static Vec3 vector_at(const double *channels) {
    return (Vec3){channels[0], channels[1], channels[2]};
}

static void put_shot(double *channels, const CameraShot *shot) {
    put_vector(channels + PIVOT, shot->pivot);
    channels[YAW] = shot->yaw;
    channels[PITCH] = clamp(shot->pitch, -MOST_PITCH, MOST_PITCH);
    channels[ARM] = shot->arm_length;
    channels[SHOULDER] = shot->shoulder;
    channels[ZOOM] = shot->field_of_view;
    channels[PLACED] = shot->has_position;
    channels[AIMED] = shot->has_position || shot->has_look_at;
    put_vector(channels + POSITION, shot->position);
    put_vector(channels + LOOK_AT,
               shot->has_position && !shot->has_look_at ? shot->pivot : shot->look_at);
}

static double difference(int channel, double to, double from) {
    return channel == YAW ? wrap_degrees(to - from) : to - from;
}

/* The part of a change that neither holding still nor following explains. */
static double own_change(const Director *director, int channel, double plain, double wanted) {
    double moved = difference(channel, wanted, director->wanted[channel]);
    double strayed =
        difference(channel, moved, difference(channel, plain, director->plain[channel]));
    return moved * strayed <= 0 ? 0 : fabs(moved) < fabs(strayed) ? moved : strayed;
}

/* A point stays where it was while it fades out, and is where it is wanted as it fades in. */
static void hand_over(Director *director, double *wanted, int weight, int point) {
    bool was_unused = director->wanted[weight] + director->lag[weight] <= 0;
    for (int i = point; i < point + 3; i++) {
        if (was_unused) {
            director->wanted[i] = wanted[i];
            director->lag[i] = 0;
        } else if (wanted[weight] == 0) {
            wanted[i] = director->wanted[i];
        }
    }
}

Framing director_blend(Director *director, const CameraShot *plain_shot,
                       const CameraShot *wanted_shot, double time) {
    double plain[SHOT_CHANNELS], wanted[SHOT_CHANNELS], shown[SHOT_CHANNELS];
    put_shot(plain, plain_shot);
    put_shot(wanted, wanted_shot);
    hand_over(director, wanted, PLACED, POSITION);
    hand_over(director, wanted, AIMED, LOOK_AT);
    double seconds = greater(time - director->time, 0) * TICK_SECONDS, blend = wanted_shot->blend;
    double kept = director->has_begun && blend > 0 ? pow(0.1, seconds / blend) : 0;
    for (int i = 0; i < SHOT_CHANNELS; i++) {
        double lag = (director->lag[i] - own_change(director, i, plain[i], wanted[i])) * kept;
        director->lag[i] = fabs(lag) < SETTLED ? 0 : difference(i, lag, 0);
        director->plain[i] = plain[i];
        director->wanted[i] = wanted[i];
        shown[i] = wanted[i] + director->lag[i];
    }
    director->has_begun = true;
    director->time = time;
    return (Framing){.shift = vec3_sub(vector_at(shown + PIVOT), plain_shot->pivot),
                     .yaw = wrap_degrees(shown[YAW] - plain[YAW]),
                     .pitch = shown[PITCH] - plain[PITCH],
                     .arm_length = greater(shown[ARM], 0) - plain[ARM],
                     .shoulder = shown[SHOULDER] - plain[SHOULDER],
                     .field_of_view = clamp(shown[ZOOM], 1, 170) - plain[ZOOM],
                     .placed = clamp(shown[PLACED], 0, 1),
                     .aimed = clamp(shown[AIMED], 0, 1),
                     .position = vector_at(shown + POSITION),
                     .look_at = vector_at(shown + LOOK_AT),
                     .through_walls = wanted_shot->through_walls};
}
