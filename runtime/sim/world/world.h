/* The world: a deterministic function of its content, its seed and each tick's input. All that
   changes is in the arena, so saving that between ticks is a snapshot. */
#pragma once
#include "base/maths/random.h"
#include "sim/data/debug_draw.h"
#include "sim/data/input.h"
#include "sim/data/ticks.h"
#include "sim/world/phase.h"
#include "sim/world/scripts.h"

/* What a world has outside the arena. It stays at one address for as long as the world. */
typedef struct {
    Arena *arena;
    const Scripts *scripts;
    void *script_context;
    EventLog events;
    DebugDraw debug;
    PhaseWatcher phases;
    struct Navigation *navigation; /* NULL until a path is asked for; see sim/navigation/ */
    /* For a bake; as thread_share in platform/thread.h, or NULL. */
    void (*share_work)(int count, void (*work)(void *context, int index), void *context);
    bool pairs_by_distance; /* only to play a recording of format 1; see sim/play/pairing.h */
} WorldHost;

typedef struct {
    bool present;
    ActorId actor;
    Input input;   /* by the world's ticks, so that it goes on in a pause */
    bool has_look; /* whether the last tick drove it, and then with a frame that had: */
    int32_t look_yaw, look_pitch;
    char name[LONGEST_PLAYER_NAME + 1]; /* "" for none */
    uint16_t delay, age; /* of its last frame, in a game whose others are delayed; or else 0 */
} Player;

/* A class that objects have had, and whether it had an `update` when last asked. */
typedef struct {
    Name name;
    bool updates;
} ObjectClass;

/* One of the streams of world.random. */
typedef struct {
    Name name;
    Random random;
} RandomStream;

/* The objects that paths must heed, as last worked out. sim/navigation/ keeps it. */
typedef struct {
    bool is_known; /* cleared when any solid object changes */
    int64_t tick;
    Hash key;         /* of those that stand still; 0 if there are none */
    int changes;      /* of the key, within the tick */
    Hash latest_mesh; /* the key of the mesh that was last used, for the debug view */
} Obstacles;

/* Work that waits until no hook is running. The entity may be gone by then. */
typedef struct {
    void (*run)(World *world, EntityId entity);
    EntityId entity;
} Deferred;

struct World {
    WorldHost *host;
    const Content *content;
    const Level *level;
    int64_t tick;                  /* the one under way, or the last one done */
    int64_t start_tick;            /* of the last level load; 0 if there has been none */
    TimerClock clock, rules_clock; /* a pause holds the first */
    bool paused;                   /* from the next tick on */
    double time_scale;             /* how fast ticks are to be played; no result depends on it */
    double play_time; /* how long they have taken at those speeds, in sixtieths of a second */
    uint64_t seed;
    Random random;
    LIST(RandomStream) streams; /* by name */

    LIST(Actor *) actors; /* by id; some may be `removed` */
    int removed_count;
    LIST(Object *) objects; /* likewise */
    int removed_objects;
    LIST(Object *) named_objects; /* by name */
    LIST(Object *) awake_objects;
    LIST(ObjectClass) object_classes;
    Bodies *bodies, *ghosts;    /* of the actors that are solid, and those that are not */
    Volumes *solids, *triggers; /* of the objects */
    Obstacles obstacles;
    Player players[MOST_PLAYERS];            /* scripts number them from 1 */
    EntityIds placed_actors, placed_objects; /* what each of the level's entries spawned */
    Owner *rules;
    bool has_begun;               /* so rules that a reload names are started */
    Name start_marker;            /* where players join, in place of the level's start; or NULL */
    LIST(Command) commands;       /* for the next tick; their text is in the arena */
    Name next_level, next_marker; /* to be loaded when the tick ends; each may be NULL */
    bool quits;                   /* when the tick ends */
    const struct Origin *origin;  /* how it began; see timeline/game/level_load.h */
    int grip_count;
    LIST(struct Weapon *) taken_weapons;   /* to be freed with the removed actors */
    LIST(Audience *) audiences;            /* the listeners, sorted by kind */
    LIST(struct Projectile *) projectiles; /* the oldest first; NULL where one has ended */

    struct History *history; /* or NULL; see sim/sight/ */
    /* Only in a copy that is for drawing: what it is a copy of, and for which player. */
    const World *original;
    int shown_to;

    EntityId last_entity, last_entity_of_tick; /* now, and as the tick began */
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

/* Makes a world such a one again, in its place. Nothing that it had is ended or freed. */
void world_reset(World *world, const Content *content, const Level *level, uint64_t seed);

/* The stream of this name, which nothing else draws from. It is good until the next call. */
Random *world_stream(World *world, Name name);

/* Whether its level is one of its content's, and so follows a save; a test may make another. */
bool world_level_is_content(const World *world);
