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

typedef struct {
    bool present;
    ActorId actor;
} Player;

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
    LIST(Audience *) audiences;     /* the listeners, sorted by kind */
    LIST(Projectile *) projectiles; /* the oldest first; NULL where one has ended */

    ActorId last_actor;
    uint32_t last_playback, last_projectile;
    uint64_t last_timer;

    int64_t event_count, events_heard, listeners_begun;
    Hash event_digest;

    int hold_depth;         /* of running hooks and world_holds */
    Owner *caller;          /* whose code is running, if anyone's */
    LIST(ActorId) changing; /* the actors that have a state request */
};

/* An empty world at tick 0. `level` may be any, even one with nothing in it; its actors are not
   spawned. */
World *world_create(WorldHost *host, const Content *content, const Level *level, uint64_t seed);

/* Replaces the level, makes the actors fit it, and spawns its own. */
void world_set_level(World *world, const Level *level);

/* Starts the game's Rules class, if it has one. */
void world_start_rules(World *world);

/* One tick. docs/architecture.md gives the order. */
void world_step(World *world, const TickInput *input);

/* Covers the C state, the random stream and every event so far. Recordings keep the version,
   which must rise whenever a released hash changes. */
enum { WORLD_HASH_VERSION = 1 };
Hash world_hash(const World *world);

Scene world_scene(const World *world);

/* The surface and the solid's name, or NULL, of a hit. */
Name world_hit_surface(const World *world, const Hit *hit);
Name world_hit_solid(const World *world, const Hit *hit);

/* trace_sweep through the world, drawn on the debug channel `channel`. */
Hit world_trace(World *world, Shape shape, Vec3 from, Vec3 to, TraceFilter filter,
                const char *channel);
