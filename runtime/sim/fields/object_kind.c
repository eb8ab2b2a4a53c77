#include "sim/fields/fields.h"
#include "sim/objects/motion.h"

static Value read_name(FieldRead at) {
    return value_text(object_of(at.entity)->form.name);
}

static Value read_type(FieldRead at) {
    return value_text(object_of(at.entity)->form.type);
}

static Value read_class(FieldRead at) {
    return value_text(object_of(at.entity)->form.class_name);
}

static Value read_label(FieldRead at) {
    return value_text(object_label(object_of(at.entity)));
}

static Value read_home(FieldRead at) {
    return value_vector(object_of(at.entity)->form.position);
}

static Value read_home_yaw(FieldRead at) {
    return value_number(wrap_degrees(object_of(at.entity)->form.yaw));
}

static Value read_moving(FieldRead at) {
    return value_flag(object_is_moving(object_of(at.entity)));
}

static Hash hash_glide(const Entity *entity) {
    const Glide *glide = &object_of(entity)->glide;
    if (!object_is_moving(object_of(entity)))
        return 0;
    Vec3 progress = {glide->ticks, glide->done, glide->ease},
         yaws = {glide->from_yaw, glide->turn, 0};
    return hash_vec3(hash_vec3(hash_vec3(hash_vec3(0, glide->from), glide->to), progress), yaws);
}

static Hash hash_touching(const Entity *entity) {
    const EntityIds *touching = &object_of(entity)->sensor.touching;
    return touching->count
               ? hash_bytes(0, touching->items, (size_t)touching->count * sizeof(EntityId))
               : 0;
}

/* What every object has, but an actor does not. */
static const PartField object_fields[] = {
    {"label", HOLDS_NAME, FOR_HASH | FOR_OUTCOME, .read = read_label},
    {"name", HOLDS_NAME, FOR_SHOWING, .read = read_name, .doc = "What `world.object` finds it by."},
    {"type", HOLDS_NAME, FOR_SHOWING, .read = read_type,
     .doc = "The name of its file in content/objects/."},
    {"class", HOLDS_NAME, FOR_SHOWING, .read = read_class, .doc = "The name of its Object class."},
    {"script", HOLDS_OTHER, FOR_SCRIPTS, .lua_type = "ObjectScript?",
     .doc = "The `self` of its hooks, for calling its class's methods."},
    {"home", HOLDS_VECTOR, FOR_SCRIPTS, .read = read_home,
     .doc = "Where it was placed. It follows an edit of the level."},
    {"home_yaw", HOLDS_ANGLE, FOR_SCRIPTS, .read = read_home_yaw,
     .doc = "The way that it was placed facing."},
    {"moving", HOLDS_FLAG, FOR_SHOWING, .read = read_moving,
     .doc = "Whether a `move_to` is under way."},
    {"glide", HOLDS_OTHER, FOR_HASH, .hash = hash_glide},
    {"touching", HOLDS_OTHER, FOR_HASH, .hash = hash_touching},
    {0}};

static const EntityPart object_parts[] = {{object_fields, 0},
                                          {entity_fields, offsetof(Object, entity)},
                                          {collider_fields, offsetof(Object, collider)},
                                          {0}};

static void teleport(World *world, Entity *entity, Vec3 position) {
    motion_jump(world, object_of(entity), position);
}

static void turn(World *world, Entity *entity, double yaw) {
    motion_face(world, object_of(entity), yaw);
}

static void refit(World *world, Entity *entity) {
    motion_refit(world, object_of(entity));
}

const EntityKind object_entity_kind = {
    .noun = "object", .parts = object_parts, .teleport = teleport, .turn = turn, .refit = refit};
