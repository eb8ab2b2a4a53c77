/* An actor's `triggers` and an object's `touching` always agree, and each is brought up to date
   before any hook runs, so a hook may remove either side. */
#include "sim/objects/trigger.h"
#include "sim/world/dispatch.h"
#include <assert.h>
#include <stdlib.h>

/* Where the id is in a rising list, or belongs. */
static int place_of(const EntityIds *list, EntityId id) {
    int low = 0, high = list->count;
    while (low < high) {
        int middle = (low + high) / 2;
        if (list->items[middle] < id)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static bool holds(const EntityIds *list, EntityId id) {
    int index = place_of(list, id);
    return index < list->count && list->items[index] == id;
}

static void set_member(World *world, EntityIds *list, EntityId id, bool is_member) {
    assert(holds(list, id) != is_member);
    int index = place_of(list, id);
    if (is_member)
        arena_insert(world->host->arena, list, index, id);
    else
        list_remove(list, index);
}

static void set_inside(World *world, Object *object, Actor *actor, bool is_inside) {
    ActorId id = actor->entity.id;
    if (holds(&object->sensor.touching, id) == is_inside ||
        (is_inside && (actor->entity.removing || !object->sensor.volume)))
        return;
    set_member(world, &object->sensor.touching, id, is_inside);
    set_member(world, &actor->walker.triggers, object->entity.id, is_inside);
    Owner *outer = world_hold(world, world->caller);
    world_emit(world, is_inside ? "trigger_enter" : "trigger_leave", id,
               VALUE_FIELDS({"object", value_object(object->entity.id)}));
    world_call(world, object->owner, is_inside ? HOOK_ON_ENTER : HOOK_ON_LEAVE,
               (Value[]){value_actor(id)}, 1);
    world_release(world, outer);
}

typedef enum { CROSSING_LEAVES, CROSSING_PASSES, CROSSING_ENTERS } CrossingKind;

typedef struct {
    Actor *actor;
    Object *object;
    CrossingKind kind;
} Crossing;

typedef struct {
    World *world;
    Actor *actor;
    Shape shape;
    Vec3 from, to; /* of its centre */
    int stays;     /* how many of the triggers that it was in it is still in */
    LIST(Crossing) crossings;
} Sensing;

static bool overlaps(const Sensing *sensing, const Volume *volume) {
    return volume && trace_volume(volume, sensing->shape, sensing->to, sensing->to).blocked;
}

static void note(Sensing *sensing, Object *object, CrossingKind kind) {
    arena_push(sensing->world->host->arena, &sensing->crossings,
               (Crossing){sensing->actor, object, kind});
}

/* Whether its way went into the trigger, as that would see it from where it now stands. */
static bool has_passed(const Sensing *sensing, const Object *object) {
    Stand was = object_stand_before(object), is = object_stand(object);
    int pieces = stand_pieces(was, is);
    Vec3 from = stand_carry(was, is, sensing->from);
    for (int i = 1; i <= pieces; i++) {
        Vec3 to = stand_carry(stand_between(was, is, i, pieces), is,
                              vec3_lerp(sensing->from, sensing->to, (double)i / pieces));
        Hit hit = trace_volume(object->sensor.volume, sensing->shape, from, to);
        if (hit.blocked && hit.distance < vec3_distance(from, to) - 2 * TRACE_TOUCH)
            return true;
        from = to;
    }
    return false;
}

static void sense_trigger(void *context, const Volume *volume, void *thing) {
    Sensing *sensing = context;
    Object *object = thing;
    if (holds(&sensing->actor->walker.triggers, object->entity.id))
        sensing->stays += overlaps(sensing, volume);
    else if (overlaps(sensing, volume))
        note(sensing, object, CROSSING_ENTERS);
    else if (has_passed(sensing, object))
        note(sensing, object, CROSSING_PASSES);
}

static void sense(Sensing *sensing, Actor *actor) {
    const World *world = sensing->world;
    Vec3 feet = actor->entity.position, was = actor->entity.previous_position;
    double reach =
        actor_number(actor, MOVEMENT_CAPSULE_RADIUS) + fabs(feet.x - was.x) + fabs(feet.y - was.y);
    if (!volumes_prepare(world->triggers, &actor->walker.near_triggers, feet, reach) &&
        actor->walker.triggers.count == 0)
        return;
    sensing->actor = actor;
    sensing->shape = actor_shape(actor);
    sensing->to = vec3_raised(feet, sensing->shape.half_height);
    sensing->from = vec3_raised(was, sensing->shape.half_height);
    sensing->stays = 0;
    volumes_each(world->triggers, &actor->walker.near_triggers,
                 shape_box(sensing->shape, sensing->from, sensing->to), sense_trigger, sensing);
    if (sensing->stays == actor->walker.triggers.count)
        return;
    for (int i = 0; i < actor->walker.triggers.count; i++) {
        Object *object = object_find(world, actor->walker.triggers.items[i]);
        if (!overlaps(sensing, object->sensor.volume))
            note(sensing, object, CROSSING_LEAVES);
    }
}

static int compare_crossings(const void *left, const void *right) {
    const Crossing *a = left, *b = right;
    if (a->actor != b->actor)
        return a->actor->entity.id < b->actor->entity.id ? -1 : 1;
    if (a->kind != b->kind)
        return a->kind < b->kind ? -1 : 1;
    return (a->object->entity.id > b->object->entity.id) -
           (a->object->entity.id < b->object->entity.id);
}

void triggers_step(World *world) {
    if (volumes_count(world->triggers) == 0)
        return;
    Sensing sensing = {.world = world};
    for (int i = 0; i < world->actors.count; i++) {
        if (!world->actors.items[i]->entity.removed)
            sense(&sensing, world->actors.items[i]);
        if (sensing.crossings.count > 0)
            world->host->scripts->check_time(world);
    }
    if (sensing.crossings.count == 0)
        return;
    qsort(sensing.crossings.items, (size_t)sensing.crossings.count, sizeof(Crossing),
          compare_crossings);
    Owner *outer = world_hold(world, NULL);
    for (int i = 0; i < sensing.crossings.count; i++) {
        Crossing crossing = sensing.crossings.items[i];
        set_inside(world, crossing.object, crossing.actor, crossing.kind != CROSSING_LEAVES);
        if (crossing.kind == CROSSING_PASSES)
            set_inside(world, crossing.object, crossing.actor, false);
    }
    arena_free_list(world->host->arena, &sensing.crossings);
    world_release(world, outer);
}

void triggers_leave_all(World *world, Actor *actor) {
    while (actor->walker.triggers.count > 0)
        set_inside(world, object_find(world, actor->walker.triggers.items[0]), actor, false);
}

void trigger_empty(World *world, Object *object) {
    while (object->sensor.touching.count > 0)
        set_inside(world, object, actor_find(world, object->sensor.touching.items[0]), false);
}
