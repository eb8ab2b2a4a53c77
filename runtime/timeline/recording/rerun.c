#include "timeline/recording/rerun.h"
#include "script/bind/runaway.h"
#include "script/console/console.h"
#include "sim/play/player.h"
#include "timeline/game/level_load.h"
#include <stdlib.h>

static void add_opening(InputLog *log, const Generation *generation, LogStart start) {
    input_log_add_files(log, &(Sources){0}, &generation->sources, &generation->content->controls);
    input_log_add(log, &(LogEntry){ENTRY_START, .start = start});
}

LogStart rerun_last_start(const Game *game, bool survives_errors) {
    const World *world = game->world;
    LogStart start = {.seed = world->seed,
                      .level = world->level->name ? world->level->name : "",
                      .survives_errors = survives_errors,
                      .is_of_format_1 = game->host.pairs_by_distance};
    for (int i = 0; i < MOST_PLAYERS; i++)
        start.players |= (uint16_t)(world->players[i].present << i);
    if (world->origin) { /* which a test's world may lack */
        StartingPoint point = level_load_last(world);
        start.players = point.players;
        start.carried = point.carried;
    }
    return start;
}

void rerun_begin_log(InputLog *log, const Game *game, bool survives_errors) {
    add_opening(log, game->generation, rerun_last_start(game, survives_errors));
}

InputLog rerun_on_files(const InputLog *log, const Generation *generation) {
    const Controls *controls = &generation->content->controls;
    LogStart start = input_log_start(log);
    ControlNames names = control_names(controls);
    LogEntry files;
    if (input_log_read(log, &(LogCursor){0}, &files) && files.kind == ENTRY_FILES)
        tick_input_translate(&start.carried.input, &files.files.controls, &names);
    InputLog copy = {0};
    add_opening(&copy, generation, start);
    input_log_add_play(&copy, controls, log, &(LogCursor){0}, log->end.tick);
    return copy;
}

InputLog rerun_from_last_load(const InputLog *log, const Game *game) {
    LogStart first = input_log_start(log), start = rerun_last_start(game, first.survives_errors);
    if (start.carried.tick == first.carried.tick)
        return input_log_copy(log);
    InputLog cut = {0};
    Sources sources = {0};
    ControlNames controls = {0};
    Problems problems = {0}; /* the game has taken these files, so there are none */
    LogEntry entry;
    for (LogCursor at = {0}; input_log_read(log, &at, &entry);) {
        if (entry.kind == ENTRY_FILES) {
            Sources old = sources_copy(&sources);
            input_log_apply_files(log, &entry, &sources, &problems);
            controls = entry.files.controls;
            if (cut.end.started)
                input_log_add_named_files(&cut, &old, &sources, &controls);
            sources_free(&old);
        } else if (cut.end.started) {
            input_log_add(&cut, &entry);
        } else if (at.tick == start.carried.tick) {
            input_log_add_named_files(&cut, &(Sources){0}, &sources, &controls);
            input_log_add(&cut, &(LogEntry){ENTRY_START, .start = start});
        }
    }
    sources_free(&sources);
    problems_clear(&problems);
    return cut;
}

/* `earlier` is NULL for the files that a log opens with. */
static Generation *changed_files(const InputLog *log, const LogEntry *entry, Generation *earlier,
                                 Names *names, Problems *problems) {
    Sources sources = earlier ? sources_copy(&earlier->sources) : (Sources){0};
    if (input_log_apply_files(log, entry, &sources, problems))
        return earlier ? generation_follow(earlier, &sources, problems)
                       : generation_create(&sources, names, problems);
    sources_free(&sources);
    return NULL;
}

static bool read_opening(const InputLog *log, LogCursor *cursor, LogEntry *files, LogEntry *start,
                         Problems *problems) {
    *cursor = (LogCursor){0};
    if (input_log_read(log, cursor, files) && input_log_read(log, cursor, start) &&
        files->kind == ENTRY_FILES && start->kind == ENTRY_START)
        return true;
    problems_add(problems, "the input log ends before the game starts");
    return false;
}

Game *rerun_start_on(const InputLog *log, LogCursor *cursor, GameSetup setup,
                     Generation *generation, Problems *problems) {
    LogEntry files, entry;
    if (!read_opening(log, cursor, &files, &entry, problems))
        return NULL;
    setup.seed = entry.start.seed;
    Game *game = game_create(generation, setup, problems);
    if (game)
        game->host.pairs_by_distance = entry.start.is_of_format_1;
    if (game && !game_start_from(game, entry.start.level, entry.start.players, &entry.start.carried,
                                 problems)) {
        game_destroy(game);
        return NULL;
    }
    return game;
}

Game *rerun_start(const InputLog *log, LogCursor *cursor, GameSetup setup, Names *names,
                  Problems *problems) {
    LogEntry files, entry;
    if (!read_opening(log, cursor, &files, &entry, problems))
        return NULL;
    Generation *generation = changed_files(log, &files, NULL, names, problems);
    Game *game = generation ? rerun_start_on(log, cursor, setup, generation, problems) : NULL;
    generation_release(generation);
    return game;
}

static ScriptOutcome refuse(ScriptError *error, char *message) {
    *error = (ScriptError){0};
    snprintf(error->message, sizeof error->message, "%s", message);
    free(message);
    return SCRIPT_FAULT;
}

static ScriptOutcome reload(Game *game, const InputLog *log, const LogEntry *entry,
                            ScriptError *error) {
    Problems problems = {0};
    Generation *generation =
        changed_files(log, entry, game->generation, game->generation->content->names, &problems);
    bool loaded = generation && game_reload(game, generation, &problems);
    ScriptOutcome outcome = loaded ? SCRIPT_OK : refuse(error, problems_text(&problems));
    generation_release(generation);
    problems_clear(&problems);
    return outcome;
}

typedef struct {
    World *world;
    const LogEntry *entry;
} Telling;

static void tell_world(void *context) {
    const Telling *work = context;
    if (work->entry->kind == ENTRY_COMMAND)
        player_send(work->world, &work->entry->command);
    else
        player_set_name(work->world, work->entry->name.player, work->entry->name.text);
}

ScriptOutcome rerun_entry(Game *game, const InputLog *log, const LogEntry *entry,
                          ScriptError *error) {
    char *answer = NULL;
    switch (entry->kind) {
    case ENTRY_INPUT: return game_step(game, &entry->input, error);
    case ENTRY_FILES: return reload(game, log, entry, error);
    case ENTRY_CONSOLE:
        if (!rerun_console(game, &entry->console, &answer))
            return refuse(error, answer);
        free(answer);
        break;
    case ENTRY_SKIP:
        script_skip_hook(game->script, entry->skip.hook, (int)entry->skip.call, entry->skip.actor);
        break;
    case ENTRY_COMMAND:
    case ENTRY_NAME:
        return script_run(game->script, tell_world, &(Telling){game->world, entry}, error);
    case ENTRY_START: break;
    }
    return SCRIPT_OK;
}

typedef struct {
    Game *game;
    const ConsoleLine *line;
    char answer[LONGEST_CONSOLE_ANSWER];
} Evaluation;

static void evaluate(void *context) {
    Evaluation *work = context;
    const ConsoleLine *line = work->line;
    console_run(work->game->script, line->text, line->player, line->inspected, work->answer);
}

bool rerun_console(Game *game, const ConsoleLine *line, char **answer) {
    if (strlen(line->text) > LONGEST_CONSOLE_LINE) {
        *answer = text_format("console: the line is longer than the limit of %d bytes",
                              LONGEST_CONSOLE_LINE);
        return false;
    }
    Snapshot before = {0};
    game_save(game, &before);
    Evaluation work = {.game = game, .line = line};
    ScriptError error;
    bool succeeded = script_run(game->script, evaluate, &work, &error) == SCRIPT_OK;
    *answer = succeeded ? text_copy(work.answer) : script_error_text(&error);
    if (!succeeded)
        game_restore(game, &before);
    snapshot_free(&before);
    return succeeded;
}
