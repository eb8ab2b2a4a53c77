/* `vec3` as scripts see it. Its parts may be infinite or NaN, as numbers may; it is the bindings
   that refuse those, through check_vec3. */
#include "base/text.h"
#include "script/vm/vm_private.h"
#include <stdio.h>

static Vec3 vector_at(lua_State *L, int index) {
    return *(Vec3 *)userdata_check(L, index, USERDATA_VEC3);
}

static Vec3 self_of(lua_State *L) {
    if (lua_isnone(L, 1))
        luaL_error(L, "call a vec3's methods with a colon, as in v:length()");
    return vector_at(L, 1);
}

static int return_vector(lua_State *L, Vec3 value) {
    push_vec3(L, value);
    return 1;
}

static int return_number(lua_State *L, double value) {
    lua_pushnumber(L, value);
    return 1;
}

static const char *type_name(lua_State *L, int index) {
    if (luaL_getmetafield(L, index, "__name") == LUA_TSTRING && lua_isuserdata(L, index))
        return lua_tostring(L, -1);
    return luaL_typename(L, index);
}

static int refuse_operands(lua_State *L, const char *symbol, const char *advice) {
    const char *left = type_name(L, 1), *right = type_name(L, 2);
    return luaL_error(L, "cannot compute %s %s %s; %s", left, symbol, right, advice);
}

static int vector_add(lua_State *L) {
    const Vec3 *a = test_vec3(L, 1), *b = test_vec3(L, 2);
    if (!a || !b)
        return refuse_operands(L, "+", "both must be vec3");
    return return_vector(L, vec3_add(*a, *b));
}

static int vector_subtract(lua_State *L) {
    const Vec3 *a = test_vec3(L, 1), *b = test_vec3(L, 2);
    if (!a || !b)
        return refuse_operands(L, "-", "both must be vec3");
    return return_vector(L, vec3_sub(*a, *b));
}

static int vector_multiply(lua_State *L) {
    const Vec3 *left = test_vec3(L, 1), *vector = left ? left : test_vec3(L, 2);
    int is_number;
    double factor = lua_tonumberx(L, left ? 2 : 1, &is_number);
    if (!vector || !is_number)
        return refuse_operands(L, "*", "multiply by a number, or use a:dot(b) or a:cross(b)");
    return return_vector(L, vec3_scale(*vector, factor));
}

static int vector_divide(lua_State *L) {
    const Vec3 *a = test_vec3(L, 1);
    int is_number;
    double divisor = lua_tonumberx(L, 2, &is_number);
    if (!a || !is_number)
        return refuse_operands(L, "/", "divide a vec3 by a number");
    return return_vector(L, (Vec3){a->x / divisor, a->y / divisor, a->z / divisor});
}

static int vector_negate(lua_State *L) {
    return return_vector(L, vec3_sub((Vec3){0, 0, 0}, vector_at(L, 1)));
}

static int vector_equal(lua_State *L) {
    const Vec3 *a = test_vec3(L, 1), *b = test_vec3(L, 2);
    lua_pushboolean(L, a && b && vec3_equal(*a, *b));
    return 1;
}

/* The sign of a zero means nothing to a reader, and that of a NaN differs between compilers. */
static double printable(double part) {
    return plain_nan(part + 0.0);
}

static int vector_tostring(lua_State *L) {
    Vec3 v = vector_at(L, 1);
    char text[96];
    snprintf(text, sizeof text, "vec3(%.14g, %.14g, %.14g)", printable(v.x), printable(v.y),
             printable(v.z));
    lua_pushstring(L, text);
    return 1;
}

static int vector_concatenate(lua_State *L) {
    for (int i = 1; i <= 2; i++) {
        if (!lua_isstring(L, i) && !test_vec3(L, i))
            return refuse_operands(L, "..", "join a vec3 to a string");
        vm_tostring(L, i);
    }
    lua_concat(L, 2);
    return 1;
}

static int vector_length(lua_State *L) {
    return return_number(L, vec3_length(self_of(L)));
}

static int vector_normalized(lua_State *L) {
    return return_vector(L, vec3_normalized(self_of(L)));
}

static int vector_dot(lua_State *L) {
    Vec3 self = self_of(L);
    return return_number(L, vec3_dot(self, vector_at(L, 2)));
}

static int vector_cross(lua_State *L) {
    Vec3 self = self_of(L);
    return return_vector(L, vec3_cross(self, vector_at(L, 2)));
}

static int vector_distance(lua_State *L) {
    Vec3 self = self_of(L);
    return return_number(L, vec3_distance(self, vector_at(L, 2)));
}

static int vector_lerp(lua_State *L) {
    Vec3 self = self_of(L), other = vector_at(L, 2);
    return return_vector(L, vec3_lerp(self, other, luaL_checknumber(L, 3)));
}

static int vector_yaw(lua_State *L) {
    return return_number(L, vec3_yaw(self_of(L)));
}

static int vector_pitch(lua_State *L) {
    Vec3 self = self_of(L);
    return return_number(L, atan2_degrees(self.z, vec3_length(vec3_flat(self))));
}

static int vector_flat(lua_State *L) {
    return return_vector(L, vec3_flat(self_of(L)));
}

static int vector_rotated(lua_State *L) {
    Vec3 self = self_of(L);
    return return_vector(L, vec3_turned(self, luaL_checknumber(L, 2)));
}

static const luaL_Reg METHODS[] = {
    {"length", vector_length},
    {"normalized", vector_normalized},
    {"dot", vector_dot},
    {"cross", vector_cross},
    {"distance", vector_distance},
    {"lerp", vector_lerp},
    {"yaw", vector_yaw},
    {"pitch", vector_pitch},
    {"flat", vector_flat},
    {"rotated", vector_rotated},
    {0},
};

static int refuse_field(lua_State *L) {
    Suggestion suggestion = {.wanted = vm_tostring(L, 2)};
    if (strlen(suggestion.wanted) == 1)
        return luaL_error(L, "a vec3 has no \"%s\"; its parts are x, y and z", suggestion.wanted);
    vm_offer_keys(L, lua_upvalueindex(1), &suggestion);
    return luaL_error(L, "a vec3 has no \"%s\"%s", suggestion.wanted, suggestion_text(&suggestion));
}

static int vector_index(lua_State *L) {
    size_t length;
    const char *key = lua_tolstring(L, 2, &length);
    if (length == 1 && key[0] >= 'x' && key[0] <= 'z') {
        Vec3 v = vector_at(L, 1);
        return return_number(L, key[0] == 'x' ? v.x : key[0] == 'y' ? v.y : v.z);
    }
    lua_pushvalue(L, 2);
    return lua_rawget(L, lua_upvalueindex(1)) == LUA_TNIL ? refuse_field(L) : 1;
}

static int vector_assign(lua_State *L) {
    return luaL_error(L, "a vec3 is immutable; make a new one, as in vec3(v.x, v.y, 0)");
}

static int make(lua_State *L) {
    lua_remove(L, 1); /* the `vec3` table, so that errors count the arguments as written */
    if (lua_gettop(L) == 0)
        return return_vector(L, (Vec3){0, 0, 0});
    double x = luaL_checknumber(L, 1), y = luaL_checknumber(L, 2), z = luaL_checknumber(L, 3);
    return return_vector(L, (Vec3){x, y, z});
}

static int make_from_yaw(lua_State *L) {
    return return_vector(L, vec3_from_angles(luaL_checknumber(L, 1), 0));
}

static int make_from_angles(lua_State *L) {
    double yaw = luaL_checknumber(L, 1);
    return return_vector(L, vec3_from_angles(yaw, luaL_checknumber(L, 2)));
}

void vec3_open(lua_State *L) {
    static const luaL_Reg OPERATORS[] = {
        {"__add", vector_add},           {"__sub", vector_subtract},
        {"__mul", vector_multiply},      {"__div", vector_divide},
        {"__unm", vector_negate},        {"__eq", vector_equal},
        {"__tostring", vector_tostring}, {"__concat", vector_concatenate},
        {"__newindex", vector_assign},   {0},
    };
    static const luaL_Reg MAKERS[] = {
        {"from_yaw", make_from_yaw}, {"from_angles", make_from_angles}, {0}};
    userdata_define(L, USERDATA_VEC3, "vec3");
    luaL_setfuncs(L, OPERATORS, 0);
    luaL_newlib(L, METHODS);
    lua_pushcclosure(L, vector_index, 1);
    lua_setfield(L, -2, "__index");
    lua_pop(L, 1);

    luaL_newlib(L, MAKERS);
    luaL_setfuncs(L, METHODS, 0);
    push_vec3(L, (Vec3){0, 0, 0});
    lua_setfield(L, -2, "zero");
    push_vec3(L, (Vec3){0, 0, 1});
    lua_setfield(L, -2, "up");
    vm_seal(L, "vec3");
    lua_getmetatable(L, -1);
    lua_pushcfunction(L, make);
    lua_setfield(L, -2, "__call");
    lua_pop(L, 1);
    lua_setfield(L, -2, "vec3");
}
