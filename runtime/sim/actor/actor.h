/* Actors. An Actor pointer is good until the end of the tick in which it is removed; anything
   kept longer is an ActorId. */
#pragma once
#include "collision/trace/trace.h"
#include "sim/actor/input.h"
#include "sim/animation/playback.h"
#include "sim/movement/property.h"
#include "sim/world/timer.h"

enum { MOST_ACTORS = 16384 };

/* One actor's own copy of a weapon that it carries. */
typedef struct {
    const WeaponType *type;
    Owner *equipment, *action; /* `action` is NULL if the type has none */
    Name socket;               /* where the attachment is; NULL hides it */
    int ammo, reserve;
} Weapon;

typedef enum { DRAW_NONE, DRAW_STARTED, DRAW_IN_HAND, DRAW_COMPLETE } DrawPhase;

typedef struct {
    Name name; /* NULL for no request */
    double priority;
    ScriptRef arguments;
} StateRequest;

struct Actor {
    /* What every phase of a tick looks at comes first, to share a cache line. */
    ActorId id;
    bool removed;
    bool frozen;     /* by hit-stop, for this tick */
    uint8_t playing; /* a bit for each slot that has a montage */
    bool removing;   /* its last hooks are running */
    int held;        /* an index into `weapons`, or -1 */
    int32_t clock;   /* ticks lived outside hit-stop */
    TimerQueue timers;
    Owner *brain, *state, *action; /* each may be NULL; `action` is the running one */
    ScriptRef script;
    int hit_stop_ticks;
    int state_changes;         /* in this tick */
    const void *script_memory; /* where `script` is, for prefetching */
    const Character *character;

    Vec3 position, velocity;
    double yaw, aim_yaw, aim_pitch;
    Vec3 previous_position; /* before this tick, or since a teleport; for the eye */
    double previous_yaw;
    bool on_ground;
    bool resting;             /* solids hold it where it stands, so its footing needs no new look */
    Vec3 wish;                /* what scripts asked for this tick */
    Vec3 stride;              /* the level velocity that it would have if no wall were in the way */
    Vec3 carried;             /* by root motion this tick */
    bool was_carried;         /* so its velocity does not move it this tick */
    bool carry_sets_velocity; /* its velocity is that of root motion, and ends with it */
    const Clip *locomotion;   /* the clip that the property names, or NULL */
    double locomotion_phase;  /* in lengths of the clip; within [0, 1) if that loops */
    Body *body;               /* NULL unless it is solid */

    double health;
    Name team;
    Properties properties;
    Input input;

    Playback slots[SLOT_COUNT];

    Owner *unarmed_action;
    LIST(Owner *) states; /* every one that it has been in */
    bool leaving;         /* the state's last hooks are running */
    StateRequest request;
    Name last_requested; /* whether or not that request won */

    LIST(Weapon) weapons;
    DrawPhase draw;
    Name draw_state; /* the state that `equip` asked for, which must see the draw through */
    bool draw_state_entered, swapping;

    double next_shot; /* by `clock` */
    uint32_t reload;  /* the serial of the reload montage, if it is playing */
};

/* Its state's `enter` and its brain's `start` have run on return, and may have removed it.
   NULL, with nothing changed, at MOST_ACTORS. */
Actor *actor_spawn(World *world, const Character *character, const Placement *placement);

/* Runs its last hooks and takes it out of play. */
void actor_remove(World *world, Actor *actor);

/* Frees the removed actors. No hook may be running. */
void actors_collect(World *world);

/* NULL if there is none, or it has been removed. */
Actor *actor_find(const World *world, ActorId id);

/* Freezes the ticks that follow. Of two hit-stops the longer holds. */
void actor_hit_stop(Actor *actor, double seconds);

static inline double actor_number(const Actor *actor, int property) {
    return actor->properties.current[property].number;
}

static inline bool actor_flag(const Actor *actor, Property property) {
    return actor_number(actor, property) != 0;
}

/* The weapon in hand or being drawn, or NULL. */
static inline Weapon *actor_weapon(const Actor *actor) {
    return actor->held < 0 ? NULL : &actor->weapons.items[actor->held];
}

MovementMode actor_movement_mode(const Actor *actor);
Shape actor_shape(const Actor *actor);
Vec3 actor_center(const Actor *actor);
Vec3 actor_eye(const Actor *actor);
Vec3 actor_aim(const Actor *actor);
