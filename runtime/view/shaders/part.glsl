// Plain shapes. Each is a core, grown by a rounding: view/render/part_mesh.h.

#ifdef VERTEX
layout(location = 0) in vec3 corner;
layout(location = 1) in vec3 outward;
layout(location = 2) in vec4 center_flash;
layout(location = 3) in vec4 rotation;
layout(location = 4) in vec4 core_shine;
layout(location = 5) in vec4 rounding_glow;
layout(location = 6) in vec4 color;
layout(location = 7) in vec4 cut;

out vec3 point, smooth_normal;
flat out vec4 paint;
flat out vec3 finish; // shine, glow, flash

vec3 rotated(vec3 v) {
    return v + 2.0 * cross(rotation.xyz, cross(rotation.xyz, v) + rotation.w * v);
}

void main() {
    point = center_flash.xyz + rotated(corner * core_shine.xyz + outward * rounding_glow.xyz);
    smooth_normal = rotated(normalize(outward / rounding_glow.xyz));
    paint = vec4(to_linear(color.rgb), color.a);
    finish = vec3(core_shine.w, rounding_glow.w, center_flash.w);
    gl_ClipDistance[0] = dot(vec4(point, 1.0), cut);
    gl_Position = view_projection * vec4(point, 1.0);
}
#endif

#ifdef FRAGMENT
in vec3 point, smooth_normal;
flat in vec4 paint;
flat in vec3 finish;
uniform bool in_front;
out vec4 result;

void main() {
    vec3 color = shade_figure(point, normalize(smooth_normal), paint.rgb, finish.x, 1.0, finish.y,
                              finish.z, in_front);
    result = vec4(color, paint.a);
}
#endif
