/* Which of the HUD's buttons and sliders, its widgets, has the focus and which is chosen. Scripts
   draw them afresh for each frame, so what the player does is judged against the last frame, which
   is the one that they saw. A frame has at most one choice. */
#pragma once
#include "script/presentation/hud.h"

enum { MOST_WIDGETS = 256 };

/* All zero has shown nothing. Widgets count from 1, and 0 is none. */
typedef struct {
    HudItems shown; /* the last frame's widgets */
    int focus, held, chosen;
    double chosen_value; /* for a slider */
    int drawn_count;     /* so far in this frame */
} Menu;

/* Takes events until one makes a choice. `events` may be NULL. */
void menu_begin_frame(Menu *menu, MenuEvents *events);

/* For each widget as it is drawn: whether it is chosen. Sets `focused`, and a slider's `value`. */
bool menu_add(Menu *menu, HudItem *widget);

/* Follows the focus to what this frame has drawn, and marks it there. */
void menu_end_frame(Menu *menu, HudItems *drawn);

/* Leaves it as new. */
void menu_free(Menu *menu);
