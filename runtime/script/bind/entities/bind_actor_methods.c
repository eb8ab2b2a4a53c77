/* What scripts can have an actor do. */
#include "script/bind/bindings.h"
#include "sim/animation/stance.h"
#include "sim/combat/equip.h"
#include "sim/combat/gun.h"
#include "sim/combat/state.h"
#include "sim/movement/movement.h"
#include "sim/play/spawn.h"

static int actor_change_state(lua_State *L) {
    Actor *actor = check_actor(L, 1);
    Name name = check_class(L, 2, CLASS_STATE);
    state_request(binding_begin(L), actor, name, keep_value(L, 3));
    binding_end(L);
    return 0;
}

static int actor_damage(lua_State *L) {
    return damage_entity(L, &check_actor(L, 1)->entity);
}

static int actor_move(lua_State *L) {
    Actor *actor = check_actor(L, 1);
    actor->walker.wish = vec3_add(actor->walker.wish, check_vector(L, 2, "the direction"));
    return 0;
}

static int actor_move_by_stick(lua_State *L) {
    Actor *actor = check_actor(L, 1);
    Vec3 way = vec3_turned(check_stick(L, &actor->controller.input), actor->controller.aim_yaw);
    actor->walker.wish = vec3_add(actor->walker.wish, way);
    return 0;
}

static int actor_jump(lua_State *L) {
    Actor *actor = check_actor(L, 1);
    double speed = actor_number(actor, MOVEMENT_JUMP_SPEED);
    movement_set_velocity(actor, vec3_raised(vec3_flat(actor->walker.velocity), speed));
    world_emit(binding_begin(L), "jumped", actor->entity.id,
               VALUE_FIELDS({"position", value_vector(actor->entity.position)}));
    binding_end(L);
    return 0;
}

static int actor_launch(lua_State *L) {
    Actor *actor = check_actor(L, 1);
    movement_set_velocity(actor, check_vector(L, 2, "the velocity"));
    return 0;
}

/* Ends a binding that began with binding_begin. */
static int answer(lua_State *L, const char *refusal) {
    binding_end(L);
    return push_refusal(L, refusal);
}

static int actor_equip(lua_State *L) {
    Actor *actor = check_actor(L, 1);
    const char *name = check_name(L, 2, "the weapon");
    return answer(L, equip_weapon(binding_begin(L), actor, name));
}

static int actor_unequip(lua_State *L) {
    Actor *actor = check_actor(L, 1);
    return answer(L, equip_nothing(binding_begin(L), actor));
}

/* A weapon that it could not show or swing is a mistake in the game, not a refusal. */
static void check_sockets(lua_State *L, const Character *character, const WeaponType *type) {
    const Attachment *attachment = &type->attachment;
    Name sockets[] = {attachment->hand_socket, attachment->holster_socket,
                      attachment->mirror_socket};
    for (int i = 0; i < COUNT_OF(sockets) && character->model.rig; i++)
        if (sockets[i] && !rig_socket(character->model.rig, sockets[i]))
            raise_error(
                L, "the weapon \"%s\" needs the socket \"%s\", which the character \"%s\" lacks",
                type->name, sockets[i], character->name);
}

static int actor_give(lua_State *L) {
    Actor *actor = check_actor(L, 1);
    const WeaponType *type = check_content(L, 2, script_of(L)->world->content->weapons, "weapon");
    check_sockets(L, actor->character, type);
    return answer(L, equip_give(binding_begin(L), actor, type));
}

static int actor_take(lua_State *L) {
    Actor *actor = check_actor(L, 1);
    const WeaponType *type = check_content(L, 2, script_of(L)->world->content->weapons, "weapon");
    return answer(L, equip_take(binding_begin(L), actor, type->name));
}

static int actor_reload(lua_State *L) {
    Actor *actor = check_actor(L, 1);
    return answer(L, gun_reload(binding_begin(L), actor));
}

static int advance_draw(lua_State *L, DrawPhase phase) {
    Actor *actor = check_actor(L, 1);
    equip_advance(binding_begin(L), actor, phase);
    binding_end(L);
    return 0;
}

static int actor_begin_equip(lua_State *L) {
    return advance_draw(L, DRAW_IN_HAND);
}

static int actor_end_equip(lua_State *L) {
    return advance_draw(L, DRAW_COMPLETE);
}

static int actor_attached_to(lua_State *L) {
    const Actor *actor = check_actor(L, 1);
    int index = weapon_find(actor, check_name(L, 2, "the weapon"));
    if (index < 0)
        raise_error(L, "actor %u does not carry \"%s\"", actor->entity.id, lua_tostring(L, 2));
    lua_pushstring(L, actor->loadout.weapons.items[index]->socket);
    return 1;
}

static int actor_freeze(lua_State *L) {
    Actor *actor = check_actor(L, 1);
    entity_hit_stop(&actor->entity, check_number(L, 2, "the seconds", 0, LARGEST_NUMBER));
    return 0;
}

Name check_socket(lua_State *L, int index, const Actor *actor) {
    const Rig *rig = actor->character->model.rig;
    Suggestion suggestion = {.wanted = check_name(L, index, "the socket")};
    Name name = names_find(script_of(L)->world->content->names, suggestion.wanted);
    if (rig && rig_socket(rig, name))
        return name;
    for (int i = 0; rig && i < rig->socket_count; i++)
        suggestion_offer(&suggestion, rig->sockets[i].name);
    raise_error(L, "the character \"%s\" has no socket \"%s\"%s", actor->character->name,
                suggestion.wanted, suggestion_text(&suggestion));
}

static int actor_socket(lua_State *L) {
    const Actor *actor = check_actor(L, 1);
    Transform place;
    stance_socket_in_world(actor, check_socket(L, 2, actor), &place);
    push_vec3(L, place.position);
    return 1;
}

/* The fields, and one more for the object whose event it is. */
static Value naming_object(lua_State *L, Value fields, const Entity *object) {
    if (value_get(fields, "object").type != VALUE_NIL)
        raise_error(L, "an object's event has its own \"object\"; give the field another name");
    int count = fields.table.count;
    ValueField *all = lua_newuserdatauv(L, ((size_t)count + 1) * sizeof *all, 0);
    for (int i = 0; i < count; i++)
        all[i] = fields.table.fields[i];
    all[count] = (ValueField){"object", value_object(object->id)};
    return value_table(all, count + 1);
}

int emit_event(lua_State *L, const Entity *entity, int first) {
    Name kind = check_lasting_name(L, first, "the event's kind");
    lua_settop(L, first + 1);
    if (!lua_isnil(L, first + 1) && !lua_istable(L, first + 1))
        raise_wrong_value(L, first + 1, "the event's fields", "a table");
    Value fields = lua_isnil(L, first + 1) ? value_table(NULL, 0) : check_value(L, first + 1);
    static const char *const reserved[] = {"tick", "kind", "actor"};
    for (int i = 0; i < COUNT_OF(reserved); i++)
        if (value_get(fields, reserved[i]).type != VALUE_NIL)
            raise_error(L, "every event has its own \"%s\"; give the field another name",
                        reserved[i]);
    if (entity && !entity->kind->is_actor)
        fields = naming_object(L, fields, entity);
    world_emit(binding_begin(L), kind, entity ? entity_actor_id(entity) : 0, fields);
    binding_end(L);
    return 0;
}

static int actor_emit(lua_State *L) {
    return emit_event(L, &check_actor(L, 1)->entity, 2);
}

static int actor_remove_self(lua_State *L) {
    Actor *actor = check_actor(L, 1);
    actor_remove(binding_begin(L), actor);
    binding_end(L);
    return 0;
}

const luaL_Reg actor_methods[] = {
    {"change_state", actor_change_state},
    {"damage", actor_damage},
    {"move", actor_move},
    {"move_by_stick", actor_move_by_stick},
    {"jump", actor_jump},
    {"launch", actor_launch},
    {"equip", actor_equip},
    {"unequip", actor_unequip},
    {"begin_equip", actor_begin_equip},
    {"end_equip", actor_end_equip},
    {"attached_to", actor_attached_to},
    {"give", actor_give},
    {"take", actor_take},
    {"add_trait", actor_add_trait},
    {"remove_trait", actor_remove_trait},
    {"trait", actor_trait},
    {"reload", actor_reload},
    {"hit_stop", actor_freeze},
    {"socket", actor_socket},
    {"emit", actor_emit},
    {"remove", actor_remove_self},
    {NULL, NULL},
};
