/* The class makers, and the methods that every instance has. */
#include "script/bind/bindings.h"
#include "sim/combat/state.h"
#include <ctype.h>

int do_nothing(lua_State *L) {
    (void)L;
    return 0;
}

/* One of the given kind, which therefore has an actor. */
static Owner *check_kind(lua_State *L, ClassKind kind) {
    Owner *owner = check_running(L);
    if (owner->kind != kind)
        raise_error(L, "only %s classes have this method", class_kind_name(kind));
    return owner;
}

static Owner *check_entity_owner(lua_State *L) {
    Owner *owner = check_running(L);
    if (!owner->entity)
        raise_error(L, "Rules have no actor, so they cannot use this method");
    return owner;
}

Owner *check_actor_owner(lua_State *L) {
    Owner *owner = check_entity_owner(L);
    if (!owner->entity->kind->is_actor)
        raise_error(L, "an object is not an actor, so it cannot use this method");
    return owner;
}

static int owner_after(lua_State *L) {
    return start_timer(L, check_running(L), 2, false);
}

static int owner_every(lua_State *L) {
    return start_timer(L, check_running(L), 2, true);
}

static int owner_run(lua_State *L) {
    return start_task(L, check_running(L), 2);
}

static int owner_on(lua_State *L) {
    return start_listener(L, check_running(L), 2);
}

static int owner_projectile(lua_State *L) {
    return start_projectile(L, check_running(L), 2);
}

static int owner_override(lua_State *L) {
    Owner *owner = check_entity_owner(L);
    lua_settop(L, 3);
    EntityField field = check_property(L, 2, owner->entity);
    field_override(script_of(L)->world, owner, field,
                   check_field_value(L, 3, owner->entity, field.row));
    return 0;
}

static int owner_multiply(lua_State *L) {
    Owner *owner = check_entity_owner(L);
    EntityField field = check_property(L, 2, owner->entity);
    if (field.row->holds != HOLDS_NUMBER)
        raise_error(L, "%s is not a number, so it cannot be multiplied; use override",
                    field.row->key);
    field_multiply(script_of(L)->world, owner, field,
                   check_number(L, 3, "the factor", 0, LARGEST_NUMBER));
    return 0;
}

static int owner_release(lua_State *L) {
    Owner *owner = check_entity_owner(L);
    field_release(script_of(L)->world, owner, check_property(L, 2, owner->entity));
    return 0;
}

static int state_start_action(lua_State *L) {
    Actor *actor = actor_of(check_kind(L, CLASS_STATE)->entity);
    lua_pushboolean(L, action_start(binding_begin(L), actor));
    binding_end(L);
    return 1;
}

/* Harmless on one that has stopped, since several hooks of one tick may each want to end it. */
static int action_finish_self(lua_State *L) {
    Owner *action = check_self(L);
    Actor *actor = actor_of(action->entity);
    if (action->kind == CLASS_ACTION && actor->controller.action == action) {
        action_finish(binding_begin(L), actor);
        binding_end(L);
    }
    return 0;
}

static int equipment_attach(lua_State *L) {
    Actor *actor = actor_of(check_kind(L, CLASS_EQUIPMENT)->entity);
    bool shown = lua_toboolean(L, 2);
    actor_weapon(actor)->socket = shown ? check_socket(L, 2, actor) : NULL;
    return 0;
}

/* For the default hooks: the sockets that the weapon's content names, which need no check. */
static int attach_by_default(lua_State *L) {
    Weapon *weapon = actor_weapon(actor_of(check_kind(L, CLASS_EQUIPMENT)->entity));
    const Attachment *attachment = &weapon->type->attachment;
    weapon->socket = lua_toboolean(L, 2) ? attachment->hand_socket : attachment->holster_socket;
    return 0;
}

static int push_equip_state(lua_State *L) {
    lua_pushstring(L, script_of(L)->world->content->game.equip_state);
    return 1;
}

static const luaL_Reg owner_methods[] = {
    {"after", owner_after}, {"every", owner_every},           {"run", owner_run},
    {"on", owner_on},       {"projectile", owner_projectile}, {NULL, NULL}};

static const luaL_Reg entity_owner_methods[] = {
    {"override", owner_override}, {"release", owner_release}, {NULL, NULL}};

static const luaL_Reg actor_owner_methods[] = {{"play", owner_play}, {NULL, NULL}};

/* More of those. Games that are older than these may have fields of the same names, which must
   start as nil, as in `self.carry = (self.carry or 0) + dt`. */
static const luaL_Reg yielding_methods[] = {
    {"multiply", owner_multiply}, {"carry", owner_carry}, {NULL, NULL}};

static bool has_actor(ClassKind kind) {
    return kind != CLASS_RULES && kind != CLASS_OBJECT;
}

#define BIT(hook) (1U << HOOK_##hook)
#define MONTAGE_HOOKS                                                                              \
    (BIT(ON_SECTION) | BIT(ON_NOTIFY) | BIT(ON_WINDOW_OPEN) | BIT(ON_WINDOW_CLOSE) | BIT(ON_HIT) | \
     BIT(ON_MONTAGE_END))

static const struct {
    unsigned hooks;
    luaL_Reg own_method;
} kinds[] = {
    [CLASS_STATE] = {BIT(ENTER) | BIT(UPDATE) | BIT(EXIT) | BIT(ON_DAMAGE) | BIT(ON_HURT) |
                         BIT(ON_ACTION_END) | MONTAGE_HOOKS,
                     {"start_action", state_start_action}},
    [CLASS_EQUIPMENT] = {BIT(EQUIP) | BIT(BEGIN_EQUIP) | BIT(END_EQUIP) | BIT(UNEQUIP) |
                             BIT(ON_SHOT) | BIT(ON_DAMAGE) | MONTAGE_HOOKS,
                         {"attach", equipment_attach}},
    [CLASS_ACTION] = {BIT(START) | BIT(UPDATE) | BIT(STOP) | MONTAGE_HOOKS,
                      {"finish", action_finish_self}},
    [CLASS_BRAIN] = {BIT(START) | BIT(UPDATE) | BIT(ON_DAMAGE) | MONTAGE_HOOKS, {NULL, NULL}},
    [CLASS_RULES] = {BIT(START) | BIT(UPDATE) | BIT(ON_COMMAND), {NULL, NULL}},
    [CLASS_TRAIT] = {BIT(START) | BIT(REFRESH) | BIT(UPDATE) | BIT(STOP) | BIT(ON_DAMAGE) |
                         BIT(ON_HURT) | MONTAGE_HOOKS,
                     {"finish", trait_finish}},
    [CLASS_OBJECT] = {BIT(START) | BIT(UPDATE) | BIT(ON_ENTER) | BIT(ON_LEAVE) | BIT(ON_ARRIVE) |
                          BIT(ON_BLOCKED) | BIT(ON_DAMAGE) | BIT(ON_HURT),
                      {NULL, NULL}},
};

#define HOOK_NAME(constant, name) name,
static const char *const hook_names[] = {HOOKS(HOOK_NAME)};

static void define_kind(lua_State *L, ClassKind kind) {
    classes_define_kind(L, class_kind_name(kind));
    luaL_setfuncs(L, owner_methods, 0);
    if (kind != CLASS_RULES)
        luaL_setfuncs(L, entity_owner_methods, 0);
    if (has_actor(kind)) {
        luaL_setfuncs(L, actor_owner_methods, 0);
        luaL_setfuncs(L, yielding_methods, 0);
    }
    luaL_setfuncs(L, (luaL_Reg[]){kinds[kind].own_method, {NULL, NULL}}, 0);
    for (int hook = 0; hook < HOOK_COUNT; hook++) {
        if (kinds[kind].hooks >> hook & 1) {
            lua_pushcfunction(L, do_nothing);
            lua_setfield(L, -2, hook_names[hook]);
        }
    }
    luaL_setfuncs(L, (luaL_Reg[]){{"validate", do_nothing}, {"frame_data", do_nothing}, {0}}, 0);
    if (kind == CLASS_EQUIPMENT) {
        lua_pushcfunction(L, attach_by_default);
        lua_pushcfunction(L, push_equip_state);
        vm_run_embedded(L, "script/bind/equipment.lua", 3);
    }
    lua_pop(L, 1);
}

void define_classes(lua_State *L) {
    for (int hook = 0; hook < HOOK_COUNT; hook++) {
        lua_pushstring(L, hook_names[hook]);
        script_of(L)->hook_names[hook] = luaL_ref(L, LUA_REGISTRYINDEX);
    }
    for (int kind = 0; kind < COUNT_OF(kinds); kind++)
        define_kind(L, kind);
}

/* Whether the files assign to a field of this name, and call no method by it. */
static bool is_only_a_field(const ModuleSet *set, const char *name) {
    bool is_assigned = false;
    for (int i = 0; i < set->sources->count; i++) {
        const Source *file = set->sources->items[i];
        if (!text_ends_with(file->path, ".lua") ||
            !(set->loads(set->context, file->path) || set->may_require(set->context, file->path)))
            continue;
        for (const char *at = file->bytes; (at = strstr(at, name)); at++) {
            const char *after = at + strlen(name);
            if (at == file->bytes || isalnum((unsigned char)*after) || *after == '_')
                continue;
            if (at[-1] == ':')
                return false;
            after += strspn(after, " \t");
            is_assigned |= at[-1] == '.' && after[0] == '=' && after[1] != '=';
        }
    }
    return is_assigned;
}

void classes_yield_names(lua_State *L, const ModuleSet *set) {
    for (const luaL_Reg *method = yielding_methods; method->name; method++) {
        bool yields = is_only_a_field(set, method->name);
        for (int kind = 0; kind < COUNT_OF(kinds); kind++) {
            if (!has_actor(kind))
                continue;
            classes_push(L, class_kind_name(kind), NULL);
            if (yields)
                lua_pushnil(L);
            else
                lua_pushcfunction(L, method->func);
            lua_setfield(L, -2, method->name);
            lua_pop(L, 1);
        }
    }
}
