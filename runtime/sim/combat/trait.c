/* An actor keeps the Owner of every trait that it has ever had, in the order of their first adding,
   so that a hook may add and end traits while the list is being walked. */
#include "sim/combat/trait.h"
#include "sim/world/dispatch.h"

static Owner *owner_of(const Actor *actor, Name name) {
    for (int i = 0; i < actor->controller.traits.count; i++)
        if (actor->controller.traits.items[i]->class_name == name)
            return actor->controller.traits.items[i];
    return NULL;
}

Owner *trait_find(const Actor *actor, Name name) {
    Owner *trait = owner_of(actor, name);
    return trait && trait->running ? trait : NULL;
}

static int running_count(const Actor *actor) {
    int count = 0;
    for (int i = 0; i < actor->controller.traits.count; i++)
        count += actor->controller.traits.items[i]->running;
    return count;
}

const char *trait_add(World *world, Actor *actor, Name name, ScriptRef arguments) {
    Owner *trait = owner_of(actor, name);
    bool has_it = trait && trait->running;
    if (actor->entity.removing || (trait && trait->ending))
        return world_refuse(world, &actor->entity, "trait", "busy");
    if (!has_it && running_count(actor) == MOST_TRAITS)
        return world_refuse(world, &actor->entity, "trait", "limit");
    if (!trait) {
        trait = owner_create(world, CLASS_TRAIT, (Behaviour){name, NULL}, &actor->entity);
        arena_push(world->host->arena, &actor->controller.traits, trait);
    }
    Owner *outer = world_hold(world, world->caller);
    if (!has_it) {
        world->host->scripts->forget_instance(world, trait);
        owner_start(world, trait);
        world_emit(world, "trait_start", actor->entity.id,
                   VALUE_FIELDS({"trait", value_text(name)}));
    }
    world_call(world, trait, has_it ? HOOK_REFRESH : HOOK_START,
               &(Value){VALUE_SCRIPT, .script = arguments}, 1);
    world_release(world, outer);
    return NULL;
}

static void stop(World *world, Owner *trait) {
    Owner *outer = world_hold(world, world->caller);
    if (!trait->ending)
        world_emit(world, "trait_stop", trait->entity->id,
                   VALUE_FIELDS({"trait", value_text(trait->class_name)}));
    owner_stop(world, trait, HOOK_STOP, NULL, 0);
    world_release(world, outer);
}

void trait_end(World *world, Owner *trait) {
    if (trait->running && !trait->ending)
        stop(world, trait);
}

void traits_end(World *world, Actor *actor) {
    for (int i = 0; i < actor->controller.traits.count; i++)
        if (actor->controller.traits.items[i]->running)
            stop(world, actor->controller.traits.items[i]);
}
