/* The runtime's own words on the screen: the latest log lines, and the error panel. */
#pragma once
#include "base/hash.h"
#include "view/canvas.h"

enum { MOST_LOG_LINES = 8 };

/* All zero is empty. */
typedef struct {
    struct {
        char *text;
        double age;          /* in seconds */
    } lines[MOST_LOG_LINES]; /* the oldest first */
    int line_count;
    char *wrapped; /* the problem, as it fits the panel */
    Hash wrapped_from;
} Overlay;

/* Each line of `text` pushes out the oldest. */
void overlay_log(Overlay *overlay, const char *text);

void overlay_age(Overlay *overlay, double seconds);

/* `problem` is NULL for no panel; `status`, its heading, may be too. */
void overlay_draw(Overlay *overlay, Canvas *canvas, const char *status, const char *problem);

void overlay_free(Overlay *overlay);
