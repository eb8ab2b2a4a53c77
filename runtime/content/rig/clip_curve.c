/* Curves are cubic between keys. A rotation is treated as four numbers and scaled back to unit
   length, so sampling needs no trigonometry and has no gimbal lock. */
#include "content/rig/clip_curve.h"
#include <stddef.h>

static CurveValue mix(CurveValue a, double a_share, CurveValue b, double b_share) {
    return (CurveValue){a.x * a_share + b.x * b_share, a.y * a_share + b.y * b_share,
                        a.z * a_share + b.z * b_share, a.w * a_share + b.w * b_share};
}

static CurveValue scaled(CurveValue a, double factor) {
    return (CurveValue){a.x * factor, a.y * factor, a.z * factor, a.w * factor};
}

static double dot(CurveValue a, CurveValue b) {
    return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;
}

/* The mean rate of change on the way to `key` from the key before it. */
static CurveValue chord(const CurveKey *key) {
    double rate = 1 / (key->seconds - key[-1].seconds);
    return mix(key->value, rate, key[-1].value, -rate);
}

/* The slope at a key between two spans. Beside a linear span it is that span's, so that a planted
   foot lifts without a jerk. Otherwise each chord is weighted by the other's speed, which comes to
   rest at a hold or a reversal. */
static CurveValue slope_between(CurveValue before, Ease arriving, CurveValue after, Ease leaving) {
    if (arriving == EASE_LINEAR)
        return before;
    if (leaving == EASE_LINEAR)
        return after;
    double speed_before = sqrt(dot(before, before)), speed_after = sqrt(dot(after, after));
    double total = speed_before + speed_after;
    if (total == 0 || arriving == EASE_OUT || arriving == EASE_STEP || leaving == EASE_IN ||
        leaving == EASE_STEP)
        return (CurveValue){0};
    return mix(before, speed_after / total, after, speed_before / total);
}

void curve_prepare(Curve *curve, double period, bool is_rotation) {
    if (curve->count < 2)
        return;
    CurveKey *keys = curve->keys;
    if (period > 0) {
        keys[curve->count] = keys[0];
        keys[curve->count++].seconds += period;
    }
    int last = curve->count - 1;
    for (int i = 1; is_rotation && i <= last; i++)
        if (dot(keys[i - 1].value, keys[i].value) < 0)
            keys[i].value = scaled(keys[i].value, -1);
    for (int i = 1; i < last; i++)
        keys[i].slope =
            slope_between(chord(&keys[i]), keys[i].ease, chord(&keys[i + 1]), keys[i + 1].ease);
    keys[0].slope = keys[last].slope = (CurveValue){0};
    if (period > 0) {
        /* After a whole turn, the same rotation has the opposite sign. */
        double sign = dot(keys[0].value, keys[last].value) < 0 ? -1 : 1;
        keys[0].slope = slope_between(scaled(chord(&keys[last]), sign), keys[last].ease,
                                      chord(&keys[1]), keys[1].ease);
        keys[last].slope = scaled(keys[0].slope, sign);
    }
}

const char *const ease_names[] = {"smooth", "linear", "in", "out", "step", NULL};

double ease_share(Ease ease, double t) {
    switch (ease) {
    case EASE_LINEAR: return t;
    case EASE_IN: return t * t;
    case EASE_OUT: return t * (2 - t);
    case EASE_SMOOTH: return t * t * (3 - 2 * t);
    default: return 0;
    }
}

static CurveValue between(const CurveKey *from, const CurveKey *to, double seconds) {
    double span = to->seconds - from->seconds;
    double t = (seconds - from->seconds) / span, share = ease_share(to->ease, t);
    CurveValue value = mix(from->value, 1 - share, to->value, share);
    if (to->ease != EASE_SMOOTH)
        return value;
    return mix(value, 1, mix(from->slope, 1 - t, to->slope, -t), span * t * (1 - t));
}

static CurveValue sample(const Curve *curve, double seconds, double period) {
    const CurveKey *keys = curve->keys;
    int low = 0, high = curve->count - 1;
    if (seconds < keys[low].seconds)
        seconds += period;
    if (seconds <= keys[low].seconds)
        return keys[low].value;
    if (seconds >= keys[high].seconds)
        return keys[high].value;
    while (high - low > 1) {
        int middle = (low + high) / 2;
        if (keys[middle].seconds <= seconds)
            low = middle;
        else
            high = middle;
    }
    return between(&keys[low], &keys[high], seconds);
}

double curve_number(const Curve *curve, double seconds, double period) {
    return sample(curve, seconds, period).x;
}

Vec3 curve_position(const Curve *curve, double seconds, double period) {
    CurveValue value = sample(curve, seconds, period);
    return (Vec3){value.x, value.y, value.z};
}

Quat curve_rotation(const Curve *curve, double seconds, double period) {
    CurveValue value = sample(curve, seconds, period);
    return quat_normalized((Quat){value.x, value.y, value.z, value.w});
}
