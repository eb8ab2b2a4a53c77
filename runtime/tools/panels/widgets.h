/* What the live tools' panels are drawn with. A panel is drawn afresh in each frame, and says as it
   goes what the pointer can do there. */
#pragma once
#include "tools/panels/tool_frame.h"
#include "view/canvas/canvas.h"

static const Color INK_PANEL = {0.086F, 0.098F, 0.125F, 1}, INK_WELL = {0.055F, 0.063F, 0.082F, 1};
static const Color INK_RULE = {1, 1, 1, 0.08F}, INK_RAISED = {1, 1, 1, 0.13F};
static const Color INK_TEXT = {0.92F, 0.94F, 0.97F, 1}, INK_DIM = {0.58F, 0.63F, 0.71F, 1};
static const Color INK_BLUE = {0.36F, 0.66F, 1, 1}, INK_GREEN = {0.36F, 0.84F, 0.56F, 1};
static const Color INK_AMBER = {1, 0.78F, 0.32F, 1}, INK_RED = {1, 0.4F, 0.37F, 1};
static const Color INK_VIOLET = {0.74F, 0.56F, 1, 1};

typedef enum {
    SPOT_PANEL,  /* only keeps the pointer from what is beneath */
    SPOT_BUTTON, /* asks for `request` */
    SPOT_ACTOR,  /* likewise, on a click that is no drag */
    SPOT_BAR,    /* time runs across it from `first_tick` to `last_tick` */
    SPOT_LANES,  /* likewise */
    SPOT_FIELDS,
    SPOT_CONSOLE,
    SPOT_PROBLEM,
} SpotKind;

typedef struct {
    SpotKind kind;
    Rect area;
    ToolRequest request;
    int64_t first_tick, last_tick;
} Spot;

/* All zero is empty. */
typedef struct {
    Canvas *canvas;
    LIST(Spot) spots; /* later ones cover earlier ones */
    bool has_pointer;
    Point pointer;
    char *tip; /* about what is under the pointer, or NULL */
} Widgets;

void widgets_begin(Widgets *widgets, Canvas *canvas);

/* Draws the tip. */
void widgets_end(Widgets *widgets);
void widgets_free(Widgets *widgets);

/* NULL if there is none. */
const Spot *widgets_spot_at(const Widgets *widgets, Point point);

bool widgets_hover(const Widgets *widgets, Rect area);

/* Takes over `text`. */
void widgets_set_tip(Widgets *widgets, char *text);

/* Makes the area a spot, with no tip from what is beneath. */
void widgets_cover(Widgets *widgets, Rect area, SpotKind kind);

/* Fills it too. */
void widgets_panel(Widgets *widgets, Rect area, SpotKind kind);

/* One line in the middle of the box's height, ending in … if it is too wide. Returns its width. */
double widgets_label(Widgets *widgets, const char *text, Rect box, TextStyle style);

/* Text on a rounded plate as high as the box, from its left. Returns the plate's width. */
double widgets_badge(Widgets *widgets, const char *text, Rect box, Color plate, Color ink);

/* Where a tick is across a SPOT_BAR or SPOT_LANES, and the nearest tick to a place. */
double spot_place(const Spot *spot, double tick);
int64_t spot_tick(const Spot *spot, double x);

static inline Rect rect_inset(Rect rect, double across, double down) {
    return (Rect){rect.x + across, rect.y + down, rect.width - 2 * across, rect.height - 2 * down};
}
