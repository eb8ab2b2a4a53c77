/* The damage pipeline. It is here because the damage is a Lua table, which each hook may edit. */
#include "script/bind/bindings.h"

/* What the pipeline itself reads from the table. */
typedef struct {
    double amount, hit_stop;
    ActorId source;
    const char *kind;
    Vec3 point, direction;
} DamageReading;

static DamageReading check_damage(lua_State *L, int table) {
    DamageReading reading = {0};
    int top = lua_gettop(L);
    if (!option_push(L, table, "amount"))
        raise_error(L, "damage needs an amount, as in actor:damage({ amount = 10 })");
    reading.amount = check_number(L, -1, "amount", 0, HUGE_VAL);
    reading.hit_stop = option_number(L, table, "hit_stop", 0, 0, LARGEST_NUMBER);
    reading.kind = option_name(L, table, "kind");
    reading.point = option_vector(L, table, "point", (Vec3){0, 0, 0});
    reading.direction = option_vector(L, table, "direction", (Vec3){0, 0, 0});
    if (option_push(L, table, "source")) {
        if (!object_test(L, -1, OBJECT_ACTOR))
            raise_wrong_value(L, -1, "source", "an actor");
        reading.source = check_actor_id(L, -1);
    }
    if (option_push(L, table, "knockback") && test_vec3(L, -1))
        check_vector(L, -1, "knockback");
    else
        option_number(L, table, "knockback", 0, -WORLD_EXTENT, WORLD_EXTENT);
    lua_settop(L, top);
    return reading;
}

/* Takes the table, the hook, `self` and the actor; checks the table as the hook leaves it. */
static int consult(lua_State *L) {
    lua_pushvalue(L, 1);
    lua_call(L, 3, 1);
    check_damage(L, 1);
    return 1;
}

/* Leaves the reason on the stack, if there is one. */
static const char *ask(lua_State *L, Owner *owner, int table) {
    if (!owner || !owner->running || !push_hook(L, owner, HOOK_ON_DAMAGE))
        return NULL;
    lua_pushcfunction(L, consult);
    lua_pushvalue(L, table);
    lua_rotate(L, -5, 2);
    World *world = script_of(L)->world;
    Owner *outer = world_hold(world, owner);
    bool called = call_checked(L, 4, 1);
    world_release(world, outer);
    if (!called)
        return "error";
    if (!lua_toboolean(L, -1))
        return NULL;
    return lua_type(L, -1) == LUA_TSTRING ? lua_tostring(L, -1) : "cancelled";
}

static void set_default_vector(lua_State *L, int table, const char *key, Vec3 vector) {
    if (option_push(L, table, key)) {
        lua_pop(L, 1);
        return;
    }
    push_vec3(L, vector);
    lua_setfield(L, table, key);
}

static const char *objection(lua_State *L, Actor *target, const Actor *source, int table) {
    if (target->health <= 0)
        return "dead";
    if (source && source != target && source->team && source->team == target->team)
        return "friend";
    const char *reason = ask(L, target->state, table);
    if (!reason && actor_weapon(target))
        reason = ask(L, actor_weapon(target)->equipment, table);
    if (!reason)
        reason = ask(L, target->brain, table);
    if (!reason && target->removed)
        return "removed";
    return !reason && actor_flag(target, PROPERTY_INVULNERABLE) ? "invulnerable" : reason;
}

/* The table, on top of the stack, has been checked. Returns the reason for a refusal, or NULL. */
static const char *run_pipeline(lua_State *L, World *world, Actor *target) {
    int table = lua_gettop(L);
    const Actor *source = actor_find(world, check_damage(L, table).source);
    set_default_vector(L, table, "point", vec3_kept_in_world(actor_center(target)));
    Vec3 away = source ? vec3_flat(vec3_sub(target->position, source->position)) : (Vec3){0, 0, 0};
    set_default_vector(L, table, "direction",
                       vec3_is_zero(away) ? vec3_from_angles(target->yaw + 180, 0)
                                          : vec3_normalized(away));
    const char *reason = objection(L, target, source, table);
    if (reason)
        return world_refuse(world, target, "damage", reason);

    DamageReading damage = check_damage(L, table);
    target->health = greater(0, target->health - damage.amount);
    actor_hit_stop(target, damage.hit_stop);
    bool whole = damage.amount < LARGEST_NUMBER && damage.amount == floor(damage.amount);
    world_emit(
        world, "damage", target->id,
        VALUE_FIELDS(
            {"amount", whole ? value_integer((int64_t)damage.amount) : value_number(damage.amount)},
            {"source", value_actor(damage.source)}, {"damage_kind", value_text(damage.kind)},
            {"point", value_vector(damage.point)}, {"direction", value_vector(damage.direction)}));
    ScriptRef kept = keep_value(L, table);
    world_call(world, target->state, HOOK_ON_HURT, &(Value){VALUE_SCRIPT, .script = kept}, 1);
    luaL_unref(L, LUA_REGISTRYINDEX, kept);
    return NULL;
}

int actor_damage(lua_State *L) {
    static const char *const keys[] = {"amount",    "source",   "kind", "point", "direction",
                                       "knockback", "hit_stop", "data", NULL};
    Actor *target = check_actor(L, 1);
    lua_settop(L, 2);
    check_options(L, 2, "damage", keys);
    check_damage(L, 2);
    lua_createtable(L, 0, COUNT_OF(keys)); /* a copy, so that a caller may use its table again */
    for (int i = 0; keys[i]; i++)
        if (option_push(L, 2, keys[i]))
            lua_setfield(L, 3, keys[i]);
    const char *reason = run_pipeline(L, binding_begin(L), target);
    binding_end(L);
    return push_refusal(L, reason);
}

void deal_damage(World *world, Actor *target, const Damage *damage) {
    lua_State *L = running_thread(world);
    int top = lua_gettop(L);
    push_value(L,
               VALUE_FIELDS({"source", value_actor(damage->source)},
                            {"kind", value_text(damage->kind)},
                            {"point", value_vector(vec3_kept_in_world(damage->point))},
                            {"direction", value_vector(damage->direction)},
                            {"knockback", value_number(damage->knockback)}),
               push_actor);
    push_number(L, damage->amount);
    lua_setfield(L, -2, "amount");
    Owner *outer = world_hold(world, NULL);
    run_pipeline(L, world, target);
    lua_settop(L, top);
    world_release(world, outer);
}
