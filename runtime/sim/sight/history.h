/* How actors and moving objects stood in the last few ticks. It is kept only in a game whose others
   are "delayed", for as long as its `rewind`. It points into the content, so a reload clears it. */
#pragma once
#include "sim/actor/actor.h"
#include "sim/world/object.h"

/* An actor with more is recalled with its weapons as they are now. */
enum { MOST_PAST_WEAPONS = 8 };

typedef struct {
    uint32_t serial, pass, open_windows;
    int section;
    const Montage *montage;
    double frame, rate;
} PastPlayback;

/* All that its place and pose depend on. */
typedef struct {
    EntityId id, floor;
    Stand from, to; /* over the tick; a teleport is no way travelled */
    Vec3 velocity;
    double aim_yaw, aim_pitch, time, pace, radius, height;
    bool solid, visible, on_ground, use_control_rotation, is_carried;
    Quat grip_rotation;
    Name locomotion;
    const Clip *locomotion_clip;
    double locomotion_phase;
    PastPlayback slots[SLOT_COUNT];
    const WeaponType *held; /* or NULL */
    DrawPhase draw;
    int weapon_count;
    Name sockets[MOST_PAST_WEAPONS];
} PastActor;

typedef struct {
    EntityId id;
    Stand from, to;
    Stand before; /* where the tick before left it */
} PastObject;

/* All that its picture depends on. */
typedef struct {
    Name prop;
    EntityId source, stuck_to;
    Vec3 position, previous_position, direction, stuck_offset, stuck_direction;
} PastProjectile;

/* The end of one tick. Actors and objects are by id. */
typedef struct {
    LIST(PastActor) actors;
    LIST(PastObject) objects;         /* only those that are stirred */
    LIST(PastProjectile) projectiles; /* for the eye alone; sim/combat/ adds them */
} PastTick;

/* At the end of each tick. Returns what it has kept, or NULL if the game keeps nothing. */
PastTick *history_keep(World *world);

void history_clear(World *world);

/* The nearest to `tick` that is kept. NULL if that tick has not ended, or none is kept. */
const PastTick *history_tick(const World *world, int64_t tick);

/* The last that is kept, or NULL. */
const PastTick *history_newest(const World *world);

/* How an actor was at a moment, in ticks, or else when it first was. NULL for a moment too recent,
   or an actor too new. `*stand` is its place. */
const PastActor *history_actor(const World *world, EntityId id, double moment, Stand *stand);

Stand history_object(const World *world, const Object *object, double moment);

/* A copy of an actor, to be posed or drawn. Do not move it. */
typedef struct {
    Actor actor;
    Weapon weapons[MOST_PAST_WEAPONS], *list[MOST_PAST_WEAPONS];
} RecalledActor;

/* Copies `actor`, and gives the copy the pose of `past`, but not its place. */
void history_recall(const Actor *actor, const PastActor *past, RecalledActor *recalled);
