#include "net/shared/match.h"
#include "platform/files/output.h"
#include <inttypes.h>
#include <stdlib.h>

/* Of one tick's `log`. */
enum { MOST_HELD_BYTES = 1 << 20 };

static void take_line(void *context, const char *line) {
    Match *match = context;
    if (match->silent)
        return;
    if (!match->holds_lines)
        match_log(match, "%s", line);
    else if (match->held_lines.size < MOST_HELD_BYTES)
        bytes_add_text(&match->held_lines, line);
}

GameSetup match_game_setup(Match *match) {
    return (GameSetup){.presents = match->setup.presents, .log = take_line, .log_context = match};
}

bool match_begin(Match *match, Problems *problems) {
    const char *path = match->setup.record_path;
    if (path)
        match->recorder = recorder_create(path, &match->log, &match->cursor, match->game, problems);
    return !path || match->recorder;
}

ScriptOutcome match_try(Match *match, const LogEntry *entry, ScriptError *error) {
    match->held_lines.size = 0;
    match->holds_lines = true;
    ScriptOutcome outcome = rerun_entry(match->game, &match->log, entry, error);
    match->holds_lines = false;
    return outcome;
}

static void report_fault(Match *match, const ScriptError *error) {
    Hash place = hash_integer(hash_text(0, error->path), error->line);
    for (int i = 0; i < match->reported.count; i++)
        if (match->reported.items[i] == place)
            return;
    list_push(&match->reported, place);
    char *text = script_error_text(error);
    match_report(match, "%s\nThat hook was abandoned at tick %" PRId64 "; the game plays on.", text,
                 match->cursor.tick);
    free(text);
}

static void log_reload(Match *match) {
    char *heading = text_format("Reloaded at tick %" PRId64, match->cursor.tick);
    char *text = reload_report_text(&match->game->reload_report, heading);
    match_log(match, "%s", text);
    free(text);
    free(heading);
}

void match_accept(Match *match, const LogEntry *entry, const ScriptError *fault) {
    ByteReader lines = {.data = match->held_lines.data, .size = match->held_lines.size};
    while (lines.at < lines.size)
        match_log(match, "%s", bytes_read_text(&lines, lines.size));
    match->held_lines.size = 0;
    match->has_met_error |= fault || entry->kind == ENTRY_SKIP;
    if (fault && !match->silent)
        report_fault(match, fault);
    if (entry->kind == ENTRY_FILES) {
        match->reported.count = 0;
        if (!match->silent)
            log_reload(match);
    }
    if (!match->recorder)
        return;
    recorder_reach(match->recorder, &match->cursor, match->game);
    Problems problems = {0};
    recorder_poll(match->recorder, &problems);
    match_report_problems(match, &problems, "The recording has ended; the game plays on.");
}

uint32_t match_quick_hash(const Match *match) {
    const World *world = match->game->world;
    Hash hash = hash_integer(world->event_digest, (int64_t)world->random.state);
    for (int i = 0; i < world->actors.count; i++) {
        const Actor *actor = world->actors.items[i];
        hash = hash_number(hash_vec3(hash, actor->entity.position), actor->entity.health);
    }
    return (uint32_t)hash;
}

static void tell(const Match *match, void (*listener)(void *, const char *), const char *format,
                 va_list arguments) {
    char *text = text_vformat(format, arguments);
    if (listener)
        listener(match->setup.context, text);
    free(text);
}

double match_speed(const Match *match) {
    return match->setup.follows_time_scale ? match->game->world->time_scale : 1;
}

double match_tick_at(const Match *match, double clock) {
    const World *world = match->game->world;
    return match->setup.follows_time_scale
               ? (double)world->tick + (clock - world->play_time) * world->time_scale
               : clock;
}

double match_clock_at(const Match *match, double tick) {
    const World *world = match->game->world;
    return match->setup.follows_time_scale
               ? world->play_time + (tick - (double)world->tick) / world->time_scale
               : tick;
}

void match_log(Match *match, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    tell(match, match->setup.log, format, arguments);
    va_end(arguments);
}

void match_report(Match *match, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    tell(match, match->setup.report, format, arguments);
    va_end(arguments);
}

void match_report_problems(Match *match, Problems *problems, const char *outcome) {
    if (problems->count == 0)
        return;
    char *text = problems_text(problems);
    match_report(match, "%s\n%s", text, outcome);
    free(text);
    problems_clear(problems);
}

char *match_desync_path(const char *folder, int64_t tick, int player, const char *side) {
    char *stem =
        text_format("%s/desync-tick-%" PRId64 "-player-%d%s", folder, tick, player + 1, side);
    char *path = output_free_name(stem, ".rec");
    free(stem);
    return path;
}

bool match_free(Match *match) {
    Problems problems = {0};
    if (match->recorder)
        recorder_leave(match->recorder, &match->cursor, match->game);
    bool whole = !match->recorder || recorder_close(match->recorder, &problems);
    match_report_problems(match, &problems, "The recording is not whole.");
    if (match->game)
        game_destroy(match->game);
    input_log_free(&match->log);
    free(match->held_lines.data);
    free(match->reported.items);
    return whole;
}
