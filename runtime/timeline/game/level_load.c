#include "timeline/game/level_load.h"
#include "sim/play/player.h"
#include "sim/world/dispatch.h"
#include <stdlib.h>

/* In the arena, so that it is known after any restore. */
struct Origin {
    uint16_t players;
    size_t size;
    uint8_t carried[];
};

static Carryover read_carryover(const uint8_t *data, size_t size) {
    return carryover_decode(&(ByteReader){.data = data, .size = size});
}

StartingPoint level_load_last(const World *world) {
    const struct Origin *origin = world->origin;
    return (StartingPoint){origin->players, read_carryover(origin->carried, origin->size)};
}

static void keep_origin(World *world, uint16_t players, const Carryover *carried) {
    Bytes bytes = {0};
    carryover_encode(&bytes, carried);
    struct Origin *origin = arena_alloc(world->host->arena, sizeof *origin + bytes.size);
    *origin = (struct Origin){players, bytes.size};
    memcpy(origin->carried, bytes.data, bytes.size);
    free(bytes.data);
    world->origin = origin;
}

/* What is held down across a load is neither pressed again nor let go. */
static void keep_holding(Input *input, uint64_t held, int32_t clock) {
    input->now.held |= held;
    input->next.held |= held;
    for (; held; held &= held - 1)
        input->press_ticks[__builtin_ctzll(held)] = clock;
}

static void carry_players(World *world, const Carryover *carried) {
    for (int i = 0; i < MOST_PLAYERS; i++) {
        if (carried->names[i])
            player_set_name(world, i, carried->names[i]);
        keep_holding(&world->players[i].input, carried->input.frames[i].held, (int32_t)world->tick);
        /* The next look goes on from the last. A jump would turn the actor if it came late. */
        world->players[i].look_yaw = carried->input.frames[i].yaw;
        world->players[i].look_pitch = carried->input.frames[i].pitch;
    }
}

void level_load_begin(World *world, Script *script, const Level *level, uint16_t players,
                      const Carryover *carried, bool starts_rules) {
    keep_origin(world, players, carried);
    script_begin_level(script);
    world->tick = world->start_tick = carried->tick;
    world->last_entity = world->last_entity_of_tick = carried->last_entity;
    world->last_projectile = carried->last_projectile;
    world->event_digest = carried->event_digest;
    world->play_time = carried->play_time;
    if (carried->marker)
        world->start_marker = names_intern(world->content->names, carried->marker);
    if (carried->progress)
        script_set_progress(script, carried->progress);
    carry_players(world, carried);
    if (carried->tick)
        world_emit(world, "level_loaded", 0,
                   VALUE_FIELDS({"level", value_text(level->name)},
                                {"start", value_text(carried->marker)}));
    world_set_level(world, level);
    if (starts_rules)
        world_start_rules(world);
    players_set_present(world, players);
    for (int i = 0; i < MOST_PLAYERS; i++) {
        Actor *actor = actor_find(world, world->players[i].actor);
        if (actor)
            keep_holding(&actor->controller.input, carried->input.frames[i].held,
                         actor->entity.clock);
    }
}

void level_load_note_scripts(Game *game) {
    if (game->setup.tool.clear_world)
        return;
    arena_save(game->host.arena, &game->loaded);
    generation_release(game->loaded_files);
    game->loaded_files = generation_retain(game->generation);
}

/* All that is kept while the arena is replaced. */
typedef struct {
    Game *game;
    const TickInput *input;
    const Level *level; /* NULL if there is to be no load after all */
    uint64_t seed;
    uint16_t players;
    bool starts_rules;
    int64_t event_count;
    Bytes carried;
} LevelChange;

static void leave_world(void *context) {
    LevelChange *change = context;
    World *world = change->game->world;
    const Level *level = content_find(world->content->levels, world->next_level);
    world->next_level = NULL;
    if (!level)
        world->host->scripts->fault(world, NULL, "the level that was to be loaded is gone");
    char *progress = level ? script_progress_text(change->game->script) : NULL;
    if (!progress)
        return;
    Carryover carried = {world->tick,
                         world->next_marker,
                         progress,
                         .input = *change->input,
                         .last_entity = world->last_entity,
                         .last_projectile = world->last_projectile,
                         .event_digest = world->event_digest,
                         .play_time = world->play_time};
    tick_input_tidy(&carried.input);
    for (int i = 0; i < MOST_PLAYERS; i++) {
        change->players |= (uint16_t)(world->players[i].present << i);
        carried.names[i] = world->players[i].present ? world->players[i].name : NULL;
    }
    carryover_encode(&change->carried, &carried);
    free(progress);
    change->level = level;
    change->seed = hash_integer(world->seed, 1);
    change->starts_rules = world->has_begun;
    change->event_count = world->event_count;
}

/* These files have loaded before, so only the time limit can stop them. */
static void load_scripts_afresh(void *context) {
    Game *game = context;
    const Generation *files = game->generation;
    Problems problems = {0};
    game->world->content = files->content;
    if (!script_load(game->script, &files->sources, NULL, files->content, NULL, &problems))
        game->host.scripts->abandon(game->world, "the scripts do not load again for the new level");
    script_collect_for_play(game->script);
}

/* A reload merges, so what it leaves is not what a fresh start on those files would have. */
bool level_load_restore_scripts(Game *game, ScriptError *error) {
    if (game->loaded_files == game->generation) {
        arena_restore(game->host.arena, &game->loaded);
        return true;
    }
    bool was_quiet = game->quiet;
    game->quiet = true;
    arena_restore(game->host.arena, &game->bare);
    bool has_loaded = script_run(game->script, load_scripts_afresh, game, error) == SCRIPT_OK;
    game->quiet = was_quiet;
    if (has_loaded)
        level_load_note_scripts(game);
    return has_loaded;
}

static void enter_world(void *context) {
    const LevelChange *change = context;
    Game *game = change->game;
    World *world = game->world;
    if (game->setup.tool.clear_world) {
        game->setup.tool.clear_world(game->setup.tool.context, game);
        event_log_cut(&game->host.events, change->event_count);
        world_reset(world, world->content, change->level, change->seed);
    }
    world->seed = world->random.state = change->seed;
    world->event_count = world->events_heard = change->event_count;
    Carryover carried = read_carryover(change->carried.data, change->carried.size);
    level_load_begin(world, game->script, change->level, change->players, &carried,
                     change->starts_rules);
    script_collect_for_play(game->script);
}

static ScriptOutcome load_level(Game *game, const TickInput *input, ScriptError *error) {
    LevelChange change = {game, .input = input};
    ScriptOutcome outcome = script_run(game->script, leave_world, &change, error);
    if (outcome == SCRIPT_OK)
        outcome = game->setup.tool.clear_world || level_load_restore_scripts(game, error)
                      ? script_run(game->script, enter_world, &change, error)
                      : SCRIPT_FATAL;
    free(change.carried.data);
    return outcome;
}

static void take_requests(Game *game) {
    char *saving = script_take_saving(game->script);
    if (saving) {
        free(game->saved_progress);
        game->saved_progress = saving;
    }
    game->quits = game->world->quits;
    game->world->quits = false;
}

ScriptOutcome level_load_end_tick(Game *game, const TickInput *input, ScriptOutcome outcome,
                                  ScriptError *error) {
    free(game->saved_progress);
    game->saved_progress = NULL;
    game->quits = false;
    if (outcome == SCRIPT_FATAL)
        return outcome;
    take_requests(game);
    if (!game->world->next_level || game->quits)
        return outcome;
    ScriptError load_error;
    phase_begin(&game->host.phases, PHASE_LEVEL_LOAD);
    ScriptOutcome load = load_level(game, input, &load_error);
    if (load != SCRIPT_FATAL)
        take_requests(game);
    if (load > outcome)
        *error = load_error;
    return load > outcome ? load : outcome;
}
