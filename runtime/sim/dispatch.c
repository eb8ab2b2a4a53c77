#include "sim/dispatch.h"
#include "sim/state.h"

/* The log is outside the arena, whose limit would otherwise stop a runaway loop. */
enum { MOST_EVENT_BYTES = 128 << 20 };

/* Where the kind's audience is, or belongs. */
static int place_of(const World *world, Name kind) {
    int low = 0, high = world->audiences.count;
    while (low < high) {
        int middle = (low + high) / 2;
        if (strcmp(world->audiences.items[middle]->kind, kind) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static Audience *audience_of(const World *world, Name kind) {
    int at = place_of(world, kind);
    bool found = at < world->audiences.count && world->audiences.items[at]->kind == kind;
    return found ? world->audiences.items[at] : NULL;
}

static void deliver_event(World *world, int64_t number) {
    const Event *event = event_log_at(&world->host->events, number);
    const Audience *audience = audience_of(world, event->kind);
    for (int i = 0; audience && i < audience->listeners.count; i++) {
        Listener *listener = audience->listeners.items[i];
        if (listener && listener->first_event <= number) {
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
    if (world->host->events.bytes > MOST_EVENT_BYTES)
        world->host->scripts->abandon(
            world, "the event log has passed its limit of 128 MB; is there an endless loop?");
    world->event_count++;
    Hash digest = hash_integer(hash_text(world->event_digest, kind), world->tick);
    world->event_digest = value_hash(hash_integer(digest, actor), fields);
}

const char *world_refuse(World *world, const Actor *actor, const char *what, const char *reason) {
    world_emit(world, "refused", actor->id,
               VALUE_FIELDS({"what", value_text(what)}, {"reason", value_text(reason)}));
    return reason;
}

static Audience *add_audience(World *world, Name kind) {
    Audience *audience = arena_alloc(world->host->arena, sizeof *audience);
    audience->kind = kind;
    int at = place_of(world, kind), later = world->audiences.count - at;
    arena_push(world->host->arena, &world->audiences, audience);
    Audience **place = &world->audiences.items[at];
    memmove(place + 1, place, (size_t)later * sizeof *place);
    return *place = audience;
}

void listener_begin(World *world, Listener *listener, Owner *owner, ScriptRef script) {
    owned_begin(&listener->owned, OWNED_LISTENER, owner, script);
    listener->first_event = world->event_count;
    world->listeners_begun++;
    Audience *audience = audience_of(world, listener->kind);
    listener->audience = audience ? audience : add_audience(world, listener->kind);
    listener->index = listener->audience->listeners.count;
    arena_push(world->host->arena, &listener->audience->listeners, listener);
}

void listener_forget(Listener *listener) {
    listener->audience->listeners.items[listener->index] = NULL;
}

/* Returns how many are left. */
static int compact_audience(Audience *audience) {
    int kept = 0;
    for (int i = 0; i < audience->listeners.count; i++) {
        Listener *listener = audience->listeners.items[i];
        if (listener) {
            listener->index = kept;
            audience->listeners.items[kept++] = listener;
        }
    }
    return audience->listeners.count = kept;
}

void listeners_compact(World *world) {
    int kept = 0;
    for (int i = 0; i < world->audiences.count; i++) {
        Audience *audience = world->audiences.items[i];
        if (compact_audience(audience) > 0) {
            world->audiences.items[kept++] = audience;
        } else {
            arena_free_list(world->host->arena, &audience->listeners);
            arena_free(world->host->arena, audience, sizeof *audience);
        }
    }
    world->audiences.count = kept;
}
