/* Reads the one table that an `fx` or `hud` function takes into a struct, by a list of its keys. */
#pragma once
#include <lua.h>
#include <stdbool.h>
#include <stddef.h>

typedef enum {
    KEY_NUMBER,        /* double, from `least` to `most` */
    KEY_SHARE,         /* double, clamped to [0, 1], since it is usually computed */
    KEY_VECTOR,        /* Vec3 */
    KEY_DIRECTION,     /* Vec3, normalised; the zero vector keeps the default */
    KEY_COLOR,         /* Color */
    KEY_TEXT,          /* const char *, borrowed from the table */
    KEY_TEXT_OR_FALSE, /* the same, or NULL for false */
    KEY_FLAG,          /* bool */
    KEY_CHOICE,        /* int, an index into `choices` */
    KEY_ACTOR,         /* ActorId */
} KeyType;

/* A list of them ends with a NULL name. */
typedef struct {
    const char *name;
    KeyType type;
    size_t offset;
    double least, most;
    bool required;
    const char *const *choices; /* ends with NULL */
} TableKey;

/* Reads argument 1 over the defaults in `into`. Raises, naming `function`, for a wrong value. Any
   other key is left alone, with one warning if it is nearly one of these. */
void table_keys_read(lua_State *L, const char *function, const TableKey *keys, void *into);

/* Whether argument 1 has this key. */
bool table_keys_given(lua_State *L, const char *name);

/* Pushes a table of every key's value in `from`. */
void table_keys_push(lua_State *L, const TableKey *keys, const void *from);
