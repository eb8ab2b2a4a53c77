/* Level loads. A load throws the world and the scripts' data away, and begins again from plain data
   by the very code that begins a game. So whoever has that data can start there, and needs nothing
   of what went before. */
#pragma once
#include "timeline/game/game.h"

/* With its level and its seed, how a world began. It borrows its text from the world, until that is
 * next stepped or restored. */
typedef struct {
    uint16_t players;
    Carryover carried;
} StartingPoint;

/* Of the last load, or else of game_start. */
StartingPoint level_load_last(const World *world);

/* Inside script_run, on an empty world whose seed is set: begins play. */
void level_load_begin(World *world, Script *script, const Level *level, uint16_t players,
                      const Carryover *carried, bool starts_rules);

/* For game.c. The scripts have just loaded into a bare game. */
void level_load_note_scripts(Game *game);

/* For game.c. Does what the tick has asked for, and gives the worse outcome, with its error. */
ScriptOutcome level_load_end_tick(Game *game, const TickInput *input, ScriptOutcome outcome,
                                  ScriptError *error);

/* Puts the arena as it is when the game's files have just loaded. False, with the game to be
   restored, if they run out of time. */
bool level_load_restore_scripts(Game *game, ScriptError *error);
