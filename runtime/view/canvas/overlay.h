/* The runtime's own words on the screen: the latest log lines, and the profiler's table. */
#pragma once
#include "view/canvas/canvas.h"

enum { MOST_LOG_LINES = 8 };

/* All zero is empty. */
typedef struct {
    struct {
        char *text;
        double age;          /* in seconds */
    } lines[MOST_LOG_LINES]; /* the oldest first */
    int line_count;
} Overlay;

/* Each line of `text` pushes out the oldest. */
void overlay_log(Overlay *overlay, const char *text);

void overlay_age(Overlay *overlay, double seconds);

void overlay_draw(const Overlay *overlay, Canvas *canvas);

/* Lines of text whose columns line up, on a panel at the top. */
void overlay_draw_table(Canvas *canvas, const char *table);

void overlay_free(Overlay *overlay);
