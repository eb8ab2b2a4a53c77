/* The userdata that scripts see. Checking one is a compare of its header, with no table look-up. */
#pragma once
#include "base/vec3.h"
#include "script/vm/vm.h"

/* As table keys, objects sort by kind and then by `order`. */
typedef enum {
    OBJECT_ACTOR,
    OBJECT_PLAYER,
    OBJECT_VEC3,
    OBJECT_INPUT,
    OBJECT_TIMER,
    OBJECT_TASK,
    OBJECT_LISTENER,
    OBJECT_MONTAGE,
    OBJECT_PROJECTILE,
    OBJECT_CONTENT,
    OBJECT_WORLD,
    OBJECT_GRIP,
    OBJECT_WORLD_OBJECT,
    OBJECT_KIND_COUNT
} ObjectKind;

/* Pushes the kind's new metatable, for the caller to fill. Scripts cannot reach it. `name`, which
   is static, is what errors and tostring call it: "actor". */
void object_define(lua_State *L, ObjectKind kind, const char *name);

/* Pushes an object and returns its `size` zeroed bytes. `order` must be repeatable and unique in
   the kind, such as an actor's id; 0 takes the next serial. */
void *object_push(lua_State *L, ObjectKind kind, size_t size, uint64_t order, int user_values);

/* NULL if the value is anything else. */
void *object_test(lua_State *L, int index, ObjectKind kind);

/* The name of its kind; for any other value, of its type. */
const char *object_type_name(lua_State *L, int index);

/* For a method whose first argument is wrong: if it was called with a dot, raises an error that
   shows the call with a colon. */
void object_refuse_dot(lua_State *L, const char *receiver);

/* Raises Lua's usual error for a wrong argument. */
void *object_check(lua_State *L, int index, ObjectKind kind);

void push_vec3(lua_State *L, Vec3 value);

/* Raises unless the value is a vec3 with every part finite. */
Vec3 check_vec3(lua_State *L, int index);

/* NULL if the value is not a vec3. */
const Vec3 *test_vec3(lua_State *L, int index);
