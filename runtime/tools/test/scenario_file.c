#include "tools/test/scenario_private.h"
#include "tools/test/world_clearing.h"
#include <stdlib.h>

bool scenario_is_file(const char *path) {
    return text_starts_with(path, "tests/") && text_ends_with(path, "_test.lua");
}

static void log_line(void *context, const char *line) {
    const ScenarioFile *file = context;
    if (!file->repeats && file->setup.log)
        file->setup.log(file->setup.log_context, line);
}

static Presentation *present(void *context) {
    ScenarioFile *file = context;
    game_present(file->game, &file->viewer);
    return file->game->presentation;
}

static HudScreen screen(void *context, Viewer *viewer) {
    ScenarioFile *file = context;
    scenario_can_show(file, SHOWS_CAMERA);
    present(context);
    *viewer = file->viewer;
    return photographer_screen(&file->stage, file->game, viewer);
}

static const Level *parse_level(void *context, struct cJSON *json, Problems *problems) {
    return game_parse_level(((ScenarioFile *)context)->game, json, problems);
}

static bool take_effects_error(void *context, ScriptError *error) {
    return presentation_take_error(present(context), error);
}

static char *accept_rows(void *context, const char *path, int line, const char *rows) {
    const ScenarioFile *file = context;
    const Updater *updater = &file->setup.updater;
    return updater->accept(updater->context, sources_find(&file->start.generation->sources, path),
                           line, rows);
}

static char *accept_paths(void *context, const char *path, const char *text) {
    const Updater *updater = &((const ScenarioFile *)context)->setup.updater;
    return updater->accept_paths(updater->context, path, text);
}

static void note_choice(void *context, const char *text, const double *value) {
    const ScenarioFile *file = context;
    if (file->spectator && file->spectator->choice)
        file->spectator->choice(file->spectator->context, file->game, text, value);
}

static Value ask_network(void *context, const char *request, Value arguments) {
    ScenarioFile *file = context;
    return network_requests_ask(&file->network, file->game->generation, request, arguments);
}

static void read_names(void *context) {
    ScenarioFile *file = context;
    for (int i = 0, count = testing_count(file->game->script); i < count; i++)
        list_push(&file->names, testing_name(file->game->script, i));
}

static void attach(void *context, Game *game) {
    const ScenarioFile *file = context;
    testing_install(game->script, file->host);
    if (file->setup.coverage)
        coverage_follow(file->setup.coverage, game->script, game->presentation);
}

static void before_load(void *context, Game *game) {
    (void)context;
    testing_forget_tests(game->script);
}

static void clear_world(void *context, Game *game) {
    (void)context;
    world_clear(game->script);
}

ScenarioFile *scenario_open(Generation *generation, const char *path, ScenarioSetup how,
                            Problems *problems) {
    ScenarioFile *file = memory_alloc(sizeof *file);
    file->setup = how;
    file->seed = 1;
    file->host = (TestHost){file,
                            &file->viewer,
                            present,
                            screen,
                            parse_level,
                            take_effects_error,
                            how.updater.accept ? accept_rows : NULL,
                            accept_paths,
                            note_choice,
                            ask_network,
                            .measures = &file->measures,
                            .level_bytes = &file->level_bytes,
                            .forces_update = how.updater.is_forced,
                            .inspected = how.updater.inspected,
                            .input_tap = how.input_tap};
    GameSetup setup = {
        .seed = 1,
        .presents = true,
        .log = log_line,
        .log_context = file,
        .tool = {file, path, .keeps_all_events = true, attach, before_load, clear_world}};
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
    network_requests_end(&file->network);
    free(file->answer);
    measures_free(&file->measures);
    stage_free(&file->stage);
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

static void look_for_measure(void *context) {
    ScenarioFile *file = context;
    file->may_measure = testing_may_measure(file->game->script, file->index);
}

bool scenario_may_measure(ScenarioFile *file, int index) {
    file->index = index;
    file->may_measure = true; /* if the search is cut short */
    game_restore(file->game, &file->start);
    script_run(file->game->script, look_for_measure, file, &file->error);
    return file->may_measure;
}

void scenario_set_seed(ScenarioFile *file, int seed) {
    file->seed = seed;
}

const Measures *scenario_measures(const ScenarioFile *file) {
    return &file->measures;
}
