/* Each value of the scripts' data is a topic, named by the first way to it. Tables are followed in
   the order of their keys, so that name is the same in every process. */
#include "script/bind/bindings.h"
#include "sim/world/object.h"
#include "tools/diff/journal/observer.h"
#include <stdlib.h>

enum { FIRST_MET_SLOTS = 512, LONGEST_KEY = 60 };

typedef struct {
    Journal *journal;
    Game *game;
    lua_State *L;
    bool with_files;
    TopicKind kind; /* of what is being walked */
    int value_count;
    const void **met; /* a set of tables, functions and upvalues */
    size_t met_slots, met_count;
} DataWalk;

static const void **met_slot(const DataWalk *walk, const void *thing) {
    size_t mask = walk->met_slots - 1, at = hash_integer(0, (intptr_t)thing) & mask;
    while (walk->met[at] && walk->met[at] != thing)
        at = (at + 1) & mask;
    return &walk->met[at];
}

/* False if it has been met before. */
static bool meet(DataWalk *walk, const void *thing) {
    if (walk->met_count * 2 >= walk->met_slots) {
        const void **old = walk->met;
        size_t old_slots = walk->met_slots;
        walk->met_slots = old ? old_slots * 4 : FIRST_MET_SLOTS;
        walk->met = memory_alloc(walk->met_slots * sizeof *walk->met);
        for (size_t i = 0; old && i < old_slots; i++)
            if (old[i])
                *met_slot(walk, old[i]) = old[i];
        free(old);
    }
    const void **slot = met_slot(walk, thing);
    if (*slot)
        return false;
    *slot = thing;
    walk->met_count++;
    return true;
}

/* Nil for what has only its identity, such as a table or a timer. */
static Value plain_value(const DataWalk *walk, int index) {
    lua_State *L = walk->L;
    switch (lua_type(L, index)) {
    case LUA_TBOOLEAN: return value_flag(lua_toboolean(L, index));
    case LUA_TNUMBER: return value_number(lua_tonumber(L, index));
    case LUA_TSTRING: return value_text(lua_tostring(L, index));
    case LUA_TUSERDATA: break;
    default: return (Value){0};
    }
    if (test_vec3(L, index))
        return value_vector(*test_vec3(L, index));
    if (test_entity(L, index))
        return value_text(cast_name(walk->journal->cast, test_entity(L, index)->id));
    if (!userdata_test(L, index, USERDATA_PLAYER))
        return (Value){0};
    char name[32];
    snprintf(name, sizeof name, "player %d", *(int *)userdata_test(L, index, USERDATA_PLAYER) + 1);
    return value_text(names_intern(walk->journal->topics->texts, name));
}

/* `index` is a key's. One that has only its identity is named by its `rank` among the keys. */
static int key_topic(const DataWalk *walk, int parent, int index, int rank) {
    Topics *topics = walk->journal->topics;
    Value key = plain_value(walk, index);
    int type = lua_type(walk->L, index);
    Hash seed = topics->list.items[parent].hash + (Hash)type;
    Hash hash = key.type == VALUE_NIL ? hash_integer(seed, rank) : value_hash(seed, key);
    int topic = topics_find(topics, hash);
    if (topic >= 0)
        return topic;
    Topic above = topics->list.items[parent];
    char *name = text_copy(above.name);
    if (key.type == VALUE_TEXT) {
        text_append(&name, type == LUA_TSTRING ? ".%.*s" : "[%.*s]",
                    (int)text_fitting_size(key.text, LONGEST_KEY), key.text);
    } else if (key.type == VALUE_NIL) {
        text_append(&name, "[%s %d]", lua_typename(walk->L, type), rank);
    } else {
        text_append(&name, "[");
        value_describe(&name, key);
        text_append(&name, "]");
    }
    bool stands_alone = walk->kind == TOPIC_DATA && !above.who;
    topic = topics_add(topics,
                       (Topic){hash, walk->kind, stands_alone ? -1 : above.root, above.who, name});
    free(name);
    return topic;
}

/* Two locals of one file may have one name, and so may two instances that an actor has. */
static int named_topic(const DataWalk *walk, int root, const char *who, const char *name) {
    Topics *topics = walk->journal->topics;
    for (Hash hash = hash_text(hash_text(walk->kind, who), name);; hash++) {
        int topic = topics_find(topics, hash);
        if (topic < 0)
            return topics_add(topics, (Topic){hash, walk->kind, root, who, name});
        if (!journal_has_noted(walk->journal, topic))
            return topic;
    }
}

static void note_value(DataWalk *walk, int topic, int depth);

static void walk_upvalues(DataWalk *walk, int depth) {
    lua_State *L = walk->L;
    lua_Debug function;
    lua_pushvalue(L, -1);
    lua_getinfo(L, ">S", &function);
    const char *name;
    for (int i = 1; function.source[0] == '@' && (name = lua_getupvalue(L, -1, i)); i++) {
        if (strcmp(name, "_ENV") != 0 && meet(walk, lua_upvalueid(L, -2, i)))
            note_value(walk, named_topic(walk, -1, function.source + 1, name), depth);
        lua_pop(L, 1);
    }
}

static bool is_params(lua_State *L, int index) {
    return lua_type(L, index) == LUA_TSTRING && strcmp(lua_tostring(L, index), "params") == 0;
}

/* Of the key and the value on top. */
static bool is_plain_entry(const DataWalk *walk) {
    int type = lua_type(walk->L, -1);
    return type != LUA_TTABLE && type != LUA_TFUNCTION && plain_value(walk, -2).type != VALUE_NIL;
}

/* Most tables hold only plain values, whose order does not matter, and so are never sorted. An
   instance's `params` are content, and no data of its own. */
static void walk_table(DataWalk *walk, int topic, int depth) {
    lua_State *L = walk->L;
    int table = lua_gettop(L);
    bool has_more = false, skips_params = depth == 0 && walk->kind == TOPIC_DATA;
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    for (lua_pushnil(L); lua_next(L, table); lua_pop(L, 1)) {
        if (is_plain_entry(walk))
            note_value(walk, key_topic(walk, topic, -2, 0), depth + 1);
        else
            has_more |= !(skips_params && is_params(L, -2));
    }
    if (!has_more)
        return;
    vm_push_sorted_keys(L, table);
    for (int i = 1, rank = 0; lua_rawgeti(L, table + 1, i) != LUA_TNIL; i++, lua_pop(L, 2)) {
        lua_pushvalue(L, -1);
        lua_rawget(L, table);
        rank += plain_value(walk, -2).type == VALUE_NIL;
        if (!is_plain_entry(walk) && !(skips_params && is_params(L, -2)))
            note_value(walk, key_topic(walk, topic, -2, rank), depth + 1);
    }
    lua_settop(L, table);
}

/* What a file made is left to the walk of the files, even if play holds it. */
static bool is_to_be_followed(const DataWalk *walk) {
    int type = lua_type(walk->L, -1);
    if (walk->kind == TOPIC_FILE_DATA)
        return type == LUA_TTABLE || type == LUA_TFUNCTION;
    return type == LUA_TTABLE && vm_is_of_play(walk->L, -1);
}

/* Of the value on top. */
static void note_value(DataWalk *walk, int topic, int depth) {
    lua_State *L = walk->L;
    Value value = plain_value(walk, -1);
    if (value.type == VALUE_NIL)
        value = value_text(userdata_type_name(L, -1));
    journal_note(walk->journal, topic, value);
    walk->value_count++;
    if (!is_to_be_followed(walk) || !meet(walk, lua_topointer(L, -1)))
        return;
    if (depth >= DEEPEST_WATCHED_TABLE || walk->value_count > MOST_WATCHED_VALUES)
        walk->journal->is_partial = true;
    else if (lua_istable(L, -1))
        walk_table(walk, topic, depth);
    else
        walk_upvalues(walk, depth + 1);
}

/* Pops the table. An empty one counts as none, since an instance is made only when it is needed. */
static void note_root(DataWalk *walk, const Entity *entity, const char *name) {
    lua_State *L = walk->L;
    int table = lua_gettop(L);
    lua_pushnil(L);
    if (lua_istable(L, table) && lua_next(L, table) && meet(walk, lua_topointer(L, table))) {
        lua_settop(L, table);
        int root = entity ? observer_entity_topic(walk->journal, entity) : -1;
        const char *who = entity ? walk->journal->topics->list.items[root].who : NULL;
        int topic = named_topic(walk, root, who, name);
        journal_note_holder(walk->journal, topic);
        walk_table(walk, topic, 0);
    }
    lua_settop(L, table - 1);
}

static void note_instance(DataWalk *walk, const Owner *owner) {
    if (!owner || !owner->instance)
        return;
    push_kept(walk->L, owner->instance);
    note_root(walk, owner->entity,
              owner->class_name ? owner->class_name : class_kind_name(owner->kind));
}

static void note_entity(DataWalk *walk, const Entity *entity) {
    push_kept(walk->L, entity->script);
    lua_getiuservalue(walk->L, -1, ENTITY_DATA);
    lua_remove(walk->L, -2);
    note_root(walk, entity, "data");
    if (!entity->kind->is_actor) {
        note_instance(walk, object_of(entity)->owner);
        return;
    }
    const Actor *actor = actor_of(entity);
    note_instance(walk, actor->controller.brain);
    for (int i = 0; i < actor->controller.traits.count; i++)
        note_instance(walk, actor->controller.traits.items[i]);
    for (int i = 0; i < actor->controller.states.count; i++)
        note_instance(walk, actor->controller.states.items[i]);
    note_instance(walk, actor->loadout.unarmed_action);
    for (int i = 0; i < actor->loadout.weapons.count; i++) {
        note_instance(walk, actor->loadout.weapons.items[i]->equipment);
        note_instance(walk, actor->loadout.weapons.items[i]->action);
    }
}

typedef void Visit(DataWalk *walk, const char *key);

/* Of the table on top, whose keys are names, with each value on top in turn. */
static void visit_in_order(DataWalk *walk, Visit *visit) {
    lua_State *L = walk->L;
    int table = lua_gettop(L);
    vm_push_sorted_keys(L, table);
    for (int i = 1; lua_rawgeti(L, table + 1, i) != LUA_TNIL; i++, lua_pop(L, 2)) {
        lua_pushvalue(L, -1);
        lua_rawget(L, table);
        visit(walk, lua_tostring(L, -2));
    }
    lua_settop(L, table);
}

static void reserve(DataWalk *walk, const char *key) {
    (void)key;
    if (lua_istable(walk->L, -1))
        meet(walk, lua_topointer(walk->L, -1));
}

static void reserve_kind(DataWalk *walk, const char *kind) {
    (void)kind;
    visit_in_order(walk, reserve);
}

static void note_declared(DataWalk *walk, const char *who, const char *name) {
    int topic = named_topic(walk, -1, who, name);
    note_value(walk, topic, 0);
    if (lua_istable(walk->L, -1))
        walk_table(walk, topic, 0);
}

static void note_class(DataWalk *walk, const char *name) {
    note_declared(walk, NULL, name);
}

static void note_kind(DataWalk *walk, const char *kind) {
    (void)kind;
    visit_in_order(walk, note_class);
}

static void note_module(DataWalk *walk, const char *path) {
    if (!classes_test(walk->L, -1))
        note_declared(walk, path, "module");
}

/* Modules and classes are met first, so that none is named after a local that holds it. */
static void note_files(DataWalk *walk) {
    static Visit *const VISITS[] = {reserve, reserve_kind, note_module, note_kind};
    walk->kind = TOPIC_FILE_DATA;
    modules_push_data(walk->L);
    for (int i = 0; i < COUNT_OF(VISITS); i++, lua_pop(walk->L, 1)) {
        lua_rawgeti(walk->L, -1, i % 2 + 1);
        visit_in_order(walk, VISITS[i]);
    }
    lua_pop(walk->L, 1);
}

static void note_all(void *context) {
    DataWalk *walk = context;
    const World *world = walk->game->world;
    push_kept(walk->L, walk->game->script->progress);
    note_root(walk, NULL, "world.progress");
    push_kept(walk->L, walk->game->script->shared);
    note_root(walk, NULL, "world.shared");
    note_instance(walk, world->rules);
    for (int i = 0; i < world->actors.count; i++)
        if (!world->actors.items[i]->entity.removed)
            note_entity(walk, &world->actors.items[i]->entity);
    for (int i = 0; i < world->objects.count; i++)
        if (!world->objects.items[i]->entity.removed)
            note_entity(walk, &world->objects.items[i]->entity);
    if (walk->with_files)
        note_files(walk);
}

void observer_note_data(Journal *journal, Game *game, bool with_files) {
    DataWalk walk = {journal, game, vm_state(game->script->vm), with_files, .kind = TOPIC_DATA};
    ScriptError error;
    if (script_run(game->script, note_all, &walk, &error) != SCRIPT_OK) {
        /* The arena is unsound, and only a process of the comparison's own is lost. */
        fprintf(stderr, "riposte diff: the scripts' data cannot be read: %s\n", error.message);
        exit(EXIT_FAILURE);
    }
    free(walk.met);
}
