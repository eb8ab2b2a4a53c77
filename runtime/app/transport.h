/* Time in the window, as on a tape deck: playing, pausing, stepping, scrubbing, watching what was
   played, and looping. Each call needs the session to have a game, and prints a line of what it has
   done. */
#pragma once
#include "app/marks.h"
#include "app/session.h"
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
} Transport;

/* Writes a line to standard output at once. */
void transport_say(const char *format, ...) PRINTF_LIKE(1, 2);

int64_t transport_tick(const Transport *transport);
Pace transport_pace(const Transport *transport);

/* The factor on real time, and its name. */
double transport_speed(const Transport *transport);
const char *transport_speed_name(const Transport *transport);
void transport_slow_down(Transport *transport, int direction);

/* One tick as time passes, live or from the log. False if there was none to do, or it failed. */
bool transport_run(Transport *transport);

void transport_pause(Transport *transport);

/* Goes on from the game's tick under the player's hand, which drops what was ahead. */
void transport_play(Transport *transport);

/* Goes on by what was played, and pauses at its end. At the end it first goes back. */
void transport_watch(Transport *transport);

/* Pauses, and moves. One tick on from the present is a new one, with the keys that are held. */
void transport_step(Transport *transport, int64_t ticks);

/* Moves, and says nothing. The ticks just before are shown too, unseen, so that the poses and the
   effects are those that play had. */
void transport_go_to(Transport *transport, int64_t tick);
void transport_say_tick(const Transport *transport);

/* Marks the loop's start, or marks its end and starts it, or ends it. */
void transport_mark_loop(Transport *transport);
bool transport_start_loop(Transport *transport, int64_t first, int64_t last);
void transport_end_loop(Transport *transport);

/* After a save has been accepted, or a console line has run. */
void transport_note_save(Transport *transport);
void transport_note_change(Transport *transport);
