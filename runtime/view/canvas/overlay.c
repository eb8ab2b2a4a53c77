#include "view/canvas/overlay.h"
#include "base/maths/maths.h"
#include "base/text.h"
#include <stdlib.h>
#include <string.h>

#define LOG_SECONDS 5.0
#define LOG_TOP 360.0
#define MARGIN 20.0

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

void overlay_draw(const Overlay *overlay, Canvas *canvas) {
    for (int i = 0; i < overlay->line_count; i++) {
        float opacity = (float)lesser((LOG_SECONDS - overlay->lines[i].age) * 2, 1);
        TextStyle style = {.size = 14, .color = {1, 1, 1, opacity}};
        const char *text = overlay->lines[i].text;
        Rect plate = {MARGIN, LOG_TOP + 23 * i, canvas_text_width(canvas, text, style) + 14, 21};
        canvas_rect(canvas, plate, 4, (Color){0.05F, 0.06F, 0.09F, 0.6F * opacity});
        canvas_text(canvas, text, (Point){plate.x + 7, plate.y + 1}, style);
    }
}

void overlay_draw_table(Canvas *canvas, const char *table) {
    enum { PADDING = 12 };
    TextStyle style = {.size = 13, .color = {0.92F, 0.94F, 0.97F, 1}, .monospace = true};
    double width = canvas_text_width(canvas, table, style) + 2 * PADDING;
    Rect panel = {(canvas_width(canvas) - width) / 2, MARGIN, width,
                  text_height(table, style) + 2 * PADDING};
    canvas_rect(canvas, panel, 6, (Color){0.06F, 0.07F, 0.1F, 0.88F});
    canvas_text(canvas, table, (Point){panel.x + PADDING, panel.y + PADDING}, style);
}

void overlay_free(Overlay *overlay) {
    while (overlay->line_count)
        drop_oldest(overlay);
}
