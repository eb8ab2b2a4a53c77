#include "sim/combat/state.h"
#include "sim/combat/equip.h"
#include "sim/combat/gun.h"
#include "sim/world/dispatch.h"

static bool comes_from_leaving_state(const World *world, const Actor *actor) {
    const Owner *caller = world->caller;
    return actor->controller.leaving && caller && caller->entity == &actor->entity &&
           (caller->kind == CLASS_STATE || caller->kind == CLASS_ACTION);
}

void state_cancel_request(World *world, Actor *actor) {
    world->host->scripts->release(world, actor->controller.request.arguments);
    actor->controller.request = (StateRequest){0};
}

static void change_later(World *world, EntityId id) {
    Actor *actor = actor_find(world, id);
    if (actor)
        state_change(world, actor);
}

void state_request(World *world, Actor *actor, Name name, ScriptRef arguments) {
    double priority = world->host->scripts->priority(world, name);
    actor->controller.last_requested = name;
    if (world->hold_depth == 1) /* from a test or the console, so no part of any loop */
        actor->controller.state_changes = 0;
    if (actor->entity.removing || comes_from_leaving_state(world, actor) ||
        (actor->controller.request.name && priority < actor->controller.request.priority)) {
        world->host->scripts->release(world, arguments);
        return;
    }
    if (!actor->controller.request.name)
        world_defer(world, (Deferred){change_later, actor->entity.id});
    state_cancel_request(world, actor);
    actor->controller.request = (StateRequest){name, priority, arguments};
}

bool state_allows(World *world, const Actor *actor, const char *key) {
    return actor->controller.state &&
           world->host->scripts->has_flag(world, actor->controller.state, key);
}

static Owner *instance_of(World *world, Actor *actor, Name name) {
    for (int i = 0; i < actor->controller.states.count; i++)
        if (actor->controller.states.items[i]->class_name == name)
            return actor->controller.states.items[i];
    Owner *state = owner_create(world, CLASS_STATE, (Behaviour){name, NULL}, &actor->entity);
    arena_push(world->host->arena, &actor->controller.states, state);
    return state;
}

void state_leave(World *world, Actor *actor, Name next) {
    Owner *state = actor->controller.state;
    if (!state || !state->running)
        return;
    actor->controller.leaving = state->ending = true;
    action_finish(world, actor);
    owner_stop(world, state, HOOK_EXIT, (Value[]){value_text(next)}, 1);
    actor->controller.leaving = false;
}

static bool may_change(World *world, Actor *actor) {
    if (state_allows(world, actor, "final"))
        return false;
    if (++actor->controller.state_changes <= MOST_STATE_CHANGES)
        return true;
    char message[400];
    snprintf(message, sizeof message,
             "actor %u changed state more than %d times in one tick, last from %.100s to %.100s; "
             "do two states send it to each other?",
             actor->entity.id, MOST_STATE_CHANGES, actor->controller.state->class_name,
             actor->controller.request.name);
    world->host->scripts->fault(world, actor->controller.state, message);
    return false;
}

void state_change(World *world, Actor *actor) {
    if (!actor->controller.request.name)
        return;
    if (!may_change(world, actor)) {
        state_cancel_request(world, actor);
        return;
    }
    StateRequest request = actor->controller.request;
    actor->controller.request = (StateRequest){0};
    Name from = actor->controller.state ? actor->controller.state->class_name : NULL;
    state_leave(world, actor, request.name);
    equip_state_changes(world, actor, request.name);
    if (!actor->entity.removed) {
        actor->controller.state = instance_of(world, actor, request.name);
        owner_start(world, actor->controller.state);
        world_emit(world, "state", actor->entity.id,
                   VALUE_FIELDS({"from", value_text(from)}, {"to", value_text(request.name)}));
        Value arguments[] = {value_text(from), {VALUE_SCRIPT, .script = request.arguments}};
        world_call(world, actor->controller.state, HOOK_ENTER, arguments, 2);
        gun_check_reload(world, actor);
    }
    world->host->scripts->release(world, request.arguments);
}

/* False if none was running, or it is stopping already. */
static bool action_stop(World *world, Actor *actor) {
    Owner *action = actor->controller.action;
    if (!action)
        return false;
    bool first = !action->ending;
    if (!first && !actor->entity.removing)
        return false;
    owner_stop(world, action, HOOK_STOP, NULL, 0);
    actor->controller.action = NULL;
    return first;
}

bool action_start(World *world, Actor *actor) {
    Owner *outer = world_hold(world, world->caller);
    action_stop(world, actor);
    const Weapon *weapon = actor_weapon(actor);
    Owner *action = actor->loadout.unarmed_action;
    if (weapon)
        action = actor->loadout.draw == DRAW_COMPLETE ? weapon->action : NULL;
    bool changes_hands = weapon ? weapon->equipment->ending : actor->loadout.swapping;
    bool starts = action && !actor->controller.action && !changes_hands &&
                  !actor->controller.leaving && !actor->entity.removing;
    if (starts) {
        actor->controller.action = action;
        owner_start(world, action);
        world_call(world, action, HOOK_START, NULL, 0);
    }
    world_release(world, outer);
    return starts;
}

void action_finish(World *world, Actor *actor) {
    Owner *outer = world_hold(world, world->caller);
    if (action_stop(world, actor) && !actor->controller.leaving)
        world_call(world, actor->controller.state, HOOK_ON_ACTION_END, NULL, 0);
    world_release(world, outer);
}
