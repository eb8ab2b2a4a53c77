#include "tools/panels/widgets.h"
#include "base/text.h"
#include <stdlib.h>

#define TIP_WIDTH 460.0

enum { MOST_TIP_BYTES = 800 };

void widgets_begin(Widgets *widgets, Canvas *canvas) {
    widgets->canvas = canvas;
    widgets->spots.count = 0;
    widgets_set_tip(widgets, NULL);
}

void widgets_end(Widgets *widgets) {
    if (!widgets->tip)
        return;
    Canvas *canvas = widgets->canvas;
    TextStyle style = {.size = 12, INK_TEXT};
    char *start = label_shortened(widgets->tip, MOST_TIP_BYTES);
    char *text = canvas_wrap(canvas, start, TIP_WIDTH, style);
    Rect plate = {.width = canvas_text_width(canvas, text, style) + 16,
                  .height = text_height(text, style) + 11};
    plate.x = clamp(widgets->pointer.x + 12, 0, greater(canvas_width(canvas) - plate.width - 4, 0));
    plate.y = greater(widgets->pointer.y - plate.height - 12, 4);
    canvas_rect(canvas, rect_inset(plate, -1, -1), 6, (Color){0.35F, 0.39F, 0.47F, 1});
    canvas_rect(canvas, plate, 5, INK_WELL);
    canvas_text(canvas, text, (Point){plate.x + 8, plate.y + 5}, style);
    free(text);
    free(start);
}

void widgets_free(Widgets *widgets) {
    free(widgets->spots.items);
    free(widgets->tip);
    *widgets = (Widgets){0};
}

static bool rect_holds(Rect rect, Point point) {
    return point.x >= rect.x && point.x < rect.x + rect.width && point.y >= rect.y &&
           point.y < rect.y + rect.height;
}

const Spot *widgets_spot_at(const Widgets *widgets, Point point) {
    for (int i = widgets->spots.count - 1; i >= 0; i--)
        if (rect_holds(widgets->spots.items[i].area, point))
            return &widgets->spots.items[i];
    return NULL;
}

bool widgets_hover(const Widgets *widgets, Rect area) {
    return widgets->has_pointer && rect_holds(area, widgets->pointer);
}

void widgets_set_tip(Widgets *widgets, char *text) {
    free(widgets->tip);
    widgets->tip = text;
}

void widgets_cover(Widgets *widgets, Rect area, SpotKind kind) {
    list_push(&widgets->spots, (Spot){.kind = kind, area});
    if (widgets_hover(widgets, area))
        widgets_set_tip(widgets, NULL);
}

void widgets_panel(Widgets *widgets, Rect area, SpotKind kind) {
    canvas_rect(widgets->canvas, rect_inset(area, -0.5, -0.5), 0, INK_PANEL);
    canvas_rect(widgets->canvas, (Rect){area.x, area.y, area.width, 1}, 0, INK_RULE);
    widgets_cover(widgets, area, kind);
}

double widgets_badge(Widgets *widgets, const char *text, Rect box, Color plate, Color ink) {
    TextStyle style = {.size = 11, ink, ALIGN_CENTER, .bold = true};
    box.width = greater(canvas_text_width(widgets->canvas, text, style) + 10, box.height);
    canvas_rect(widgets->canvas, box, 4, plate);
    label_draw(widgets->canvas, text, box, style);
    return box.width;
}

static double spot_ticks(const Spot *spot) {
    return greater((double)(spot->last_tick - spot->first_tick), 1);
}

double spot_place(const Spot *spot, double tick) {
    double share = (tick - (double)spot->first_tick) / spot_ticks(spot);
    return spot->area.x + spot->area.width * clamp(share, 0, 1);
}

int64_t spot_tick(const Spot *spot, double x) {
    double share = clamp((x - spot->area.x) / spot->area.width, 0, 1);
    return spot->first_tick + llround(share * spot_ticks(spot));
}
