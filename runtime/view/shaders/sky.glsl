// One triangle over the whole picture, behind everything.

#ifdef VERTEX
out vec3 ray;

void main() {
    vec2 corner = vec2(gl_VertexID == 1 ? 3.0 : -1.0, gl_VertexID == 2 ? 3.0 : -1.0);
    ray = camera_forward + camera_right * corner.x * slope_x + camera_up * corner.y * slope_y;
    gl_Position = vec4(corner, 1.0, 1.0);
}
#endif

#ifdef FRAGMENT
in vec3 ray;
out vec4 result;

void main() {
    vec3 direction = normalize(ray);
    float low = 1.0 - abs(direction.z);
    vec3 pole = direction.z > 0.0 ? sky_top : sky_bottom;
    vec3 color = mix(pole, sky_horizon, low * low * low);
    float from_sun = 1.0 - dot(direction, sun_direction);
    vec3 glare = vec3(1.0, 0.9, 0.7) * sun_tint;
    color += glare * (0.25 / (1.0 + from_sun * 40.0) + 0.0004 / (from_sun + 1e-5));
    result = vec4(color, 1.0);
}
#endif
