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
} Deck;

int64_t deck_tick(const Deck *deck);
Pace deck_pace(const Deck *deck);

/* The factor on real time, and its name. */
double deck_speed(const Deck *deck);
const char *deck_speed_name(const Deck *deck);
void deck_slow_down(Deck *deck, int direction);

/* One tick as time passes, live or from the log. False if there was none to do, or it failed. */
bool deck_run(Deck *deck);

void deck_pause(Deck *deck);

/* Goes on from the game's tick under the player's hand, which drops what was ahead. */
void deck_play(Deck *deck);

/* Goes on by what was played, and pauses at its end. At the end it first goes back. */
void deck_watch(Deck *deck);

/* Pauses, and moves. One tick on from the present is a new one, with the keys that are held. */
void deck_step(Deck *deck, int64_t ticks);

/* Moves, and says nothing. The ticks just before are shown too, unseen, so that the poses and the
   effects are those that play had. */
void deck_go_to(Deck *deck, int64_t tick);
void deck_say_tick(const Deck *deck);

/* Marks the loop's start, or marks its end and starts it, or ends it. */
void deck_mark_loop(Deck *deck);
bool deck_start_loop(Deck *deck, int64_t first, int64_t last);
void deck_end_loop(Deck *deck);

/* After a save has been accepted, or a console line has run. */
void deck_note_save(Deck *deck);
void deck_note_change(Deck *deck);
