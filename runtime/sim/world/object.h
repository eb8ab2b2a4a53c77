/* Objects: the entities that are not characters, such as a door, a lift or a trigger. sim/objects/
   moves them. One with nothing to do is asleep, and costs a tick nothing. */
#pragma once
#include "content/rig/clip_curve.h"
#include "sim/world/collider.h"
#include "sim/world/entity.h"
#include "sim/world/stand.h"

/* The part that takes an object from one place to another in a given time. */
typedef struct {
    int ticks, done; /* it is under way while these differ */
    Vec3 from, to;
    double from_yaw, turn;
    Ease ease;
    bool is_due; /* it began before this tick's objects started to move */
} Glide;

/* The part that notices actors. */
typedef struct {
    Volume *volume;     /* NULL if it has no trigger */
    EntityIds touching; /* actors, by id */
} Sensor;

struct Object {
    Entity entity;
    Collider collider;
    Glide glide;
    double turned; /* degrees, by gliding in this tick */
    Sensor sensor;
    Owner *owner; /* of its class */
    bool awake;
    bool may_update; /* it has an `update`, or has been woken since it was seen to have none */
    /* A script that places it anew in one tick after another is moving it too. */
    int64_t settles_at; /* the second tick after it was last placed anew */
    bool is_restless;   /* it had not settled then */
    /* For sim/sight/history.h. It is stirred while the history holds a move of its. */
    bool has_been_kept;
    Stand kept;
    int stirred_ticks;
    bool follows_level; /* a level of the content placed it, and so a save gives it a new entry */
    ObjectEntry entry;  /* as a level or a script gave it */
    ObjectEntry form;   /* that, filled in from its file */
};

/* Of an entity that is an object, or NULL. */
static inline Object *object_of(const Entity *entity) {
    return (Object *)entity;
}

static inline bool object_is_moving(const Object *object) {
    return object->glide.done < object->glide.ticks;
}

static inline Stand object_stand(const Object *object) {
    return (Stand){object->entity.position, object->entity.yaw};
}

/* Where it has glided from in this tick. A jump is no way travelled. */
static inline Stand object_stand_before(const Object *object) {
    return (Stand){object->entity.previous_position, object->entity.yaw - object->turned};
}

static inline bool object_stands_still(const Object *object, int64_t tick) {
    return !object_is_moving(object) && !(object->is_restless && tick < object->settles_at);
}

/* Each is NULL if there is none, or it has been removed. */
Object *object_find(const World *world, EntityId id);
Object *object_named(const World *world, const char *name);

/* Where the name is among the world's named objects, or belongs. */
int object_name_index(const World *world, const char *name);

/* What to call it in a message: its name, or else its file's or its class's; or "unnamed". */
const char *object_label(const Object *object);

/* Has the next phases of the tick look at it. */
void object_wake(World *world, Object *object);

/* Its solid, and its trigger, if it stood at `position` and faced `yaw`. */
VolumeForm object_solid_at(const Object *object, Vec3 position, double yaw);
VolumeForm object_trigger_at(const Object *object, Vec3 position, double yaw);
