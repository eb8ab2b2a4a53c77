// The boxes and ramps of a level and of objects, ruled in metres and quarters.

#ifdef VERTEX
layout(location = 0) in vec3 corner; // of a cube from -1 to 1
layout(location = 1) in vec3 face;   // the cube's normal there
layout(location = 2) in vec4 center_ramp;
layout(location = 3) in vec4 half_shine;
layout(location = 4) in vec2 heading; // the cosine and sine of the yaw
layout(location = 5) in vec4 color;
layout(location = 6) in vec3 ruling; // where its middle is among the lines, along its own axes

out vec3 point;
out vec2 on_face; // from its middle
flat out vec2 face_half, grid_origin;
flat out vec4 normal_shine, paint;

vec3 turned(vec3 v) {
    return vec3(v.x * heading.x - v.y * heading.y, v.x * heading.y + v.y * heading.x, v.z);
}

void main() {
    vec3 extent = half_shine.xyz;
    bool is_ramp = center_ramp.w > 0.0;
    // A ramp is a box whose back top edge has dropped to the floor.
    vec3 local = vec3(corner.xy, is_ramp && corner.x < 0.0 ? -1.0 : corner.z) * extent;
    vec3 normal = is_ramp && face.z > 0.0 ? normalize(vec3(-extent.z, 0.0, extent.x)) : face;
    vec3 across = face.x != 0.0 ? vec3(0.0, 1.0, 0.0) : vec3(1.0, 0.0, 0.0);
    vec3 along = face.z != 0.0 ? vec3(0.0, 1.0, 0.0) : vec3(0.0, 0.0, 1.0);

    on_face = vec2(dot(local, across), dot(local, along));
    face_half = vec2(dot(extent, across), dot(extent, along));
    grid_origin = mod(vec2(dot(ruling, across), dot(ruling, along)), 200.0);
    normal_shine = vec4(turned(normal), half_shine.w);
    paint = vec4(to_linear(color.rgb), color.a);
    point = center_ramp.xyz - camera_position + turned(local);
    gl_Position = view_projection * vec4(point, 1.0);
}
#endif

#ifdef FRAGMENT
in vec3 point;
in vec2 on_face;
flat in vec2 face_half, grid_origin;
flat in vec4 normal_shine, paint;
out vec4 result;

// How much of a pixel, `blur` wide, the lines cover. They fade away before they can shimmer.
float lines(vec2 at, vec2 blur, float spacing, float width) {
    vec2 gap = abs(fract(at / spacing + 0.5) - 0.5) * spacing;
    vec2 drawn = max(vec2(width), blur);
    vec2 cover = clamp((drawn * 0.5 - gap) / blur + 0.5, 0.0, 1.0) * width / drawn;
    cover *= clamp(2.0 - blur * 5.0 / spacing, 0.0, 1.0);
    return max(cover.x, cover.y);
}

void main() {
    vec2 at = on_face + grid_origin;
    vec2 blur = fwidth(on_face) * 1.1 + 1e-4;
    float metres = lines(at, blur, 100.0, 1.8), quarters = lines(at, blur, 25.0, 0.8);
    vec2 wave = clamp((abs(fract(at / 200.0 + 0.25) - 0.5) - 0.25) * 400.0 / blur, -1.0, 1.0);
    vec2 inside = face_half - abs(on_face);
    vec2 rims = clamp((2.0 - inside) / blur + 0.5, 0.0, 1.0) * min(2.0 / blur, 1.0);
    float rim = max(rims.x, rims.y);

    vec3 normal = normal_shine.xyz;
    bool is_glass = paint.a < 1.0;
    float ruled = max(metres * 0.5, quarters * 0.24) * (1.0 - rim);
    vec3 albedo = paint.rgb * (1.0 + 0.05 * wave.x * wave.y) * (1.0 - (is_glass ? 0.0 : ruled));
    albedo = mix(albedo, albedo * 1.35 + 0.05, rim);
    // Walls darken toward their feet, as they would beside a floor.
    float foot = clamp(1.0 - (on_face.y + face_half.y) / min(face_half.y * 1.5, 90.0), 0.0, 1.0);
    albedo *= 1.0 - 0.3 * foot * foot * float(normal.z == 0.0);

    vec3 light = shade(point, normal, albedo, normal_shine.w, sunshine(point, normal));
    float grazing = 1.0 - abs(dot(normal, normalize(point)));
    float solidity = max(max(rim * 0.7, ruled * 0.3), grazing * grazing * grazing * 0.6);
    result = vec4(mix(to_display(light), fog_color, haze(point)), mix(paint.a, 1.0, solidity));
}
#endif
