#include "sim/movement/property.h"
#include "sim/animation/stance.h"
#include "sim/movement/movement.h"
#include "sim/world/world.h"

const char *property_key(int property) {
    static const char *const keys[PROPERTY_COUNT] = {
        [PROPERTY_CAN_MOVE] = "can_move",
        [PROPERTY_USE_CONTROL_ROTATION] = "use_control_rotation",
        [PROPERTY_INVULNERABLE] = "invulnerable",
        [PROPERTY_SOLID] = "solid",
        [PROPERTY_LOOK_LOCKED] = "look_locked",
        [PROPERTY_MOVEMENT_MODE] = "movement_mode",
        [PROPERTY_LOCOMOTION] = "locomotion",
    };
    return property < MOVEMENT_COUNT ? movement_range(property).key : keys[property];
}

void properties_init(Properties *properties, const Character *character) {
    *properties = (Properties){0};
    for (int i = 0; i < MOVEMENT_COUNT; i++)
        properties->underneath[i].number = character->movement[i];
    properties->underneath[PROPERTY_CAN_MOVE].number = 1;
    properties->underneath[PROPERTY_SOLID].number = 1;
    properties->underneath[PROPERTY_LOCOMOTION].name = character->locomotion;
    memcpy(properties->current, properties->underneath, sizeof properties->current);
}

static void react(World *world, Actor *actor, int property, PropertyValue old) {
    PropertyValue value = actor->properties.current[property];
    switch (property) {
    case PROPERTY_LOCOMOTION:
        if (old.name != value.name)
            stance_change_locomotion(actor);
        break;
    case MOVEMENT_STEP_HEIGHT:
    case MOVEMENT_MAX_SLOPE: actor->resting = false; break;
    case PROPERTY_USE_CONTROL_ROTATION: movement_face_aim(actor); break;
    case PROPERTY_MOVEMENT_MODE:
    case PROPERTY_SOLID:
    case MOVEMENT_CAPSULE_RADIUS:
    case MOVEMENT_CAPSULE_HEIGHT:
        if (old.number != value.number)
            movement_settle(world, actor);
        break;
    default: break;
    }
}

static void refresh(World *world, Actor *actor, int property) {
    Properties *properties = &actor->properties;
    PropertyValue old = properties->current[property];
    properties->current[property] = properties->underneath[property];
    for (int i = 0; i < properties->overrides.count; i++)
        if (properties->overrides.items[i].property == property)
            properties->current[property] = properties->overrides.items[i].value;
    react(world, actor, property, old);
}

void property_write(World *world, Actor *actor, int property, PropertyValue value) {
    actor->properties.underneath[property] = value;
    refresh(world, actor, property);
}

static bool remove_override(Owner *owner, int property) {
    Properties *properties = &owner->actor->properties;
    for (int i = 0; i < properties->overrides.count; i++) {
        const Override *entry = &properties->overrides.items[i];
        if (entry->owner == owner && entry->property == property) {
            list_remove(&properties->overrides, i);
            return true;
        }
    }
    return false;
}

void property_override(World *world, Owner *owner, int property, PropertyValue value) {
    remove_override(owner, property);
    arena_push(world->host->arena, &owner->actor->properties.overrides,
               (Override){owner, property, value});
    refresh(world, owner->actor, property);
}

void property_release(World *world, Owner *owner, int property) {
    if (remove_override(owner, property))
        refresh(world, owner->actor, property);
}

void properties_release_all(World *world, Owner *owner) {
    const Properties *properties = &owner->actor->properties;
    for (int i = properties->overrides.count - 1; i >= 0; i--)
        if (properties->overrides.items[i].owner == owner)
            property_release(world, owner, properties->overrides.items[i].property);
}
