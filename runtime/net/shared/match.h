/* What the server and each client have alike: a game, and the input log that it has played up to
   `cursor`. Online, a script error never stops play; it is reported, once for each place. */
#pragma once
#include "timeline/game/deep_hash.h"
#include "timeline/recording/recorder.h"
#include "timeline/recording/rerun.h"

/* A deep hash that is under way gets this much work, a few milliseconds, every so many ticks. */
enum { HASHING_WORK = 30000, HASHING_INTERVAL = 10 };

typedef struct {
    bool presents;
    bool follows_time_scale; /* or else a tick is always a sixtieth of a second, as in tests */
    const char *record_path; /* or NULL */
    /* `log` takes what scripts print and news of the game; `report` takes what goes wrong. */
    void (*log)(void *context, const char *line);
    void (*report)(void *context, const char *problem);
    void *context;
} MatchSetup;

/* Start from `{.setup = ...}`, and do not move it. */
typedef struct {
    MatchSetup setup;
    Game *game;
    InputLog log;
    LogCursor cursor;
    Recorder *recorder;
    bool silent; /* as while old ticks are played to catch up: the game itself says nothing */
    bool has_met_error; /* a hook was abandoned or skipped in a tick that stands */
    bool holds_lines;
    Bytes held_lines;
    LIST(Hash) reported;
} Match;

/* For the game that is to be its own. */
GameSetup match_game_setup(Match *match);

/* Once it has its game, at its start. False, with a problem added, if that cannot be recorded. */
bool match_begin(Match *match, Problems *problems);

/* rerun_entry. What scripts print is held back until match_accept. */
ScriptOutcome match_try(Match *match, const LogEntry *entry, ScriptError *error);

/* The entry that `cursor` has just passed stands; `fault` is the error that it met, or NULL. */
void match_accept(Match *match, const LogEntry *entry, const ScriptError *fault);

/* Cheap enough for every tick: the events so far, the random stream, and each actor's place and
   health. The deep hash, once a second, covers the rest. */
uint32_t match_quick_hash(const Match *match);

/* The server's clock counts sixtieths of a second of real time. Every side works out from its own
   world which tick is due at a reading, so a client predicts slow motion as it does all else. These
   go from one to the other, with fractions, at the speed that the world now has. */
double match_speed(const Match *match);
double match_tick_at(const Match *match, double clock);
double match_clock_at(const Match *match, double tick);

void match_log(Match *match, const char *format, ...) PRINTF_LIKE(2, 3);
void match_report(Match *match, const char *format, ...) PRINTF_LIKE(2, 3);

/* Reports them, if there are any, with `outcome` as a last line; and clears them. */
void match_report_problems(Match *match, Problems *problems, const char *outcome);

/* A name in the folder that no file has, for the caller to free. */
char *match_desync_path(const char *folder, int64_t tick, int player, const char *side);

/* False if a recording was asked for and is not whole. */
bool match_free(Match *match);
