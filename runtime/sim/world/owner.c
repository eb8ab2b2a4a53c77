#include "sim/world/owner.h"
#include "sim/world/dispatch.h"

Owner *owner_create(World *world, ClassKind kind, Behaviour behaviour, Actor *actor) {
    Owner *owner = arena_alloc(world->host->arena, sizeof *owner);
    *owner = (Owner){.kind = kind,
                     .class_name = behaviour.class_name,
                     .params = behaviour.params,
                     .actor = actor};
    return owner;
}

void owner_destroy(World *world, Owner *owner) {
    if (!owner)
        return;
    world->host->scripts->owner_destroyed(world, owner);
    arena_free(world->host->arena, owner, sizeof *owner);
}

void owner_rebind(World *world, Owner *owner, Behaviour behaviour) {
    const struct cJSON *old_params = owner->params;
    owner->class_name = behaviour.class_name;
    owner->params = behaviour.params;
    world->host->scripts->owner_changed(world, owner, old_params);
}

void owner_start(World *world, Owner *owner) {
    owner->running = true;
    owner->ending = owner->had_last_hook = false;
    owner->start_tick = world->tick;
}

static Playback *playback_of(Owner *owner, int slot) {
    Playback *playback = owner->actor ? &owner->actor->slots[slot] : NULL;
    return playback && playback->serial && playback->owner == owner ? playback : NULL;
}

void owner_stop(World *world, Owner *owner, int last, const Value *arguments, int count) {
    owner->ending = true;
    for (int slot = 0; slot < SLOT_COUNT; slot++)
        if (playback_of(owner, slot))
            playback_close_windows(world, playback_of(owner, slot), UINT32_MAX);
    if (last >= 0 && !owner->had_last_hook) {
        owner->had_last_hook = true;
        world_call(world, owner, last, arguments, count);
    }
    owner->running = owner->ending = false;
    for (int slot = 0; slot < SLOT_COUNT; slot++)
        if (playback_of(owner, slot))
            playback_stop(world, playback_of(owner, slot));
    while (owner->owned)
        owned_end(world, owner->owned);
    if (owner->actor)
        properties_release_all(world, owner);
}

void owned_begin(Owned *owned, OwnedKind kind, Owner *owner, ScriptRef script) {
    *owned = (Owned){.kind = kind, .active = true, .owner = owner, .script = script};
    if (!owner)
        return;
    owned->next = owner->owned;
    if (owned->next)
        owned->next->previous = owned;
    owner->owned = owned;
}

void owned_end(World *world, Owned *owned) {
    if (!owned->active)
        return;
    switch (owned->kind) {
    case OWNED_TIMER: timer_unschedule(world, (Timer *)owned); break;
    case OWNED_LISTENER: listener_forget((Listener *)owned); break;
    case OWNED_PROJECTILE: projectile_forget(world, (Projectile *)owned); break;
    }
    if (owned->previous)
        owned->previous->next = owned->next;
    else if (owned->owner)
        owned->owner->owned = owned->next;
    if (owned->next)
        owned->next->previous = owned->previous;
    ScriptRef script = owned->script;
    *owned = (Owned){.kind = owned->kind};
    world->host->scripts->release(world, script);
}
