#include "tools/playtest/reporter.h"
#include "platform/clock.h"
#include "platform/files/files.h"
#include "platform/files/folder_walk.h"
#include "platform/files/output.h"
#include "timeline/recording/recording.h"
#include "tools/playtest/note_box.h"
#include <errno.h>
#include <stdlib.h>
#include <time.h>

enum { KEPT_RECORDINGS = 10, MOST_ERROR_REPORTS = 5 };

/* A report is a copy of the recording, which takes this long to reach the tick in hand: the
   recorder gathers for half a second, and a client records only what the server has confirmed. */
#define SETTLING_SECONDS 1.5

#define LARGEST_RECORDING ((size_t)2 << 30)

typedef struct {
    PlaytestReport report;
    double time; /* when it was taken */
} WaitingReport;

struct Reporter {
    char *folder, *record_path; /* either may be NULL */
    View *view;
    NoteBox box;
    WaitingReport draft; /* while the box is open */
    LIST(WaitingReport) waiting;
    LIST(char *) errors; /* those that have been reported */
    char *last_line;
    bool is_halted, owns_recording;
};

/* Takes a name that starts with the time, by making an empty file. NULL, with errno set. */
static char *claim_name(const char *folder, const char *kind) {
    char now[32];
    strftime(now, sizeof now, "%F-%H%M%S", localtime(&(time_t){time(NULL)}));
    char *stem = text_format("%s/%ss/%s-%s", folder, kind, kind, now), *path = NULL;
    bool is_claimed;
    do {
        free(path);
        path = output_free_name(stem, ".rec");
        is_claimed = file_create(path, "", 0);
    } while (!is_claimed && errno == EEXIST);
    free(stem);
    if (is_claimed)
        return path;
    free(path);
    return NULL;
}

typedef LIST(char *) RecordingPaths;

static WalkChoice list_recording(void *paths, const FolderEntry *entry) {
    if (entry->depth == 1 && text_starts_with(entry->name, "recording-2") &&
        text_ends_with(entry->name, ".rec"))
        list_push((RecordingPaths *)paths, text_copy(entry->path));
    return entry->depth == 0 ? WALK_ON : WALK_PAST_FOLDER;
}

static void remove_old_recordings(const Reporter *reporter) {
    char *folder = text_format("%s/recordings", reporter->folder);
    RecordingPaths paths = {0};
    folder_walk(folder, list_recording, &paths);
    for (int i = 0; i < paths.count; i++) {
        if (i < paths.count - KEPT_RECORDINGS && strcmp(paths.items[i], reporter->record_path) != 0)
            remove(paths.items[i]);
        free(paths.items[i]);
    }
    free(paths.items);
    free(folder);
}

Reporter *reporter_create(const char *folder, const char *other_folder, const char *record_path) {
    Reporter *reporter = memory_alloc(sizeof *reporter);
    char *own = claim_name(folder, "recording");
    if (!own && other_folder) {
        folder = other_folder;
        own = claim_name(folder, "recording");
    }
    if (!own && !record_path)
        fprintf(stderr, "%s: cannot be written, so nothing is recorded or reported: %s\n", folder,
                strerror(errno));
    reporter->folder = text_copy(folder);
    reporter->record_path = record_path ? text_copy(record_path) : own;
    if (own && record_path) {
        remove(own);
        free(own);
    } else if (own) {
        reporter->owns_recording = true;
        remove_old_recordings(reporter);
    }
    return reporter;
}

const char *reporter_record_path(const Reporter *reporter) {
    return reporter->record_path;
}

void reporter_use_view(Reporter *reporter, View *view) {
    reporter->view = view;
    if (!view)
        return;
    view_plug_in(view, note_box_plugin(&reporter->box));
    view_log(view, "Press " REPORT_KEY_NAME " at any time to report a problem.");
}

bool reporter_is_asking(const Reporter *reporter) {
    return reporter && reporter->box.is_open;
}

/* Releases the report. */
static void save(Reporter *reporter, PlaytestReport *report) {
    char *bytes = NULL, *path = NULL;
    size_t size = 0;
    errno = EROFS;
    if (reporter->record_path && file_read(reporter->record_path, LARGEST_RECORDING, &bytes, &size))
        path = claim_name(reporter->folder, "report");
    Bytes whole = {(uint8_t *)bytes, size, size};
    if (path)
        playtest_report_encode(report, &whole);
    bool is_saved = path && file_write_durably(path, whole.data, whole.size);
    free(reporter->last_line);
    reporter->last_line = is_saved ? text_format("Saved the report %s", path)
                                   : text_format("No report could be saved: %s", strerror(errno));
    if (path && !is_saved)
        remove(path);
    puts(reporter->last_line);
    if (reporter->view && !reporter->is_halted)
        view_log(reporter->view, reporter->last_line);
    free(whole.data);
    free(path);
    playtest_report_free(report);
}

static WaitingReport take(const Reporter *reporter, const ViewFrame *frame, bool has_error) {
    WaitingReport taken = {.report.tick = frame->world->tick, .time = clock_seconds()};
    ViewFrame seen = *frame;
    seen.problem = (ShownProblem){0};
    if (reporter->view)
        taken.report.screenshot = view_jpeg(reporter->view, &seen);
    if (has_error)
        taken.report.error = text_copy(frame->problem.text);
    return taken;
}

/* An error that comes on every frame must not fill the disk. */
static bool is_news(Reporter *reporter, const char *error) {
    bool is_new = reporter->is_halted || reporter->errors.count < MOST_ERROR_REPORTS;
    for (int i = 0; i < reporter->errors.count; i++)
        is_new &= strcmp(reporter->errors.items[i], error) != 0;
    if (is_new)
        list_push(&reporter->errors, text_copy(error));
    return is_new;
}

static void close_draft(Reporter *reporter, bool is_wanted) {
    char *note = line_editor_enter(&reporter->box.editor);
    reporter->draft.report.note = note;
    if (is_wanted)
        list_push(&reporter->waiting, reporter->draft);
    else
        playtest_report_free(&reporter->draft.report);
    reporter->draft = (WaitingReport){0};
}

void reporter_attend(Reporter *reporter, const ViewFrame *frame, bool is_halted) {
    NoteBox *box = &reporter->box;
    reporter->is_halted = is_halted;
    if (frame->world && frame->problem.text && is_news(reporter, frame->problem.text)) {
        list_push(&reporter->waiting, take(reporter, frame, true));
        free(reporter->last_line);
        reporter->last_line = text_copy("Saving a report...");
    }
    if (box->event == NOTE_ASKED_FOR && frame->world) {
        reporter->draft = take(reporter, frame, is_halted);
        box->is_open = true;
    } else if (box->event == NOTE_ENTERED || box->event == NOTE_DROPPED) {
        close_draft(reporter, box->event == NOTE_ENTERED);
        view_forget_presses(reporter->view);
    }
    box->event = NOTE_NOTHING;
    while (reporter->waiting.count &&
           clock_seconds() > reporter->waiting.items[0].time + SETTLING_SECONDS) {
        save(reporter, &reporter->waiting.items[0].report);
        list_remove(&reporter->waiting, 0);
    }
    box->notice = is_halted && frame->world ? reporter->last_line : NULL;
}

void reporter_destroy(Reporter *reporter) {
    if (reporter->box.is_open || reporter->box.event == NOTE_ENTERED)
        close_draft(reporter, true);
    for (int i = 0; i < reporter->waiting.count; i++)
        save(reporter, &reporter->waiting.items[i].report);
    for (int i = 0; i < reporter->errors.count; i++)
        free(reporter->errors.items[i]);
    char *nothing = NULL;
    if (reporter->owns_recording && file_read(reporter->record_path, 0, &nothing, &(size_t){0}))
        remove(reporter->record_path); /* the game never began */
    free(nothing);
    playtest_report_free(&reporter->draft.report);
    line_editor_free(&reporter->box.editor);
    free(reporter->waiting.items);
    free(reporter->errors.items);
    free(reporter->last_line);
    free(reporter->record_path);
    free(reporter->folder);
    free(reporter);
}
