// The fragment stage of skin.glsl in a shadow map, for a material that has holes.

in vec4 shading;
in vec2 on_texture;
uniform sampler2D picture;
uniform bool has_texture;
uniform vec4 paint;
uniform float cutoff;

void main() {
    if (paint.a * shading.a * (has_texture ? texture(picture, on_texture).a : 1.0) < cutoff)
        discard;
}
