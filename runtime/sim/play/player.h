/* Players: who is present, and which actor each one drives. */
#pragma once
#include "sim/actor/actor.h"

/* Lets players join and leave to match the mask. One who joins gets the game's `player` character
   at the level's start; one who leaves takes their actor with them. */
void players_set_present(World *world, uint16_t present);

/* `actor` may be NULL. Another player who had it loses it. */
void player_possess(World *world, int player, Actor *actor);

/* Passes each driven player's frame to their own input and, unless the world is paused, to their
   actor's. */
void players_drive(World *world, const TickInput *input);

/* Where one who joins is put: the marker that the level was loaded with, or else its start. */
Placement players_start(const World *world);

/* The name that they gave, or "Player 1" and so on. */
const char *player_name(const World *world, int player);

/* It lasts until they leave, and may be given before they join. */
void player_set_name(World *world, int player, const char *name);

/* Keeps a copy of a sound command, for the next tick. */
void player_send(World *world, const Command *command);

/* Gives the rules each command that waits, unless its player has left. */
void players_deliver_commands(World *world);

/* A frame with nothing pressed, which aims where the actor does. `actor` may be NULL. */
InputFrame player_resting_frame(const Actor *actor);

/* Turns a frame's aim by so many degrees. */
void player_turn_frame(InputFrame *frame, double yaw, double pitch);

/* Makes a frame `is_look`, for the coming tick. It has the aim that the player wants for their
   actor, as from player_resting_frame and player_turn_frame. */
InputFrame player_look_frame(const World *world, int player, InputFrame frame);
