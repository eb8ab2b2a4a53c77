/* The userdata that scripts see. Checking one is a compare of its header, with no table look-up. */
#pragma once
#include "base/maths/vec3.h"
#include "script/vm/vm.h"

/* As table keys, userdata sort by kind and then by `order`. */
typedef enum {
    USERDATA_ACTOR,
    USERDATA_PLAYER,
    USERDATA_VEC3,
    USERDATA_INPUT,
    USERDATA_TIMER,
    USERDATA_TASK,
    USERDATA_LISTENER,
    USERDATA_MONTAGE,
    USERDATA_PROJECTILE,
    USERDATA_CONTENT,
    USERDATA_WORLD,
    USERDATA_GRIP,
    USERDATA_OBJECT,
    USERDATA_KIND_COUNT
} UserdataKind;

/* Pushes the kind's new metatable, for the caller to fill. Scripts cannot reach it. `name`, which
   is static, is what errors and tostring call it: "actor". */
void userdata_define(lua_State *L, UserdataKind kind, const char *name);

/* Pushes one and returns its `size` zeroed bytes. `order` must be repeatable, below 2^39 and
   unique in the kind, such as an actor's id; 0 takes the next serial. */
void *userdata_push(lua_State *L, UserdataKind kind, size_t size, uint64_t order, int user_values);

/* NULL if the value is anything else. */
void *userdata_test(lua_State *L, int index, UserdataKind kind);

/* The name of its kind; for any other value, of its type. */
const char *userdata_type_name(lua_State *L, int index);

/* For a method whose first argument is wrong: if it was called with a dot, raises an error that
   shows the call with a colon. */
void userdata_refuse_dot(lua_State *L, const char *receiver);

/* Raises Lua's usual error for a wrong argument. */
void *userdata_check(lua_State *L, int index, UserdataKind kind);

void push_vec3(lua_State *L, Vec3 value);

/* Raises unless the value is a vec3 with every part finite. */
Vec3 check_vec3(lua_State *L, int index);

/* NULL if the value is not a vec3. */
const Vec3 *test_vec3(lua_State *L, int index);
