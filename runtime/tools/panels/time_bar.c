#include "tools/panels/panels.h"
#include <inttypes.h>
#include <stdlib.h>

#define MARGIN 14.0
#define READOUT_WIDTH 290.0
#define KEY_HEIGHT 18.0
#define MARK_REACH 4.0 /* how near the pointer must be for a mark to be named */

static const char *const MARK_NAMES[MARK_KIND_COUNT] = {"damage", "console line", "reload",
                                                        "error"};

static Color mark_color(MarkKind kind) {
    return (Color[]){INK_AMBER, INK_TEXT, INK_GREEN, INK_RED}[kind];
}

static char *clock_text(int64_t tick) {
    int64_t minute = (int64_t)60 * TICK_RATE;
    return text_format("%" PRId64 ":%05.2f", tick / minute, (double)(tick % minute) / TICK_RATE);
}

static void draw_marks(Widgets *widgets, const Spot *bar, const Ticks *ticks, MarkKind kind) {
    double last_x = -1, middle = bar->area.y + bar->area.height / 2;
    bool is_named = !widgets_hover(widgets, bar->area);
    for (int i = 0; i < ticks->count; i++) {
        double x = spot_place(bar, (double)ticks->items[i]);
        if (x - last_x < 1)
            continue;
        last_x = x;
        if (kind == MARK_DAMAGE) {
            canvas_rect(widgets->canvas, (Rect){x - 1, middle - 4, 2, 8}, 0, mark_color(kind));
        } else {
            canvas_rect(widgets->canvas, (Rect){x - 1, middle - 8, 2, 12}, 0, mark_color(kind));
            canvas_circle(widgets->canvas, (Point){x, middle - 9}, 3.5, 0, mark_color(kind));
        }
        if (!is_named && fabs(x - widgets->pointer.x) <= MARK_REACH) {
            text_append(&widgets->tip, "\n%s at tick %" PRId64, MARK_NAMES[kind], ticks->items[i]);
            is_named = true;
        }
    }
}

static void draw_stretch(Widgets *widgets, const Spot *bar, int64_t first, int64_t last) {
    double left = spot_place(bar, (double)first), right = spot_place(bar, (double)last);
    Rect band = {lesser(left, right), bar->area.y + 6, fabs(right - left), bar->area.height - 12};
    canvas_rect(widgets->canvas, band, 2, color_faded(INK_VIOLET, 0.35));
    canvas_rect(widgets->canvas, (Rect){left - 1, band.y, 2, band.height}, 1, INK_VIOLET);
    canvas_rect(widgets->canvas, (Rect){right - 1, band.y, 2, band.height}, 1, INK_VIOLET);
}

static void draw_track(Widgets *widgets, const ToolFrame *tools, Rect area) {
    Canvas *canvas = widgets->canvas;
    Spot bar = {SPOT_BAR, area, .first_tick = timeline_first_tick(tools->timeline),
                .last_tick = timeline_last_tick(tools->timeline)};
    list_push(&widgets->spots, bar);
    if (widgets_hover(widgets, area)) {
        int64_t tick = spot_tick(&bar, widgets->pointer.x);
        widgets_set_tip(widgets, clock_text(tick));
        text_append(&widgets->tip, "   tick %" PRId64, tick);
    }
    Point head = {spot_place(&bar, (double)tools->tick), area.y + area.height / 2};
    canvas_rect(canvas, (Rect){area.x, head.y - 3, area.width, 6}, 3, INK_RAISED);
    canvas_rect(canvas, (Rect){area.x, head.y - 3, head.x - area.x, 6}, 3,
                color_faded(INK_BLUE, 0.7));
    const Loop *loop = timeline_current_loop(tools->timeline);
    if (loop)
        draw_stretch(widgets, &bar, loop->first_tick, loop->last_tick);
    else if (tools->loop_start >= 0)
        draw_stretch(widgets, &bar, tools->loop_start, tools->tick);
    for (MarkKind kind = 0; kind < MARK_KIND_COUNT; kind++)
        draw_marks(widgets, &bar, &tools->marks[kind], kind);
    canvas_circle(canvas, head, 8, 0, INK_PANEL);
    canvas_circle(canvas, head, 6.5, 0, INK_TEXT);
}

static void draw_readout(Widgets *widgets, const ToolFrame *tools, Rect row) {
    static const char *const PLAY_NAMES[] = {"LIVE", "PAUSED", "REPLAY", "LOOP", "ERROR"};
    Color plate = (Color[]){INK_GREEN, INK_AMBER, INK_BLUE, INK_VIOLET, INK_RED}[tools->mode];
    Rect badge = {row.x, row.y + 3, 62, row.height - 6};
    canvas_rect(widgets->canvas, badge, 4, plate);
    label_draw(widgets->canvas, PLAY_NAMES[tools->mode], badge,
               (TextStyle){.size = 11, INK_WELL, ALIGN_CENTER, .bold = true});
    row.x += badge.width + 10;
    char *time = clock_text(tools->tick);
    char *ticks = text_format("tick %" PRId64 " / %" PRId64, tools->tick,
                              timeline_last_tick(tools->timeline));
    row.x += 10 + label_draw(widgets->canvas, time, row,
                             (TextStyle){.size = 14, INK_TEXT, .bold = true, .monospace = true});
    label_draw(widgets->canvas, ticks, row, (TextStyle){.size = 11, INK_DIM, .monospace = true});
    free(time);
    free(ticks);
}

static double button_width(Widgets *widgets, const ToolButton *button, bool has_label) {
    const char *key = tool_key_name(button->tool, button->amount);
    double width = canvas_text_width(widgets->canvas, key, (TextStyle){11, .bold = true}) + 10;
    double label = canvas_text_width(widgets->canvas, button->label, (TextStyle){.size = 12});
    return greater(width, KEY_HEIGHT) + 10 + (has_label ? label + 7 : 0);
}

static void draw_button(Widgets *widgets, const ToolButton *button, Rect box, bool has_label) {
    list_push(&widgets->spots,
              (Spot){.kind = SPOT_BUTTON, box, {.tool = button->tool, button->amount}});
    if (widgets_hover(widgets, box)) {
        canvas_rect(widgets->canvas, box, 5, INK_RULE);
        widgets_set_tip(widgets, has_label ? NULL : text_copy(button->label));
    }
    Rect key = {box.x + 5, box.y + (box.height - KEY_HEIGHT) / 2, 0, KEY_HEIGHT};
    box.x +=
        11 + widgets_badge(widgets, tool_key_name(button->tool, button->amount), key,
                           button->lit ? INK_BLUE : INK_RAISED, button->lit ? INK_WELL : INK_TEXT);
    if (has_label)
        label_draw(widgets->canvas, button->label, box,
                   (TextStyle){.size = 12, button->lit ? INK_TEXT : INK_DIM});
}

/* From the right, so that those whose labels change move no others. In a narrow window the last
   ones give up their labels. */
static void draw_buttons(Widgets *widgets, const ToolFrame *tools, Rect row) {
    double spare = row.width, right = row.x + row.width;
    for (int i = 0; i < tools->button_count; i++)
        spare -= button_width(widgets, &tools->buttons[i], true);
    for (int i = tools->button_count - 1; i >= 0; i--) {
        const ToolButton *button = &tools->buttons[i];
        bool has_label = spare >= 0;
        double width = button_width(widgets, button, has_label);
        spare += button_width(widgets, button, true) - width;
        right -= width;
        draw_button(widgets, button, (Rect){right, row.y, width, row.height}, has_label);
    }
}

void time_bar_draw(Widgets *widgets, const ToolFrame *tools, Rect area) {
    widgets_panel(widgets, area, SPOT_PANEL);
    Rect inner = rect_inset(area, MARGIN, 0);
    draw_track(widgets, tools, (Rect){inner.x, area.y + 3, inner.width, 30});
    Rect row = {inner.x, area.y + 33, READOUT_WIDTH, 26};
    draw_readout(widgets, tools, row);
    row.x += READOUT_WIDTH;
    row.width = inner.width - READOUT_WIDTH + 5;
    draw_buttons(widgets, tools, row);
}
