/* One line of UTF-8 being typed, with the lines that were entered before it. */
#pragma once
#include "base/memory.h"
#include <SDL.h>
#include <stdbool.h>

enum { MOST_TYPED_BYTES = 4095 };

/* All zero is empty. */
typedef struct {
    char text[MOST_TYPED_BYTES + 1];
    int caret;            /* in bytes */
    LIST(char *) history; /* the oldest first */
    int steps_back;       /* how far up the history `text` came from; 0 for a new line */
    char *draft;          /* the new line, while an old one is shown */
} LineEditor;

/* At the caret, with a space for each control character. False, with nothing changed, if it does
   not fit. */
bool line_editor_insert(LineEditor *editor, const char *text);

/* Arrows, Home, End, Backspace and Delete; with Ctrl they go by words. Up and Down go through the
   history, and Ctrl+U clears. */
void line_editor_press(LineEditor *editor, SDL_Keycode key, bool control);

/* Empties the line into the history, and returns it for the caller to free. NULL if it is blank. */
char *line_editor_enter(LineEditor *editor);

void line_editor_free(LineEditor *editor);
