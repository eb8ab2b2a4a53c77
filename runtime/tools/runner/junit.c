#include "tools/runner/junit.h"
#include <stdlib.h>

typedef struct {
    int tests, failures, errors;
    double seconds;
} SuiteTally;

static void write_text(FILE *stream, const char *text, size_t size) {
    char *safe = text_printable(text, size, "\n\t");
    for (const char *at = safe; *at; at++) {
        switch (*at) {
        case '&': fputs("&amp;", stream); break;
        case '<': fputs("&lt;", stream); break;
        case '>': fputs("&gt;", stream); break;
        case '"': fputs("&quot;", stream); break;
        default: fputc(*at, stream);
        }
    }
    free(safe);
}

/* Of a value's first line. */
static void write_attribute(FILE *stream, const char *name, const char *value) {
    fprintf(stream, " %s=\"", name);
    write_text(stream, value, strcspn(value, "\n"));
    fputc('"', stream);
}

static bool is_reported(const SuiteEntry *entry) {
    return entry->state == ENTRY_DONE && !entry->runs_before && !entry->runs_left &&
           (entry->name || entry->failure);
}

static void count_entry(SuiteTally *tally, const SuiteEntry *entry) {
    if (!is_reported(entry))
        return;
    tally->tests++;
    tally->seconds += entry->seconds;
    if (entry->failure)
        ++*(entry->name ? &tally->failures : &tally->errors);
}

static void count_file(SuiteTally *tally, const SuiteFile *file) {
    count_entry(tally, &file->loading);
    for (int i = 0; i < file->tests.count; i++)
        count_entry(tally, &file->tests.items[i]);
}

static void end_tag_with_tally(FILE *stream, SuiteTally tally) {
    fprintf(stream, " tests=\"%d\" failures=\"%d\" errors=\"%d\" time=\"%.6f\">\n", tally.tests,
            tally.failures, tally.errors, tally.seconds);
}

/* Tests of one name are numbered, since a reader of reports keeps only one result for a name. */
static void write_entry(FILE *stream, const char *path, const SuiteEntry *entry) {
    if (!is_reported(entry))
        return;
    fputs("    <testcase", stream);
    char *name = text_copy(entry->name ? entry->name : "(loading)");
    if (entry->turn > 1)
        text_append(&name, " (%d)", entry->turn);
    write_attribute(stream, "name", name);
    free(name);
    write_attribute(stream, "classname", path);
    write_attribute(stream, "file", path);
    fprintf(stream, " time=\"%.6f\">", entry->seconds);
    if (entry->failure) {
        const char *tag = entry->name ? "failure" : "error";
        fprintf(stream, "<%s", tag);
        write_attribute(stream, "message", entry->failure);
        fputc('>', stream);
        write_text(stream, entry->failure, strlen(entry->failure));
        fprintf(stream, "</%s>", tag);
    }
    for (int i = 0; i < entry->output.count; i++) {
        fputs(i == 0 ? "<system-out>" : "", stream);
        write_text(stream, entry->output.items[i], strlen(entry->output.items[i]));
        fputs(i + 1 == entry->output.count ? "\n</system-out>" : "\n", stream);
    }
    fputs("</testcase>\n", stream);
}

static void write_file(FILE *stream, const SuiteFile *file) {
    SuiteTally tally = {0};
    count_file(&tally, file);
    if (tally.tests == 0)
        return;
    fputs("  <testsuite", stream);
    write_attribute(stream, "name", file->path);
    end_tag_with_tally(stream, tally);
    write_entry(stream, file->path, &file->loading);
    for (int i = 0; i < file->tests.count; i++)
        write_entry(stream, file->path, &file->tests.items[i]);
    fputs("  </testsuite>\n", stream);
}

void junit_write(const Suite *suite, FILE *stream) {
    SuiteFile game = {"game", .loading.state = ENTRY_DONE};
    game.loading.failure = suite->problems.count ? problems_text(&suite->problems) : NULL;
    SuiteTally tally = {0};
    count_file(&tally, &game);
    for (int i = 0; i < suite->files.count; i++)
        count_file(&tally, &suite->files.items[i]);
    fputs("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"riposte\"", stream);
    end_tag_with_tally(stream, tally);
    write_file(stream, &game);
    for (int i = 0; i < suite->files.count; i++)
        write_file(stream, &suite->files.items[i]);
    fputs("</testsuites>\n", stream);
    free(game.loading.failure);
}
