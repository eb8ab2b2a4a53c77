/* A moment is the end of its tick, so what holds at ticks a to b is drawn from a to b + 1, and the
   playhead stands at the left edge of its tick. */
#include "tools/panels/panels.h"
#include <inttypes.h>
#include <stdlib.h>

#define TITLE_WIDTH 84.0
#define RULER_HEIGHT 22.0
#define ROW_HEIGHT 17.0
#define LEAST_RULER_GAP 64.0
#define EVENT_LABEL_WIDTH 220.0

enum { MOST_ROWS = 2 };

/* One thing that goes on. A change in any member starts another span. */
typedef struct {
    Name name, detail;
    uint32_t serial;
} Doing;

/* Gives at most 2 * MOMENT_NAMES, and returns how many. */
typedef int LaneReader(const Moment *moment, Doing *doings);

typedef struct {
    Doing doing;
    int64_t first, last;
    const Event *event; /* for a span that is one; else NULL */
} LaneSpan;

typedef LIST(LaneSpan) Spans;

typedef struct {
    const char *title;
    int rows;
    const Color *color;
    LaneReader *read;       /* or NULL, and: */
    const char *event_kind; /* the events that it shows; or NULL for all that no other lane does */
} Lane;

static int read_state(const Moment *moment, Doing *doings) {
    doings[0] = (Doing){.name = moment->state, moment->action};
    return moment->state != NULL;
}

static int read_slot(const Moment *moment, MontageSlot slot, Doing *doings) {
    doings[0] = (Doing){.name = moment->slots[slot].section,
                        moment->slots[slot].montage,
                        moment->slots[slot].serial};
    return moment->slots[slot].serial != 0;
}

static int read_body(const Moment *moment, Doing *doings) {
    return read_slot(moment, SLOT_BODY, doings);
}

static int read_upper(const Moment *moment, Doing *doings) {
    return read_slot(moment, SLOT_UPPER, doings);
}

static int add_names(const Name *names, Doing *doings, int count) {
    for (int i = 0; i < MOMENT_NAMES && names[i]; i++)
        doings[count++] = (Doing){.name = names[i]};
    return count;
}

static int read_windows(const Moment *moment, Doing *doings) {
    int count = add_names(moment->windows, doings, 0);
    if (moment->frozen)
        doings[count++] = (Doing){.name = "hit-stop"};
    return count;
}

static int read_input(const Moment *moment, Doing *doings) {
    return add_names(moment->pressed, doings, add_names(moment->held, doings, 0));
}

static int read_moving(const Moment *moment, Doing *doings) {
    doings[0] = (Doing){.name = "move_to"};
    return moment->moving;
}

static int read_solid(const Moment *moment, Doing *doings) {
    doings[0] = (Doing){.name = "solid"};
    return moment->solid;
}

static int read_visible(const Moment *moment, Doing *doings) {
    doings[0] = (Doing){.name = "visible"};
    return moment->visible;
}

static int read_touched(const Moment *moment, Doing *doings) {
    doings[0] = (Doing){.name = "touched"};
    return moment->touched;
}

static const Lane OBJECT_LANES[] = {
    {"Moving", 1, &INK_VIOLET, .read = read_moving},
    {"Solid", 1, &INK_BLUE, .read = read_solid},
    {"Visible", 1, &INK_BLUE, .read = read_visible},
    {"Trigger", 1, &INK_GREEN, .read = read_touched},
    {"Damage", 2, &INK_TEXT, .event_kind = "damage"},
    {"Events", 2, &INK_AMBER, .event_kind = NULL},
    {0},
};

static const Lane ACTOR_LANES[] = {
    {"State", 1, &INK_BLUE, .read = read_state},
    {"Montage", 1, &INK_VIOLET, .read = read_body},
    {"Upper body", 1, &INK_VIOLET, .read = read_upper},
    {"Windows", 2, &INK_AMBER, .read = read_windows},
    {"Input", 2, &INK_GREEN, .read = read_input},
    {"Damage", 1, &INK_TEXT, .event_kind = "damage"},
    {"Refused", 2, &INK_RED, .event_kind = "refused"},
    {0},
};

static const Lane *lanes_of(const ToolFrame *tools) {
    return tools->inspects_object ? OBJECT_LANES : ACTOR_LANES;
}

static bool shows_event(const ToolFrame *tools, const Lane *lane, const Event *event) {
    for (const Lane *other = lanes_of(tools); other->title; other++)
        if (other->event_kind && strcmp(event->kind, other->event_kind) == 0)
            return other == lane;
    return !lane->event_kind;
}

/* Spans from `first_open` on may still be going on. */
static void extend(Spans *spans, int first_open, Doing doing, int64_t tick) {
    for (int i = spans->count - 1; i >= first_open; i--) {
        LaneSpan *span = &spans->items[i];
        if (span->last >= tick - 1 && span->doing.name == doing.name &&
            span->doing.detail == doing.detail && span->doing.serial == doing.serial) {
            span->last = tick;
            return;
        }
    }
    list_push(spans, (LaneSpan){.doing = doing, tick, tick});
}

static Spans gather(const ToolFrame *tools, const Lane *lane) {
    Spans spans = {0};
    int first_open = 0;
    for (int64_t tick = tools->lane_first; tick <= tools->lane_last; tick++) {
        const Moment *moment = timeline_moment(tools->timeline, tick);
        while (first_open < spans.count && spans.items[first_open].last < tick - 1)
            first_open++;
        Doing doings[2 * MOMENT_NAMES];
        int count = moment && moment->exists && lane->read ? lane->read(moment, doings) : 0;
        for (int i = 0; i < count; i++)
            extend(&spans, first_open, doings[i], tick);
        for (int i = 0; moment && !lane->read && i < moment->events.count; i++)
            if (shows_event(tools, lane, moment->events.items[i]))
                list_push(&spans, (LaneSpan){{0}, tick, tick, moment->events.items[i]});
    }
    return spans;
}

static void append_field(char **text, const Event *event, const char *key) {
    Value value = value_get(event->fields, key);
    if (value.type == VALUE_TEXT)
        text_append(text, "%s", value.text);
    else
        value_describe(text, value);
}

static char *span_label(const LaneSpan *span, const ToolFrame *tools) {
    const Event *event = span->event;
    if (!event && span->doing.detail)
        return text_format("%s · %s", span->doing.name, span->doing.detail);
    if (!event)
        return text_copy(span->doing.name);
    char *text = NULL;
    if (strcmp(event->kind, "damage") == 0) {
        bool took = tools->inspects_object || event->actor == tools->inspected;
        text_append(&text, took ? "took " : "dealt ");
        append_field(&text, event, "amount");
    } else if (tools->inspects_object) {
        text_append(&text, "%s", event->kind);
        if (event->actor)
            text_append(&text, ": actor %" PRIu32, event->actor);
    } else {
        append_field(&text, event, "what");
        text_append(&text, ": ");
        append_field(&text, event, "reason");
    }
    return text;
}

static char *span_tip(const LaneSpan *span, const char *label) {
    char *text = NULL;
    int64_t ticks = span->last - span->first + 1;
    if (span->event)
        event_describe(&text, span->event);
    else if (ticks == 1)
        text_append(&text, "%s\ntick %" PRId64, label, span->first);
    else
        text_append(&text, "%s\nticks %" PRId64 " to %" PRId64 ": %" PRId64 " ticks, %.2f s", label,
                    span->first, span->last, ticks, (double)ticks / TICK_RATE);
    return text;
}

typedef struct {
    Widgets *widgets;
    const ToolFrame *tools;
    Spot scale;
} Chart;

/* A label that is too long for its bar goes beside it, if there is room up to `limit`. */
static void draw_span(const Chart *chart, const LaneSpan *span, Color color, double top,
                      double limit) {
    Widgets *widgets = chart->widgets;
    double left = spot_place(&chart->scale, (double)span->first);
    double width = greater(spot_place(&chart->scale, (double)span->last + 1) - left - 1, 2);
    Rect bar = {left, top + 1, width, ROW_HEIGHT - 2};
    bool is_now = span->first <= chart->tools->tick && chart->tools->tick <= span->last;
    canvas_rect(widgets->canvas, bar, 3, color_faded(color, is_now || span->event ? 1 : 0.72));

    char *label = span_label(span, chart->tools);
    Rect beside = {left + width + 3, bar.y, limit - left - width - 6, bar.height};
    if (width < 44 && beside.width > width)
        label_draw(widgets->canvas, label, beside, (TextStyle){.size = 11, color});
    else
        label_draw(widgets->canvas, label, rect_inset(bar, 4, 0),
                   (TextStyle){.size = 11, INK_WELL});
    if (widgets_hover(widgets, rect_inset(bar, -2, -1)))
        widgets_set_tip(widgets, span_tip(span, label));
    free(label);
}

/* Each span takes the first row in which the one before has ended and had room for its label, or
   else the row that has been free for longest. It is drawn once its follower there is known. */
static void draw_spans(const Chart *chart, const Lane *lane, const Spans *spans, double top) {
    const LaneSpan *waiting[MOST_ROWS] = {0};
    double ends[MOST_ROWS] = {0};
    for (int i = 0; i < spans->count; i++) {
        const LaneSpan *span = &spans->items[i];
        double left = spot_place(&chart->scale, (double)span->first);
        int row = lane->rows > 1 && ends[0] > left && ends[1] < ends[0];
        if (waiting[row])
            draw_span(chart, waiting[row], *lane->color, top + row * ROW_HEIGHT, left);
        waiting[row] = span;
        ends[row] = greater(spot_place(&chart->scale, (double)span->last + 1),
                            left + (span->event ? EVENT_LABEL_WIDTH : 80));
    }
    for (int row = 0; row < MOST_ROWS; row++)
        if (waiting[row])
            draw_span(chart, waiting[row], *lane->color, top + row * ROW_HEIGHT,
                      chart->scale.area.x + chart->scale.area.width);
}

static void draw_ruler(const Chart *chart) {
    static const int STEPS[] = {5, 10, 30, 60, 120, 300, 600};
    const Spot *scale = &chart->scale;
    double per_tick = scale->area.width / (double)(scale->last_tick - scale->first_tick);
    int step = STEPS[0];
    for (int i = 1; i < COUNT_OF(STEPS) && step * per_tick < LEAST_RULER_GAP; i++)
        step = STEPS[i];
    for (int64_t tick = (scale->first_tick + step - 1) / step * step; tick < scale->last_tick;
         tick += step) {
        double x = spot_place(scale, (double)tick), room = scale->area.x + scale->area.width - x;
        canvas_rect(chart->widgets->canvas, (Rect){x, scale->area.y + 6, 1, scale->area.height - 6},
                    0, INK_RULE);
        char *number = text_format("%" PRId64, tick);
        if (room > 40)
            label_draw(chart->widgets->canvas, number, (Rect){x + 4, scale->area.y + 3, room, 16},
                       (TextStyle){.size = 10, INK_DIM, .monospace = true});
        free(number);
    }
}

void lanes_draw(Widgets *widgets, const ToolFrame *tools, Rect area) {
    widgets_panel(widgets, area, SPOT_PANEL);
    Rect field = {area.x + TITLE_WIDTH, area.y, area.width - TITLE_WIDTH - 14, area.height - 4};
    Chart chart = {
        widgets, tools, {SPOT_LANES, field, {0}, tools->lane_first, tools->lane_last + 1}};
    list_push(&widgets->spots, chart.scale);
    draw_ruler(&chart);
    double top = area.y + RULER_HEIGHT;
    for (const Lane *lane = lanes_of(tools); lane->title; lane++) {
        if ((lane - lanes_of(tools)) % 2 == 0)
            canvas_rect(widgets->canvas, (Rect){area.x, top, area.width, lane->rows * ROW_HEIGHT},
                        0, (Color){1, 1, 1, 0.03F});
        label_draw(widgets->canvas, lane->title, (Rect){area.x + 14, top, TITLE_WIDTH, ROW_HEIGHT},
                   (TextStyle){.size = 11, INK_DIM});
        Spans spans = gather(tools, lane);
        draw_spans(&chart, lane, &spans, top);
        free(spans.items);
        top += lane->rows * ROW_HEIGHT;
    }
    double head = spot_place(&chart.scale, (double)tools->tick);
    canvas_rect(widgets->canvas, (Rect){head - 1, area.y + 14, 2, field.height - 14}, 0, INK_TEXT);
    canvas_circle(widgets->canvas, (Point){head, area.y + 14}, 4, 0, INK_TEXT);
}
