/* What the files behind timeline.h share. Between calls the game is always what a straight run of
   the log up to `cursor` would give, and `cursor` is at an input or at the end. */
#pragma once
#include "timeline/history/keyframes.h"
#include "timeline/history/timeline.h"

typedef struct {
    Loop shown;
    LogCursor start; /* before the loop's own reload; it has a pinned keyframe */
    InputLog tape;   /* the stretch, from tick 0, to be laid down again after each save */
    Path path;       /* of this pass */
    bool saved;      /* since it began; the ghost then changes only at a save */
} Looping;

struct Timeline {
    Game *game;
    InputLog log;
    LogCursor cursor;
    Keyframes keyframes;
    bool survives_errors;
    Stepper *stepper;
    void *stepper_context;
    Recorder *recorder;
    int jump_count;

    Generation *newest;
    bool newest_waits;    /* it was saved in the past */
    Generation *pristine; /* what the presentation's saved state was loaded from, or NULL */

    /* The tick after `failed_tick` failed; -1 if none did. */
    int64_t failed_tick;
    char *failure; /* its error; NULL, and there is no input, if what failed was a logged reload */
    TickInput failed_input;
    ControlNames failed_names;

    Moment *moments; /* a ring by tick, or NULL; an empty place has the tick -1 */
    ActorId recalled;

    Looping *loop; /* or NULL */
};

/* timeline_travel.c */

/* One tick, by the stepper if there is one. False if it does not stand. */
bool travel_step(Timeline *timeline, const TickInput *input, ScriptError *error);

/* The entry at the cursor has failed. */
void travel_note_failure(Timeline *timeline, const LogEntry *entry, const ScriptError *error);

/* Takes the keyframe, moment and recording that are due once the cursor has passed an entry. */
void travel_note(Timeline *timeline, EntryKind kind);

/* Goes silently to the last place that is past neither `tick` nor `offset`. False, standing just
   before it, if a tick fails on the way. */
bool travel_to(Timeline *timeline, int64_t tick, size_t offset, ScriptError *error);

/* Back to a place where the game has stood before. It does not trust the game as it is. */
void travel_back(Timeline *timeline, const LogCursor *cursor);

/* After a jump: the presentation forgets what it has seen, and takes the files of the time. */
void travel_arrive(Timeline *timeline);

/* Forgets the moments after `tick`. */
void travel_forget_moments(Timeline *timeline, int64_t tick);

/* timeline.c */

/* Of a tick that has a `failure`, for the controls that are in force. */
TickInput timeline_failed_input(const Timeline *timeline);

/* Reloads to `generation` here unless its files are in force, and puts `tape` in place of all that
   was ahead. False, with problems added and nothing changed, if the reload is refused. */
bool timeline_lay_tape(Timeline *timeline, Generation *generation, const InputLog *tape,
                       Problems *problems);

/* The play from here to `last_tick`, as a log of its own that starts at tick 0. */
InputLog timeline_take_tape(const Timeline *timeline, int64_t last_tick);

/* timeline_loop.c */

/* Starts the loop again under other files. */
bool loop_reload(Timeline *timeline, Generation *generation, Problems *problems);

/* Adds the game's tick to the path of this pass. */
void loop_note_tick(Timeline *timeline);
void loop_begin_pass(Timeline *timeline);
