// Comes before every shader. Points are relative to the camera, in centimetres, with Z up.

layout(std140) uniform Scene {
    mat4 view_projection;
    mat4 sun_projection;  // to the clip space of the nearer shadow map
    vec3 camera_position; // in the world
    float shadow_texel;   // its width in centimetres, in the nearer map
    vec3 camera_forward;
    float slope_x;
    vec3 camera_right;
    float slope_y;
    vec3 camera_up;
    float shadow_step;  // a texel's share of one map
    vec3 sun_direction; // toward the sun
    vec3 far_shadow;    // from the nearer map's clip space to the further's: offset, then scale
};

const vec3 HORIZON = vec3(0.80, 0.86, 0.92); // on the display

vec3 to_linear(vec3 srgb) {
    return srgb * (srgb * (srgb * 0.305306 + 0.682171) + 0.012523);
}

// Tone-maps light for the display.
vec3 to_display(vec3 light) {
    vec3 mapped = light * (2.51 * light + 0.03) / (light * (2.43 * light + 0.59) + 0.14);
    vec3 root = sqrt(clamp(mapped, 0.0, 1.0));
    return root * (1.14 - 0.14 * root);
}

// How much of a thing at `point` the haze hides: mix its display colour toward HORIZON by this.
float haze(vec3 point) {
    float depth = length(point) / 22000.0;
    return 1.0 - 1.0 / (1.0 + depth + depth * depth * depth * 4.0);
}

#ifdef FRAGMENT
uniform sampler2DShadow shadow_map; // the nearer map on the left, the further on the right

#ifdef COARSE
const int SHADOW_TAPS = 1; // along each side of the filter
#else
const int SHADOW_TAPS = 3;
#endif

const vec3 SUN_LIGHT = vec3(0.88, 0.77, 0.60);
const vec3 SKY_LIGHT = vec3(0.30, 0.35, 0.44);
const vec3 GROUND_LIGHT = vec3(0.22, 0.20, 0.175);

// 1 in full sun and 0 in shadow.
float sunshine(vec3 point, vec3 normal) {
    vec3 place = (sun_projection * vec4(point, 1.0)).xyz;
    bool is_far = max(abs(place.x), abs(place.y)) > 0.98;
    float scale = is_far ? far_shadow.z : 1.0;
    place += mat3(sun_projection) * normal * (shadow_texel * (1.0 + 0.4 * SHADOW_TAPS) / scale);
    place.xy = place.xy * scale + (is_far ? far_shadow.xy : vec2(0.0));
    float beyond = is_far ? smoothstep(0.85, 0.98, max(abs(place.x), abs(place.y))) : 0.0;
    vec3 at = place * vec3(0.25, 0.5, 0.5) + vec3(is_far ? 0.75 : 0.25, 0.5, 0.5);
    at.z = min(at.z, 0.9999);
    float lit = 0.0;
    for (int i = 0; i < SHADOW_TAPS * SHADOW_TAPS; i++) {
        vec2 offset = vec2(i % SHADOW_TAPS, i / SHADOW_TAPS) - float(SHADOW_TAPS / 2);
        lit += textureLod(shadow_map, at + vec3(offset * vec2(0.5, 1.0) * shadow_step, 0.0), 0.0);
    }
    return max(lit / float(SHADOW_TAPS * SHADOW_TAPS), beyond);
}

// The light that leaves a surface toward the camera. `shine` runs from matt to polished metal.
vec3 shade(vec3 point, vec3 normal, vec3 albedo, float shine, float sun) {
    vec3 to_eye = normalize(-point);
    float facing = max(dot(normal, sun_direction), 0.0) * sun;
    // Light thrown back from the side opposite the sun keeps shaded faces apart.
    float bounce = 1.0 + 0.16 * dot(normal.xy, vec2(0.9, -0.45));
    vec3 ambient = mix(GROUND_LIGHT, SKY_LIGHT, normal.z * 0.5 + 0.5) * bounce;
    vec3 light = albedo * (ambient + SUN_LIGHT * facing) * (1.0 - 0.45 * shine);

    float grazing = 1.0 - max(dot(normal, to_eye), 0.0);
    float fresnel = grazing * grazing * grazing * grazing;
    vec3 mirror = mix(vec3(0.03), albedo + 0.05, shine);
    vec3 bounced = reflect(-to_eye, normal);
    float rise = bounced.z;
    vec3 surroundings = mix(GROUND_LIGHT, mix(vec3(0.8, 0.86, 0.95), SKY_LIGHT, abs(rise)),
                            smoothstep(-0.25, 0.1, rise));
    // Bands of brighter sky slide over a flat plate as the eye moves, which is what reads as metal.
    float band = abs(fract(dot(bounced, vec3(1.9, 2.6, 1.5))) * 2.0 - 1.0);
    surroundings *= 1.0 + shine * (smoothstep(0.2, 1.0, band) * 1.5 - 0.4);
    light += surroundings * (mirror * shine * 0.7 + fresnel * (0.04 + 0.3 * shine));

    float sharpness = 14.0 + 110.0 * shine * shine;
    float aligned = max(dot(normal, normalize(to_eye + sun_direction)), 0.0);
    return light + SUN_LIGHT * mirror * (pow(aligned, sharpness) * sharpness * 0.08 * facing);
}

// The display colour of a part or a mesh. A lit rim lifts a figure off the level behind it.
vec3 shade_figure(vec3 point, vec3 normal, vec3 albedo, float shine, float rim_light, float glow,
                  float flash, bool in_front) {
    // First-person arms take the level's shadows, but not those of the hidden body.
    float sun = sunshine(in_front ? point * 0.3 + sun_direction * 90.0 : point, normal);
    vec3 light = shade(point, normal, albedo, shine, sun);
    float rim = 1.0 - max(dot(normal, normalize(-point)), 0.0);
    light += (albedo + 0.08) * SKY_LIGHT * rim * rim * 0.8 * rim_light;
    light = mix(light, albedo * 1.6, glow);
    vec3 color = mix(to_display(light), vec3(1.0), flash * (0.7 + 0.3 * rim));
    return mix(color, HORIZON, haze(point));
}
#endif
