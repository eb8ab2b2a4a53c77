#include "sim/fields/fields.h"

static const Controller *controller_of(const Entity *entity) {
    return &actor_of(entity)->controller;
}

static Value class_of(const Owner *owner) {
    return value_text(owner ? owner->class_name : NULL);
}

static Value read_state(FieldRead at) {
    return class_of(controller_of(at.entity)->state);
}

static Value read_action(FieldRead at) {
    return class_of(controller_of(at.entity)->action);
}

static Value read_brain(FieldRead at) {
    return class_of(controller_of(at.entity)->brain);
}

static Value read_aim(FieldRead at) {
    return value_vector(actor_aim(actor_of(at.entity)));
}

static void write_aim_pitch(FieldWrite at) {
    actor_of(at.entity)->controller.aim_pitch = clamp(at.value.number, -90, 90);
}

static Hash hash_input(const Entity *entity) {
    return input_hash(&controller_of(entity)->input);
}

static Value read_traits(FieldRead at) {
    const Controller *controller = controller_of(at.entity);
    int count = 0;
    for (int i = 0; i < controller->traits.count; i++)
        if (controller->traits.items[i]->running)
            at.room->items[count++] = (ValueField){NULL, class_of(controller->traits.items[i])};
    return value_table(at.room->items, count);
}

const PartField controller_fields[] = {
    {"state", HOLDS_NAME, FOR_SHOWING | FOR_HASH | FOR_OUTCOME, .read = read_state,
     .lua_type = "string", .doc = "The name of its state."},
    {"action", HOLDS_NAME, FOR_HASH, .read = read_action},
    {"brain", HOLDS_NAME, FOR_SCRIPTS | FOR_INSPECTOR | FOR_HASH, .read = read_brain,
     .lua_type = "Brain?", .doc = "The instance of its brain."},
    {"traits", HOLDS_OTHER, FOR_SCRIPTS | FOR_HUD | FOR_HASH, .read = read_traits,
     .lua_type = "string[]", .doc = "The names of its traits."},
    {"player", HOLDS_OTHER, FOR_SCRIPTS, .lua_type = "Player?", .doc = "Who drives it."},
    {"input", HOLDS_OTHER, FOR_SCRIPTS | FOR_HASH, .hash = hash_input, .lua_type = "Input",
     .doc = "Its controls."},
    {"aim", HOLDS_VECTOR, FOR_SCRIPTS, .read = read_aim, .doc = "The direction of its aim."},
    {"aim_yaw", HOLDS_ANGLE, FOR_SHOWING | FOR_WRITING | FOR_HASH, STORED_IN(Controller, aim_yaw),
     .doc = "The way that it aims."},
    {"aim_pitch", HOLDS_ANGLE, FOR_SHOWING | FOR_WRITING | FOR_HASH,
     STORED_IN(Controller, aim_pitch), .write = write_aim_pitch, .doc = "How far up it aims."},
    {"look_locked", HOLDS_FLAG, FOR_PROPERTY, STORED_IN(Controller, look_locked),
     .doc = "Whether its player's aim is ignored."},
    {"first_person", HOLDS_FLAG, FOR_HUD, .doc = "Whether the picture is seen from its eye."},
    {0}};
