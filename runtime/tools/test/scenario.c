#include "platform/clock.h"
#include "platform/files/files.h"
#include "timeline/recording/rerun.h"
#include "tools/test/scenario_private.h"
#include <inttypes.h>
#include <stdlib.h>

enum { EVENTS_SHOWN = 8, LONGEST_EVENT = 200 };

/* An hour of play. A test that waits in a loop for what never comes ends here. */
enum { MOST_TICKS = 60 * 60 * TICK_RATE };

/* If so, it is taken into the file's `error`. */
static bool has_effects_error(ScenarioFile *file) {
    return file->host.take_effects_error(file, &file->error);
}

static void begin(void *context) {
    const ScenarioFile *file = context;
    testing_begin(file->game->script, file->index);
}

static void resume(void *context) {
    ScenarioFile *file = context;
    testing_resume(file->game->script, file->answer, &file->request);
}

/* The cheap clock is asked first, since processor time never passes faster. */
static bool may_go_on(ScenarioFile *file) {
    int allowed = file->setup.seconds_allowed;
    if (file->ticks_played >= MOST_TICKS)
        file->cut_short =
            "the test has played for its limit of one hour; is there an endless loop?";
    else if (file->idle_requests >= MOST_TICKS)
        file->cut_short = "the test goes on and on with no tick passing; is there an endless loop?";
    else if (allowed && clock_seconds() - file->start_time > allowed &&
             clock_cpu_seconds() - file->start_processor_time > allowed)
        file->cut_short =
            "the test ran for longer than --timeout allows; is there an endless loop?";
    return !file->cut_short;
}

static void show_tick(ScenarioFile *file) {
    const Spectator *spectator = file->spectator;
    if (spectator && spectator->tick)
        spectator->tick(spectator->context, file->game, &file->viewer);
    game_present(file->game, &file->viewer);
    if (file->viewer.actor)
        scenario_can_show(file, SHOWS_CAMERA);
    if (file->showing >= SHOWS_CAMERA)
        photographer_follow(&file->stage, file->game, &file->viewer);
}

static void set_repeating(ScenarioFile *file, bool repeats) {
    file->repeats = repeats;
    coverage_pause(file->setup.coverage, repeats);
}

bool scenario_can_show(ScenarioFile *file, TestView wanted) {
    bool can = file->showing >= wanted;
    if (!can && !file->cut_short) {
        file->lacked = wanted;
        file->cut_short = "the test needs to be watched";
    }
    if (file->lacked == wanted)
        set_repeating(file, !can);
    return can;
}

static void take_screenshot(ScenarioFile *file) {
    const Spectator *spectator = file->spectator;
    if (!scenario_can_show(file, SHOWS_PICTURES) || !spectator->screenshot)
        return;
    char *path = text_format("%s/screenshots/%s.png", file->setup.folder, file->request.name);
    if (!file_is_within(path, file->setup.folder))
        file->answer = text_format("%s: a link leads this out of the game's folder", path);
    else
        file->answer = spectator->screenshot(spectator->context, file->game, &file->viewer, path);
    free(path);
}

static void write_files(ScenarioFile *file) {
    if (has_effects_error(file)) { /* which the reload would forget */
        file->answer = script_error_text(&file->error);
        return;
    }
    Problems problems = {0};
    Sources sources = sources_copy(&file->game->generation->sources);
    for (int i = 0; i < file->request.files.count; i++) {
        const TestFile *change = &file->request.files.items[i];
        if (!sources_is_game_file(change->path))
            problems_add(&problems, "%s: is not the path of a script or of content", change->path);
        else if (change->text)
            sources_put(&sources, change->path, change->text, change->size, &problems);
        else
            sources_remove(&sources, change->path);
        coverage_ignore(file->setup.coverage, change->path);
    }
    Generation *generation =
        problems.count ? NULL : generation_follow(file->game->generation, &sources, &problems);
    if (!generation || !game_reload(file->game, generation, &problems))
        file->answer = problems_text(&problems);
    else
        file->answer = network_requests_reload(&file->network, generation);
    generation_release(generation);
    sources_free(&sources);
    problems_clear(&problems);
}

static void blame_body(void *context) {
    ScenarioFile *file = context;
    testing_blame(file->game->script, file->cut_short, &file->request.error);
}

static Progress resume_body(ScenarioFile *file) {
    ScriptOutcome outcome = script_run(file->game->script, resume, file, &file->error);
    free(file->answer);
    file->answer = NULL;
    file->ticks_wanted = 0;
    if (outcome != SCRIPT_OK)
        return outcome == SCRIPT_FATAL ? BODY_FATAL : BODY_FAILED;
    switch (file->request.kind) {
    case TEST_PASSED: return has_effects_error(file) ? BODY_FAILED : BODY_PASSED;
    case TEST_FAILED: file->error = file->request.error; return BODY_FAILED;
    case TEST_WRITE: write_files(file); break;
    case TEST_SCREENSHOT: take_screenshot(file); break;
    case TEST_HASH: file->answer = text_format("%016" PRIx64, game_deep_hash(file->game)); break;
    case TEST_STEP: file->ticks_wanted = file->request.ticks; break;
    }
    file->idle_requests += file->ticks_wanted == 0;
    return BODY_WAITS;
}

/* Serves the body's requests until it wants a tick, or ends. */
static Progress serve_body(ScenarioFile *file) {
    while (!file->cut_short && may_go_on(file)) {
        if (file->ticks_wanted > 0 && !file->answer)
            return BODY_WAITS;
        Progress progress = resume_body(file);
        testing_free_request(&file->request);
        if (progress != BODY_WAITS)
            return progress;
    }
    if (script_run(file->game->script, blame_body, file, &file->error) != SCRIPT_OK)
        return BODY_FATAL;
    file->error = file->request.error;
    return BODY_FAILED;
}

/* What the HUD has sent is from the player whose actor is viewed, or else from the first. */
static bool pass_on_commands(ScenarioFile *file) {
    Game *game = file->game;
    const Actor *viewed = actor_find(game->world, file->viewer.actor);
    int player = viewed ? actor_player(game->world, viewed) : -1;
    LogEntry entry = {ENTRY_COMMAND, .command.player = player < 0 ? 0 : player};
    while (command_queue_take(presentation_commands(game->presentation), game->world->tick,
                              &entry.command))
        if (rerun_entry(game, NULL, &entry, &file->error) != SCRIPT_OK)
            return false;
    return true;
}

/* After a load, the view stays with the player whom it followed. */
static ScriptOutcome step_game(ScenarioFile *file) {
    const World *world = file->game->world;
    const Actor *viewed = actor_find(world, file->viewer.actor);
    int player = viewed ? actor_player(world, viewed) : -1;
    ScriptOutcome outcome = game_step(file->game, testing_input(file->game->script), &file->error);
    if (player >= 0 && world->start_tick == world->tick)
        file->viewer.actor = world->players[player].actor;
    return outcome;
}

/* An ordinary error becomes the answer, for the test to catch. */
static Progress step(ScenarioFile *file) {
    ScriptOutcome outcome = pass_on_commands(file) ? step_game(file) : SCRIPT_FATAL;
    if (outcome == SCRIPT_FATAL)
        return BODY_FATAL;
    file->ticks_wanted--;
    file->ticks_played++;
    show_tick(file);
    if (outcome == SCRIPT_FAULT || has_effects_error(file))
        file->answer = script_error_text(&file->error);
    else
        file->answer = network_requests_step(&file->network);
    return serve_body(file);
}

int64_t scenario_difference_tick(const ScenarioFile *file) {
    static const char words[] = "the play differs at tick ";
    const char *at = file->progress == BODY_FAILED ? strstr(file->error.message, words) : NULL;
    return at ? strtoll(at + strlen(words), NULL, 10) : -1;
}

char *scenario_failure(const ScenarioFile *file) {
    if (file->progress == BODY_PASSED)
        return NULL;
    const EventLog *log = &file->game->host.events;
    char *text = script_error_text(&file->error);
    int64_t tick = scenario_difference_tick(file);
    int end = log->kept.count, first = end;
    if (tick >= 0) { /* the whole of that tick, within reason */
        end = (int)(event_log_first_since(log, tick + 1) - log->first);
        first = (int)(event_log_first_since(log, tick) - log->first);
        end = (int)lesser(end, first + 3 * EVENTS_SHOWN);
    }
    text_append(&text, "\nat tick %" PRId64 "%s", tick >= 0 ? tick : file->game->world->tick,
                end ? "; the last events were" : ", with no events");
    for (int i = (int)clamp(end - EVENTS_SHOWN, 0, first); i < end; i++) {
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

static void rewind_to_start(ScenarioFile *file) {
    Game *game = file->game;
    game_restore(game, &file->start);
    game->world->seed = (uint64_t)file->seed;
    game->world->random = (Random){game->world->seed};
    measures_free(&file->measures);
    presentation_restore(game->presentation);
    presentation_clear_calls(game->presentation);
    debug_free(&game->host.debug);
    coverage_ignore_none(file->setup.coverage);
    file->viewer = (Viewer){0};
    stage_free(&file->stage);
    file->start_time = clock_seconds();
    file->start_processor_time = clock_cpu_seconds();
    file->idle_requests = file->ticks_wanted = file->ticks_played = 0;
    free(file->answer);
    file->answer = NULL;
    file->cut_short = NULL;
}

static void start_body(ScenarioFile *file, const Spectator *spectator) {
    rewind_to_start(file);
    file->spectator = spectator;
    if (spectator && spectator->begin)
        spectator->begin(spectator->context, file->game, scenario_name(file, file->index));
    bool has_begun = script_run(file->game->script, begin, file, &file->error) == SCRIPT_OK;
    if (has_begun && file->setup.on_begin)
        file->setup.on_begin(file->setup.log_context);
    file->progress = has_begun ? serve_body(file) : BODY_FATAL;
}

static char *run_once(ScenarioFile *file, const Spectator *spectator) {
    Game *game = file->game;
    start_body(file, spectator);
    while (file->progress == BODY_WAITS)
        file->progress = step(file);
    network_requests_end(&file->network);
    char *failure = scenario_failure(file);
    presentation_take_error(game->presentation, &file->error);
    if (spectator && spectator->end)
        spectator->end(spectator->context, game, failure);
    return failure;
}

static void choose_test(ScenarioFile *file, int index, const Spectator *spectator) {
    file->index = index;
    file->showing = spectator ? SHOWS_PICTURES : SHOWS_NOTHING;
    file->lacked = SHOWS_NOTHING;
}

/* A test that wants a camera or a picture is run again with it, so the others pay nothing. */
char *scenario_run(ScenarioFile *file, int index) {
    choose_test(file, index, file->setup.spectator);
    char *failure = run_once(file, file->setup.spectator);
    while (file->lacked > file->showing) {
        free(failure);
        Photographer photographer = {0};
        Spectator spectator = photographer_spectator(&photographer);
        file->showing = file->lacked;
        failure = run_once(file, file->showing == SHOWS_PICTURES ? &spectator : NULL);
    }
    set_repeating(file, false);
    file->spectator = NULL;
    return failure;
}

char *scenario_repeat(ScenarioFile *file, int index, const Spectator *spectator) {
    int seconds_allowed = file->setup.seconds_allowed;
    choose_test(file, index, spectator);
    file->setup.seconds_allowed = 0;
    set_repeating(file, true);
    char *failure = run_once(file, spectator);
    set_repeating(file, false);
    file->setup.seconds_allowed = seconds_allowed;
    file->spectator = NULL;
    return failure;
}

static bool is_sound(const ScenarioFile *file, ScriptError *error) {
    if (file->progress == BODY_FATAL)
        *error = file->error;
    return file->progress != BODY_FATAL;
}

bool scenario_begin(ScenarioFile *file, int index, ScriptError *error) {
    static const Spectator takes_no_pictures;
    choose_test(file, index, &takes_no_pictures);
    network_requests_end(&file->network);
    start_body(file, &takes_no_pictures);
    return is_sound(file, error);
}

bool scenario_tick(ScenarioFile *file, ScriptError *error) {
    if (scenario_has_ended(file))
        return game_step(file->game, testing_input(file->game->script), error) != SCRIPT_FATAL;
    file->progress = step(file);
    return is_sound(file, error);
}

bool scenario_has_ended(const ScenarioFile *file) {
    return file->progress != BODY_WAITS;
}

Game *scenario_game(const ScenarioFile *file) {
    return file->game;
}

Viewer scenario_viewer(const ScenarioFile *file) {
    return file->viewer;
}
