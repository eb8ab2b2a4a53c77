/* A game with its whole past: the input log, and snapshots that thin with age. The game stands at
   one tick of it, `game->world->tick`, which is the present or, after a seek, in the past.

   Looking (seek, advance, recall) shows history under the files of its time and loses nothing.
   Acting in the past (step, loop, a console line that changes something) branches: what came after
   is dropped, and the game is reloaded to the newest files. A tick that fails is undone.

   Any call here may restore the world, so keep no Actor pointer across one; a seek may also replace
   `game->presentation`. `log` is silent, and no event is presented, while ticks are stepped only to
   get somewhere. */
#pragma once
#include "timeline/game/moment.h"
#include "timeline/recording/recorder.h"
#include "timeline/recording/rerun.h"

typedef struct Timeline Timeline;

/* For a game at its start. The game must outlast it, and change only through it. */
Timeline *timeline_create(Game *game);

/* The same, with all of a log still ahead. It takes over `log`; `game` and `cursor` are what
   rerun_start gave. */
Timeline *timeline_open(Game *game, InputLog *log, const LogCursor *cursor);
void timeline_destroy(Timeline *timeline);

/* The most bytes for snapshots and the older content that they pin. Unless set it is 256 MB, or
   three times the game's memory if that is more. Those of the start, of a loop's start and the
   latest one are kept whatever their size. */
void timeline_set_budget(Timeline *timeline, size_t bytes);
size_t timeline_snapshot_bytes(const Timeline *timeline);

/* Takes the place of game_step, as a test's runner does. It must advance one tick, and keep all
   that it remembers in the game's arena. */
typedef ScriptOutcome Stepper(void *context, const TickInput *input, ScriptError *error);
void timeline_set_stepper(Timeline *timeline, Stepper *stepper, void *context);

/* Tells the recorder of every tick and branch from the start on. It must outlast the timeline. */
void timeline_set_recorder(Timeline *timeline, Recorder *recorder);

const InputLog *timeline_log(const Timeline *timeline);

/* The ends of the scrub bar. It starts at 0, unless the log starts at a level load. */
int64_t timeline_first_tick(const Timeline *timeline);
int64_t timeline_last_tick(const Timeline *timeline);
bool timeline_in_past(const Timeline *timeline);

/* Rises whenever the game moves other than one tick forward; a view then drops its effects. */
int timeline_jump_count(const Timeline *timeline);

/* --- Playing --- */

/* Branches if in the past, and reloads if the newest files are not in force. False, with problems
   added, if those do not fit this moment; play can then go on under the files it has. */
bool timeline_resume(Timeline *timeline, Problems *problems);

/* Resumes, and logs a sound command for the next tick. False if the game has no memory for it. */
bool timeline_send(Timeline *timeline, const Command *command);

/* Resumes, sends what the presentation has queued as the first player's, and plays one tick. False,
   with the game just before that tick, if a script fails; the next step from here then takes the
   input that failed in place of its own. */
bool timeline_step(Timeline *timeline, const TickInput *input, ScriptError *error);

/* The error of the tick after the game's, if that has failed and not been played since; or NULL. */
const char *timeline_failure(const Timeline *timeline);

/* The log up to where the game stands, and then the tick that has failed, if there is one. */
InputLog timeline_copy_play(const Timeline *timeline);

/* Makes `generation` the newest files. In the present they apply at once. A loop starts again under
   them. Elsewhere in the past they are only tried, and wait for a branch; but if the next logged
   tick has just failed they apply here, and the logged inputs stay ahead. False, with problems
   added and nothing changed, if they are refused. */
bool timeline_reload(Timeline *timeline, Generation *generation, Problems *problems);

/* In the past: applies the newest files here, if they wait, and keeps the logged inputs ahead.
   False, with problems added and nothing changed, if they do not fit this moment. */
bool timeline_apply_newest(Timeline *timeline, Problems *problems);

/* The files that were last accepted. */
Generation *timeline_newest_files(const Timeline *timeline);

/* As rerun_console, and logs the line. In the past or in a loop, a line that changes no data is
   only answered, and one that does ends the loop and branches. */
bool timeline_console(Timeline *timeline, const ConsoleLine *line, char **answer);

/* --- Looking --- */

/* Goes to a tick, clamped to the scrub bar, with the reloads and console lines made at it. False,
   standing just before it, if a logged tick fails, as it may under files it was not played with. */
bool timeline_seek(Timeline *timeline, int64_t tick, ScriptError *error);

/* Plays the next logged tick as if live, with its events and `log`. At the end it does nothing,
   unless there is a loop, which starts again. Fails as timeline_seek does. */
bool timeline_advance(Timeline *timeline, ScriptError *error);

/* Does the game's start again, for whoever is following it, and stands at the first tick. */
void timeline_replay_start(Timeline *timeline);

enum { MOST_MOMENTS = 4096 };

/* Makes an actor's moments from `first` to `last` ready, before or after the game's tick; of a
   longer stretch, the last MOST_MOMENTS. Those not at hand are found by stepping again. It is cheap
   to call every frame for the same actor. */
void timeline_recall(Timeline *timeline, ActorId actor, int64_t first, int64_t last);

/* Of the actor last recalled; NULL if not at hand. It lasts until the timeline is next changed. */
const Moment *timeline_moment(const Timeline *timeline, int64_t tick);

/* --- Looping --- */

typedef struct {
    Vec3 position;
    double yaw;
    bool exists;
} PathPoint;

/* Where the first player's actor was at each tick, from the loop's first. */
typedef LIST(PathPoint) Path;

typedef struct {
    int64_t first_tick, last_tick;
    int pass; /* from 1 */
    /* The last whole pass before the latest save, or with no save yet the previous pass. */
    Path ghost;
} Loop;

/* Branches at `first_tick`, keeps the inputs and console lines up to `last_tick`, and stands at the
   start under the newest files; timeline_advance then repeats the stretch. False, with problems
   added and nothing lost, if the stretch is empty or the newest files do not fit its start. */
bool timeline_loop(Timeline *timeline, int64_t first_tick, int64_t last_tick, Problems *problems);

/* Leaves the game where it stands. A branch ends a loop too. */
void timeline_end_loop(Timeline *timeline);

/* NULL if there is none. */
const Loop *timeline_current_loop(const Timeline *timeline);
