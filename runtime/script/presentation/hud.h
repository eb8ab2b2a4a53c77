/* What the `draw_hud` handlers drew. The screen is HUD_HEIGHT units high whatever its pixels, with
   (0, 0) at the top left. */
#pragma once
#include "base/maths/color.h"
#include "base/maths/vec3.h"
#include "base/memory.h"
#include "base/sources/sources.h"
#include "script/presentation/menu_events.h"

enum { HUD_HEIGHT = 720 };

typedef enum {
    HUD_TEXT,
    HUD_RECT,
    HUD_LINE,
    HUD_CIRCLE,
    HUD_IMAGE,
    HUD_BUTTON,
    HUD_SLIDER,
    HUD_KIND_COUNT
} HudKind;

typedef enum { HUD_LEFT, HUD_CENTER, HUD_RIGHT } HudAlign;

typedef struct {
    HudKind kind;
    double x, y; /* a rectangle's top left; a circle's centre; halfway up a text, where it aligns */
    double to_x, to_y, width, height;
    double radius;    /* of a circle, or a rectangle's corners */
    double thickness; /* of a line or a circle; 0 fills the circle */
    double fraction;  /* of a circle, clockwise from the top */
    Color color;      /* `alpha` is already in it */
    double alpha;
    const char *text; /* or an image's name */
    double size;
    int align; /* a HudAlign */
    bool bold, shadow;
    const Source *picture; /* an image's, of the world's content */
    Color text_color, focus_color;
    bool disabled, focused;
    double value, min, max, step; /* a slider's */
} HudItem;

static inline bool hud_is_widget(const HudItem *item) {
    return item->kind == HUD_BUTTON || item->kind == HUD_SLIDER;
}

/* Between a widget's edge and what is in it. */
#define WIDGET_PADDING 18.0

typedef struct {
    double left, width;
} SliderTrack;

/* A slider's label, if it has one, takes its left half. */
static inline SliderTrack hud_slider_track(const HudItem *slider) {
    double start = slider->text[0] ? slider->width / 2 : WIDGET_PADDING;
    return (SliderTrack){slider->x + start, greater(slider->width - start - WIDGET_PADDING, 1)};
}

/* Back to front. */
typedef LIST(HudItem) HudItems;

/* Frees their texts, and keeps the room. */
void hud_clear_items(HudItems *items);

/* What the HUD is drawn on. */
typedef struct {
    double width;
    Vec3 camera, forward, right; /* its position, and two of its axes */
    double focal_length;         /* in the screen's units */
    Vec3 aim;                    /* the viewer's, if it is newer than the actor's; else zero */
    double blend;                /* from the tick before, 0, to the last tick, 1 */
    bool help, debug;        /* whether the player wants the controls card, and the debug view */
    bool exported;           /* it is a playtester's copy, with none of the designer's tools */
    bool online;             /* it is network play, where the live tools are off */
    const char *console_key; /* as the player's keyboard has it; NULL for ` */
    /* Optional: the width of a text. Without it, widths are estimates. */
    double (*measure)(void *context, const char *text, double size, bool bold);
    void *context;
    MenuEvents *events; /* or NULL; the frame takes some, and leaves the rest for the next */
} HudScreen;

struct lua_State;

/* Pushes, in any Lua state, a list with a table for each item: its `kind`, such as "text", and
   every key that the `hud` function of that name takes. */
void hud_push_items(struct lua_State *L, const HudItems *items);
