/* Where an object is, and the way from one such place to the next. */
#pragma once
#include "base/maths/box.h"

typedef struct {
    Vec3 position;
    double yaw; /* not wrapped, so that two of them say how far it turns */
} Stand;

/* Where a point that is fixed to the object goes. */
static inline Vec3 stand_carry(Stand from, Stand to, Vec3 point) {
    Vec3 offset = vec3_sub(point, from.position);
    return vec3_add(to.position,
                    from.yaw == to.yaw ? offset : vec3_turned(offset, to.yaw - from.yaw));
}

/* Into how many pieces the way is to be cut, for each to be nearly straight. */
static inline int stand_pieces(Stand from, Stand to) {
    enum { MOST_PIECE_DEGREES = 3, MOST_PIECES = 120 };
    return (int)clamp(ceil(fabs(to.yaw - from.yaw) / MOST_PIECE_DEGREES), 1, MOST_PIECES);
}

static inline Stand stand_between(Stand from, Stand to, int piece, int pieces) {
    double share = (double)piece / pieces;
    return piece == pieces ? to
                           : (Stand){vec3_lerp(from.position, to.position, share),
                                     lerp(from.yaw, to.yaw, share)};
}

/* The most that the turn alone moves any point of a box, which is around the object at `from`. */
static inline double stand_arc(Stand from, Stand to, Box box) {
    double furthest = vec3_length(vec3_flat(vec3_sub(box_center(box), from.position))) +
                      vec3_length(vec3_flat(box_size(box))) / 2;
    return furthest * lesser(fabs(to.yaw - from.yaw) / 57, 2);
}
