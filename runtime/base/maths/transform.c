#include "base/maths/transform.h"

Quat quat_from_axis(Vec3 axis, double degrees) {
    double sine = sin_degrees(degrees / 2);
    return (Quat){axis.x * sine, axis.y * sine, axis.z * sine, cos_degrees(degrees / 2)};
}

Quat quat_from_angles(double pitch, double yaw, double roll) {
    Quat tilted =
        quat_mul(quat_from_axis((Vec3){0, -1, 0}, pitch), quat_from_axis((Vec3){-1, 0, 0}, roll));
    return quat_mul(quat_from_axis((Vec3){0, 0, 1}, yaw), tilted);
}

Quat quat_normalized(Quat q) {
    double length = sqrt(q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w);
    return length > 0 ? (Quat){q.x / length, q.y / length, q.z / length, q.w / length}
                      : QUAT_IDENTITY;
}

Quat quat_from_axes(Vec3 x, Vec3 z) {
    Vec3 y = vec3_cross(z, x);
    if (vec3_length(y) < 1e-9)
        y = vec3_cross(fabs(x.z) < 0.9 ? (Vec3){0, 0, 1} : (Vec3){1, 0, 0}, x);
    y = vec3_normalized(y);
    z = vec3_cross(x, y);
    /* Each line is the answer times four times one of its parts, chosen to be far from zero. */
    if (x.x + y.y + z.z > 0)
        return quat_normalized((Quat){y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z});
    if (x.x >= y.y && x.x >= z.z)
        return quat_normalized((Quat){1 + x.x - y.y - z.z, y.x + x.y, z.x + x.z, y.z - z.y});
    if (y.y >= z.z)
        return quat_normalized((Quat){y.x + x.y, 1 - x.x + y.y - z.z, z.y + y.z, z.x - x.z});
    return quat_normalized((Quat){z.x + x.z, z.y + y.z, 1 - x.x - y.y + z.z, x.y - y.x});
}

Quat quat_mul(Quat outer, Quat inner) {
    Quat a = outer, b = inner;
    return (Quat){a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y,
                  a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x,
                  a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w,
                  a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z};
}

Quat quat_inverse(Quat rotation) {
    return (Quat){-rotation.x, -rotation.y, -rotation.z, rotation.w};
}

Vec3 quat_rotate(Quat rotation, Vec3 vector) {
    Vec3 axis = {rotation.x, rotation.y, rotation.z};
    Vec3 twice = vec3_scale(vec3_cross(axis, vector), 2);
    return vec3_add(vec3_add_scaled(vector, twice, rotation.w), vec3_cross(axis, twice));
}

Quat quat_blend(Quat from, Quat to, double share) {
    double cosine = from.x * to.x + from.y * to.y + from.z * to.z + from.w * to.w;
    double a = 1 - share, b = share;
    if (fabs(cosine) < 0.999) { /* closer than this, a straight blend is as even */
        double angle = acos_degrees(fabs(cosine));
        a = sin_degrees(a * angle);
        b = sin_degrees(b * angle);
    }
    if (cosine < 0)
        b = -b;
    Quat sum = {from.x * a + to.x * b, from.y * a + to.y * b, from.z * a + to.z * b,
                from.w * a + to.w * b};
    double length = sqrt(sum.x * sum.x + sum.y * sum.y + sum.z * sum.z + sum.w * sum.w);
    return (Quat){sum.x / length, sum.y / length, sum.z / length, sum.w / length};
}

Transform transform_mul(Transform outer, Transform inner) {
    return (Transform){transform_point(outer, inner.position),
                       quat_mul(outer.rotation, inner.rotation)};
}

Transform transform_inverse(Transform transform) {
    Quat back = quat_inverse(transform.rotation);
    return (Transform){quat_rotate(back, vec3_scale(transform.position, -1)), back};
}

Vec3 transform_point(Transform transform, Vec3 point) {
    return vec3_add(transform.position, quat_rotate(transform.rotation, point));
}

Transform transform_blend(Transform from, Transform to, double share) {
    return (Transform){vec3_lerp(from.position, to.position, share),
                       quat_blend(from.rotation, to.rotation, share)};
}

Transform transform_upright(Vec3 position, double yaw) {
    return (Transform){position, quat_from_axis((Vec3){0, 0, 1}, yaw)};
}
