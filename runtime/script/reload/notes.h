/* What a save did, as plain data. */
#pragma once
#include "base/memory.h"

typedef enum {
    NOTE_APPLIED,  /* an edited value took effect */
    NOTE_LEFT,     /* one did not, because play had put its own table there */
    NOTE_OLD_CODE, /* something still runs a function as it was before a save */
    NOTE_KIND_COUNT
} NoteKind;

typedef struct {
    NoteKind kind;
    char *path;
    int line;   /* 0 if there is none to give */
    char *text; /* names the value or the holder: "DAMAGE = 20 (was 10)" */
} ReloadNote;

enum { MOST_NOTES_OF_A_KIND = 50 };

/* All zero is empty. */
typedef struct {
    LIST(ReloadNote) notes;
    int counts[NOTE_KIND_COUNT]; /* with those beyond MOST_NOTES_OF_A_KIND */
} ReloadReport;

void reload_report_add(ReloadReport *report, NoteKind kind, const char *path, int line,
                       const char *text);
void reload_report_clear(ReloadReport *report);

/* `heading`, such as "Reloaded", and the values applied, on one line; then a line for each thing
   that a designer should look at. For the caller to free. */
char *reload_report_text(const ReloadReport *report, const char *heading);
