/* The console's face: the line being typed, under what has been said so far. */
#pragma once
#include "tools/panels/line_editor.h"
#include "tools/panels/widgets.h"

typedef struct {
    Voice voice;
    char *text;
    char *wrapped; /* to `wrapped_width`; or NULL */
    double wrapped_width;
} Remark;

/* All zero is empty and closed. */
typedef struct {
    bool is_open;
    LineEditor editor;
    char *composition; /* what an input method has not yet entered, shown at the caret; or NULL */
    Rect caret;        /* as last drawn */
    LIST(Remark) remarks; /* the oldest first */
    int scroll;           /* in lines, up from the newest */
} ConsolePanel;

/* Forgets the oldest when there are many. */
void console_panel_add(ConsolePanel *panel, Voice voice, const char *text);

/* "" ends the composition. */
void console_panel_compose(ConsolePanel *panel, const char *text);

/* At the foot of `area`. */
void console_panel_draw(ConsolePanel *panel, Widgets *widgets, Rect area);
void console_panel_free(ConsolePanel *panel);
