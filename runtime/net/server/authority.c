#include "net/server/authority.h"
#include "script/bind/runaway.h"
#include <inttypes.h>
#include <stdlib.h>

static void take_snapshot(Authority *authority) {
    game_save(authority->match.game, &authority->snapshot);
    authority->snapshot_cursor = authority->match.cursor;
}

static void end_round(MatchRound *round) {
    generation_release(round->files);
    free(round->start.data);
}

static void begin_round(Authority *authority) {
    const Match *match = &authority->match;
    InputLog start = {0};
    input_log_add(&start, &(LogEntry){ENTRY_START, .start = rerun_last_start(match->game, true)});
    end_round(&authority->round);
    authority->round =
        (MatchRound){generation_retain(match->game->generation), start.bytes, match->cursor};
    take_snapshot(authority);
}

/* The game has done what the entry says. */
static void commit(Authority *authority, const LogEntry *entry, const ScriptError *fault) {
    Match *match = &authority->match;
    if (entry->kind != ENTRY_FILES)
        input_log_add(&match->log, entry);
    match->cursor = match->log.end;
    match_accept(match, entry, fault);
    if (entry->kind != ENTRY_INPUT && entry->kind != ENTRY_COMMAND)
        take_snapshot(authority);
}

bool authority_start(Authority *authority, Generation *generation, const char *level, uint64_t seed,
                     const char *progress, Problems *problems) {
    Match *match = &authority->match;
    GameSetup setup = match_game_setup(match);
    setup.seed = seed;
    match->game = game_create(generation, setup, problems);
    if (!match->game ||
        !game_start_from(match->game, level, 0, &(Carryover){.progress = progress}, problems))
        return false;
    script_track_hooks(match->game->script);
    match->log.is_streamed = true;
    rerun_begin_log(&match->log, match->game, true);
    match->cursor = match->log.end;
    list_push(&authority->manifests, manifest_hash(&generation->sources));
    begin_round(authority);
    return match_begin(match, problems);
}

Bytes authority_opening(const Authority *authority, size_t *files_size) {
    const MatchRound *round = &authority->round;
    InputLog log = {0};
    input_log_add_files(&log, &(Sources){0}, &round->files->sources,
                        &round->files->content->controls);
    free(log.stored.items);
    *files_size = log.bytes.size;
    bytes_add(&log.bytes, round->start.data, round->start.size);
    return log.bytes;
}

/* Only ticks and commands lie between the snapshot and the end of the log. */
static bool go_back(Authority *authority) {
    Match *match = &authority->match;
    game_restore(match->game, &authority->snapshot);
    script_set_time_limit(match->game->script, REPLAY_SECONDS);
    LogEntry entry;
    ScriptError error;
    for (LogCursor at = authority->snapshot_cursor; input_log_read(&match->log, &at, &entry);) {
        if (match_try(match, &entry, &error) == SCRIPT_FATAL) {
            game_restore(match->game, &authority->snapshot);
            return false;
        }
    }
    return true;
}

static TickOutcome skip_runaway(Authority *authority, char **problem) {
    Match *match = &authority->match;
    ScriptHook hook;
    bool found = script_find_runaway(match->game->script, &hook);
    if (!go_back(authority) || !found) {
        if (!found)
            text_append(problem, "\nNo hook is to blame, or the limit of %d are skipped already.",
                        MOST_SKIPPED_HOOKS);
        text_append(problem, "\nThe game cannot go on past tick %" PRId64 ".", match->cursor.tick);
        return TICK_IMPOSSIBLE;
    }
    LogEntry entry = {ENTRY_SKIP, .skip = {hook.actor, hook.path, (uint32_t)hook.line}};
    match_try(match, &entry, &(ScriptError){0});
    commit(authority, &entry, NULL);
    text_append(problem,
                "\nFrom tick %" PRId64 " until the next reload, the hook at %s:%d is skipped",
                match->cursor.tick + 1, hook.path, hook.line);
    if (hook.actor)
        text_append(problem, " for actor %" PRIu32, hook.actor);
    text_append(problem, "; the game plays on.");
    return TICK_AGAIN;
}

static void tell_deep_hash(Authority *authority) {
    const DeepHash *hashing = &authority->hashing;
    TickHash deep = {hashing->tick, deep_hash_is_under_way(hashing) ? 0 : hashing->hash};
    if (deep.tick != authority->deep.tick || deep.hash != authority->deep.hash)
        authority->deep_news = authority->match.cursor.tick;
    authority->deep = deep;
}

static void hash_a_part(Authority *authority) {
    Game *game = authority->match.game;
    int64_t tick = game->world->tick;
    if (tick % HASHING_INTERVAL != 0)
        return;
    script_set_time_limit(game->script, REPLAY_SECONDS);
    if (deep_hash_is_under_way(&authority->hashing))
        deep_hash_advance(&authority->hashing, game, HASHING_WORK);
    else if (tick % TICK_RATE == 0 && tick - authority->deep_news >= DEEP_NEWS_TICKS)
        deep_hash_begin(&authority->hashing, game, HASHING_WORK);
    tell_deep_hash(authority);
}

TickOutcome authority_step(Authority *authority, const TickInput *input, char **problem) {
    Match *match = &authority->match;
    if (match->log.bytes.size > LARGEST_LOG - LARGEST_SERVER_PACKET) {
        *problem =
            text_copy("The input log since the last level load has reached its limit of 1 GB.");
        return TICK_IMPOSSIBLE;
    }
    LogEntry entry = {ENTRY_INPUT, .input = *input};
    tick_input_tidy(&entry.input);
    ScriptError error;
    script_set_time_limit(match->game->script, authority->script_seconds);
    ScriptOutcome outcome = match_try(match, &entry, &error);
    if (outcome == SCRIPT_FATAL) {
        *problem = script_error_text(&error);
        TickOutcome next = skip_runaway(authority, problem);
        if (next == TICK_IMPOSSIBLE && match->recorder)
            recorder_fail(match->recorder, &match->cursor, &entry.input, *problem);
        return next;
    }
    commit(authority, &entry, outcome == SCRIPT_FAULT ? &error : NULL);
    authority->last = (TickHash){match->cursor.tick, match_quick_hash(match)};
    if (match->game->world->start_tick == match->cursor.tick)
        begin_round(authority);
    else if (match->cursor.tick % TICK_RATE == 0)
        take_snapshot(authority);
    hash_a_part(authority);
    return TICK_PLAYED;
}

void authority_hash_deeply(Authority *authority) {
    Game *game = authority->match.game;
    script_set_time_limit(game->script, REPLAY_SECONDS);
    deep_hash_begin(&authority->hashing, game, INT64_MAX);
    tell_deep_hash(authority);
}

bool authority_reload(Authority *authority, Generation *generation, Problems *problems) {
    Match *match = &authority->match;
    Generation *old = generation_retain(match->game->generation);
    script_set_time_limit(match->game->script, SCRIPT_SECONDS);
    bool reloaded = game_reload(match->game, generation, problems);
    if (reloaded) {
        input_log_add_files(&match->log, &old->sources, &generation->sources,
                            &generation->content->controls);
        list_push(&authority->manifests, manifest_hash(&generation->sources));
        commit(authority, &(LogEntry){.kind = ENTRY_FILES}, NULL);
    }
    generation_release(old);
    return reloaded;
}

bool authority_console(Authority *authority, const ConsoleLine *line, char **answer) {
    script_set_time_limit(authority->match.game->script, SCRIPT_SECONDS);
    if (!rerun_console(authority->match.game, line, answer))
        return false;
    commit(authority, &(LogEntry){ENTRY_CONSOLE, .console = *line}, NULL);
    return true;
}

void authority_tell(Authority *authority, const LogEntry *entry) {
    if (match_try(&authority->match, entry, &(ScriptError){0}) == SCRIPT_OK)
        commit(authority, entry, NULL);
    else
        go_back(authority);
}

bool authority_free(Authority *authority) {
    end_round(&authority->round);
    snapshot_free(&authority->snapshot);
    deep_hash_free(&authority->hashing);
    free(authority->manifests.items);
    return match_free(&authority->match);
}
