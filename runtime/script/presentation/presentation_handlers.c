/* Runs the effect scripts' handlers. Whatever one does, the next still runs. */
#include "script/presentation/presentation_private.h"
#include "script/reload/modules.h"
#include "script/values/values.h"

static void report(Presentation *presentation, const ScriptError *error) {
    if (!presentation->failed)
        presentation->error = *error;
    presentation->failed = true;
}

bool presentation_take_error(Presentation *presentation, ScriptError *error) {
    bool failed = presentation->failed;
    if (failed)
        *error = presentation->error;
    presentation->failed = false;
    return failed;
}

/* One round of handlers: for an event, or for a frame of the HUD or the camera. */
typedef struct {
    Presentation *presentation;
    Occasion occasion;
    const char *method;
    const Event *event;     /* NULL for a frame */
    const char *only_class; /* which may inherit the method; NULL for all that define it */
    int classes_done;
    char handler[160]; /* the one that is running: "Class:method" */
} Round;

/* Over a handler and its `self`. */
static void push_argument(lua_State *L, Round *round) {
    Occasion *occasion = &round->presentation->occasion;
    if (occasion->camera) {
        lua_pushcfunction(L, camera_run_handler);
        lua_insert(L, -3);
        lua_pushlightuserdata(L, round->handler);
    } else if (occasion->screen) {
        hud_push_screen(L, occasion);
    } else {
        push_event(L, round->event, NULL);
        if (strcmp(round->event->kind, "shot") == 0)
            presentation_complete_shot(L, occasion, round->event);
    }
}

/* Calls the function on top of the stack, for the class under it, and pops both. */
static void call_handler(lua_State *L, Round *round) {
    Presentation *presentation = round->presentation;
    int class = lua_gettop(L) - 1;
    lua_pushliteral(L, "name");
    const char *name = lua_rawget(L, class) == LUA_TSTRING ? lua_tostring(L, -1) : "";
    snprintf(round->handler, sizeof round->handler, "%s:%s", name, round->method);
    lua_pop(L, 1);
    if (!text_list_has(&presentation->skipped, round->handler)) {
        presentation->occasion = round->occasion;
        lua_rawgeti(L, LUA_REGISTRYINDEX, presentation->instances);
        lua_pushvalue(L, class);
        lua_rawget(L, -2);
        lua_remove(L, -2);
        push_argument(L, round);
        ScriptError error;
        if (!vm_call(L, lua_gettop(L) - class - 1, 0, &error))
            report(presentation, &error);
    }
    lua_settop(L, class - 1);
}

static void run_handlers(void *context) {
    Round *round = context;
    lua_State *L = vm_state(round->presentation->vm);
    int top = lua_gettop(L);
    if (round->only_class) {
        if (round->classes_done++ == 0 && classes_push(L, EFFECTS_KIND, round->only_class) &&
            lua_getfield(L, -1, round->method) == LUA_TFUNCTION)
            call_handler(L, round);
    } else {
        lua_rawgeti(L, LUA_REGISTRYINDEX, round->presentation->classes);
        while (lua_rawgeti(L, top + 1, ++round->classes_done) != LUA_TNIL) {
            lua_pushstring(L, round->method);
            if (lua_rawget(L, -2) == LUA_TFUNCTION)
                call_handler(L, round);
            lua_settop(L, top + 1);
        }
    }
    lua_settop(L, top);
}

/* The handlers of one tick's events share their time, or a slow one and many events would stall
   play as surely as an endless loop. */
static bool run_in_time(Round *round, ScriptError *fatal) {
    Presentation *presentation = round->presentation;
    int64_t tick = round->event ? round->event->tick : -1;
    if (!round->event || tick != presentation->timed_tick)
        presentation->seconds_used = 0;
    presentation->timed_tick = tick;
    vm_set_time_limit(presentation->vm, greater(0, SCRIPT_SECONDS - presentation->seconds_used));
    bool completed = vm_guard(presentation->vm, run_handlers, round, fatal);
    presentation->seconds_used =
        completed ? presentation->seconds_used + vm_time_used(presentation->vm) : 0;
    vm_set_time_limit(presentation->vm, SCRIPT_SECONDS);
    return completed;
}

static void run_round(Round *round) {
    Presentation *presentation = round->presentation;
    ScriptError fatal;
    /* When memory was nearly gone already, the handler that met the limit may not be the leak. */
    bool had_room = arena_used(presentation->arena) < EFFECTS_MEMORY / 2;
    while (!run_in_time(round, &fatal)) {
        arena_restore(presentation->arena, &presentation->loaded);
        if (had_room) {
            list_push(&presentation->skipped, text_copy(round->handler));
            size_t used = strlen(fatal.message);
            snprintf(fatal.message + used, sizeof fatal.message - used,
                     " (%s is off until the next reload)", round->handler);
        }
        report(presentation, &fatal);
        if (!round->handler[0])
            break;
        round->handler[0] = '\0';
        had_room = true;
    }
    hud_data_release(presentation);
    presentation->occasion = (Occasion){0};
}

/* The class that the weapon of a `shot` event names, or NULL. */
static Name shot_class(const World *world, const Event *event) {
    Value weapon = value_get(event->fields, "weapon");
    const WeaponType *type =
        weapon.type == VALUE_TEXT ? content_find(world->content->weapons, weapon.text) : NULL;
    return type ? type->effects : NULL;
}

void presentation_observe(Presentation *presentation, const World *world, const Viewer *viewer,
                          const Event *event) {
    /* A game may emit any kind of event, but these methods are promised other arguments. */
    if (strcmp(event->kind, "fire") == 0 || strcmp(event->kind, "draw_hud") == 0 ||
        strcmp(event->kind, "update_camera") == 0 || strcmp(event->kind, "each_tick") == 0)
        return;
    Occasion occasion = {.world = world, .viewer = viewer, .blend = 1};
    Name gun = strcmp(event->kind, "shot") == 0 ? shot_class(world, event) : NULL;
    if (gun)
        run_round(&(Round){presentation, occasion, "fire", event, .only_class = gun});
    run_round(&(Round){presentation, occasion, event->kind, .event = event});
}

void presentation_end_tick(Presentation *presentation, const World *world, const Viewer *viewer) {
    if (presentation->lacks_each_tick || presentation->ended_clock == world->clock.now)
        return;
    presentation->ended_clock = world->clock.now;
    Event event = {.tick = world->tick, .kind = "each_tick", .fields.type = VALUE_TABLE};
    Round round = {
        presentation, {.world = world, .viewer = viewer, .blend = 1}, event.kind, .event = &event};
    run_round(&round);
    presentation->lacks_each_tick = !round.handler[0] && !presentation->skipped.count;
}

bool presentation_wants_ticks(const Presentation *presentation) {
    return !presentation->lacks_each_tick;
}

const HudItems *presentation_draw_hud(Presentation *presentation, const World *world,
                                      const Viewer *viewer, const HudScreen *screen) {
    hud_clear_items(&presentation->hud);
    Occasion occasion = {
        .world = world, .viewer = viewer, .screen = screen, .blend = screen->blend};
    menu_begin_frame(&presentation->menu, screen->events);
    run_round(&(Round){presentation, occasion, .method = "draw_hud"});
    menu_end_frame(&presentation->menu, &presentation->hud);
    return &presentation->hud;
}

bool presentation_shows_menu(const Presentation *presentation) {
    return presentation->menu.shown.count > 0;
}

void presentation_update_camera(Presentation *presentation, const World *world,
                                const Viewer *viewer, double blend, CameraShot *shot) {
    Occasion occasion = {.world = world, .viewer = viewer, .camera = shot, .blend = blend};
    run_round(&(Round){presentation, occasion, .method = "update_camera"});
}
