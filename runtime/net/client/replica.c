#include "net/client/replica.h"
#include "script/bind/runaway.h"
#include "sim/sight/sight.h"
#include <inttypes.h>
#include <stdlib.h>

/* A guess that takes longer is given up, and the server is left to judge that tick. */
#define GUESS_SECONDS 0.2

/* Putting a predicted world aside and back may copy the heap twice. Past so many bytes for each
   actor, it is quicker to play the ticks again. */
enum { HEAP_WORTH_AN_ACTOR = 64 << 10 };

/* Where ticks are costly they are confirmed a few at a time, to share one rollback. */
enum { ACTORS_PER_WAITING_TICK = 100, MOST_WAITING_TICKS = 2 };

/* After a stall, effects older than this many ticks are not worth showing. */
enum { STALE_TICKS = 2 * TICK_RATE };

static void save_confirmed(Replica *replica) {
    game_save(replica->match.game, &replica->confirmed);
    replica->confirmed_events = replica->match.game->world->event_count;
}

bool replica_start(Replica *replica, Generation *own, bool are_first, Problems *problems) {
    Match *match = &replica->match;
    GameSetup setup = match_game_setup(match);
    setup.presents = false;
    match->game =
        are_first ? rerun_start_on(&match->log, &match->cursor, setup, own, problems)
                  : rerun_start(&match->log, &match->cursor, setup, own->content->names, problems);
    if (!match->game)
        return false;
    replica->first_tick = replica->agreed_tick = match->cursor.tick;
    match->game->viewer = replica->player;
    if (match->setup.presents)
        match->game->presentation = presentation_create(setup.log, setup.log_context);
    save_confirmed(replica);
    return match_begin(match, problems);
}

/* A dedicated server never loads the effects, so they are loaded apart from the game: a fault in
   them must not keep it from starting, or undo a reload. */
static void load_effects(Match *match) {
    const Game *game = match->game;
    Problems problems = {0};
    if (game->presentation && !match->silent)
        presentation_load(game->presentation, &game->generation->sources, game->generation->content,
                          NULL, &problems);
    match_report_problems(match, &problems, "These effects were not loaded; the game plays on.");
}

void replica_go_live(Replica *replica) {
    replica->match.silent = false;
    load_effects(&replica->match);
}

static TickHash *deep_place(Replica *replica, int64_t tick) {
    return &replica->expected_deep[(tick + TICK_RATE - 1) / TICK_RATE %
                                   COUNT_OF(replica->expected_deep)];
}

void replica_expect(Replica *replica, TickHash last, TickHash deep) {
    replica->expected[last.tick % EXPECTED_HASHES] = last;
    TickHash *known = deep_place(replica, deep.tick);
    if (deep.tick > known->tick || (deep.tick == known->tick && deep.hash))
        *known = deep;
}

/* It keeps pace with the server, so little is left to do when the server's result comes. */
static bool agrees_deeply(Replica *replica, char **problem) {
    Game *game = replica->match.game;
    DeepHash *own = &replica->hashing;
    int64_t tick = game->world->tick;
    if (deep_place(replica, tick)->tick == tick)
        deep_hash_begin(own, game, HASHING_WORK);
    else if (tick % HASHING_INTERVAL == 0)
        deep_hash_advance(own, game, HASHING_WORK);
    const TickHash *expected = deep_place(replica, own->tick);
    if (!own->tick || expected->tick != own->tick || !expected->hash)
        return true;
    deep_hash_advance(own, game, INT64_MAX);
    if (own->hash != expected->hash && own->tick != tick)
        *problem = text_format("The games already differed at tick %" PRId64 ".", own->tick);
    return own->hash == expected->hash;
}

static bool agrees(Replica *replica, char **problem) {
    int64_t tick = replica->match.game->world->tick;
    const TickHash *quick = &replica->expected[tick % EXPECTED_HASHES];
    if ((quick->tick == tick && match_quick_hash(&replica->match) != quick->hash) ||
        !agrees_deeply(replica, problem))
        return false;
    if (quick->tick == tick)
        replica->agreed_tick = tick;
    return true;
}

bool replica_is_behind(const Replica *replica) {
    return replica->match.cursor.tick != replica->last_tick &&
           replica->match.cursor.offset < replica->match.log.end.offset;
}

bool replica_awaits_batch(const Replica *replica) {
    const Match *match = &replica->match;
    const World *world = match->game->world;
    int64_t waiting = match->log.end.tick - match->cursor.tick;
    return world->tick > match->log.end.tick && waiting > 0 && waiting <= MOST_WAITING_TICKS &&
           waiting * ACTORS_PER_WAITING_TICK <= world->actors.count;
}

static SteppedTick before_tick(const Replica *replica, bool confirmed) {
    const World *world = replica->match.game->world;
    return (SteppedTick){
        world->event_count, {world->players[replica->player].actor}, .confirmed = confirmed};
}

static void cue(Replica *replica, SteppedTick *tick) {
    const World *world = replica->match.game->world;
    tick->actors[1] = world->players[replica->player].actor;
    if (replica->match.setup.presents)
        cues_add_tick(&replica->cues, world, tick);
}

static ScriptOutcome try_reload(Match *match, const LogEntry *entry, ScriptError *error) {
    Game *game = match->game;
    Presentation *presentation = game->presentation;
    game->presentation = NULL;
    ScriptOutcome outcome = match_try(match, entry, error);
    game->presentation = presentation;
    if (outcome == SCRIPT_OK)
        load_effects(match);
    return outcome;
}

static bool confirm_entry(Replica *replica, const LogEntry *entry, char **problem) {
    Match *match = &replica->match;
    SteppedTick tick = before_tick(replica, true);
    ScriptError error;
    ScriptOutcome outcome =
        (entry->kind == ENTRY_FILES ? try_reload : match_try)(match, entry, &error);
    if (outcome == SCRIPT_FATAL || (outcome == SCRIPT_FAULT && entry->kind != ENTRY_INPUT)) {
        *problem = script_error_text(&error);
        game_restore(match->game, &replica->confirmed);
        return false;
    }
    match_accept(match, entry, outcome == SCRIPT_FAULT ? &error : NULL);
    /* While it is catching up, this number may have been another player's. */
    if (entry->kind == ENTRY_INPUT && !match->silent &&
        entry->input.driven >> replica->player & 1) {
        const InputFrame *frame = &entry->input.frames[replica->player];
        input_queue_confirm(&replica->unconfirmed, match->cursor.tick, frame);
        tick.press = frame->pressed ? replica->unconfirmed.presses_taken : 0;
    }
    int waiting = replica->cues.waiting.count;
    bool is_stale = match->log.end.tick - match->cursor.tick > STALE_TICKS;
    tick.holds = !is_stale && match->game->world->history;
    if (!match->silent)
        cue(replica, &tick);
    while (is_stale && replica->cues.waiting.count > waiting)
        free(replica->cues.waiting.items[--replica->cues.waiting.count]);
    return entry->kind != ENTRY_INPUT || agrees(replica, problem);
}

static void go_back(Replica *replica) {
    if (replica->guessing)
        game_restore(replica->match.game, &replica->confirmed);
    replica->guessing = false;
    replica->unplayed = replica->unconfirmed;
    cues_rewind(&replica->cues, replica->match.cursor.tick);
}

static bool guess_tick(Replica *replica) {
    Game *game = replica->match.game;
    TickInput input = replica->match.cursor.input;
    for (int i = 0; i < MOST_PLAYERS; i++)
        input.frames[i].pressed = 0;
    InputFrame *own = &input.frames[replica->player];
    if (input_queue_take(&replica->unplayed, game->world->tick + 1, own))
        input.driven |= 1U << replica->player;
    SteppedTick tick = before_tick(replica, false);
    tick.press = own->pressed ? replica->unplayed.presses_taken : 0;
    ScriptError error;
    replica->guessing = game->quiet = true;
    bool sound = game_step(game, &input, &error) != SCRIPT_FATAL;
    game->quiet = false;
    guesses_note(&replica->guesses, &input, game->world);
    replica->ticks_guessed++;
    if (sound)
        cue(replica, &tick);
    return sound;
}

int64_t replica_horizon(const Replica *replica) {
    int64_t confirmed = replica->match.cursor.tick, horizon = confirmed + MOST_PREDICTED;
    if (replica->barrier > confirmed)
        horizon = replica->barrier - 1;
    return replica->last_tick >= 0 && replica->last_tick < horizon ? replica->last_tick : horizon;
}

static void guess_ahead(Replica *replica) {
    Game *game = replica->match.game;
    script_set_time_limit(game->script, GUESS_SECONDS);
    while (game->world->tick < replica->unconfirmed.newest &&
           game->world->tick < replica_horizon(replica)) {
        int64_t tick = game->world->tick + 1;
        if (!guess_tick(replica)) {
            replica->barrier = tick;
            go_back(replica);
        }
    }
}

static Vec3 shown_place(const Replica *replica, const Actor *actor) {
    Sight sight = sight_of_player(replica->match.game->world, replica->player);
    return sight_stand(sight, &actor->entity).position;
}

/* Until measure_corrections, the new entries hold places rather than offsets. */
static void note_places(Replica *replica) {
    const World *world = replica->match.game->world;
    for (int i = 0; i < world->actors.count; i++)
        list_push(&replica->corrections,
                  (Correction){world->actors.items[i]->entity.id,
                               shown_place(replica, world->actors.items[i])});
}

static void measure_corrections(Replica *replica, int first, bool same_tick) {
    int kept = first;
    for (int i = first; same_tick && i < replica->corrections.count; i++) {
        Correction was = replica->corrections.items[i];
        const Actor *actor = actor_find(replica->match.game->world, was.actor);
        Vec3 offset = actor ? vec3_sub(was.offset, shown_place(replica, actor)) : (Vec3){0};
        if (!vec3_is_zero(offset))
            replica->corrections.items[kept++] = (Correction){was.actor, offset};
    }
    replica->corrections.count = kept;
}

/* The predicted world, while the confirmed one is in its place. */
typedef struct {
    Snapshot snapshot;
    EventLog events;
    InputQueue unplayed;
} Prediction;

static bool may_keep_prediction(Replica *replica) {
    const Match *match = &replica->match;
    const World *world = match->game->world;
    return replica->guessing && world->tick > match->log.end.tick &&
           arena_used(match->game->host.arena) <
               (size_t)world->actors.count * HEAP_WORTH_AN_ACTOR &&
           guesses_hold(&replica->guesses, &match->log, match->cursor, replica->player,
                        world->history != NULL);
}

static void put_aside(Replica *replica, Prediction *prediction) {
    Game *game = replica->match.game;
    game_save(game, &prediction->snapshot);
    prediction->events = event_log_split(&game->host.events, replica->confirmed_events);
    prediction->unplayed = replica->unplayed;
}

static void take_up(Replica *replica, Prediction *prediction) {
    Game *game = replica->match.game;
    event_log_join(&game->host.events, &prediction->events);
    game_restore(game, &prediction->snapshot);
    replica->guessing = true;
    replica->unplayed = prediction->unplayed;
    cues_resume(&replica->cues, replica->match.cursor.tick);
}

bool replica_confirm(Replica *replica, int most_ticks, char **problem) {
    Match *match = &replica->match;
    Game *game = match->game;
    int64_t shown_tick = game->world->tick, stop = match->cursor.tick + most_ticks;
    int first_correction = replica->corrections.count;
    Prediction prediction = {0};
    bool keeps = may_keep_prediction(replica);
    note_places(replica);
    if (keeps)
        put_aside(replica, &prediction);
    go_back(replica);
    script_set_time_limit(game->script, REPLAY_SECONDS);
    bool sound = true;
    for (LogEntry entry; sound && match->cursor.tick < stop && replica_is_behind(replica);)
        sound = input_log_read(&match->log, &match->cursor, &entry) &&
                confirm_entry(replica, &entry, problem);
    if (sound) {
        save_confirmed(replica);
        replica->unplayed = replica->unconfirmed;
        if (keeps && guesses_came_true(&replica->guesses, game->world))
            take_up(replica, &prediction);
        else
            replica->guesses.first_inexact = 0;
        guess_ahead(replica);
    }
    snapshot_free(&prediction.snapshot);
    event_log_free(&prediction.events);
    measure_corrections(replica, first_correction, game->world->tick == shown_tick);
    return sound;
}

void replica_predict(Replica *replica, const TimedFrame *frame) {
    input_queue_add(&replica->unconfirmed, frame);
    input_queue_add(&replica->unplayed, frame);
    guess_ahead(replica);
}

Hash replica_confirmed_hash(Replica *replica) {
    go_back(replica);
    script_set_time_limit(replica->match.game->script, REPLAY_SECONDS);
    Hash hash = game_deep_hash(replica->match.game);
    guess_ahead(replica);
    return hash;
}

bool replica_free(Replica *replica) {
    snapshot_free(&replica->confirmed);
    deep_hash_free(&replica->hashing);
    cues_free(&replica->cues);
    free(replica->corrections.items);
    return match_free(&replica->match);
}
