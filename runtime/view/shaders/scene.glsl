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

    // view/stage/lights.h
    vec3 sun_light, sky_light, ground_light, rim_light;
    vec3 sun_tint, sky_tint;               // sun_light and sky_light, over those of noon
    vec3 sky_top, sky_horizon, sky_bottom; // on the display, as is the fog
    vec3 fog_color;
    float fog_depth;
    int light_count;
    vec4 lights[32]; // two for each: its point and radius, then its light
};

vec3 to_linear(vec3 srgb) {
    return srgb * (srgb * (srgb * 0.305306 + 0.682171) + 0.012523);
}

// Tone-maps light for the display.
vec3 to_display(vec3 light) {
    vec3 mapped = light * (2.51 * light + 0.03) / (light * (2.43 * light + 0.59) + 0.14);
    vec3 root = sqrt(clamp(mapped, 0.0, 1.0));
    return root * (1.14 - 0.14 * root);
}

// How much of a thing at `point` the haze hides: mix its display colour toward fog_color by this.
float haze(vec3 point) {
    float depth = length(point) / fog_depth;
    return 1.0 - 1.0 / (1.0 + depth + depth * depth * depth * 4.0);
}

#ifdef FRAGMENT
uniform sampler2DShadow shadow_map; // the nearer map on the left, the further on the right

#ifdef COARSE
const int SHADOW_TAPS = 1; // along each side of the filter
#else
const int SHADOW_TAPS = 3;
#endif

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

// What the point lights add. They wrap a little around a shape, as if thrown back by the room.
vec3 lamplight(vec3 point, vec3 normal, vec3 to_eye, vec3 albedo, vec3 mirror, float sharpness) {
    vec3 sum = vec3(0.0);
    for (int i = 0; i < light_count; i++) {
        vec3 way = (lights[2 * i].xyz - point) / lights[2 * i].w;
        float square = dot(way, way) + 1e-8, left = max(1.0 - square, 0.0);
        way *= inversesqrt(square);
        float facing = max(dot(normal, way) * 0.8 + 0.2, 0.0);
        vec3 thrown = albedo;
#ifndef COARSE
        float aligned = max(dot(normal, normalize(to_eye + way)), 0.0);
        thrown += mirror * (pow(aligned, sharpness) * sharpness * 0.08);
#endif
        sum += lights[2 * i + 1].rgb * thrown * (facing * left * left * 2.0 / (1.0 + 6.0 * square));
    }
    return sum;
}

// The light that leaves a surface toward the camera. `shine` runs from matt to polished metal.
vec3 shade(vec3 point, vec3 normal, vec3 albedo, float shine, float sun) {
    vec3 to_eye = normalize(-point);
    float facing = max(dot(normal, sun_direction), 0.0) * sun;
    // Light thrown back from the side opposite the sun keeps shaded faces apart.
    float bounce = 1.0 + 0.16 * dot(normal.xy, vec2(0.9, -0.45));
    vec3 ambient = mix(ground_light, sky_light, normal.z * 0.5 + 0.5) * bounce;
    vec3 light = albedo * (ambient + sun_light * facing) * (1.0 - 0.45 * shine);

    float grazing = 1.0 - max(dot(normal, to_eye), 0.0);
    float fresnel = grazing * grazing * grazing * grazing;
    vec3 mirror = mix(vec3(0.03), albedo + 0.05, shine);
    vec3 bounced = reflect(-to_eye, normal);
    float rise = bounced.z;
    vec3 surroundings = mix(ground_light, mix(vec3(0.8, 0.86, 0.95) * sky_tint, sky_light, abs(rise)),
                            smoothstep(-0.25, 0.1, rise));
    // Bands of brighter sky slide over a flat plate as the eye moves, which is what reads as metal.
    float band = abs(fract(dot(bounced, vec3(1.9, 2.6, 1.5))) * 2.0 - 1.0);
    surroundings *= 1.0 + shine * (smoothstep(0.2, 1.0, band) * 1.5 - 0.4);
    light += surroundings * (mirror * shine * 0.7 + fresnel * (0.04 + 0.3 * shine));

    float sharpness = 14.0 + 110.0 * shine * shine;
    light += lamplight(point, normal, to_eye, albedo * (1.0 - 0.45 * shine), mirror, sharpness);
    float aligned = max(dot(normal, normalize(to_eye + sun_direction)), 0.0);
    return light + sun_light * mirror * (pow(aligned, sharpness) * sharpness * 0.08 * facing);
}

// The display colour of a part or a mesh. A lit rim lifts a figure off the level behind it.
vec3 shade_figure(vec3 point, vec3 normal, vec3 albedo, float shine, float rim_share, float glow,
                  float flash, bool in_front) {
    // First-person arms take the level's shadows, but not those of the hidden body.
    float sun = sunshine(in_front ? point * 0.3 + sun_direction * 90.0 : point, normal);
    vec3 light = shade(point, normal, albedo, shine, sun);
    float rim = 1.0 - max(dot(normal, normalize(-point)), 0.0);
    light += (albedo + 0.08) * rim_light * rim * rim * 0.8 * rim_share;
    light = mix(light, albedo * 1.6, glow);
    vec3 color = mix(to_display(light), vec3(1.0), flash * (0.7 + 0.3 * rim));
    return mix(color, fog_color, haze(point));
}
#endif
