// Rounded rectangles, which make lines and rings too, lines of text, and images.

#ifdef VERTEX
layout(location = 0) in vec4 middle_axis; // its centre, and the direction of its width
layout(location = 1) in vec4 form;        // half its size, corner radius, outline thickness
layout(location = 2) in vec4 color;
uniform mat4 to_clip;
uniform float margin; // room for the soft edge

out vec2 inside;
flat out vec4 shape, paint;

void main() {
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0;
    inside = corner * (form.xy + (form.z < 0.0 ? 0.0 : margin));
    shape = form;
    paint = color;
    vec2 axis = middle_axis.zw;
    vec2 at = middle_axis.xy + axis * inside.x + vec2(-axis.y, axis.x) * inside.y;
    gl_Position = to_clip * vec4(at, 0.0, 1.0);
}
#endif

#ifdef FRAGMENT
in vec2 inside;
flat in vec4 shape, paint;
uniform sampler2D lettering; // for a radius of -1; or an image, for -2
out vec4 result;

void main() {
    float pixel = length(dFdx(inside));
    vec2 past = abs(inside) - shape.xy + shape.z;
    float outside = length(max(past, 0.0)) + min(max(past.x, past.y), 0.0) - shape.z;
    if (shape.w > 0.0)
        outside = abs(outside + shape.w * 0.5) - shape.w * 0.5;
    vec4 ink = texture(lettering, inside / shape.xy * 0.5 + 0.5, -0.5);
    float cover = shape.z < 0.0 ? ink.r : clamp(0.5 - outside / pixel, 0.0, 1.0);
    result = shape.z < -1.5 ? paint * vec4(ink.rgb / max(ink.a, 0.001), ink.a)
                            : vec4(paint.rgb, paint.a * cover);
}
#endif
