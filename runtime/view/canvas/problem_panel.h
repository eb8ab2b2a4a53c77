/* The error panel: what is wrong, the lines of the file where it is, and how play got there. */
#pragma once
#include "base/hash.h"
#include "base/sources/excerpt.h"
#include "view/canvas/canvas.h"

/* Borrowed. All zero is no problem. */
typedef struct {
    const char *text;       /* the message on the first line, and under it a traceback or others */
    const char *status;     /* the heading: "Not reloaded; the game plays on" */
    const Excerpt *excerpt; /* or NULL */
} ShownProblem;

/* The text as it fits the panel. All zero is empty. */
typedef struct {
    char *message, *rest;
    Hash made_from;
    /* For the caller to set. Folded, it is only its heading, until its text or size changes. */
    bool can_fold, is_folded;
} ProblemPanel;

/* At the top of `area`, and within it. Returns what it covers. */
Rect problem_panel_draw(ProblemPanel *panel, Canvas *canvas, ShownProblem problem, Rect area);

/* Leaves it empty. */
void problem_panel_free(ProblemPanel *panel);
