#include "runner/scenario.h"
#include <inttypes.h>
#include <stdlib.h>

enum { EVENTS_SHOWN = 8, LONGEST_EVENT = 200 };

/* An hour of play. A test that waits in a loop for what never comes ends here. */
enum { MOST_TICKS = 60 * 60 * TICK_RATE };

struct ScenarioFile {
    Game *game;
    TestHost host;
    Viewer viewer;
    Snapshot start;
    LIST(char *) names;

    /* Of the test that is running. */
    int index;
    char *answer;
    TestRequest request;
};

bool scenario_is_file(const char *path) {
    return text_starts_with(path, "tests/") && text_ends_with(path, "_test.lua");
}

static void print_line(void *context, const char *line) {
    (void)context;
    puts(line);
    fflush(stdout);
}

static Presentation *present(void *context) {
    ScenarioFile *file = context;
    game_present(file->game, &file->viewer);
    return file->game->presentation;
}

static const Level *parse_level(void *context, struct cJSON *json, Problems *problems) {
    return game_parse_level(((ScenarioFile *)context)->game, json, problems);
}

static bool take_effects_error(void *context, ScriptError *error) {
    return presentation_take_error(present(context), error);
}

static void read_names(void *context) {
    ScenarioFile *file = context;
    for (int i = 0, count = testing_count(file->game->script); i < count; i++)
        list_push(&file->names, testing_name(file->game->script, i));
}

ScenarioFile *scenario_open(Generation *generation, const char *path, Problems *problems) {
    ScenarioFile *file = memory_alloc(sizeof *file);
    file->host = (TestHost){file, &file->viewer, present, parse_level, take_effects_error};
    GameSetup setup = {.seed = 1,
                       .presents = true,
                       .log = print_line,
                       .test_path = path,
                       .test_host = &file->host};
    file->game = game_create(generation, setup, problems);
    if (!file->game) {
        free(file);
        return NULL;
    }
    file->game->world->players[0].present = true;
    script_run(file->game->script, read_names, file, &file->request.error);
    game_save(file->game, &file->start);
    presentation_save(file->game->presentation);
    return file;
}

void scenario_close(ScenarioFile *file) {
    for (int i = 0; i < file->names.count; i++)
        free(file->names.items[i]);
    free(file->names.items);
    snapshot_free(&file->start);
    game_destroy(file->game);
    free(file);
}

int scenario_count(const ScenarioFile *file) {
    return file->names.count;
}

const char *scenario_name(const ScenarioFile *file, int index) {
    return file->names.items[index];
}

static void begin(void *context) {
    const ScenarioFile *file = context;
    testing_begin(file->game->script, file->index);
}

static void resume(void *context) {
    ScenarioFile *file = context;
    testing_resume(file->game->script, file->answer, &file->request);
}

/* An ordinary error becomes the answer, for the test to catch. False after a fatal one. */
static bool step(ScenarioFile *file, int64_t ticks, ScriptError *error) {
    static const TickInput silent_player = {.present = 1};
    for (int64_t i = 0; i < ticks && !file->answer; i++) {
        if (file->game->world->tick >= MOST_TICKS) {
            file->answer = text_copy("the test has played for its limit of one hour");
            break;
        }
        ScriptOutcome outcome = game_step(file->game, &silent_player, error);
        if (outcome == SCRIPT_FATAL)
            return false;
        if (outcome == SCRIPT_FAULT || take_effects_error(file, error))
            file->answer = script_error_text(error);
    }
    return true;
}

static void write_files(ScenarioFile *file) {
    Problems problems = {0};
    Sources sources = sources_copy(&file->game->generation->sources);
    for (int i = 0; i < file->request.files.count; i++) {
        const TestFile *change = &file->request.files.items[i];
        if (!sources_is_game_file(change->path))
            problems_add(&problems, "%s: is not the path of a script or of content", change->path);
        else if (change->text)
            sources_put(&sources, change->path, change->text, strlen(change->text), &problems);
        else
            sources_remove(&sources, change->path);
    }
    present(file);
    Names *names = file->game->generation->content->names;
    Generation *generation = problems.count ? NULL : generation_create(&sources, names, &problems);
    if (!generation || !game_reload(file->game, generation, &problems))
        file->answer = problems_text(&problems);
    generation_release(generation);
    sources_free(&sources);
    problems_clear(&problems);
}

/* Serves the body's requests until it ends. */
static bool passes(ScenarioFile *file, ScriptError *error) {
    for (;;) {
        ScriptOutcome outcome = script_run(file->game->script, resume, file, error);
        free(file->answer);
        file->answer = NULL;
        if (outcome != SCRIPT_OK)
            return false;
        switch (file->request.kind) {
        case TEST_PASSED: return !take_effects_error(file, error);
        case TEST_FAILED: *error = file->request.error; return false;
        case TEST_WRITE: write_files(file); break;
        case TEST_HASH:
            file->answer = text_format("%016" PRIx64, game_deep_hash(file->game));
            break;
        case TEST_STEP:
            if (!step(file, file->request.ticks, error))
                return false;
            break;
        }
        testing_free_request(&file->request);
    }
}

static char *describe_failure(const ScenarioFile *file, const ScriptError *error) {
    const EventLog *log = &file->game->host.events;
    char *text = script_error_text(error);
    text_append(&text, "\nat tick %" PRId64 "%s", file->game->world->tick,
                log->kept.count ? "; the last events were" : ", with no events");
    for (int i = (int)greater(0, log->kept.count - EVENTS_SHOWN); i < log->kept.count; i++) {
        char *line = NULL;
        event_describe(&line, log->kept.items[i]);
        size_t length = strlen(line);
        while (length > LONGEST_EVENT || (line[length] && line[length] != ' '))
            length--;
        text_append(&text, "\n  %.*s%s", (int)length, line, line[length] ? " ..." : "");
        free(line);
    }
    return text;
}

char *scenario_run(ScenarioFile *file, int index) {
    Game *game = file->game;
    game_restore(game, &file->start);
    presentation_restore(game->presentation);
    presentation_clear_calls(game->presentation);
    debug_free(&game->host.debug);
    file->viewer = (Viewer){0};
    file->index = index;
    ScriptError error;
    bool passed =
        script_run(game->script, begin, file, &error) == SCRIPT_OK && passes(file, &error);
    testing_free_request(&file->request);
    char *failure = passed ? NULL : describe_failure(file, &error);
    presentation_take_error(game->presentation, &error);
    return failure;
}
