#include "timeline/game/moment.h"
#include "sim/world/object.h"
#include <stdlib.h>

static bool names_entity(const Event *event, EntityId id) {
    for (int i = 0; event->fields.type == VALUE_TABLE && i < event->fields.table.count; i++) {
        Value value = event->fields.table.fields[i].value;
        if ((value.type == VALUE_ACTOR && value.actor == id) ||
            (value.type == VALUE_OBJECT && value.object == id))
            return true;
    }
    return event->actor == id;
}

static void add_name(Name *names, Name name) {
    for (int i = 0; i < MOMENT_NAMES; i++) {
        if (!names[i]) {
            names[i] = name;
            return;
        }
    }
}

static void take_actions(Name *names, uint64_t mask, const Controls *controls) {
    for (int i = 0; i < controls->action_count; i++)
        if (mask & input_bit(i))
            add_name(names, controls->actions[i].name);
}

static void take_slot(Moment *moment, int slot, const Playback *playback) {
    const Section *section = playback_section(playback);
    moment->slots[slot].serial = playback->serial;
    moment->slots[slot].montage = playback->montage->name;
    moment->slots[slot].section = section->name;
    moment->slots[slot].frame = playback->frame;
    for (uint32_t left = playback->open_windows; left; left &= left - 1)
        add_name(moment->windows, section->windows[__builtin_ctz(left)].name);
}

static void take_actor(Moment *moment, const World *world, const Actor *actor) {
    const Weapon *weapon = actor_weapon(actor);
    moment->frozen = actor->entity.frozen;
    moment->state = actor->controller.state ? actor->controller.state->class_name : NULL;
    moment->action = actor->controller.action ? actor->controller.action->class_name : NULL;
    moment->weapon = weapon ? weapon->type->name : NULL;
    for (int slot = 0; slot < SLOT_COUNT; slot++)
        if (actor->animator.slots[slot].serial)
            take_slot(moment, slot, &actor->animator.slots[slot]);
    /* A press that a script consumed has left `pressed`, but is still dated this tick. */
    uint64_t pressed = 0;
    for (int i = 0; i < MOST_ACTIONS && !actor->entity.frozen && actor->entity.clock > 0; i++)
        pressed |= actor->controller.input.press_ticks[i] == actor->entity.clock ? input_bit(i) : 0;
    take_actions(moment->held, actor->controller.input.now.held, &world->content->controls);
    take_actions(moment->pressed, pressed, &world->content->controls);
}

static void take_object(Moment *moment, const Object *object) {
    moment->moving = object_is_moving(object);
    moment->solid = object->collider.volume != NULL;
    moment->visible = object->entity.visible;
    moment->touched = object->sensor.touching.count > 0;
}

static void take_entity(Moment *moment, const World *world, const Entity *entity) {
    moment->exists = true;
    moment->position = entity->position;
    moment->yaw = entity->yaw;
    moment->health = entity->health;
    if (entity->kind->is_actor)
        take_actor(moment, world, actor_of(entity));
    else
        take_object(moment, object_of(entity));
}

void moment_take(Moment *moment, const World *world, EntityId id) {
    Moment taken = {.tick = world->tick};
    const Entity *entity = entity_find(world, id);
    if (entity)
        take_entity(&taken, world, entity);
    const EventLog *log = &world->host->events;
    for (int64_t i = event_log_first_since(log, world->tick); i < event_log_end(log); i++)
        if (!id || names_entity(event_log_at(log, i), id))
            list_push(&taken.events, event_copy(event_log_at(log, i)));
    moment_free(moment);
    *moment = taken;
}

void moment_free(Moment *moment) {
    for (int i = 0; i < moment->events.count; i++)
        free(moment->events.items[i]);
    free(moment->events.items);
    *moment = (Moment){0};
}
