#include "sim/fields/fields.h"
#include "sim/movement/movement.h"

static const char *const MODE_NAMES[] = {"walking", "falling", "flying", NULL};

static Value read_mode(FieldRead at) {
    return value_text(MODE_NAMES[actor_movement_mode(actor_of(at.entity))]);
}

static Value read_eye(FieldRead at) {
    return value_vector(actor_eye(actor_of(at.entity)));
}

static Value read_center(FieldRead at) {
    return value_vector(actor_center(actor_of(at.entity)));
}

static Value read_carrier(FieldRead at) {
    const Actor *carrier = actor_carrier(actor_of(at.entity));
    return value_actor(carrier ? carrier->entity.id : 0);
}

static Value read_floor(FieldRead at) {
    const Walker *walker = &actor_of(at.entity)->walker;
    return value_object(walker->on_ground ? walker->floor : 0);
}

static void write_velocity(FieldWrite at) {
    movement_set_velocity(actor_of(at.entity), at.value.vector);
}

static void write_mode(FieldWrite at) {
    if (field_store(at))
        movement_settle(at.world, actor_of(at.entity));
}

static void write_control_rotation(FieldWrite at) {
    field_store(at);
    movement_face_aim(actor_of(at.entity));
}

static void write_number(FieldWrite at) {
    Actor *actor = actor_of(at.entity);
    size_t number = (at.field.row->offset - offsetof(Walker, numbers)) / sizeof(double);
    if (!field_store(at))
        return;
    if (number == MOVEMENT_STEP_HEIGHT || number == MOVEMENT_MAX_SLOPE)
        actor->walker.resting = false;
    else if (number == MOVEMENT_CAPSULE_RADIUS || number == MOVEMENT_CAPSULE_HEIGHT)
        movement_settle(at.world, actor);
}

#define NUMBER_ROW(constant, key, fallback, lowest, highest, meaning)                              \
    {key,                                                                                          \
     HOLDS_NUMBER,                                                                                 \
     FOR_PROPERTY,                                                                                 \
     STORED_IN(Walker, numbers[MOVEMENT_##constant]),                                              \
     .least = (lowest),                                                                            \
     .most = (highest),                                                                            \
     .write = write_number,                                                                        \
     .doc = (meaning)},

const PartField walker_fields[] = {
    {"velocity", HOLDS_VECTOR, FOR_SHOWING | FOR_WRITING | FOR_HASH | FOR_OUTCOME,
     STORED_IN(Walker, velocity), .write = write_velocity, .doc = "In cm/s."},
    {"stride", HOLDS_VECTOR, FOR_HASH, STORED_IN(Walker, stride)},
    {"on_ground", HOLDS_FLAG, FOR_SHOWING | FOR_HASH, STORED_IN(Walker, on_ground),
     .doc = "Whether it stands on something."},
    {"floor", HOLDS_OTHER, FOR_SHOWING | FOR_HASH, .read = read_floor, .lua_type = "Object?",
     .hud_type = "integer?", .doc = "The object that it stands on."},
    {"carrier", HOLDS_OTHER, FOR_SHOWING | FOR_HASH, .read = read_carrier, .lua_type = "Actor?",
     .hud_type = "integer?", .doc = "Who carries it."},
    {"eye", HOLDS_PLACE, FOR_SCRIPTS | FOR_HUD, .read = read_eye, .doc = "Where shots start."},
    {"center", HOLDS_PLACE, FOR_SCRIPTS, .read = read_center, .doc = "The middle of its capsule."},
    {"height", HOLDS_NUMBER, FOR_HUD, STORED_IN(Walker, numbers[MOVEMENT_CAPSULE_HEIGHT]),
     .doc = "The height of its capsule."},
    {"can_move", HOLDS_FLAG, FOR_PROPERTY, STORED_IN(Walker, can_move), .initial = true,
     .doc = "Whether `move` does anything."},
    {"use_control_rotation", HOLDS_FLAG, FOR_PROPERTY, STORED_IN(Walker, use_control_rotation),
     .write = write_control_rotation, .doc = "Whether it faces its aim, and not its motion."},
    {"movement_mode", HOLDS_CHOICE, FOR_PROPERTY, STORED_IN(Walker, chosen_mode),
     .choices = MODE_NAMES, .read = read_mode, .write = write_mode,
     .doc = "Unless it flies, the ground decides."},
    MOVEMENT_NUMBERS(NUMBER_ROW){0}};
