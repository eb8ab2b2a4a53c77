/* Damage as scripts see it: one table, which each hook may edit. sim/combat/damage.h deals it. */
#include "script/bind/bindings.h"
#include "sim/combat/damage.h"

/* Any text that it reads lasts as long as the table holds it. */
static void read_damage(lua_State *L, int table, Damage *damage) {
    int top = lua_gettop(L);
    if (!option_push(L, table, "amount"))
        raise_error(L, "damage needs an amount, as in actor:damage({ amount = 10 })");
    damage->amount = check_number(L, -1, "amount", 0, HUGE_VAL);
    damage->hit_stop = option_number(L, table, "hit_stop", 0, 0, LARGEST_NUMBER);
    damage->kind = option_name(L, table, "kind");
    damage->point = option_vector(L, table, "point", (Vec3){0, 0, 0});
    damage->direction = option_vector(L, table, "direction", (Vec3){0, 0, 0});
    damage->has_point = option_push(L, table, "point");
    damage->has_direction = option_push(L, table, "direction");
    damage->source = 0;
    if (option_push(L, table, "source")) {
        if (!userdata_test(L, -1, USERDATA_ACTOR))
            raise_wrong_value(L, -1, "source", "an actor");
        damage->source = check_actor_id(L, -1);
    }
    if (option_push(L, table, "knockback") && test_vec3(L, -1))
        check_vector(L, -1, "knockback");
    else
        option_number(L, table, "knockback", 0, -WORLD_EXTENT, WORLD_EXTENT);
    lua_settop(L, top);
}

/* Takes the Damage, the hook, `self` and the actor. */
static int call_and_read(lua_State *L) {
    Damage *damage = lua_touserdata(L, 1);
    push_kept(L, damage->table);
    lua_copy(L, -1, 1);
    lua_call(L, 3, 1);
    read_damage(L, 1, damage);
    return 1;
}

const char *consult_on_damage(World *world, Owner *owner, Damage *damage) {
    lua_State *L = running_thread(world);
    int top = lua_gettop(L);
    const char *reason = NULL;
    lua_pushcfunction(L, call_and_read);
    lua_pushlightuserdata(L, damage);
    if (!push_hook(L, owner, HOOK_ON_DAMAGE))
        lua_pushnil(L);
    else if (!call_checked(L, 4, 1))
        reason = "error";
    if (!reason && lua_toboolean(L, -1)) {
        reason = lua_type(L, -1) == LUA_TSTRING ? lua_tostring(L, -1) : "cancelled";
        damage->refusal = keep_value(L, -1);
    }
    lua_settop(L, top);
    return reason;
}

static void set_vector(lua_State *L, const char *key, Vec3 vector) {
    push_vec3(L, vector);
    lua_setfield(L, -2, key);
}

void show_damage(World *world, Damage *damage) {
    lua_State *L = running_thread(world);
    bool is_new = !damage->table;
    if (is_new) {
        push_value(L,
                   VALUE_FIELDS({"source", value_actor(damage->source)},
                                {"kind", value_text(damage->kind)},
                                {"part", value_text(damage->part)},
                                {"knockback", value_number(damage->knockback)}),
                   push_entity);
        push_number(L, damage->amount);
        lua_setfield(L, -2, "amount");
        damage->table = luaL_ref(L, LUA_REGISTRYINDEX);
    }
    push_kept(L, damage->table);
    if (is_new || !damage->has_point)
        set_vector(L, "point", damage->point);
    if (is_new || !damage->has_direction)
        set_vector(L, "direction", damage->direction);
    lua_pop(L, 1);
}

static const Hurtbox *check_part(lua_State *L, const Entity *target, const char *part) {
    const Character *character = target->kind->is_actor ? actor_of(target)->character : NULL;
    Suggestion suggestion = {.wanted = part};
    for (int i = 0; character && i < character->hurtbox_count; i++) {
        if (strcmp(character->hurtboxes[i].name, part) == 0)
            return &character->hurtboxes[i];
        suggestion_offer(&suggestion, character->hurtboxes[i].name);
    }
    raise_error(L, "%s %u has no hurtbox \"%s\"%s", target->kind->noun, target->id, part,
                suggestion_text(&suggestion));
}

int damage_entity(lua_State *L, Entity *target) {
    static const char *const keys[] = {"amount",    "source",   "kind", "point", "direction",
                                       "knockback", "hit_stop", "data", "part",  NULL};
    lua_settop(L, 2);
    check_options(L, 2, "damage", keys);
    Damage damage = {0};
    read_damage(L, 2, &damage);
    damage.part = option_name(L, 2, "part");
    lua_createtable(L, 0, COUNT_OF(keys)); /* a copy, so that a caller may use its table again */
    for (int i = 0; keys[i]; i++)
        if (option_push(L, 2, keys[i]))
            lua_setfield(L, 3, keys[i]);
    const Hurtbox *hurtbox = damage.part ? check_part(L, target, damage.part) : NULL;
    if (hurtbox) {
        damage.part = hurtbox->name;
        damage.amount = hurtbox->factor == 0 ? 0 : damage.amount * hurtbox->factor;
        push_number(L, damage.amount);
        lua_setfield(L, 3, "amount");
    }
    damage.table = keep_value(L, 3);
    World *world = binding_begin(L);
    int results = push_refusal(L, damage_deal(world, target, &damage));
    damage_release(world, &damage);
    binding_end(L);
    return results;
}
