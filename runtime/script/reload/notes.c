#include "script/reload/notes.h"
#include "base/text.h"
#include <stdlib.h>
#include <string.h>

void reload_report_add(ReloadReport *report, NoteKind kind, const char *path, int line,
                       const char *text) {
    /* The game and its effects each run the files of scripts/lib/. */
    for (int i = 0; i < report->notes.count; i++) {
        const ReloadNote *note = &report->notes.items[i];
        if (note->line == line && strcmp(note->path, path) == 0 && strcmp(note->text, text) == 0)
            return;
    }
    if (report->counts[kind]++ < MOST_NOTES_OF_A_KIND)
        list_push(&report->notes, (ReloadNote){kind, text_copy(path), line,
                                               text_printable(text, strlen(text), "")});
}

void reload_report_clear(ReloadReport *report) {
    for (int i = 0; i < report->notes.count; i++) {
        free(report->notes.items[i].path);
        free(report->notes.items[i].text);
    }
    free(report->notes.items);
    *report = (ReloadReport){0};
}

char *reload_report_text(const ReloadReport *report, const char *heading) {
    char *text = text_format("%s.", heading);
    for (NoteKind kind = 0; kind < NOTE_KIND_COUNT; kind++) {
        const char *separator = " Applied: ";
        for (int i = 0; i < report->notes.count; i++) {
            const ReloadNote *note = &report->notes.items[i];
            if (note->kind != kind)
                continue;
            if (kind == NOTE_APPLIED)
                text_append(&text, "%s%s", separator, note->text);
            else if (note->line == 0)
                text_append(&text, "\n%s: %s", note->path, note->text);
            else
                text_append(&text, "\n%s:%d: %s", note->path, note->line, note->text);
            separator = "; ";
        }
        if (report->counts[kind] > MOST_NOTES_OF_A_KIND)
            text_append(&text, "%sand %d more", kind == NOTE_APPLIED ? "; " : "\n",
                        report->counts[kind] - MOST_NOTES_OF_A_KIND);
    }
    return text;
}
