/* What a player has done to a menu, waiting for a frame of the HUD to take it. */
#pragma once

typedef enum {
    MENU_POINT, /* these three have the pointer's place */
    MENU_PRESS,
    MENU_RELEASE,
    MENU_UP,
    MENU_DOWN,
    MENU_LEFT,
    MENU_RIGHT,
    MENU_CHOOSE,
    MENU_PICK, /* a test's: chooses `widget`, and sets a slider to `value` */
} MenuEventKind;

typedef struct {
    MenuEventKind kind;
    double x, y; /* in the HUD's units */
    int widget;  /* from 1, among the last frame's buttons and sliders */
    double value;
} MenuEvent;

enum { MOST_MENU_EVENTS = 32 };

/* The oldest first. All zero is empty. */
typedef struct {
    MenuEvent items[MOST_MENU_EVENTS];
    int count;
} MenuEvents;

/* Of several places pointed at in a row, only the last is kept. A full queue drops the event. */
static inline void menu_events_add(MenuEvents *events, MenuEvent event) {
    if (events->count && event.kind == MENU_POINT)
        events->count -= events->items[events->count - 1].kind == MENU_POINT;
    if (events->count < MOST_MENU_EVENTS)
        events->items[events->count++] = event;
}
