/* The test is first written with no rows in its t:expect, and then run as --update would run it. */
#include "platform/files/files.h"
#include "platform/files/output.h"
#include "tools/recorded/expectations.h"
#include "tools/recorded/test_text.h"
#include <errno.h>
#include <stdlib.h>

enum { LONGEST_TEST_TICKS = 60 * 60 * TICK_RATE - 1 };

typedef struct {
    const char *path;
    char *old_text; /* of the test that is there, or NULL */
    char *text;
    char *input_path, *input; /* NULL if the input is in the test */
    char *paths_path, *paths; /* NULL if it has no positions */
} TestDraft;

static bool may_replace(TestDraft *draft, Problems *problems) {
    size_t size;
    if (!output_may_replace(draft->path, "a recorded test", "-- Recorded play", problems))
        return false;
    if (!file_read(draft->path, SIZE_MAX, &draft->old_text, &size))
        draft->old_text = NULL;
    if (!draft->old_text || recorded_test_is_as_written(draft->old_text))
        return true;
    problems_add(problems,
                 "%s: not replaced, since this recorded test has been added to; choose another "
                 "name, or delete it first",
                 draft->path);
    return false;
}

/* "fight_input.lua" for "fight_test.lua". A test that was renamed may still be reading that, so a
   file is replaced only along with the test that names it. */
static char *choose_path_beside(const TestDraft *draft, const char *kind, const char *heading) {
    size_t ending = strlen(text_ends_with(draft->path, "_test.lua") ? "_test.lua" : ".lua");
    char *stem = text_format("%.*s_%s", (int)(strlen(draft->path) - ending), draft->path, kind);
    char *path = text_format("%s.lua", stem);
    char *quoted = text_format("\"%s\"", text_after_last(path, "/"));
    Problems ignored = {0};
    if (!draft->old_text || !strstr(draft->old_text, quoted) ||
        !output_may_replace(path, kind, heading, &ignored)) {
        free(path);
        path = output_free_name(stem, ".lua");
    }
    problems_clear(&ignored);
    free(quoted);
    free(stem);
    return path;
}

static char *fill_in(void *context, const Source *source, int line, const char *rows) {
    (void)line;
    TestDraft *draft = context;
    free(draft->text);
    draft->text = expectations_rewrite(source->bytes, 0, rows);
    return NULL;
}

static char *keep_paths(void *context, const char *path, const char *paths) {
    (void)path;
    ((TestDraft *)context)->paths = text_format(PATHS_HEADING "\n%s", paths);
    return NULL;
}

/* Gives the draft its expectations, or else sets `*failure`, for the caller to free. False, with
   problems added, if the game does not load. */
static bool run_draft(TestDraft *draft, ActorId inspected, const Generation *files, char **failure,
                      Problems *problems) {
    static const char path[] = "tests/recorded_test.lua";
    Sources sources = sources_copy(&files->sources);
    bool fits = sources_put(&sources, path, draft->text, strlen(draft->text), problems);
    if (draft->input) {
        char *beside = text_format("tests/%s", text_after_last(draft->input_path, "/"));
        fits &= sources_put(&sources, beside, draft->input, strlen(draft->input), problems);
        free(beside);
    }
    if (draft->paths_path) { /* any that is there is of another play */
        char *beside = text_format("tests/%s", text_after_last(draft->paths_path, "/"));
        sources_remove(&sources, beside);
        free(beside);
    }
    Generation *generation =
        fits ? generation_create(&sources, files->content->names, problems) : NULL;
    ScenarioSetup setup = {.updater = {draft, fill_in, keep_paths, .inspected = inspected}};
    ScenarioFile *file = generation ? scenario_open(generation, path, setup, problems) : NULL;
    bool has_loaded = file != NULL;
    if (file) {
        *failure = scenario_run(file, 0);
        scenario_close(file);
    }
    generation_release(generation);
    sources_free(&sources);
    return has_loaded;
}

static bool save_one(const char *path, const char *text, Problems *problems) {
    bool is_written = file_write(path, text, strlen(text));
    if (!is_written)
        problems_add(problems, "%s: cannot be written: %s", path, strerror(errno));
    return is_written;
}

/* The input goes last, since it could not be put back. Paths are only used where they fit the rows.
 */
static bool save(const TestDraft *draft, Problems *problems) {
    if (!save_one(draft->path, draft->text, problems))
        return false;
    bool had_paths = draft->paths && file_exists(draft->paths_path);
    if ((!draft->paths || save_one(draft->paths_path, draft->paths, problems)) &&
        (!draft->input || save_one(draft->input_path, draft->input, problems)))
        return true;
    if (draft->paths && !had_paths)
        remove(draft->paths_path);
    if (draft->old_text)
        save_one(draft->path, draft->old_text, problems);
    else
        remove(draft->path);
    return false;
}

static bool write_draft(TestDraft *draft, const InputLog *log, RecordedTestSetup setup,
                        const Generation *generation, Problems *problems) {
    const Controls *controls = &generation->content->controls;
    draft->input = text_ends_with(draft->path, ".lua") ? recorded_test_input(log, controls) : NULL;
    draft->input_path = draft->input ? choose_path_beside(draft, "input", INPUT_HEADING) : NULL;
    FilesBeside beside = {.input = draft->input ? text_after_last(draft->input_path, "/") : NULL};
    if (text_ends_with(draft->path, ".lua") && setup.within == EXACT_ROWS) {
        draft->paths_path = choose_path_beside(draft, "paths", PATHS_HEADING);
        beside.paths = text_after_last(draft->paths_path, "/");
    }
    RecordedTestSetup passing = setup;
    passing.ends_in_error = false;
    draft->text = recorded_test_draft(draft->path, log, controls, passing, beside);
    char *failure = NULL;
    bool has_loaded = run_draft(draft, setup.inspected, generation, &failure, problems);
    if (failure && setup.ends_in_error) {
        free(draft->text);
        beside.paths = NULL;
        draft->text = recorded_test_draft(draft->path, log, controls, setup, beside);
    } else if (failure) {
        problems_add(problems, "%s", failure);
    }
    bool is_written = false;
    if (!has_loaded || (failure && !setup.ends_in_error))
        problems_add(problems, "%s: not written, since the play fails on today's files",
                     draft->path);
    else if ((is_written = save(draft, problems)) && failure)
        problems_add(problems, "The test fails until this error is mended:\n%.*s",
                     (int)strcspn(failure, "\n"), failure);
    free(failure);
    return is_written;
}

bool recorded_test_is_too_long(const InputLog *log) {
    return log->end.tick - input_log_start(log).carried.tick > LONGEST_TEST_TICKS;
}

bool recorded_test_write(const char *path, const InputLog *played, RecordedTestSetup setup,
                         const Generation *generation, Problems *problems) {
    if (recorded_test_is_too_long(played)) {
        problems_add(problems, "%s: not written, since a test must play for less than an hour",
                     path);
        return false;
    }
    TestDraft draft = {.path = path};
    InputLog log = rerun_on_files(played, generation);
    bool is_written =
        may_replace(&draft, problems) && write_draft(&draft, &log, setup, generation, problems);
    input_log_free(&log);
    free(draft.old_text);
    free(draft.text);
    free(draft.input_path);
    free(draft.input);
    free(draft.paths_path);
    free(draft.paths);
    return is_written;
}
