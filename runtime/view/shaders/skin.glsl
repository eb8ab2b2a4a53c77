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

out vec3 point, smooth_normal, shading;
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
    smooth_normal = normalize(outward * faces) * sign(dot(faces[0], rows[0].xyz));
    shading = color.rgb;
    on_texture = uv;
    gl_Position = view_projection * vec4(point, 1.0);
}
#endif

#ifdef FRAGMENT
const int NONE = 0, SOLID = 1, CUT = 2, BLENDED = 3, MISSING = 4, PAINTED = 5;

in vec3 point, smooth_normal, shading;
in vec2 on_texture;
uniform sampler2D picture;
uniform int texturing;
uniform vec4 paint;  // linear, unless PAINTED
uniform vec4 finish; // shine, flash, rim light, in front
out vec4 result;

void main() {
    vec4 texel = texture(picture, on_texture);
    vec3 albedo = paint.rgb * shading;
    if (texturing == PAINTED)
        albedo = to_linear(paint.rgb);
    else if (texturing == MISSING)
        albedo = to_linear(texel.rgb);
    else if (texturing != NONE)
        albedo *= to_linear(texel.rgb);
    if ((texturing == CUT && texel.a < 0.5) || (texturing == BLENDED && texel.a < 0.05))
        discard;

    vec3 normal = normalize(gl_FrontFacing ? smooth_normal : -smooth_normal);
    vec3 color =
        shade_figure(point, normal, albedo, finish.x, finish.z, 0.0, finish.y, finish.w > 0.0);
    result = vec4(color, paint.a * (texturing == BLENDED ? texel.a : 1.0));
}
#endif
