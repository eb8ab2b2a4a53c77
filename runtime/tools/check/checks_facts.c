#include "tools/check/checks_facts.h"
#include "script/bind/bindings.h"
#include "script/presentation/effect_libraries.h"
#include "sim/fields/fields.h"
#include <cjson/cJSON.h>

static void set_text(lua_State *L, const char *key, const char *text) {
    lua_pushstring(L, text);
    lua_setfield(L, -2, key);
}

static void set_flag(lua_State *L, const char *key, bool flag) {
    lua_pushboolean(L, flag);
    lua_setfield(L, -2, key);
}

/* Adds the Name that starts each item, if it has one, to the set on top of the stack. */
#define ADD_NAMES(L, items, count) add_names(L, items, count, sizeof *(items))

static void add_names(lua_State *L, const void *items, int count, size_t item_size) {
    for (int i = 0; i < count; i++) {
        Name name = *(const Name *)((const char *)items + i * item_size);
        if (name)
            set_flag(L, name, true);
    }
}

static bool is_sound(const Content *content, const char *start_of_name) {
    for (int i = 0; i < content->files.count; i++) {
        const ContentFile *file = &content->files.items[i];
        if (!file->sound && text_starts_with(file->name, start_of_name))
            return false;
    }
    return true;
}

static void set_rig_names(lua_State *L, const Content *content) {
    const Rig *const *rigs = content->every_rig.items;
    lua_newtable(L);
    for (int i = 0; i < content->every_rig.count; i++)
        ADD_NAMES(L, rigs[i]->sockets, rigs[i]->socket_count);
    for (int i = 0; i < content->props.count; i++)
        ADD_NAMES(L, content->props.items[i].sockets, content->props.items[i].socket_count);
    lua_setfield(L, -2, "sockets");
    lua_newtable(L);
    for (int i = 0; i < content->every_rig.count; i++)
        ADD_NAMES(L, rigs[i]->clips, rigs[i]->clip_count);
    lua_setfield(L, -2, "clips");
    const Character *characters = content->characters.items;
    lua_newtable(L);
    for (int i = 0; i < content->characters.count; i++)
        for (int j = 0; j < characters[i].hurtbox_count; j++)
            set_flag(L, characters[i].hurtboxes[j].name, true);
    lua_setfield(L, -2, "parts");
}

static void set_placed_names(lua_State *L, const Content *content) {
    const Level *levels = content->levels.items;
    lua_newtable(L);
    for (int i = 0; i < content->levels.count; i++)
        ADD_NAMES(L, levels[i].objects, levels[i].object_count);
    lua_setfield(L, -2, "objects");
    lua_newtable(L);
    for (int i = 0; i < content->levels.count; i++)
        ADD_NAMES(L, levels[i].markers, levels[i].marker_count);
    lua_setfield(L, -2, "markers");
    lua_newtable(L);
    for (int i = 0; i < content->levels.count; i++) {
        lua_newtable(L);
        ADD_NAMES(L, levels[i].markers, levels[i].marker_count);
        lua_setfield(L, -2, levels[i].name);
    }
    lua_setfield(L, -2, "markers_by_level");
}

static void note_trigger(lua_State *L, const ObjectEntry *form) {
    if (!form->class_name)
        return;
    lua_getfield(L, -1, form->class_name);
    bool has_one = lua_toboolean(L, -1) || form->has_trigger;
    lua_pop(L, 1);
    set_flag(L, form->class_name, has_one);
}

/* For each class that content gives to an object, whether any of those has a trigger. */
static void set_triggers(lua_State *L, const Content *content) {
    lua_newtable(L);
    for (int i = 0; i < content->objects.count; i++)
        note_trigger(L, &content->objects.items[i]);
    for (int i = 0; i < content->levels.count; i++) {
        const Level *level = &content->levels.items[i];
        for (int j = 0; j < level->object_count; j++) {
            const ObjectEntry *entry = &level->objects[j];
            ObjectEntry form = object_entry_filled(
                entry, entry->type ? content_find(content->objects, entry->type) : NULL);
            note_trigger(L, &form);
        }
    }
    lua_setfield(L, -2, "triggers");
}

/* Those of actors and of objects. */
static void set_properties(lua_State *L, const char *key, bool only_numbers) {
    const EntityKind *const kinds[] = {&actor_kind, &object_entity_kind};
    lua_newtable(L);
    for (int kind = 0; kind < COUNT_OF(kinds); kind++) {
        EntityField fields[MOST_ENTITY_FIELDS];
        for (int i = 0, count = fields_list(kinds[kind], FOR_OVERRIDING, fields); i < count; i++)
            if (!only_numbers || fields[i].row->holds == HOLDS_NUMBER)
                set_flag(L, fields[i].row->key, true);
    }
    lua_setfield(L, -2, key);
}

#define SET_NAMES(L, key, items, count)                                                            \
    (lua_newtable(L), ADD_NAMES(L, items, count), lua_setfield(L, -2, key))

static void push_names(lua_State *L, const Content *content) {
    const Controls *controls = &content->controls;
    lua_newtable(L);
    SET_NAMES(L, "sounds", content->sounds.items, content->sounds.count);
    SET_NAMES(L, "images", content->images.items, content->images.count);
    if (is_sound(content, "surfaces"))
        SET_NAMES(L, "surfaces", content->surfaces.items, content->surfaces.count);
    if (is_sound(content, "input")) {
        SET_NAMES(L, "actions", controls->actions, controls->action_count);
        SET_NAMES(L, "axes", controls->axes, controls->axis_count);
    }
    if (is_sound(content, "skeletons/") && is_sound(content, "clips/") &&
        is_sound(content, "props/") && is_sound(content, "characters/"))
        set_rig_names(L, content);
    if (is_sound(content, "levels/"))
        set_placed_names(L, content);
    if (is_sound(content, "levels/") && is_sound(content, "objects/"))
        set_triggers(L, content);
    set_properties(L, "properties", false);
    set_properties(L, "numbers", true);
    fx_push_library(L);
    lua_setfield(L, -2, "fx");
    hud_push_library(L);
    lua_setfield(L, -2, "hud");
}

static void push_files(lua_State *L, const Content *content) {
    lua_newtable(L);
    for (int i = 0; i < content->files.count; i++) {
        const ContentFile *file = &content->files.items[i];
        lua_newtable(L);
        set_text(L, "path", file->path);
        set_flag(L, "sound", file->sound);
        /* A level may be huge, and says nothing that scripts are checked against. */
        if (cJSON_IsObject(file->json) && !text_starts_with(file->name, "levels/"))
            push_json(L, file->json);
        else
            lua_newtable(L);
        lua_setfield(L, -2, "json");
        lua_setfield(L, -2, file->name);
    }
}

static void set_classes(lua_State *L) {
    lua_newtable(L);
    lua_newtable(L);
    for (ClassKind kind = 0; kind < CLASS_KIND_COUNT; kind++) {
        const char *name = class_kind_name(kind);
        if (kind == CLASS_EFFECTS) {
            lua_newtable(L);
        } else {
            classes_push(L, name, NULL);
            lua_setfield(L, -2, name);
            classes_push_all(L, name);
        }
        lua_setfield(L, -3, name);
    }
    lua_setfield(L, -3, "roots");
    lua_setfield(L, -2, "classes");
}

static void push_class_uses(lua_State *L, const Content *content, bool with_effects) {
    lua_newtable(L);
    for (int i = 0, count = 0; i < content->class_uses.count; i++) {
        const ClassUse *use = &content->class_uses.items[i];
        if (use->kind == CLASS_EFFECTS && !with_effects)
            continue;
        lua_newtable(L);
        set_text(L, "kind", class_kind_name(use->kind));
        set_text(L, "name", use->name);
        set_text(L, "place", use->place);
        lua_rawseti(L, -2, ++count);
    }
}

void checks_push_facts(lua_State *L, const Sources *sources, const Content *content,
                       bool game_loaded, bool effects_loaded) {
    lua_newtable(L);
    lua_newtable(L);
    for (int i = 0; i < sources->count; i++)
        if (text_starts_with(sources->items[i]->path, "scripts/"))
            set_text(L, sources->items[i]->path, sources->items[i]->bytes);
    lua_setfield(L, -2, "scripts");
    push_files(L, content);
    lua_setfield(L, -2, "files");
    push_names(L, content);
    lua_setfield(L, -2, "names");
    set_classes(L);
    push_class_uses(L, content, !effects_loaded);
    lua_setfield(L, -2, "unchecked_class_uses");
    set_flag(L, "all_loaded", game_loaded && is_sound(content, ""));
}
