#include "timeline/game/game.h"
#include "platform/address_space.h"
#include "platform/clock.h"
#include "platform/thread.h"
#include "script/bind/profile.h"
#include "sim/navigation/navigation.h"
#include "sim/play/rebind.h"
#include "sim/play/shown_world.h"
#include "timeline/game/level_load.h"
#include <cjson/cJSON.h>
#include <stdlib.h>

static const char plain_floor[] = "{\"solids\": [{\"center\": [0, 0, -50], "
                                  "\"size\": [100000, 100000, 100], \"surface\": \"concrete\"}]}";

static void log_line(void *context, const char *line) {
    const Game *game = context;
    if (!game->quiet && game->setup.log)
        game->setup.log(game->setup.log_context, line);
}

char *script_error_text(const ScriptError *error) {
    bool says_more = strchr(error->traceback, '\n') ||
                     (error->traceback[0] && !strstr(error->traceback, error->path));
    return text_format("%s%s%s", error->message, says_more ? "\n" : "",
                       says_more ? error->traceback : "");
}

/* A piece of work that may reach scripts, and reports through `problems`. */
typedef struct {
    Game *game;
    Problems *problems;
    Generation *generation;
    const Level *level;
    uint16_t players;
    const Carryover *carried;
    ReloadReport *report;
} Work;

static bool run(void (*body)(void *), Work work) {
    size_t before = work.problems->reports;
    ScriptError error;
    if (script_run(work.game->script, body, &work, &error) != SCRIPT_OK) {
        char *text = script_error_text(&error);
        problems_add(work.problems, "%s", text);
        free(text);
        return false;
    }
    return work.problems->reports == before;
}

static void load_scripts(void *context) {
    const Work *work = context;
    Game *game = work->game;
    const Content *content = work->generation->content;
    const GameTool *tool = &game->setup.tool;
    if (tool->before_load)
        tool->before_load(tool->context, game);
    bool loaded = script_load(game->script, &work->generation->sources, tool->script_path, content,
                              work->report, work->problems);
    if (loaded && world_rebind(game->world, content, work->problems))
        script_refresh_content(game->script);
    if (loaded)
        script_collect_for_play(game->script);
}

/* The presentation goes last, since it cannot be undone. */
static bool load(Game *game, Generation *generation, Problems *problems) {
    ReloadReport report = {0};
    bool loaded =
        run(load_scripts, (Work){game, problems, .generation = generation, .report = &report}) &&
        (!game->presentation || game->quiet ||
         presentation_load(game->presentation, &generation->sources, generation->content, &report,
                           problems));
    bool is_news = loaded && !game->quiet;
    reload_report_clear(is_news ? &game->reload_report : &report);
    if (is_news)
        game->reload_report = report;
    return loaded;
}

Game *game_create(Generation *generation, GameSetup setup, Problems *problems) {
    Game *game = memory_alloc(sizeof *game);
    *game = (Game){.setup = setup, .generation = generation_retain(generation)};
    game->shown = shown_world_create();
    game->host.arena = arena_create(&ADDRESS_SPACE, SCRIPT_MEMORY);
    game->host.share_work = thread_share;
    game->host.events.keeps_all = setup.tool.keeps_all_events;
    const Level *floor = game_parse_level(game, cJSON_Parse(plain_floor), problems);
    game->world = world_create(&game->host, generation->content, floor, setup.seed);
    game->script = script_create(game->world, log_line, game);
    if (setup.presents)
        game->presentation = presentation_create(log_line, game);
    if (setup.tool.attach)
        setup.tool.attach(setup.tool.context, game);
    if (!setup.tool.clear_world)
        arena_save(game->host.arena, &game->bare);
    if (load(game, generation, problems)) {
        level_load_note_scripts(game);
        return game;
    }
    game_destroy(game);
    return NULL;
}

void game_destroy(Game *game) {
    if (game->presentation)
        presentation_destroy(game->presentation);
    script_destroy(game->script);
    arena_destroy(game->host.arena);
    event_log_free(&game->host.events);
    debug_free(&game->host.debug);
    navigation_free(&game->host);
    reload_report_clear(&game->reload_report);
    shown_world_destroy(game->shown);
    region_free(&game->levels);
    arena_image_free(&game->bare);
    arena_image_free(&game->loaded);
    generation_release(game->loaded_files);
    free(game->saved_progress);
    generation_release(game->generation);
    free(game);
}

static void end_step(Game *game) {
    script_end_step(game->script);
    phase_begin(&game->host.phases, PHASE_BETWEEN);
}

static void begin_play(void *context) {
    const Work *work = context;
    work->game->world->tick = work->carried->tick;
    phase_begin(&work->game->host.phases, PHASE_START);
    level_load_begin(work->game->world, work->game->script, work->level, work->players,
                     work->carried, true);
    script_collect_for_play(work->game->script);
    end_step(work->game);
}

const Level *game_find_level(const Content *content, const char *level, Problems *problems) {
    const Level *found = level ? content_find(content->levels, level) : content->game.start_level;
    if (found)
        return found;
    Suggestion suggestion = {.wanted = level};
    content_offer(content->levels, &suggestion);
    problems_add(problems, "content/levels: no level \"%s\"%s", level,
                 suggestion_text(&suggestion));
    return NULL;
}

bool game_start(Game *game, const char *level, uint16_t players, Problems *problems) {
    return game_start_from(game, level, players, &(Carryover){0}, problems);
}

bool game_start_from(Game *game, const char *level, uint16_t players, const Carryover *carried,
                     Problems *problems) {
    const Level *found = game_find_level(game->generation->content, level, problems);
    return found && run(begin_play, (Work){game, problems, .level = found, .players = players,
                                           .carried = carried});
}

typedef struct {
    Game *game;
    const TickInput *input;
} Step;

static void step(void *context) {
    const Step *work = context;
    world_step(work->game->world, work->input);
    if (!work->game->quiet) /* a guessed tick would pay for it many times */
        script_review_collector(work->game->script);
}

ScriptOutcome game_step(Game *game, const TickInput *input, ScriptError *error) {
    Profile *profile = script_profile(game->script);
    double began = profile ? clock_seconds() : 0;
    ScriptOutcome outcome = script_run(game->script, step, &(Step){game, input}, error);
    outcome = level_load_end_tick(game, input, outcome, error);
    if (outcome != SCRIPT_FATAL)
        end_step(game);
    if (profile) {
        profile->ticks++;
        profile->tick_seconds += clock_seconds() - began;
    }
    return outcome;
}

static void use_generation(Game *game, Generation *generation) {
    generation_retain(generation);
    generation_release(game->generation);
    game->generation = generation;
}

bool game_reload(Game *game, Generation *generation, Problems *problems) {
    Snapshot before = {0};
    game_save(game, &before);
    bool loaded = load(game, generation, problems);
    if (loaded)
        use_generation(game, generation);
    else
        game_restore(game, &before);
    snapshot_free(&before);
    return loaded;
}

void game_save(const Game *game, Snapshot *snapshot) {
    arena_save(game->host.arena, &snapshot->image);
    generation_retain(game->generation);
    generation_release(snapshot->generation);
    snapshot->generation = game->generation;
    snapshot->tick = game->world->tick;
}

void game_restore(Game *game, const Snapshot *snapshot) {
    arena_restore(game->host.arena, &snapshot->image);
    use_generation(game, snapshot->generation);
    event_log_cut(&game->host.events, game->world->event_count);
    if (game->events_presented > game->world->event_count)
        game->events_presented = game->world->event_count;
}

void snapshot_free(Snapshot *snapshot) {
    arena_image_free(&snapshot->image);
    generation_release(snapshot->generation);
    *snapshot = (Snapshot){0};
}

typedef struct {
    Script *script;
    Hash hash;
} Hashing;

static void take_code_hash(void *context) {
    Hashing *work = context;
    work->hash = script_code_hash(work->script);
}

Hash game_code_hash(Game *game) {
    Snapshot before = {0};
    game_save(game, &before);
    Hashing work = {game->script, 0};
    script_run(game->script, take_code_hash, &work, &(ScriptError){0});
    game_restore(game, &before);
    snapshot_free(&before);
    return work.hash;
}

const World *game_shown_world(const Game *game) {
    return shown_world_of(game->shown, game->world, game->viewer);
}

void game_present(Game *game, const Viewer *viewer) {
    const World *shown = game_shown_world(game);
    for (; game->events_presented < game->world->event_count; game->events_presented++) {
        const Event *event = event_log_at(&game->host.events, game->events_presented);
        if (event && game->presentation)
            presentation_observe(game->presentation, shown, viewer, event);
    }
    if (game->presentation)
        presentation_end_tick(game->presentation, shown, viewer);
}

/* These files have loaded before, so they do again. */
void game_renew_presentation(Game *game) {
    Problems problems = {0};
    bool was_quiet = game->quiet;
    presentation_destroy(game->presentation);
    game->presentation = presentation_create(log_line, game);
    game->quiet = true;
    presentation_load(game->presentation, &game->generation->sources, game->generation->content,
                      NULL, &problems);
    game->quiet = was_quiet;
    problems_clear(&problems);
}

const Level *game_parse_level(Game *game, cJSON *json, Problems *problems) {
    return content_parse_level(game->generation->content, json, "the level", &game->levels,
                               problems);
}
