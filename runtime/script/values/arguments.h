/* Checking what scripts pass in. Each `check_` takes a stack index and the name to give the value
   in an error; each `option_` reads a key of the table at `table`, which may be absent. */
#pragma once
#include "base/text.h"
#include "script/vm/userdata.h"
#include "sim/data/value.h"

/* luaL_error with printf's formats. */
_Noreturn void raise_error(lua_State *L, const char *format, ...) PRINTF_LIKE(2, 3);

/* The value as an error should show it, such as `"text"`, `5` or `a table`. No script runs. */
const char *push_value_in_words(lua_State *L, int index);

/* Raises "`what` must be `wanted`, not" the value. */
_Noreturn void raise_wrong_value(lua_State *L, int index, const char *what, const char *wanted);

double check_number(lua_State *L, int index, const char *what, double least, double most);
int check_integer(lua_State *L, int index, const char *what, int least, int most);
bool check_flag(lua_State *L, int index, const char *what);

/* At most 255 bytes, none of them zero. */
const char *check_name(lua_State *L, int index, const char *what);

/* Finite, and within the world's 10 km on each axis. Also for velocities and directions. */
Vec3 check_vector(lua_State *L, int index, const char *what);

/* The item that the value names in one of the content's tables. `noun` is such as "montage". */
#define check_content(L, index, table, noun)                                                       \
    ((__typeof__((table).items))find_or_raise(L, noun, check_name(L, index, "the " noun),          \
                                              (table).items, (table).count,                        \
                                              sizeof *(table).items))

/* For check_content. */
const void *find_or_raise(lua_State *L, const char *noun, const char *name, const void *items,
                          int count, size_t item_size);

/* Raises unless the value is nil, or a table with no keys but `keys`, which end with NULL. */
void check_options(lua_State *L, int table, const char *what, const char *const *keys);

/* Pushes the option and returns true, or pushes nothing if it is nil. */
bool option_push(lua_State *L, int table, const char *key);

double option_number(lua_State *L, int table, const char *key, double fallback, double least,
                     double most);
bool option_flag(lua_State *L, int table, const char *key, bool fallback);
Vec3 option_vector(lua_State *L, int table, const char *key, Vec3 fallback);

/* NULL if absent. The text lasts as long as the table holds it. */
const char *option_name(lua_State *L, int table, const char *key);

/* Sets __index and __newindex of the metatable on top of the stack, and pops it. Each is a closure
   over one table from key to method, or to the index of the key in `fields`, which end with NULL.
   `write` may be NULL. With no fields, `read` sees only wrong keys, and is not given the object. */
void define_members(lua_State *L, const char *const *fields, const luaL_Reg *methods,
                    lua_CFunction read, lua_CFunction write);

/* In `read` or `write`: the index of the key among the fields; or MEMBER_METHOD, with the method
   pushed. Raises for any other key, calling the object `what`. */
enum { MEMBER_METHOD = -1 };
int check_member(lua_State *L, const char *what);

/* In `write`. */
_Noreturn void raise_read_only(lua_State *L, const char *what);
