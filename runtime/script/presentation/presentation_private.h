/* Shared by the files that make up the presentation state. */
#pragma once
#include "script/presentation/effect_libraries.h"
#include "script/presentation/menu.h"
#include "script/presentation/presentation.h"
#include "script/vm/vm.h"

#define EFFECTS_KIND "Effects"
#define EFFECTS_MEMORY ((size_t)256 << 20)

typedef struct {
    Event *event;
    FxCommand command; /* its texts are the event's */
} FxCall;

typedef LIST(char *) TextList;

bool text_list_has(const TextList *list, const char *text);

/* What the running handler may look at. All zero while none runs. */
typedef struct {
    const World *world;
    const Viewer *viewer;
    const HudScreen *screen; /* only in draw_hud */
    CameraShot *camera;      /* only in update_camera */
    double blend;            /* from the tick before, 0, to the last tick, 1 */
    ActorId shooter;         /* only for a shot */
    Vec3 muzzle;
    int call_count;
} Occasion;

struct Presentation {
    Arena *arena;
    Vm *vm;
    int classes, instances;   /* in the registry: a list by name, and a table by class */
    ArenaImage loaded, saved; /* to go back to after a fatal error, and for each test */
    void (*log)(void *context, const char *line);
    void *log_context;

    Occasion occasion;
    FxCall *calls; /* a ring of MOST_FX_CALLS */
    int first_call, call_count;
    HudItems hud;
    CommandQueue commands;
    Menu menu;
    PlayerSettings settings; /* for a viewer who has none */
    lua_State *borrowed;     /* the game's, while its data is being copied */
    int borrowed_top;

    int64_t timed_tick;
    double ended_clock;   /* the world's, at the last `each_tick` */
    bool lacks_each_tick; /* no class has been found to define it */
    double seconds_used;  /* by the handlers of that tick's events */
    TextList skipped;     /* "Class:method" */
    TextList warnings;
    bool failed;
    ScriptError error;
};

/* The running handler's occasion. Raises, naming `function`, while a file loads. */
Occasion *presentation_occasion(lua_State *L, const char *function);

/* Logs a line, unless it has been logged since the last load. */
void presentation_warn(Presentation *presentation, const char *line);

/* Adds what only the viewer can know to the `shot` event on top of the stack. */
void presentation_complete_shot(lua_State *L, Occasion *occasion, const Event *event);

/* hud.send(name, fields): whether there was room for it. */
int presentation_send(lua_State *L);

/* Each adds its functions to the table on top of the stack. */
void hud_add_readers(lua_State *L);
void hud_add_player(lua_State *L);

/* Pushes a copy of an entity's `data`, or for NULL of world.shared. */
void hud_push_data(lua_State *L, const World *world, const Entity *entity);

/* Call after handlers have run: one may have failed in the middle of a copy. */
void hud_data_release(Presentation *presentation);

/* (handler, self, its name as light userdata): lets it edit the occasion's camera. */
int camera_run_handler(lua_State *L);

/* Pushes the argument of draw_hud. */
void hud_push_screen(lua_State *L, const Occasion *occasion);
