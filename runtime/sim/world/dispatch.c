#include "sim/world/dispatch.h"
#include "sim/world/object.h"
#include <assert.h>

/* The log is outside the arena, whose limit would otherwise stop a runaway loop. */
enum { MOST_EVENT_BYTES = 128 << 20 };

/* Events go first, so that a state still hears what happened in its last hook. */
static void settle(World *world) {
    for (int done = 0;;) {
        if (world->events_heard < world->event_count) {
            listeners_tell(world, world->events_heard++);
        } else if (done < world->deferred.count) {
            Deferred work = world->deferred.items[done++];
            work.run(world, work.entity);
        } else {
            world->deferred.count = 0;
            return;
        }
    }
}

Owner *world_hold(World *world, Owner *caller) {
    Owner *outer = world->caller;
    world->caller = caller;
    world->hold_depth++;
    if (caller && caller->kind == CLASS_OBJECT) /* its code may give it an `update` */
        object_wake(world, object_of(caller->entity));
    return outer;
}

void world_release(World *world, Owner *outer_caller) {
    assert(world->hold_depth > 0);
    world->caller = outer_caller;
    if (world->hold_depth == 1)
        settle(world);
    world->hold_depth--;
}

void world_defer(World *world, Deferred work) {
    assert(world->hold_depth > 0);
    arena_push(world->host->arena, &world->deferred, work);
}

void world_call(World *world, Owner *owner, Hook hook, const Value *arguments, int count) {
    if (!owner || !owner->running)
        return;
    Owner *outer = world_hold(world, owner);
    world->host->scripts->call(world, owner, hook, arguments, count);
    world_release(world, outer);
}

void world_emit(World *world, const char *kind, EntityId entity, Value fields) {
    assert(fields.type == VALUE_TABLE);
    Event event = {world->tick, names_intern(world->content->names, kind), entity, fields};
    event_log_add(&world->host->events, &event);
    if (world->host->events.bytes > MOST_EVENT_BYTES)
        world->host->scripts->abandon(
            world, "the event log has passed its limit of 128 MB; is there an endless loop?");
    world->event_count++;
    Hash digest = hash_integer(hash_text(world->event_digest, kind), world->tick);
    world->event_digest = value_hash(hash_integer(digest, entity), fields);
}

const char *world_refuse(World *world, const Entity *entity, const char *what, const char *reason) {
    world_emit(world, "refused", entity_actor_id(entity),
               VALUE_FIELDS({"what", value_text(what)}, {"reason", value_text(reason)},
                            {"object", entity_object_value(entity)}));
    return reason;
}
