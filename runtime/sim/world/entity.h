/* What everything in the world has: an id, a place, timers, and a script's object with its `data`.
   An entity is the first member of a larger struct, such as Actor, whose other members are its
   parts. A pointer to one is good until the end of the tick in which it is removed; anything kept
   longer is its id. */
#pragma once
#include "sim/world/field.h"
#include "sim/world/timer.h"

/* A part that entities of some kind have. */
typedef struct {
    const PartField *fields; /* ending with an empty row */
    size_t offset;           /* from the entity */
} EntityPart;

/* What the entities of one kind are made of, and what the code that serves every kind must leave
   to that one. */
struct EntityKind {
    const char *noun;        /* for messages: "actor" */
    const EntityPart *parts; /* ending with an empty one */
    void (*teleport)(World *, Entity *, Vec3 position);
    void (*refit)(World *, Entity *); /* its shape or its solidity has changed */
    /* Optional: before an owner's last hook, and after it. */
    void (*owner_ending)(World *, Owner *);
    void (*owner_ended)(World *, Owner *);
};

struct Entity {
    EntityId id;
    bool removing; /* its last hooks are running */
    bool removed;
    bool frozen; /* by hit-stop, for this tick */
    bool invulnerable;
    int32_t clock; /* ticks lived outside hit-stop */
    int hit_stop_ticks;
    ScriptRef script;
    TimerQueue timers;
    const EntityKind *kind;

    Vec3 position;
    double yaw;
    Vec3 previous_position; /* before this tick, or since a teleport; for the eye */
    double previous_yaw;

    double health;
    Name team;
    LIST(Override) overrides; /* the oldest first */
};

/* Gives a zeroed entity the next id, and its fields their `initial` values. */
void entity_begin(World *world, Entity *entity, const EntityKind *kind);

/* Frees what it holds. Its owners must have stopped. */
void entity_release(World *world, Entity *entity);

/* Starts its tick. False if hit-stop holds it. */
bool entity_begin_tick(Entity *entity);

/* Freezes the ticks that follow. Of two hit-stops the longer holds. */
void entity_hit_stop(Entity *entity, double seconds);
