#include "view/overlay.h"
#include "base/text.h"
#include <stdlib.h>
#include <string.h>

#define LOG_SECONDS 5.0
#define LOG_TOP 330.0
#define MARGIN 20.0
#define PADDING 16.0
#define HEADING_HEIGHT 36.0

enum { MOST_PROBLEM_LINES = 22, MOST_PROBLEM_BYTES = 6000 };

static void drop_oldest(Overlay *overlay) {
    free(overlay->lines[0].text);
    overlay->line_count--;
    memmove(overlay->lines, overlay->lines + 1, overlay->line_count * sizeof *overlay->lines);
}

void overlay_log(Overlay *overlay, const char *text) {
    while (*text) {
        int length = (int)strcspn(text, "\n");
        if (overlay->line_count == MOST_LOG_LINES)
            drop_oldest(overlay);
        overlay->lines[overlay->line_count].text = text_format("%.*s", length, text);
        overlay->lines[overlay->line_count++].age = 0;
        text += length + (text[length] != 0);
    }
}

void overlay_age(Overlay *overlay, double seconds) {
    for (int i = 0; i < overlay->line_count; i++)
        overlay->lines[i].age += seconds;
    while (overlay->line_count && overlay->lines[0].age >= LOG_SECONDS)
        drop_oldest(overlay);
}

static void draw_log(const Overlay *overlay, Canvas *canvas) {
    for (int i = 0; i < overlay->line_count; i++) {
        float opacity = (float)lesser((LOG_SECONDS - overlay->lines[i].age) * 2, 1);
        TextStyle style = {.size = 14, .color = {1, 1, 1, opacity}};
        const char *text = overlay->lines[i].text;
        Rect plate = {MARGIN, LOG_TOP + 23 * i, canvas_text_width(canvas, text, style) + 14, 21};
        canvas_rect(canvas, plate, 4, (Color){0.05F, 0.06F, 0.09F, 0.6F * opacity});
        canvas_text(canvas, text, (Point){plate.x + 7, plate.y + 1}, style);
    }
}

static char *wrap_problem(Canvas *canvas, const char *problem, double width, TextStyle style) {
    char *start = text_format("%.*s", MOST_PROBLEM_BYTES, problem);
    char *wrapped = canvas_wrap(canvas, start, width, style);
    bool is_cut = strlen(start) < strlen(problem);
    free(start);
    char *end = wrapped;
    for (int line = 0; line < MOST_PROBLEM_LINES && end; line++)
        end = strchr(end + (line > 0), '\n');
    if (end)
        *end = 0;
    if (end || is_cut)
        text_append(&wrapped, "\n… the rest is in the terminal");
    return wrapped;
}

static void draw_problem(Overlay *overlay, Canvas *canvas, const char *status,
                         const char *problem) {
    TextStyle style = {15, {1, 0.93F, 0.9F, 1}, .monospace = true};
    double width = lesser(canvas_width(canvas) - 2 * MARGIN, 1060);
    /* The width of a letter changes with the window's pixels, as hinting rounds it. */
    Hash from = hash_number(hash_number(hash_text(0, problem), width),
                            canvas_text_width(canvas, "mmmmmmmm", style));
    if (!overlay->wrapped || from != overlay->wrapped_from) {
        free(overlay->wrapped);
        overlay->wrapped = wrap_problem(canvas, problem, width - 2 * PADDING, style);
        overlay->wrapped_from = from;
    }
    int lines = 1;
    for (const char *at = overlay->wrapped; (at = strchr(at, '\n')); at++)
        lines++;
    double height = HEADING_HEIGHT + lines * style.size * TEXT_LINE_HEIGHT + 1.5 * PADDING;
    Rect panel = {(canvas_width(canvas) - width) / 2, MARGIN, width, height};
    Color red = {0.78F, 0.18F, 0.16F, 1};
    canvas_rect(canvas, panel, 8, (Color){0.08F, 0.06F, 0.07F, 0.94F});
    canvas_rect(canvas, (Rect){panel.x, panel.y, width, HEADING_HEIGHT}, 8, red);
    canvas_rect(canvas, (Rect){panel.x, panel.y + HEADING_HEIGHT - 8, width, 8}, 0, red);
    canvas_text(canvas, status ? status : "Error", (Point){panel.x + PADDING, panel.y + 7},
                (TextStyle){17, {1, 1, 1, 1}, .bold = true});
    canvas_text(canvas, overlay->wrapped,
                (Point){panel.x + PADDING, panel.y + HEADING_HEIGHT + 0.75 * PADDING}, style);
}

void overlay_draw(Overlay *overlay, Canvas *canvas, const char *status, const char *problem) {
    draw_log(overlay, canvas);
    if (problem)
        draw_problem(overlay, canvas, status, problem);
}

void overlay_free(Overlay *overlay) {
    while (overlay->line_count)
        drop_oldest(overlay);
    free(overlay->wrapped);
    overlay->wrapped = NULL;
}
