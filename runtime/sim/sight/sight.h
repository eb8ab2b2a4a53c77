/* Lag compensation: the world as one player sees it. Their input says how far in the past the
   others are drawn for them, and the same few functions place what they are shown and what their
   attacks meet, so the two cannot disagree.

   - Their own actor, and one that it carries or is carried by, is in the present.
   - Every other actor is in the past, but stays on the object that it rode, wherever that is.
   - An object is in the past from afar and in the present from close by, where they must be able to
     walk on it, and in between on the way. */
#pragma once
#include "sim/sight/history.h"
#include "sim/world/query.h"

/* Good until something moves. */
typedef struct {
    const World *world;
    const Actor *own; /* or NULL */
    double lag;       /* in ticks before the world's, within the game's limit; 0 sees the present */
} Sight;

/* What a player is shown of the world's tick. */
Sight sight_of_player(const World *world, int player);

/* The same, for whoever a world is shown to; see sim/play/shown_world.h. */
Sight sight_of_picture(const World *shown);

/* What its player was looking at when they gave this tick's input. For an entity that is no
   player's actor, or NULL, it is the present. */
Sight sight_of_attacker(const World *world, const Entity *entity);

Stand sight_stand(Sight sight, const Entity *entity);

/* The actor itself if it is seen in the present, or else a copy in `room`. */
const Actor *sight_actor(Sight sight, const Actor *actor, RecalledActor *room);

/* The same; but NULL unless it may touch `probe`, and is solid both then and now. */
const Actor *sight_target(Sight sight, const Actor *actor, Capsule probe, RecalledActor *room);

/* Overwrites `copy`. */
void sight_object(Sight sight, const Object *object, Object *copy);

/* As query_trace. A capsule, which asks where there is room, always meets the present. */
Hit sight_trace(Sight sight, Trace trace);
