/* The box in which a playtester types the note of a report. While it is open, it has the keys. */
#pragma once
#include "tools/panels/line_editor.h"
#include "view/view_plugin.h"

#define REPORT_KEY_NAME "F8"

typedef enum { NOTE_NOTHING, NOTE_ASKED_FOR, NOTE_ENTERED, NOTE_DROPPED } NoteEvent;

/* All zero is closed. */
typedef struct {
    bool is_open;
    const char *notice; /* shown while it is closed, for a game that has stopped; or NULL */
    LineEditor editor;
    NoteEvent event; /* the last thing that the player did, for the caller to clear */
    bool lent_mouse;
} NoteBox;

/* The box must outlast its use. */
ViewPlugin note_box_plugin(NoteBox *box);
