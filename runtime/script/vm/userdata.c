#include "script/vm/vm_private.h"

static const char *kind_name(lua_State *L, UserdataKind kind) {
    const char *name = vm_from(L)->userdata_names[kind];
    return name ? name : "object";
}

const UserdataHeader *userdata_header(lua_State *L, int index) {
    if (lua_type(L, index) != LUA_TUSERDATA || lua_rawlen(L, index) < sizeof(UserdataHeader))
        return NULL;
    const UserdataHeader *header = lua_touserdata(L, index);
    return (unsigned)header->tag - USERDATA_TAG < USERDATA_KIND_COUNT ? header : NULL;
}

static int userdata_tostring(lua_State *L) {
    const UserdataHeader *header = userdata_header(L, 1);
    const char *name = kind_name(L, header->tag - USERDATA_TAG);
    if (header->has_own_order)
        lua_pushfstring(L, "%s %I", name, (lua_Integer)header->order);
    else
        lua_pushstring(L, name);
    return 1;
}

void userdata_define(lua_State *L, UserdataKind kind, const char *name) {
    vm_from(L)->userdata_names[kind] = name;
    push_slot(L, SLOT_USERDATA_METATABLES + (int)kind);
    lua_pushstring(L, name);
    lua_setfield(L, -2, "__name");
    lua_pushstring(L, name);
    lua_setfield(L, -2, "__metatable");
    lua_pushcfunction(L, userdata_tostring);
    lua_setfield(L, -2, "__tostring");
}

/* The bytes that it returns are the caller's to fill. */
static inline void *push_blank(lua_State *L, UserdataKind kind, size_t size, uint64_t order,
                               int user_values) {
    UserdataHeader *header = lua_newuserdatauv(L, sizeof *header + size, user_values);
    *header = (UserdataHeader){.tag = USERDATA_TAG + kind,
                               .has_own_order = order != 0,
                               .order = order ? order : ++vm_from(L)->counters->serial};
    push_slot(L, SLOT_USERDATA_METATABLES + (int)kind);
    lua_setmetatable(L, -2);
    return header + 1;
}

void *userdata_push(lua_State *L, UserdataKind kind, size_t size, uint64_t order, int user_values) {
    return memset(push_blank(L, kind, size, order, user_values), 0, size);
}

/* Scripts hold no userdata but ours, so this does without the checks of userdata_header. */
void *userdata_test(lua_State *L, int index, UserdataKind kind) {
    UserdataHeader *header = lua_touserdata(L, index);
    return header && header->tag == USERDATA_TAG + kind ? header + 1 : NULL;
}

const char *userdata_type_name(lua_State *L, int index) {
    const UserdataHeader *header = userdata_header(L, index);
    return header ? vm_from(L)->userdata_names[header->tag - USERDATA_TAG]
                  : luaL_typename(L, index);
}

void userdata_refuse_dot(lua_State *L, const char *receiver) {
    lua_Debug call;
    if (lua_getstack(L, 0, &call) && lua_getinfo(L, "n", &call) &&
        strcmp(call.namewhat, "field") == 0)
        luaL_error(L, "call it with a colon: %s:%s(...)", receiver, call.name);
}

void *userdata_check(lua_State *L, int index, UserdataKind kind) {
    void *object = userdata_test(L, index, kind);
    if (!object && index == 1 && kind != USERDATA_VEC3)
        userdata_refuse_dot(L, kind_name(L, kind));
    if (!object)
        luaL_typeerror(L, index, kind_name(L, kind));
    return object;
}

void push_vec3(lua_State *L, Vec3 value) {
    *(Vec3 *)push_blank(L, USERDATA_VEC3, sizeof value, 0, 0) = value;
}

const Vec3 *test_vec3(lua_State *L, int index) {
    return userdata_test(L, index, USERDATA_VEC3);
}

Vec3 check_vec3(lua_State *L, int index) {
    Vec3 value = *(Vec3 *)userdata_check(L, index, USERDATA_VEC3);
    if (!isfinite(value.x) || !isfinite(value.y) || !isfinite(value.z))
        luaL_argerror(L, index, lua_pushfstring(L, "%s is not finite", vm_tostring(L, index)));
    return value;
}
