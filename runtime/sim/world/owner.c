#include "sim/world/owner.h"
#include "sim/world/dispatch.h"
#include "sim/world/entity.h"
#include <assert.h>

Owner *owner_create(World *world, ClassKind kind, Behaviour behaviour, Entity *entity) {
    Owner *owner = arena_alloc(world->host->arena, sizeof *owner);
    *owner = (Owner){.kind = kind,
                     .class_name = behaviour.class_name,
                     .params = behaviour.params,
                     .entity = entity,
                     .clock = kind == CLASS_RULES    ? &world->rules_clock
                              : kind == CLASS_OBJECT ? &world->clock
                                                     : &entity->time};
    return owner;
}

void owner_destroy(World *world, Owner *owner) {
    if (!owner)
        return;
    assert(!owner->running && !owner->owned);
    world->host->scripts->forget_instance(world, owner);
    arena_free(world->host->arena, owner, sizeof *owner);
}

void owner_rebind(World *world, Owner *owner, Behaviour behaviour) {
    const struct cJSON *old_params = owner->params;
    owner->class_name = behaviour.class_name;
    owner->params = behaviour.params;
    world->host->scripts->owner_changed(world, owner, old_params);
}

void owner_start(World *world, Owner *owner) {
    assert(!owner->running && !owner->owned);
    owner->running = true;
    owner->ending = owner->had_last_hook = false;
    owner->start_tick = world->tick;
}

void owner_stop(World *world, Owner *owner, int last, const Value *arguments, int count) {
    const EntityKind *kind = owner->entity ? owner->entity->kind : NULL;
    owner->ending = true;
    if (kind && kind->owner_ending)
        kind->owner_ending(world, owner);
    if (last >= 0 && !owner->had_last_hook) {
        owner->had_last_hook = true;
        world_call(world, owner, last, arguments, count);
    }
    owner->running = owner->ending = false;
    if (kind && kind->owner_ended)
        kind->owner_ended(world, owner);
    while (owner->owned)
        owned_end(world, owner->owned);
    if (owner->entity)
        fields_release_all(world, owner);
}

void owned_begin(Owned *owned, OwnedEnding *ending, Owner *owner, ScriptRef script) {
    assert(!owner || owner->running);
    *owned = (Owned){.ending = ending, .active = true, .owner = owner, .script = script};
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
    owned->ending(world, owned);
    if (owned->previous)
        owned->previous->next = owned->next;
    else if (owned->owner)
        owned->owner->owned = owned->next;
    if (owned->next)
        owned->next->previous = owned->previous;
    ScriptRef script = owned->script;
    *owned = (Owned){0};
    world->host->scripts->release(world, script);
}
