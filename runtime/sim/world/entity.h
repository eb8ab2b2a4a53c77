/* What everything in the world has: an id, a place, timers, and a script's object with its `data`.
   An entity is the first member of a larger struct, such as Actor, whose other members are its
   parts. A pointer to one is good until the end of the tick in which it is removed; anything kept
   longer is its id. */
#pragma once
#include "sim/data/ticks.h"
#include "sim/world/override.h"
#include "sim/world/timer.h"

/* A part that entities of some kind have. */
typedef struct {
    const PartField *fields; /* ending with an empty row */
    size_t offset;           /* from the entity */
} EntityPart;

/* What the entities of one kind are made of, and what the code that serves every kind must leave
   to that one. */
struct EntityKind {
    bool is_actor;           /* or else an object */
    const char *noun;        /* for messages: "actor" */
    const EntityPart *parts; /* ending with an empty one */
    void (*teleport)(World *, Entity *, Vec3 position);
    void (*turn)(World *, Entity *, double yaw);
    void (*refit)(World *, Entity *); /* its shape or its solidity has changed */
    BodyParts *hurtboxes;             /* optional */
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
    const EntityKind *kind;
    double pace; /* the time_scale that this tick began with, or 0 if it stands still */
    double time_scale;
    TimerClock time;

    Vec3 position;
    double yaw;
    Vec3 previous_position; /* before this tick, or since a teleport; for the eye */
    double previous_yaw;

    double health, max_health; /* one whose max_health is 0 has no health */
    bool visible;
    uint32_t tint; /* as color_packed gives it; 0 is none */
    Name team;
    LIST(Override) overrides; /* the oldest first */
};

/* An event names an actor by its `actor`, and an object by its field "object". Each of these gives
   nothing for the other kind. */
static inline ActorId entity_actor_id(const Entity *entity) {
    return entity->kind->is_actor ? entity->id : 0;
}

static inline Value entity_value(const Entity *entity) {
    return entity->kind->is_actor ? value_actor(entity->id) : value_object(entity->id);
}

static inline Value entity_object_value(const Entity *entity) {
    return value_object(entity->kind->is_actor ? 0 : entity->id);
}

typedef LIST(Entity *) Entities;

/* In a list that is in order of id: the index of one, or -1; and that one unless it is removed. */
int entity_index(Entity *const *entities, int count, EntityId id);
Entity *entity_search(Entity *const *entities, int count, EntityId id);

/* Puts a list in order of id. */
void entities_sort(Entity **entities, int count);

/* An actor or an object; NULL if there is none, or it has been removed. */
Entity *entity_find(const World *world, EntityId id);

/* Gives a zeroed entity the next id, and its fields their `initial` values. */
void entity_begin(World *world, Entity *entity, const EntityKind *kind);

/* Frees what it holds. Its owners must have stopped. */
void entity_release(World *world, Entity *entity);

/* Starts its tick. False if a pause or hit-stop holds it. */
bool entity_begin_tick(Entity *entity, bool is_paused);

/* How much of its own time this tick is. */
static inline double entity_tick_seconds(const Entity *entity) {
    return TICK_SECONDS * entity->pace;
}

/* Freezes the ticks that follow. Of two hit-stops the longer holds. */
void entity_hit_stop(Entity *entity, double seconds);
