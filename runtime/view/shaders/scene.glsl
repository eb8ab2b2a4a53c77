// Comes before every shader. Points are relative to the camera, in centimetres, with Z up.

layout(std140) uniform Scene {
    mat4 view_projection;
    mat4 sun_projection; // to the shadow map's clip space
    vec3 camera_position; // in the world
    float shadow_texel;   // its width in centimetres
    vec3 camera_forward;
    float slope_x;
    vec3 camera_right;
    float slope_y;
    vec3 camera_up;
    float pixel_slope; // a pixel's size at a distance of 1
    vec3 sun_direction; // toward the sun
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
