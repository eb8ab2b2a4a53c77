/* Makes the presentation state, and loads the effect scripts into it. */
#include "platform/address_space.h"
#include "script/presentation/presentation_private.h"
#include "script/reload/class_uses.h"
#include "script/reload/modules.h"
#include <stdlib.h>

enum { MOST_WARNINGS = 100 };

bool text_list_has(const TextList *list, const char *text) {
    for (int i = 0; i < list->count; i++) {
        if (strcmp(list->items[i], text) == 0)
            return true;
    }
    return false;
}

static void text_list_clear(TextList *list) {
    for (int i = 0; i < list->count; i++)
        free(list->items[i]);
    free(list->items);
    *list = (TextList){0};
}

static void write_line(void *host, const char *line) {
    const Presentation *presentation = host;
    if (presentation->log)
        presentation->log(presentation->log_context, line);
}

void presentation_warn(Presentation *presentation, const char *line) {
    TextList *warnings = &presentation->warnings;
    if (warnings->count == MOST_WARNINGS || text_list_has(warnings, line))
        return;
    list_push(warnings, text_copy(line));
    write_line(presentation, line);
}

Occasion *presentation_occasion(lua_State *L, const char *function) {
    vm_refuse_while_loading(L, function);
    Occasion *occasion = &((Presentation *)vm_host(L))->occasion;
    if (!occasion->world)
        luaL_error(L, "%s can be used only in a handler", function);
    return occasion;
}

Presentation *presentation_create(void (*log)(void *context, const char *line), void *context) {
    Presentation *presentation = memory_alloc(sizeof *presentation);
    presentation->log = log;
    presentation->settings = DEFAULT_SETTINGS;
    presentation->log_context = context;
    presentation->calls = memory_alloc(MOST_FX_CALLS * sizeof(FxCall));
    Arena *arena = presentation->arena = arena_create(&ADDRESS_SPACE, EFFECTS_MEMORY);
    Random *random = arena_alloc(arena, sizeof *random);
    presentation->vm = vm_create((VmSetup){arena, random, presentation, write_line});
    modules_open(vm_state(presentation->vm));

    lua_State *L = vm_state(presentation->vm);
    classes_define_kind(L, EFFECTS_KIND);
    lua_pop(L, 1);
    fx_push_library(L);
    vm_seal(L, "fx");
    vm_define_global(L, "fx");
    hud_push_library(L);
    vm_seal(L, "hud");
    vm_define_global(L, "hud");
    lua_newtable(L);
    presentation->classes = luaL_ref(L, LUA_REGISTRYINDEX);
    lua_newtable(L);
    presentation->instances = luaL_ref(L, LUA_REGISTRYINDEX);
    arena_save(arena, &presentation->loaded);
    return presentation;
}

void presentation_destroy(Presentation *presentation) {
    presentation_clear_calls(presentation);
    command_queue_free(&presentation->commands);
    hud_clear_items(&presentation->hud);
    menu_free(&presentation->menu);
    text_list_clear(&presentation->skipped);
    text_list_clear(&presentation->warnings);
    vm_destroy(presentation->vm);
    arena_destroy(presentation->arena);
    free(presentation->hud.items);
    free(presentation->calls);
    arena_image_free(&presentation->loaded);
    arena_image_free(&presentation->saved);
    free(presentation);
}

/* Makes the scripts as they are now the ones to fall back on, and gives every handler its chance.
 */
static void start_afresh(Presentation *presentation) {
    arena_save(presentation->arena, &presentation->loaded);
    text_list_clear(&presentation->skipped);
    presentation->failed = false;
    presentation->seconds_used = 0;
    presentation->ended_clock = 0;
    presentation->lacks_each_tick = false;
}

typedef struct {
    Presentation *presentation;
    const Sources *sources;
    const Content *content;
    ReloadReport *report;
    Problems *problems;
    bool succeeded;
} Load;

static bool is_effect_script(const void *context, const char *path) {
    (void)context;
    return text_starts_with(path, "scripts/effects/");
}

static bool is_shared_script(const void *context, const char *path) {
    (void)context;
    return text_starts_with(path, "scripts/lib/");
}

/* Lists the classes, and gives each the instance that it had, or a new one. */
static void gather_classes(lua_State *L, const Presentation *presentation) {
    classes_push_all(L, EFFECTS_KIND);
    int classes = lua_gettop(L), old = classes + 1, instances = classes + 2;
    lua_rawgeti(L, LUA_REGISTRYINDEX, presentation->instances);
    lua_newtable(L);
    for (int i = 1; lua_rawgeti(L, classes, i) != LUA_TNIL; i++) {
        lua_pushvalue(L, -1);
        if (lua_rawget(L, old) == LUA_TNIL) {
            lua_copy(L, -2, -1);
            classes_instantiate(L);
        }
        lua_rawset(L, instances);
    }
    lua_settop(L, instances);
    lua_rawseti(L, LUA_REGISTRYINDEX, presentation->instances);
    lua_pop(L, 1);
    lua_rawseti(L, LUA_REGISTRYINDEX, presentation->classes);
}

static void load_scripts(void *context) {
    Load *load = context;
    lua_State *L = vm_state(load->presentation->vm);
    ModuleSet set = {load->sources, is_effect_script, is_shared_script, .report = load->report,
                     .rests_if_unedited = true};
    if (!modules_load(L, &set, load->problems) ||
        !class_uses_check(L, load->content, true, load->problems))
        return;
    gather_classes(L, load->presentation);
    lua_gc(L, LUA_GCCOLLECT);
    load->succeeded = true;
}

bool presentation_load(Presentation *presentation, const Sources *sources, const Content *content,
                       ReloadReport *report, Problems *problems) {
    ArenaImage before = {0};
    arena_save(presentation->arena, &before);
    Load load = {presentation, sources, content, report, problems, false};
    ScriptError fatal;
    if (!vm_guard(presentation->vm, load_scripts, &load, &fatal))
        problems_add(problems, "%s", fatal.message);
    if (load.succeeded) {
        start_afresh(presentation);
        text_list_clear(&presentation->warnings);
    } else {
        arena_restore(presentation->arena, &before);
    }
    arena_image_free(&before);
    return load.succeeded;
}

void presentation_save(Presentation *presentation) {
    arena_save(presentation->arena, &presentation->saved);
}

void presentation_restore(Presentation *presentation) {
    arena_restore(presentation->arena, &presentation->saved);
    command_queue_free(&presentation->commands);
    presentation_clear_calls(presentation);
    menu_free(&presentation->menu);
    presentation->settings = DEFAULT_SETTINGS;
    start_afresh(presentation);
}
