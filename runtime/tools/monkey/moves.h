/* One player's input as a list of moves, any of which can be dropped or changed by itself. */
#pragma once
#include "timeline/log/bot.h"
#include "timeline/log/input_log.h"
#include <stdio.h>

typedef enum { MOVE_PRESS, MOVE_AXIS, MOVE_AIM, MOVE_CHOICE } MoveKind;

typedef struct {
    int tick; /* from 1 */
    MoveKind kind;
    int control; /* the index of the action or the axis */
    int amount;  /* the ticks that a press is held, 0 for a tap; an axis's steps; the yaw; or which
                    of a menu's buttons */
    int pitch;
} Move;

typedef struct {
    LIST(Move) list; /* by tick */
    int ticks;       /* how long the play lasts */
} Moves;

/* What a bot does for `ticks`, starting with this aim; and choices in whatever menu shows. */
Moves moves_at_random(Bot *bot, const Controls *controls, double yaw, int ticks);

Moves moves_copy(const Moves *moves);
void moves_free(Moves *moves);

/* Ends the play at `ticks`, if that is sooner. */
void moves_cut(Moves *moves, int ticks);

/* What the choice after a tick came to, in Lua. */
typedef struct {
    int tick;
    char *lua;
} ChoiceLabel;

typedef LIST(ChoiceLabel) ChoiceLabels;

/* Writes the argument of the t:monitor that makes the choices, if there are any. One that has no
   label is written as its number. */
void moves_put_choices(const Moves *moves, const ChoiceLabels *labels, FILE *out);

/* Appends an input for each tick. Until a move turns it, the aim is `yaw`. */
void moves_add_to_log(const Moves *moves, double yaw, InputLog *log);
