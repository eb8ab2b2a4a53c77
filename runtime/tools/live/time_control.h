/* Time in the window: playing, pausing, stepping, scrubbing, watching what was
   played, and looping. Each call needs the session to have a game, and prints a line of what it has
   done. */
#pragma once
#include "tools/live/marks.h"
#include "tools/session/session.h"
#include "view/view.h"

/* A `shown_tick` that no tick follows on from. */
enum { NOTHING_SHOWN = -2 };

/* The frame loop's share of a tick. */
typedef struct {
    void *context;
    bool (*play)(void *context);    /* steps with the player's input; false if that fails */
    void (*present)(void *context); /* gives the view the tick that has been done */
} TickHooks;

typedef struct {
    Session *session;
    View *view;
    TickHooks hooks;
    Marks marks;

    bool only_watches; /* going on means watching, as for a recording or a test */
    bool paused, watching;
    bool hushed;  /* ticks are being done only to get somewhere, and print nothing */
    int slowness; /* 0 is full speed */
    int64_t shown_tick;
    int64_t loop_start;            /* one that awaits its end; or -1 */
    int64_t loop_first, loop_last; /* of the running loop; equal if there is none */
} TimeControl;

int64_t time_control_tick(const TimeControl *time);
PlayMode time_control_mode(const TimeControl *time);

/* The factor on real time, and its name. */
double time_control_speed(const TimeControl *time);
const char *time_control_speed_name(const TimeControl *time);
void time_control_slow_down(TimeControl *time, int direction);

/* One tick as time passes, live or from the log. False if there was none to do, or it failed. */
bool time_control_run(TimeControl *time);

void time_control_pause(TimeControl *time);

/* Goes on from the game's tick under the player's hand, which drops what was ahead. */
void time_control_play(TimeControl *time);

/* Goes on by what was played, and pauses at its end. At the end it first goes back. */
void time_control_watch(TimeControl *time);

/* Pauses, and moves. One tick on from the present is a new one, with the keys that are held. */
void time_control_step(TimeControl *time, int64_t ticks);

/* Moves, and says nothing. The ticks just before are shown too, unseen, so that the poses and the
   effects are those that play had. */
void time_control_go_to(TimeControl *time, int64_t tick);
void time_control_say_tick(const TimeControl *time);

/* Marks the loop's start, or marks its end and starts it, or ends it. */
void time_control_mark_loop(TimeControl *time);
bool time_control_start_loop(TimeControl *time, int64_t first, int64_t last);
void time_control_end_loop(TimeControl *time);

/* After a save has been accepted, or a console line has run. */
void time_control_note_save(TimeControl *time);
void time_control_note_change(TimeControl *time);
