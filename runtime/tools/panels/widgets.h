/* What the live tools' panels are drawn with. A panel is drawn afresh in each frame, and says as it
   goes what the pointer can do there. */
#pragma once
#include "tools/panels/tool_frame.h"
#include "view/canvas/label.h"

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

/* Text on a rounded plate as high as the box, from its left. Returns the plate's width. */
double widgets_badge(Widgets *widgets, const char *text, Rect box, Color plate, Color ink);

/* Where a tick is across a SPOT_BAR or SPOT_LANES, and the nearest tick to a place. */
double spot_place(const Spot *spot, double tick);
int64_t spot_tick(const Spot *spot, double x);
