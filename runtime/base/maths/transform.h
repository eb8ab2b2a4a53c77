/* Rotations and rigid placements, repeatable like base/maths/maths.h. */
#pragma once
#include "base/maths/vec3.h"

/* Always of unit length. */
typedef struct {
    double x, y, z, w;
} Quat;

/* Rotates, then moves. */
typedef struct {
    Vec3 position;
    Quat rotation;
} Transform;

#define QUAT_IDENTITY ((Quat){0, 0, 0, 1})
#define TRANSFORM_IDENTITY ((Transform){{0, 0, 0}, {0, 0, 0, 1}})

/* About the unit vector `axis`; about Z, a positive angle turns +X toward +Y. */
Quat quat_from_axis(Vec3 axis, double degrees);

/* Roll (+Z toward +Y), then pitch (+X toward +Z), then yaw (+X toward +Y), as Unreal's rotator. */
Quat quat_from_angles(double pitch, double yaw, double roll);

/* Turns +X to the unit vector `x`, and +Z as near to `z` as it then can. */
Quat quat_from_axes(Vec3 x, Vec3 z);

/* Scaled to unit length; all zero gives no rotation. */
Quat quat_normalized(Quat rotation);

/* `inner` first, then `outer`. */
Quat quat_mul(Quat outer, Quat inner);
Quat quat_inverse(Quat rotation);
Vec3 quat_rotate(Quat rotation, Vec3 vector);

/* Along the shorter arc, at an even speed. */
Quat quat_blend(Quat from, Quat to, double share);

/* `inner`, which is given in the frame of `outer`, in the frame that `outer` is given in. */
Transform transform_mul(Transform outer, Transform inner);
Transform transform_inverse(Transform transform);
Vec3 transform_point(Transform transform, Vec3 point);
Transform transform_blend(Transform from, Transform to, double share);

/* Standing at `position`, facing `yaw`. */
Transform transform_upright(Vec3 position, double yaw);
