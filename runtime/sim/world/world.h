/* The world: a deterministic function of its content, its seed and each tick's input. All that
   changes is in the arena, so saving that between ticks is a snapshot. */
#pragma once
#include "base/random.h"
#include "sim/world/debug_draw.h"
#include "sim/world/scripts.h"
#include "sim/world/ticks.h"

/* What a world has outside the arena. It stays at one address for as long as the world. */
typedef struct {
    Arena *arena;
    const Scripts *scripts;
    void *script_context;
    EventLog events;
    DebugDraw debug;
} WorldHost;

enum { MOST_PLAYERS = 16 };

typedef struct {
    bool present;
    ActorId actor;
} Player;

/* Work that waits until no hook is running. The entity may be gone by then. */
typedef struct {
    void (*run)(World *world, EntityId entity);
    EntityId entity;
} Deferred;

struct World {
    WorldHost *host;
    const Content *content;
    const Level *level;
    int64_t tick; /* the one under way, or the last one done */
    Random random;

    LIST(Actor *) actors; /* by id; some may be `removed` */
    int removed_count;
    Bodies *bodies;
    Player players[MOST_PLAYERS]; /* scripts number them from 1 */
    LIST(ActorId) placed;         /* what each of the level's placements spawned */
    Owner *rules;
    bool has_begun; /* so rules that a reload names are started */
    TimerQueue timers;
    LIST(Audience *) audiences;            /* the listeners, sorted by kind */
    LIST(struct Projectile *) projectiles; /* the oldest first; NULL where one has ended */

    EntityId last_entity;
    uint32_t last_playback, last_projectile;
    uint64_t last_timer;

    int64_t event_count, events_heard, listeners_begun;
    Hash event_digest;

    int hold_depth; /* of running hooks and world_holds */
    Owner *caller;  /* whose code is running, if anyone's */
    LIST(Deferred) deferred;
};

/* An empty world at tick 0. `level` may be any, even one with nothing in it; its actors are not
   spawned. */
World *world_create(WorldHost *host, const Content *content, const Level *level, uint64_t seed);
