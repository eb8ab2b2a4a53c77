/* Places on the picture. It is CANVAS_HEIGHT units high whatever the window's size, with its origin
   at the top left. */
#pragma once

enum { CANVAS_HEIGHT = 720 };

typedef struct {
    double x, y;
} Point;

typedef struct {
    double x, y, width, height;
} Rect;

static inline Rect rect_inset(Rect rect, double across, double down) {
    return (Rect){rect.x + across, rect.y + down, rect.width - 2 * across, rect.height - 2 * down};
}
