/* Data breakpoints. Each is read at every place, so whoever writes the value, and however, is
   caught. The editor holds what is watched as a JSON text, which look.lua makes:

     { "label": "health of actor 1 (hero)", "keys": ["health"], "entity": 1 }
     { "label": "combo", "keys": ["combo"], "table": SERIAL, "level_tick": 0 }
     { "label": "world.progress.bag.keys", "keys": ["bag", "keys"] }

   Each also has a `number` of its own, and the `step` in which it was offered. None is an address,
   which a restore could give to something else. */
#include "sim/world/field.h"
#include "tools/debug/debugger_private.h"
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

static void clear(Debugger *debugger) {
    for (int i = 0; i < debugger->watches.count; i++)
        cJSON_Delete(debugger->watches.items[i].what);
    debugger->watches.count = 0;
}

void watches_free(Debugger *debugger) {
    clear(debugger);
    free(debugger->watches.items);
    free(debugger->dead_watches.items);
    memset(&debugger->watches, 0, sizeof debugger->watches);
    memset(&debugger->dead_watches, 0, sizeof debugger->dead_watches);
}

/* A value, read without running any script. */
typedef struct {
    bool is_present; /* its holder exists */
    bool is_nil;
    Hash hash;
} WatchReading;

static WatchReading read_field(const Debugger *debugger, Watchpoint *watch, char *shown) {
    const World *world = debugger->game->world;
    const Entity *entity = entity_find(world, watch->entity);
    const char *key = cJSON_GetStringValue(watch->keys->child);
    if (entity && key && watch->kind != entity->kind) {
        watch->kind = entity->kind;
        watch->field = fields_find(entity->kind, key, FOR_SCRIPTS);
    }
    if (!entity || !watch->field.row || !(watch->field.row->read || watch->field.row->is_stored))
        return (WatchReading){0};
    FieldRoom room;
    Value value = field_get(world, entity, watch->field, &room);
    char *text = NULL;
    if (shown) {
        value_describe(&text, value);
        snprintf(shown, LONGEST_VALUE, "%s", text);
    }
    free(text);
    return (WatchReading){true, value.type == VALUE_NIL, value_hash(0, value)};
}

static bool is_in_its_level(const Debugger *debugger, const Watchpoint *watch) {
    return debugger->subject.is_test || debugger->game->world->start_tick == watch->level_tick;
}

/* Pushes the table from which its keys lead, or nil. */
static void push_root(const Debugger *debugger, Watchpoint *watch, lua_State *L) {
    if (!watch->table) {
        push_kept(L, debugger->game->script->progress);
    } else if (!is_in_its_level(debugger, watch) || vm_serial_is_ahead(vm_of(L), watch->table)) {
        watch->is_searched = false;
        lua_pushnil(L);
    } else if (!vm_push_found(L, watch->table) || !watch->is_searched) {
        lua_pop(L, 1);
        vm_find_table(L, watch->table);
        watch->is_searched = true;
        vm_push_found(L, watch->table);
    }
}

static Hash hash_top(lua_State *L) {
    const Vec3 *vector = lua_isuserdata(L, -1) ? test_vec3(L, -1) : NULL;
    size_t size;
    Hash type = hash_integer(0, lua_type(L, -1));
    switch (lua_type(L, -1)) {
    case LUA_TNIL:
    case LUA_TBOOLEAN: return hash_integer(type, lua_toboolean(L, -1));
    case LUA_TNUMBER: {
        lua_Integer whole;
        bool is_whole = lua_isinteger(L, -1) ? (whole = lua_tointeger(L, -1), true)
                                             : lua_numbertointeger(lua_tonumber(L, -1), &whole) &&
                                                   (double)whole == lua_tonumber(L, -1);
        return is_whole ? hash_integer(type, whole)
                        : value_hash(type, value_number(lua_tonumber(L, -1)));
    }
    case LUA_TSTRING: {
        const char *text = lua_tolstring(L, -1, &size);
        return hash_bytes(type, text, size);
    }
    default: /* within one run, in which alone hashes are compared, an address will do */
        return vector
                   ? value_hash(type, value_vector(*vector))
                   : hash_integer(type, vm_serial(L, -1) ? (int64_t)vm_serial(L, -1)
                                                         : (int64_t)(intptr_t)lua_topointer(L, -1));
    }
}

static void show_top(lua_State *L, char *shown) {
    const Vec3 *vector = lua_isuserdata(L, -1) ? test_vec3(L, -1) : NULL;
    const EntityHandle *handle = lua_isuserdata(L, -1) ? test_entity(L, -1) : NULL;
    char *text = NULL;
    if (vector)
        value_describe(&text, value_vector(*vector));
    else if (handle)
        text_append(&text, "%s %" PRIu32, userdata_type_name(L, -1), handle->id);
    else if (lua_type(L, -1) > LUA_TSTRING)
        text_append(&text, "a %s", userdata_type_name(L, -1));
    snprintf(shown, LONGEST_VALUE, "%s", text ? text : "");
    if (!text)
        describe_value(L, -1, shown, LONGEST_VALUE);
    free(text);
}

static WatchReading read_table(const Debugger *debugger, Watchpoint *watch, char *shown) {
    lua_State *L = vm_running(debugger->game->script->vm);
    int top = lua_gettop(L);
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    push_root(debugger, watch, L);
    WatchReading reading = {.is_present = lua_istable(L, -1)};
    for (const cJSON *key = watch->keys->child; key; key = key->next) {
        if (!lua_istable(L, -1))
            lua_pushnil(L);
        else {
            push_json(L, key);
            lua_rawget(L, -2);
        }
        lua_remove(L, -2);
    }
    reading.is_nil = lua_isnil(L, -1);
    reading.hash = hash_top(L);
    if (shown)
        show_top(L, shown);
    lua_settop(L, top);
    return reading;
}

/* `shown`, if not NULL, is filled with the value as text. */
static WatchReading read(const Debugger *debugger, Watchpoint *watch, char *shown) {
    return (watch->entity ? read_field : read_table)(debugger, watch, shown);
}

static void take_value(const Debugger *debugger, Watchpoint *watch) {
    WatchReading reading = read(debugger, watch, watch->shown);
    watch->is_present = reading.is_present;
    watch->value = reading.hash;
}

void watches_begin(Debugger *debugger) {
    for (int i = 0; i < debugger->watches.count; i++) {
        debugger->watches.items[i].is_searched = false;
        take_value(debugger, &debugger->watches.items[i]);
    }
}

/* `old` is NULL if its holder has just been made. */
static void describe_change(const Debugger *debugger, const Watchpoint *watch, const char *old,
                            DebugStop *stop) {
    char *text = text_copy(message_text(watch->what, "label"));
    text_append(&text, old ? " changes from %s to" : " starts as", old);
    text_append(&text, " %s", watch->shown);
    if (debugger->was_in_script)
        text_append(&text, " on this line.");
    else if (debugger->last_phase == PHASE_BETWEEN)
        text_append(&text, " between ticks, by a save, a console line or a test.");
    else
        text_append(&text, " in the runtime, during %s.", phase_name(debugger->last_phase));
    *stop = (DebugStop){.reason = WHY_CHANGE, .breakpoint = watch->id};
    snprintf(stop->text, sizeof stop->text, "%s", text);
    free(text);
}

bool watches_changed(Debugger *debugger, DebugStop *stop) {
    bool has_changed = false;
    for (int i = 0; i < debugger->watches.count; i++) {
        Watchpoint *watch = &debugger->watches.items[i];
        WatchReading now = read(debugger, watch, NULL);
        bool was_present = watch->is_present;
        if (now.is_present == was_present && (!was_present || now.hash == watch->value))
            continue;
        char old[LONGEST_VALUE];
        memcpy(old, watch->shown, sizeof old);
        take_value(debugger, watch);
        if (has_changed || !now.is_present || (!was_present && now.is_nil))
            continue;
        describe_change(debugger, watch, was_present ? old : NULL, stop);
        has_changed = true;
    }
    return has_changed;
}

static const char UNDONE[] =
    "What this watched belongs to play that has been replaced. Set it again.";

static cJSON *verdict(cJSON *item, int id, const char *why_not) {
    cJSON_AddNumberToObject(item, "id", id);
    cJSON_AddBoolToObject(item, "verified", !why_not);
    if (why_not)
        cJSON_AddStringToObject(item, "message", why_not);
    return item;
}

/* New play that parts from the old before a thing was made may give its number to another. So may
   the reload with which it parts. */
static bool is_unborn(const Debugger *debugger, const Watchpoint *watch) {
    const Game *game = debugger->game;
    if (debugger->place.step > message_whole(watch->what, "step", 0))
        return false;
    if (watch->entity)
        return watch->entity > game->world->last_entity_of_tick;
    return is_in_its_level(debugger, watch) ? watch->table > vm_noted_serial(game->script->vm)
                                            : watch->level_tick > game->world->start_tick;
}

void watches_drop(Debugger *debugger, bool only_unborn) {
    for (int i = debugger->watches.count - 1; i >= 0; i--) {
        Watchpoint *watch = &debugger->watches.items[i];
        if ((!watch->entity && !watch->table) || (only_unborn && !is_unborn(debugger, watch)))
            continue;
        cJSON *body = cJSON_CreateObject();
        cJSON_AddStringToObject(body, "reason", "changed");
        verdict(cJSON_AddObjectToObject(body, "breakpoint"), watch->id, UNDONE);
        connection_announce(debugger->editor, "breakpoint", body);
        connection_print(debugger->editor, "console", "%s is no longer watched. %s",
                         message_text(watch->what, "label"), UNDONE);
        list_push(&debugger->dead_watches, message_whole(watch->what, "number", 0));
        cJSON_Delete(watch->what);
        list_remove(&debugger->watches, i);
    }
}

static bool has_plain_keys(const cJSON *keys) {
    const cJSON *key = cJSON_IsArray(keys) ? keys->child : NULL;
    while (key && key->next && !key->child)
        key = key->next;
    return key && !key->child;
}

/* NULL if it can be set. */
static const char *refusal(const Debugger *debugger, const cJSON *given, const cJSON *what) {
    const char *access = message_text(given, "accessType"),
               *condition = message_text(given, "condition");
    const char *hits = message_text(given, "hitCondition");
    if (!message_text(what, "label") || !has_plain_keys(message_member(what, "keys")))
        return "This is not something that the debugger has offered to watch.";
    if (access && strcmp(access, "write") != 0)
        return "Only changes can be watched, and not reading.";
    if ((condition && condition[0]) || (hits && hits[0]))
        return "A data breakpoint takes no condition.";
    for (int i = 0; i < debugger->dead_watches.count; i++)
        if (debugger->dead_watches.items[i] == message_whole(what, "number", 0))
            return UNDONE;
    return debugger->watches.count < MOST_WATCHES
               ? NULL
               : "16 values are watched already, which is the limit.";
}

void watches_set(Debugger *debugger, const cJSON *request) {
    cJSON *body = cJSON_CreateObject(), *items = cJSON_AddArrayToObject(body, "breakpoints");
    const cJSON *given;
    clear(debugger);
    cJSON_ArrayForEach(given, message_member(message_member(request, "arguments"), "breakpoints")) {
        cJSON *what = cJSON_Parse(message_text(given, "dataId"));
        const char *why_not = refusal(debugger, given, what);
        verdict(message_add_item(items), ++debugger->last_id, why_not);
        if (why_not) {
            cJSON_Delete(what);
            continue;
        }
        Watchpoint watch = {debugger->last_id,
                            what,
                            message_member(what, "keys"),
                            (EntityId)message_whole(what, "entity", 0),
                            (uint64_t)message_whole(what, "table", 0),
                            .level_tick = message_whole(what, "level_tick", 0)};
        list_push(&debugger->watches, watch);
    }
    if (debugger->game)
        watches_begin(debugger);
    connection_respond(debugger->editor, request, body);
}
