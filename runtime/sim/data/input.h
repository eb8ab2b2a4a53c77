/* How anything drives an actor. Players, brains and tests write; the next tick reads. Actions and
   axes are indices into the content's Controls. */
#pragma once
#include "base/hash.h"
#include "content/kinds/controls.h"
#include <stdint.h>

enum { AXIS_STEPS = 10000, AIM_STEPS_PER_DEGREE = 1000, MOST_PLAYERS = 16, MOST_PITCH = 89 };

enum { LAG_STEPS_PER_TICK = 16, MOST_LAG_STEPS = 64 * LAG_STEPS_PER_TICK - 1 };

/* One player's controls for one tick, in whole numbers so that it can be stored exactly. */
typedef struct {
    uint64_t held;    /* a bit for each action that is down at the end of the tick */
    uint64_t pressed; /* and for each that went down during it, however briefly */
    int16_t axes[MOST_AXES];
    int32_t yaw, pitch; /* the absolute aim, unless: */
    /* They are all the turning that the player has done, and the aim turns as much as they change.
       What scripts do to the aim is then no part of the input, and a lost frame loses nothing. */
    bool is_look;
    /* In steps of a tick: how far in the past the others are drawn for this player, or 0; and how
       much older still was the picture that they aimed by. See sim/sight/sight.h. */
    uint16_t delay, age;
} InputFrame;

/* All that the outside gives to one tick. Each mask has a bit for each player, from 0. */
typedef struct {
    uint16_t present; /* a change is a player joining or leaving */
    uint16_t driven;  /* whose frame counts; another's actor is left to scripts */
    InputFrame frames[MOST_PLAYERS];
} TickInput;

typedef struct {
    uint64_t held, pressed, released;
    int16_t axes[MOST_AXES];
} InputState;

/* Times are by the actor's own clock, which hit-stop holds. */
typedef struct {
    InputState now, next;
    uint64_t buffered; /* presses that nothing has consumed */
    int32_t press_ticks[MOST_ACTIONS];
} Input;

static inline uint64_t input_bit(int action) {
    return (uint64_t)1 << action;
}

void input_press(Input *input, int action);
void input_release(Input *input, int action);

/* A press, even of an action that is held, and a release in one tick. */
void input_tap(Input *input, int action);

/* `value` is clamped to [-1, 1]. */
void input_set_axis(Input *input, int axis, double value);

/* Writes a player's actions and axes. */
void input_apply(Input *input, const InputFrame *frame);

/* Makes what has been written visible, at the start of the actor's tick `clock`. */
void input_latch(Input *input, int32_t clock);

double input_axis(const Input *input, int axis);

/* In ticks since the press: while it is held, and on the tick of its release. Otherwise 0. */
int32_t input_held_ticks(const Input *input, int action, int32_t clock);

/* Whether input_consume would take a press of any action. */
bool input_any_buffered(const Input *input, double ticks, int32_t clock);

/* Takes a press made at most `ticks` ago, once. */
bool input_consume(Input *input, int action, double ticks, int32_t clock);

/* Forgets a press, whether buffered or of this tick. */
void input_clear(Input *input, int action);

/* Follows each action and axis, by name, to its index in new controls. */
void input_rebind(Input *input, const Controls *old, const Controls *controls);

Hash input_hash(const Input *input);
