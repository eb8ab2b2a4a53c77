// Every effect's shape, painted on a quad whose `uv` runs from -1 to 1. The result has
// premultiplied alpha, so what glows can add light while smoke covers it.

#ifdef VERTEX
layout(location = 0) in vec3 position;
layout(location = 1) in vec4 layout_of_sprite; // u, v, sprite, detail
layout(location = 2) in vec4 vertex_color;
out vec2 uv;
out vec3 point;
flat out int sprite;
flat out float detail;
flat out vec4 color;

void main() {
    uv = layout_of_sprite.xy;
    point = position;
    sprite = int(layout_of_sprite.z);
    detail = layout_of_sprite.w;
    color = vertex_color;
    gl_Position = view_projection * vec4(position, 1.0);
}
#endif

#ifdef FRAGMENT
in vec2 uv;
in vec3 point;
flat in int sprite;
flat in float detail;
flat in vec4 color;
out vec4 result;

const int HOLE = 0, DENT = 1, CRACK = 2, SCORCH = 3, RING = 4, PUFF = 5, SHARD = 6, DROP = 7,
          GLOW = 8, STAR = 9, FLAME = 10, STREAK = 11, BLADE = 12, RIBBON = 13;
const float TURN = 6.2831853;

float random(float n) {
    return fract(sin(n * 12.9898 + detail * 78.233) * 437.585);
}

// 1 inside `limit` and 0 outside, over a width of `soft`.
float within(float value, float limit, float soft) {
    return clamp((limit - value) / soft + 0.5, 0.0, 1.0);
}

// From -1 to 1 around a circle, differently for each sprite.
float ragged(float angle) {
    return 0.45 * sin(3.0 * angle + detail * 40.0) + 0.33 * sin(5.0 * angle + detail * 90.0) +
           0.22 * sin(11.0 * angle + detail * 170.0);
}

// Unlike fire, it is darker in a dark level.
vec4 paint(vec3 tint, float cover) {
    return vec4(tint * clamp(sqrt(0.5 * (sky_tint + sun_tint)), 0.5, 1.0), 1.0) * clamp(cover, 0.0, 1.0);
}

vec4 over(vec4 top, vec4 under) {
    return top + under * (1.0 - top.a);
}

// White where it is hottest. It hides most of what is behind, to keep its colour against the sky.
vec4 fire(float cover, float heat) {
    vec3 tint = mix(color.rgb, vec3(1.0), clamp(heat, 0.0, 1.0));
    return vec4(tint, 0.94) * clamp(cover, 0.0, 1.0);
}

vec4 crack(float radius, float angle, float pixel) {
    float place = angle / TURN * 11.0, ray = floor(place);
    float off = fract(place) - 0.25 - 0.5 * random(ray) + 0.07 * sin(radius * 14.0 + ray * 5.0);
    float reach = 0.5 + 0.5 * random(ray + 20.0);
    float width = 0.02 * max(0.0, 1.0 - radius / reach);
    float rays = within(abs(off) * radius * TURN / 11.0, width, pixel) * within(radius, reach, 0.2);
    float web = within(abs(radius - 0.2 - 0.25 * random(ray + 40.0) - 0.08 * off), 0.006, pixel);
    float crushed = within(radius, 0.13 + 0.04 * ragged(angle), 0.12);
    vec4 lines = paint(color.rgb, max(max(rays, 0.6 * web), 0.85 * crushed));
    vec4 shade = paint(color.rgb * vec3(0.15, 0.3, 0.4), 0.4 * within(radius, 0.4, 0.9));
    return over(paint(color.rgb * 0.2, within(radius, 0.05, pixel)), over(lines, shade));
}

vec4 mark(float radius, float angle, float pixel) {
    float edge = ragged(angle);
    if (sprite == HOLE) {
        vec4 soot = paint(color.rgb, 0.45 * within(radius, 0.68 + 0.1 * edge, 0.42));
        vec4 chips = paint(vec3(0.76), 0.7 * within(radius, 0.46 + 0.14 * edge, pixel));
        vec4 pit = paint(color.rgb, within(radius, 0.28 + 0.04 * edge, pixel));
        return over(pit, over(chips, soot));
    }
    if (sprite == DENT) {
        vec4 soot = paint(color.rgb, 0.6 * within(radius, 0.7, 0.6));
        vec4 rim = paint(vec3(0.8 + 0.15 * uv.y), within(radius, 0.48 + 0.03 * edge, pixel));
        return over(paint(color.rgb, within(radius, 0.32, pixel)), over(rim, soot));
    }
    if (sprite == CRACK)
        return crack(radius, angle, pixel);
    return paint(color.rgb, 0.85 * within(radius, 0.58 + 0.12 * edge, 0.6));
}

vec4 shape(float pixel) {
    float radius = length(uv), angle = atan(uv.y, uv.x + 1e-6);
    float along = clamp(uv.x * 0.5 + 0.5, 0.0, 1.0), fall = max(0.0, 1.0 - radius);
    if (sprite <= SCORCH)
        return mark(radius, angle, pixel);
    switch (sprite) {
    case RING: {
        float soft = max(pixel, 0.8 * detail);
        float band = within(1.0 - detail * 0.8, radius, soft) + 0.2 * radius * radius * radius;
        return fire(min(band, 1.0) * within(radius, 1.0 - pixel, pixel), 0.0);
    }
    case PUFF: {
        float lumps = sin(uv.x * 5.0 + detail * 50.0) * sin(uv.y * 4.0 + detail * 80.0);
        return paint(color.rgb * (0.92 + 0.08 * lumps),
                     smoothstep(0.0, 0.75, fall * (1.0 + 0.4 * lumps)));
    }
    case SHARD: {
        float side = abs(uv.y + (detail - 0.5) * (1.0 - along)) - 0.5 * (1.0 - along);
        return paint(color.rgb, within(side, 0.0, pixel));
    }
    case DROP: return paint(color.rgb, within(radius, 0.9, max(pixel, 0.2)));
    case GLOW: return fire(1.8 * fall * fall, 2.4 * fall - 1.4);
    case STAR: {
        float spikes = pow(abs(cos(2.5 * angle)), 5.0) * (0.8 + 0.2 * ragged(angle));
        float body = 1.0 - radius / (0.36 + 0.64 * spikes);
        return fire(max(2.4 * body, 0.0) + 0.7 * fall * fall, 1.9 * body - 0.35);
    }
    case FLAME: {
        float flicker = 0.9 + 0.1 * sin(along * 19.0 + detail * 60.0);
        float body = 2.4 * sqrt(along) * (1.0 - along) * flicker - abs(uv.y);
        return fire(2.5 * body, 1.8 * body - along * 0.8);
    }
    case STREAK: {
        float tip = max(0.0, along * 6.0 - 5.0), core = max(0.0, 1.0 - uv.y * uv.y - tip * tip);
        return fire(1.5 * core * sqrt(along), 0.7 * core * core * along * along);
    }
    case BLADE: {
        // The tail thins toward the path of the tip.
        float height = uv.y * 0.5 + 0.5;
        float body = smoothstep(0.85 - 0.85 * along, 1.0, height);
        return fire(body * (0.8 + 0.1 * sin(height * 38.0)) * sqrt(along), 0.0);
    }
    default: {
        float body = sqrt(along) * min(1.0, sqrt(12.0 * (1.0 - along))) - abs(uv.y);
        return fire(3.0 * body * sqrt(along), 2.2 * body - 0.9);
    }
    }
}

void main() {
    float pixel = max(length(fwidth(uv)) * 0.7, 1e-4);
    result = shape(pixel) * color.a * (1.0 - haze(point));
}
#endif
