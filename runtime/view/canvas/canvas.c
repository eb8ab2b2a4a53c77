#include "view/canvas/canvas.h"
#include "base/maths/maths.h"
#include "base/text.h"
#include "view/gpu/shader.h"
#include "view/text/lettering.h"

enum { MOST_TEXT_PIXELS = 400, PLANE_PIXELS_PER_UNIT = 2 };

/* As shaders/canvas.glsl reads it. */
typedef struct {
    float x, y, axis_x, axis_y;
    float half_width, half_height, radius, thickness;
    Color color;
} Quad;

struct Canvas {
    GLuint program, layout, buffer;
    Fonts *fonts;
    LetteringCache letterings;
    LIST(Quad) quads; /* waiting to be drawn */
    GLuint texture;   /* that they use, or 0 */
    double width, pixels_per_unit;
};

Canvas *canvas_create(void) {
    Canvas *canvas = memory_alloc(sizeof *canvas);
    canvas->program = shader_load("canvas");
    canvas->fonts = fonts_create();
    glGenVertexArrays(1, &canvas->layout);
    glGenBuffers(1, &canvas->buffer);
    glBindVertexArray(canvas->layout);
    glBindBuffer(GL_ARRAY_BUFFER, canvas->buffer);
    shader_feed(0, (int[]){4, 4, 4}, 3, 0, 1);
    return canvas;
}

void canvas_destroy(Canvas *canvas) {
    glDeleteProgram(canvas->program);
    glDeleteVertexArrays(1, &canvas->layout);
    glDeleteBuffers(1, &canvas->buffer);
    lettering_free(&canvas->letterings);
    fonts_destroy(canvas->fonts);
    free(canvas->quads.items);
    free(canvas);
}

static void flush(Canvas *canvas) {
    if (!canvas->quads.count)
        return;
    glUseProgram(canvas->program);
    glBindVertexArray(canvas->layout);
    glBindBuffer(GL_ARRAY_BUFFER, canvas->buffer);
    glBufferData(GL_ARRAY_BUFFER, canvas->quads.count * (GLsizeiptr)sizeof(Quad),
                 canvas->quads.items, GL_STREAM_DRAW);
    glBindTexture(GL_TEXTURE_2D, canvas->texture);
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, canvas->quads.count);
    canvas->quads.count = 0;
    canvas->texture = 0;
}

static void add_quad(Canvas *canvas, Quad quad) {
    list_push(&canvas->quads, quad);
}

static void set_plane(Canvas *canvas, const float *to_clip, double pixels_per_unit) {
    canvas->pixels_per_unit = pixels_per_unit;
    float soft_edge = (float)(1 + 1 / pixels_per_unit);
    glUseProgram(canvas->program);
    glUniformMatrix4fv(glGetUniformLocation(canvas->program, "to_clip"), 1, GL_FALSE, to_clip);
    glUniform1f(glGetUniformLocation(canvas->program, "margin"), soft_edge);
}

void canvas_next_frame(Canvas *canvas) {
    lettering_age(&canvas->letterings);
}

void canvas_begin(Canvas *canvas, int width, int height) {
    canvas->letterings.spent = 0;
    canvas->width = (double)CANVAS_HEIGHT * width / height;
    const float to_clip[4][4] = {
        {2 / (float)canvas->width}, {0, -2.0F / CANVAS_HEIGHT}, {0, 0, -1}, {-1, 1, 0, 1}};
    set_plane(canvas, (const float *)to_clip, (double)height / CANVAS_HEIGHT);
    glDisable(GL_DEPTH_TEST);
    glDisable(GL_CULL_FACE);
    glDepthMask(GL_FALSE);
    glEnable(GL_BLEND);
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
}

void canvas_move_to_plane(Canvas *canvas, const float to_clip[16]) {
    flush(canvas);
    set_plane(canvas, to_clip, PLANE_PIXELS_PER_UNIT);
    glEnable(GL_DEPTH_TEST);
}

void canvas_end(Canvas *canvas) {
    flush(canvas);
    glDisable(GL_BLEND);
    glDepthMask(GL_TRUE);
    glEnable(GL_DEPTH_TEST);
}

double canvas_width(const Canvas *canvas) {
    return canvas->width;
}

void canvas_rect(Canvas *canvas, Rect rect, double radius, Color color) {
    double across = rect.width / 2, down = rect.height / 2;
    if (across > 0 && down > 0)
        add_quad(canvas, (Quad){rect.x + across, rect.y + down, 1, 0, across, down,
                                clamp(radius, 0, lesser(across, down)), 0, color});
}

void canvas_image(Canvas *canvas, Rect rect, unsigned texture, Color color) {
    if (canvas->texture && canvas->texture != texture)
        flush(canvas);
    canvas->texture = texture;
    double across = rect.width / 2, down = rect.height / 2;
    add_quad(canvas, (Quad){rect.x + across, rect.y + down, 1, 0, across, down, -2, 0, color});
}

void canvas_line(Canvas *canvas, Point from, Point to, double thickness, Color color) {
    double x = to.x - from.x, y = to.y - from.y, length = sqrt(x * x + y * y);
    double radius = thickness / 2;
    if (radius > 0)
        add_quad(canvas, (Quad){from.x + x / 2, from.y + y / 2, length > 0 ? x / length : 1,
                                length > 0 ? y / length : 0, length / 2 + radius, radius, radius, 0,
                                color});
}

void canvas_circle(Canvas *canvas, Point center, double radius, double thickness, Color color) {
    if (radius > 0)
        add_quad(canvas, (Quad){center.x, center.y, 1, 0, radius, radius, radius,
                                thickness < radius ? thickness : 0, color});
}

static Typeface typeface_of(const Canvas *canvas, TextStyle style) {
    double pixels = clamp(round(style.size * canvas->pixels_per_unit), 1, MOST_TEXT_PIXELS);
    return (Typeface){(int)pixels, style.bold, style.monospace};
}

/* `left` and `top` are in whole pixels, which keeps the letters sharp. */
static void add_lettering(Canvas *canvas, Lettering lettering, double left, double top,
                          Color color) {
    if (canvas->texture && canvas->texture != lettering.texture)
        flush(canvas);
    canvas->texture = lettering.texture;
    double unit = 1 / canvas->pixels_per_unit;
    double across = lettering.width / 2.0, down = lettering.height / 2.0;
    add_quad(canvas, (Quad){(left + across) * unit, (top + down) * unit, 1, 0, across * unit,
                            down * unit, -1, 0, color});
}

static void draw_line_of_text(Canvas *canvas, const char *text, size_t length, Point at,
                              TextStyle style) {
    Typeface typeface = typeface_of(canvas, style);
    Lettering lettering = lettering_get(&canvas->letterings, canvas->fonts, text, length, typeface);
    if (!lettering.texture)
        return;
    double left =
        round(at.x * canvas->pixels_per_unit - lettering.width * align_share(style.align));
    double top = round((at.y + style.size) * canvas->pixels_per_unit) - fonts_baseline(typeface);
    if (style.shadow) {
        double drop = greater(round(typeface.pixels / 18.0), 1);
        add_lettering(canvas, lettering, left + drop, top + drop,
                      (Color){0, 0, 0, style.color.a * 0.7F});
    }
    add_lettering(canvas, lettering, left, top, style.color);
}

void canvas_text(Canvas *canvas, const char *text, Point at, TextStyle style) {
    for (; *text && at.y < CANVAS_HEIGHT; at.y += style.size * TEXT_LINE_HEIGHT) {
        size_t length = strcspn(text, "\n");
        draw_line_of_text(canvas, text, length, at, style);
        text += length + (text[length] != 0);
    }
}

double canvas_text_width(Canvas *canvas, const char *text, TextStyle style) {
    int widest = 0;
    while (*text) {
        size_t length = strcspn(text, "\n");
        Lettering lettering = lettering_get(&canvas->letterings, canvas->fonts, text, length,
                                            typeface_of(canvas, style));
        widest = SDL_max(widest, lettering.width);
        text += length + (text[length] != 0);
    }
    return widest / canvas->pixels_per_unit;
}

int count_lines(const char *text) {
    int lines = 1;
    for (; (text = strchr(text, '\n')); text++)
        lines++;
    return lines;
}

double text_height(const char *text, TextStyle style) {
    return count_lines(text) * style.size * TEXT_LINE_HEIGHT;
}

static bool is_mid_character(char byte) {
    return (byte & 0xc0) == 0x80;
}

/* How many of a line's bytes fit: whole words if any do, and always a character. */
static size_t fitting_length(Fonts *fonts, const char *text, size_t length, Typeface typeface,
                             double pixels) {
    size_t fits = 0, too_long = SDL_min(length, MOST_LINE_BYTES) + 1;
    for (size_t tried = too_long - 1; too_long - fits > 1; tried = (fits + too_long) / 2) {
        if (fonts_measure(fonts, text, tried, typeface) <= pixels)
            fits = tried;
        else
            too_long = tried;
    }
    if (fits == length)
        return length;
    for (size_t end = fits; end > fits / 2; end--)
        if (text[end] == ' ')
            return end;
    fits = text_fitting_size(text, fits);
    while (fits == 0 || is_mid_character(text[fits]))
        fits++;
    return fits;
}

char *canvas_wrap(Canvas *canvas, const char *text, double width, TextStyle style) {
    char *wrapped = text_copy("");
    while (*text) {
        size_t length = fitting_length(canvas->fonts, text, strcspn(text, "\n"),
                                       typeface_of(canvas, style), width * canvas->pixels_per_unit);
        const char *rest = text + length + (text[length] == ' ' || text[length] == '\n');
        text_append(&wrapped, "%.*s%s", (int)length, text, *rest ? "\n" : "");
        text = rest;
    }
    return wrapped;
}
