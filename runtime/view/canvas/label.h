/* The lines of text on the runtime's own panels, and those panels' colours. */
#pragma once
#include "view/canvas/canvas.h"
#include <stddef.h>

static const Color INK_PANEL = {0.086F, 0.098F, 0.125F, 1}, INK_WELL = {0.055F, 0.063F, 0.082F, 1};
static const Color INK_RULE = {1, 1, 1, 0.08F}, INK_RAISED = {1, 1, 1, 0.13F};
static const Color INK_TEXT = {0.92F, 0.94F, 0.97F, 1}, INK_DIM = {0.58F, 0.63F, 0.71F, 1};
static const Color INK_BLUE = {0.36F, 0.66F, 1, 1}, INK_GREEN = {0.36F, 0.84F, 0.56F, 1};
static const Color INK_AMBER = {1, 0.78F, 0.32F, 1}, INK_RED = {1, 0.4F, 0.37F, 1};
static const Color INK_VIOLET = {0.74F, 0.56F, 1, 1};

/* One line in the middle of the box's height, ending in … if it is too wide. Returns its width. */
double label_draw(Canvas *canvas, const char *text, Rect box, TextStyle style);

/* The first `size` bytes, less any part of a character, and … if there are more. For the caller to
   free. */
char *label_shortened(const char *text, size_t size);
