#include "sim/dispatch.h"
#include "sim/state.h"

static void deliver_event(World *world, int64_t number) {
    const Event *event = event_log_at(&world->host->events, number);
    for (int i = 0; i < world->listeners.count; i++) {
        Listener *listener = world->listeners.items[i];
        if (listener && listener->kind == event->kind && listener->first_event <= number) {
            world->caller = listener->owned.owner;
            world->host->scripts->event_heard(world, listener, event);
            world->caller = NULL;
        }
    }
}

/* Events go first, so that a state still hears what happened in its last hook. */
static void settle(World *world) {
    for (int changed = 0;;) {
        if (world->events_heard < world->event_count) {
            deliver_event(world, world->events_heard++);
        } else if (changed < world->changing.count) {
            Actor *actor = actor_find(world, world->changing.items[changed++]);
            if (actor)
                state_change(world, actor);
        } else {
            world->changing.count = 0;
            return;
        }
    }
}

Owner *world_hold(World *world, Owner *caller) {
    Owner *outer = world->caller;
    world->caller = caller;
    world->hold_depth++;
    return outer;
}

void world_release(World *world, Owner *outer_caller) {
    world->caller = outer_caller;
    if (world->hold_depth == 1)
        settle(world);
    world->hold_depth--;
}

void world_call(World *world, Owner *owner, Hook hook, const Value *arguments, int count) {
    if (!owner || !owner->running)
        return;
    Owner *outer = world_hold(world, owner);
    world->host->scripts->call(world, owner, hook, arguments, count);
    world_release(world, outer);
}

void world_emit(World *world, const char *kind, ActorId actor, Value fields) {
    Event event = {world->tick, names_intern(world->content->names, kind), actor, fields};
    event_log_add(&world->host->events, &event);
    world->event_count++;
    Hash digest = hash_integer(hash_text(world->event_digest, kind), world->tick);
    world->event_digest = value_hash(hash_integer(digest, actor), fields);
}

const char *world_refuse(World *world, const Actor *actor, const char *what, const char *reason) {
    world_emit(world, "refused", actor->id,
               VALUE_FIELDS({"what", value_text(what)}, {"reason", value_text(reason)}));
    return reason;
}

void listener_begin(World *world, Listener *listener, Owner *owner, ScriptRef script) {
    owned_begin(&listener->owned, OWNED_LISTENER, owner, script);
    listener->first_event = world->event_count;
    listener->index = world->listeners.count;
    arena_push(world->host->arena, &world->listeners, listener);
}

void listener_forget(World *world, Listener *listener) {
    world->listeners.items[listener->index] = NULL;
}

void listeners_compact(World *world) {
    int kept = 0;
    for (int i = 0; i < world->listeners.count; i++) {
        Listener *listener = world->listeners.items[i];
        if (listener) {
            listener->index = kept;
            world->listeners.items[kept++] = listener;
        }
    }
    world->listeners.count = kept;
}
