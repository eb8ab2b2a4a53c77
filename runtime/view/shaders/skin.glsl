// The meshes of model files, bent by up to four joints a vertex: view/render/skins.c.

#ifdef VERTEX
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 outward;
layout(location = 2) in vec2 uv;
layout(location = 3) in vec4 color;
layout(location = 4) in vec4 joint_numbers;
layout(location = 5) in vec4 weights;

uniform samplerBuffer joints; // three rows each
uniform int first_joint;
uniform bool is_rigid;
uniform vec4 cut;

out vec3 point, smooth_normal; // the normal is zero where faces are flat
out vec4 shading;
out vec2 on_texture;

mat3x4 joint(float number) {
    int row = 3 * (first_joint + int(number));
    return mat3x4(texelFetch(joints, row), texelFetch(joints, row + 1), texelFetch(joints, row + 2));
}

void main() {
    mat3x4 rows = joint(joint_numbers.x);
    if (!is_rigid)
        rows = rows * weights.x + joint(joint_numbers.y) * weights.y +
               joint(joint_numbers.z) * weights.z + joint(joint_numbers.w) * weights.w;
    point = vec4(position, 1.0) * rows;
    // Cofactors keep a normal square to a face that has been stretched.
    mat3 faces = mat3(cross(rows[1].xyz, rows[2].xyz), cross(rows[2].xyz, rows[0].xyz),
                      cross(rows[0].xyz, rows[1].xyz));
    vec3 normal = outward * faces * sign(dot(faces[0], rows[0].xyz));
    smooth_normal = outward == vec3(0.0) ? outward : normalize(normal);
    shading = color;
    on_texture = uv;
    gl_ClipDistance[0] = dot(vec4(point, 1.0), cut);
    gl_Position = view_projection * vec4(point, 1.0);
}
#endif

#ifdef FRAGMENT
in vec3 point, smooth_normal;
in vec4 shading;
in vec2 on_texture;
uniform sampler2D picture;
uniform bool has_texture;
uniform bool is_plain; // its own colours are left out
uniform bool blends;
uniform vec4 paint;    // linear
uniform vec4 tint;     // sRGB, and opacity
uniform float cutoff;
uniform vec4 finish;   // shine, flash, rim light, in front
uniform float glow;
out vec4 result;

void main() {
    vec4 base = is_plain ? vec4(1.0) : paint * shading;
    vec4 texel = texture(picture, on_texture);
    if (has_texture)
        base *= vec4(to_linear(texel.rgb), texel.a);
    vec3 face = cross(dFdx(point), dFdy(point));
    if (base.a < cutoff)
        discard;

    vec3 normal = smooth_normal == vec3(0.0) ? faceforward(face, point, face)
                  : gl_FrontFacing           ? smooth_normal
                                             : -smooth_normal;
    vec3 color = shade_figure(point, normalize(normal), base.rgb * to_linear(tint.rgb), finish.x,
                              finish.z, glow, finish.y, finish.w > 0.0);
    result = vec4(color, tint.a * (blends ? base.a : 1.0));
}
#endif
