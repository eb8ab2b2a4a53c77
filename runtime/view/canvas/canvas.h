/* Flat drawing over the picture. Later things cover earlier ones. */
#pragma once
#include "base/maths/color.h"
#include "base/maths/maths.h"
#include "view/stage/canvas_units.h"

typedef struct Canvas Canvas;

typedef enum { ALIGN_LEFT, ALIGN_CENTER, ALIGN_RIGHT } Align;

/* How far across its box a text is anchored, from 0 to 1. */
static inline double align_share(Align align) {
    return align == ALIGN_LEFT ? 0 : align == ALIGN_CENTER ? 0.5 : 1;
}

typedef struct {
    double size; /* of the em; a line takes TEXT_LINE_HEIGHT times this */
    Color color;
    Align align;
    bool bold, monospace, shadow;
} TextStyle;

#define TEXT_LINE_HEIGHT 1.3

/* Needs the OpenGL context, as do all of these. */
Canvas *canvas_create(void);
void canvas_destroy(Canvas *canvas);

/* Call it once a frame: it drops the text that is no longer being shown. */
void canvas_next_frame(Canvas *canvas);

/* A layer is drawn between these two, and has its own allowance of text. The size is
   the picture's, in pixels. */
void canvas_begin(Canvas *canvas, int width, int height);
void canvas_end(Canvas *canvas);

/* Until the next such call or canvas_end, draws on a plane in the world that hides behind what is
   nearer. `to_clip` is by columns, and takes (x, y, 0, 1). */
void canvas_move_to_plane(Canvas *canvas, const float to_clip[16]);

/* 1280 at 16:9. */
double canvas_width(const Canvas *canvas);

/* `radius` rounds the corners. */
void canvas_rect(Canvas *canvas, Rect rect, double radius, Color color);

/* An OpenGL texture, with its colours multiplied by their alpha, stretched over `rect`. */
void canvas_image(Canvas *canvas, Rect rect, unsigned texture, Color color);

/* With round ends. */
void canvas_line(Canvas *canvas, Point from, Point to, double thickness, Color color);

/* A ring of this `thickness` inside the radius, or a disc if that is 0. */
void canvas_circle(Canvas *canvas, Point center, double radius, double thickness, Color color);

/* UTF-8 in any script that an installed font covers; a newline starts another line. `at` is the
   top of the first line, at its left, centre or right. */
void canvas_text(Canvas *canvas, const char *text, Point at, TextStyle style);

/* Of the widest line. */
double canvas_text_width(Canvas *canvas, const char *text, TextStyle style);

/* Of a text in which a newline starts another. */
int count_lines(const char *text);
double text_height(const char *text, TextStyle style);

/* A copy, for the caller to free, with newlines added so that no line is wider than `width`. */
char *canvas_wrap(Canvas *canvas, const char *text, double width, TextStyle style);
