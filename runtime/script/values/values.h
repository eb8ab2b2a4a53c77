/* Between Lua values and the plain data of sim/data/value.h and cJSON. Both Lua states use it. */
#pragma once
#include "script/reload/notes.h"
#include "script/vm/vm.h"
#include "sim/data/command.h"
#include "sim/data/event.h"

struct cJSON;

/* Pushes what stands for an actor or an object in this state. */
typedef void PushEntity(lua_State *L, Value entity);

/* A whole number becomes an integer, so that it prints as the designer wrote it. */
void push_number(lua_State *L, double number);

/* With a NULL `push_entity`, actors and objects become their ids. */
void push_value(lua_State *L, Value value, PushEntity *push_entity);

/* A new table of its fields, with `tick`, `kind` and `actor`. */
void push_event(lua_State *L, const Event *event, PushEntity *push_entity);

/* Reads booleans, numbers, text, vectors, actors, and lists and string-keyed tables of those, 8
   deep; raises for anything else. Pushes one value, which holds all that the result borrows. */
Value check_value(lua_State *L, int index);

/* Objects and arrays become new tables, and null becomes nil. */
void push_json(lua_State *L, const struct cJSON *json);

/* The reverse, with a vec3 as three numbers; the caller deletes it. Raises for other things. */
struct cJSON *check_json(lua_State *L, int index);

/* As push_json, but merge_json_edits may later write in its tables. */
void push_editable_json(lua_State *L, const struct cJSON *json);

typedef struct {
    int index;
    int given;            /* the absolute index of what was laid over it at its start; or 0 */
    ReloadReport *report; /* or NULL */
    const char *name;     /* for that */
} EditedTable;

/* Brings into a table whatever differs between two JSON objects, either of which may be NULL. Other
   keys keep their running values, as do those that were given or that hold a table of play's. */
void merge_json_edits(lua_State *L, EditedTable into, const struct cJSON *old,
                      const struct cJSON *json);

/* For errors such as "world.progress.door cannot be saved: ...". */
typedef struct {
    const char *name, *verb;
    size_t most_bytes;
} PlainUse;

/* Pushes and returns a table, or nil, as plain data. Raises, by its path, for what is not plain. */
const char *check_plain_data(lua_State *L, int index, PlainUse use);

/* The text must be sound. A whole number becomes an integer. */
void push_plain_data(lua_State *L, const char *text);

/* From the arguments (name, fields) at `index`. Pushes one value, which the result borrows. */
Command check_command(lua_State *L, int index);
