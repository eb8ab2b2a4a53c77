#include "script/vm/vm_private.h"

static const char *kind_name(lua_State *L, ObjectKind kind) {
    const char *name = vm_from(L)->object_names[kind];
    return name ? name : "object";
}

const ObjectHeader *object_header(lua_State *L, int index) {
    if (lua_type(L, index) != LUA_TUSERDATA || lua_rawlen(L, index) < sizeof(ObjectHeader))
        return NULL;
    const ObjectHeader *header = lua_touserdata(L, index);
    return header->tag - OBJECT_TAG < OBJECT_KIND_COUNT ? header : NULL;
}

static int object_tostring(lua_State *L) {
    const ObjectHeader *header = object_header(L, 1);
    const char *name = kind_name(L, header->tag - OBJECT_TAG);
    if (header->has_own_order)
        lua_pushfstring(L, "%s %I", name, (lua_Integer)header->order);
    else
        lua_pushstring(L, name);
    return 1;
}

void object_define(lua_State *L, ObjectKind kind, const char *name) {
    vm_from(L)->object_names[kind] = name;
    push_slot(L, SLOT_OBJECT_METATABLES + (int)kind);
    lua_pushstring(L, name);
    lua_setfield(L, -2, "__name");
    lua_pushstring(L, name);
    lua_setfield(L, -2, "__metatable");
    lua_pushcfunction(L, object_tostring);
    lua_setfield(L, -2, "__tostring");
}

void *object_push(lua_State *L, ObjectKind kind, size_t size, uint64_t order, int user_values) {
    ObjectHeader *header = lua_newuserdatauv(L, sizeof *header + size, user_values);
    *header = (ObjectHeader){.tag = OBJECT_TAG + kind,
                             .has_own_order = order != 0,
                             .order = order ? order : ++vm_from(L)->counters->serial};
    push_slot(L, SLOT_OBJECT_METATABLES + (int)kind);
    lua_setmetatable(L, -2);
    return memset(header + 1, 0, size);
}

/* Scripts hold no userdata but objects, so this does without the checks of object_header. */
void *object_test(lua_State *L, int index, ObjectKind kind) {
    ObjectHeader *header = lua_touserdata(L, index);
    return header && header->tag == OBJECT_TAG + kind ? header + 1 : NULL;
}

const char *object_type_name(lua_State *L, int index) {
    const ObjectHeader *header = object_header(L, index);
    return header ? vm_from(L)->object_names[header->tag - OBJECT_TAG] : luaL_typename(L, index);
}

void object_refuse_dot(lua_State *L, const char *receiver) {
    lua_Debug call;
    if (lua_getstack(L, 0, &call) && lua_getinfo(L, "n", &call) &&
        strcmp(call.namewhat, "field") == 0)
        luaL_error(L, "call it with a colon: %s:%s(...)", receiver, call.name);
}

void *object_check(lua_State *L, int index, ObjectKind kind) {
    void *object = object_test(L, index, kind);
    if (!object && index == 1 && kind != OBJECT_VEC3)
        object_refuse_dot(L, kind_name(L, kind));
    if (!object)
        luaL_typeerror(L, index, kind_name(L, kind));
    return object;
}

void push_vec3(lua_State *L, Vec3 value) {
    *(Vec3 *)object_push(L, OBJECT_VEC3, sizeof value, 0, 0) = value;
}

const Vec3 *test_vec3(lua_State *L, int index) {
    return object_test(L, index, OBJECT_VEC3);
}

Vec3 check_vec3(lua_State *L, int index) {
    Vec3 value = *(Vec3 *)object_check(L, index, OBJECT_VEC3);
    if (!isfinite(value.x) || !isfinite(value.y) || !isfinite(value.z))
        luaL_argerror(L, index, lua_pushfstring(L, "%s is not finite", vm_tostring(L, index)));
    return value;
}
