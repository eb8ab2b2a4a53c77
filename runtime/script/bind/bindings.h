/* What the game's bindings share. A binding checks, calls and pushes; only bindings raise, and
   never while they hold the world. */
#pragma once
#include "script/bind/profile.h"
#include "script/bind/runaway.h"
#include "script/reload/class_uses.h"
#include "script/reload/modules.h"
#include "script/values/arguments.h"
#include "script/values/values.h"
#include "script/vm/vm_watch.h"
#include "sim/actor/actor.h"
#include "sim/combat/projectile.h"
#include "sim/world/dispatch.h"

typedef struct {
    const char *path;
    int line;
    ActorId actor;
    double began; /* by vm_time_used */
} HookCall;

/* A field that scripts see as a live object, which only its binding can give. The entity's own
   object is the first argument. */
typedef struct {
    const char *key;
    lua_CFunction push;
} LiveValue;

/* The fields of one kind of entity, by their index among its object's members. */
typedef struct {
    EntityField fields[MOST_ENTITY_FIELDS];
    lua_CFunction pushers[MOST_ENTITY_FIELDS]; /* NULL for all but live values */
} BoundFields;

/* Outside the arena. The references are made once, before any snapshot. */
struct Script {
    Vm *vm;
    World *world;
    void (*log)(void *context, const char *line);
    void *log_context;

    ScriptRef owners;        /* instance to Owner */
    ScriptRef entities;      /* id to handle, weakly, so that a removed one keeps its identity */
    ScriptRef content_views; /* name to view */
    ScriptRef hook_names[HOOK_COUNT];
    ScriptRef players[MOST_PLAYERS];
    ScriptRef shared,
        progress;     /* the tables of those names in `world`, which scripts may replace */
    ScriptRef saving; /* the text of this tick's last save_progress, or false */
    BoundFields bound_fields[2];  /* of objects, and of actors */
    struct SkippedHooks *skipped; /* in the arena */
    bool tracks_hooks;
    bool is_stopped;  /* a debugger is looking, and will undo only what is in the arena */
    bool is_examined; /* by checks.c, with content that may be too broken to play */
    int new_names;    /* that scripts have made up since they last loaded */

    Profile *profile;             /* or NULL */
    uint8_t control_guesses[251]; /* only ever a hint, so no snapshot needs it */

    /* These last no longer than one script_run. */
    bool faulted;
    bool is_mute; /* no hook is called */
    ScriptError fault;
    ScriptError latest_error; /* here, since one is too large to sit in every nested frame */
    ScriptRef spawn_data;     /* for the actor being spawned */
    ReloadReport *report;     /* of the save being applied; or NULL */
    Timer *task;              /* the innermost that is running */
    lua_State *task_thread;
    HookCall calls[32]; /* the outermost of those that are running */
    int call_depth;

    void *tool_state; /* for the bindings that a tool adds; freed with the script */
};

static inline Script *script_of(lua_State *L) {
    return vm_host(L);
}

/* For a callback from the simulation: the thread to work on, with room on its stack. */
lua_State *running_thread(const World *world);

/* Raises while a file is loading, or the scripts are being examined. */
World *check_world(lua_State *L);

/* Brackets a binding's call into the simulation. When no hook is running, as in a test, the end
   delivers events and changes states, and raises the error of any hook that failed. */
World *binding_begin(lua_State *L);
void binding_end(lua_State *L);

/* Calls the function under the arguments on the stack. A failure is recorded as the fault. */
bool call_script(lua_State *L, int argument_count, int result_count);
/* The same, for a C function that calls its second argument and checks the outcome. An error that
   has no place of its own is given the place of that function. */
bool call_checked(lua_State *L, int argument_count, int result_count);
/* Starts the message with where the function at `index` is defined, unless it has a place. */
void blame_function(lua_State *L, int index, ScriptError *error);
void record_fault(Script *script, const ScriptError *error);

/* A reference to the value at `index`; 0 for nil. */
ScriptRef keep_value(lua_State *L, int index);
void push_kept(lua_State *L, ScriptRef reference);

/* Pushes true for a NULL reason, else false and the reason; returns how many. */
int push_refusal(lua_State *L, const char *reason);

/* check_name, for a name that scripts may make up and the world keeps, such as a team. */
Name check_lasting_name(lua_State *L, int index, const char *what);

/* Raises unless the argument names a class of the kind. */
Name check_class(lua_State *L, int index, ClassKind kind);

/* instances.c */
extern const Scripts script_callbacks;
void push_instance(lua_State *L, Owner *owner);
void push_instance_or_nil(lua_State *L, Owner *owner);
/* Pushes the hook, `self` and the actor; or nothing, and returns false, if there is no such hook.
 */
bool push_hook(lua_State *L, Owner *owner, Hook hook);
/* Pushes `self` and the actor. */
void push_self_and_actor(lua_State *L, Owner *owner);
/* The owner of `self`, the first argument. */
Owner *check_self(lua_State *L);
/* Which must be running. */
Owner *check_running(lua_State *L);

/* classes_in_use.c: adds a problem for each class that is gone, but that the world would go on
   using under `content`. */
void classes_check_in_use(lua_State *L, const World *world, const Content *content,
                          Problems *problems);

/* runaway.c */
void hooks_open(Script *script);
void hooks_forget_skips(Script *script);
/* False if the function at `index`, or the task, is to be skipped; else hook_leave must follow. */
bool hook_enter(lua_State *L, int index);
bool hook_enter_task(lua_State *thread);
void hook_leave(Script *script);

/* console.c */
/* Pushes the line as a function, or raises. */
void console_push_line(lua_State *L, const char *text, int player, ActorId inspected);
/* Pushes the table of the console's variables. */
void console_push_variables(lua_State *L);

/* describe.c */
/* Adds the value to the text in `buffer`, as Lua would write it; what does not fit is "...". */
void describe_value(lua_State *L, int index, char *buffer, size_t capacity);

/* bind_classes.c */
void define_classes(lua_State *L);
/* Before these files load: keeps out of the way of fields that they call as our methods are. */
void classes_yield_names(lua_State *L, const ModuleSet *set);
/* As check_running, for one that has an actor. */
Owner *check_actor_owner(lua_State *L);
/* The default of most hooks. */
int do_nothing(lua_State *L);

/* bind_fields.c */
void push_field(lua_State *L, const Entity *entity, EntityField field);
/* In a __newindex. */
void write_field(lua_State *L, Entity *entity, EntityField field);
/* The field that the argument names, which must be one that can be overridden. */
EntityField check_property(lua_State *L, int index, const Entity *entity);
Value check_field_value(lua_State *L, int index, const Entity *entity, const PartField *row);

/* bind_entity.c */
typedef struct {
    EntityId id;
    Entity *entity;    /* NULL once it has been removed */
    const char *label; /* what an object was called when it was removed */
} EntityHandle;
/* Its user values. What is given is the `data` that it was spawned with, as EditedTable has it. */
enum { ENTITY_DATA = 1, ENTITY_GIVEN, ENTITY_INPUT, ENTITY_VALUES = ENTITY_INPUT };
/* `live_values` end with an empty one. */
void define_entity(lua_State *L, const EntityKind *kind, const luaL_Reg *methods,
                   const LiveValue *live_values);
void push_entity(lua_State *L, Value entity);
/* Pushes a list of those that are not removed, and returns 1. */
int push_entities(lua_State *L, Entity *const *entities, int count);
/* NULL if the value is neither an actor nor an object. */
EntityHandle *test_entity(lua_State *L, int index);
Entity *check_living(lua_State *L, const EntityHandle *handle, const char *noun);
void entity_spawned(World *world, Entity *entity, const struct cJSON *base,
                    const struct cJSON *own);
void data_edited(World *world, Entity *entity, const struct cJSON *old, const struct cJSON *data);
void *show_data(const World *world, const Entity *entity);
void entity_removed(World *world, Entity *entity);

/* bind_object.c */
void define_object(lua_State *L);
Object *check_object(lua_State *L, int index);
int world_spawn_object(lua_State *L);
int world_object(lua_State *L);
int world_objects(lua_State *L);
int world_marker(lua_State *L);
int world_markers(lua_State *L);

/* bind_actor.c */
void define_actor(lua_State *L);
void push_actor(lua_State *L, ActorId id);
/* Raises for one that has been removed. */
Actor *check_actor(lua_State *L, int index);
/* Also takes one that has been removed. */
ActorId check_actor_id(lua_State *L, int index);

/* bind_actor_methods.c */
extern const luaL_Reg actor_methods[];
Name check_socket(lua_State *L, int index, const Actor *actor);
/* `entity` may be NULL. */
int emit_event(lua_State *L, const Entity *entity, int first);

/* bind_traits.c */
int actor_add_trait(lua_State *L);
int actor_remove_trait(lua_State *L);
int actor_trait(lua_State *L);
int trait_finish(lua_State *L);

/* bind_grip.c */
int owner_carry(lua_State *L);

/* bind_input.c */
void define_input(lua_State *L);
void push_input(lua_State *L, int actor_index);
void push_player_input(lua_State *L, int player);

/* How far the axes that arguments 2 and 3 name lean forward and right: at most 1 long. */
Vec3 check_stick(lua_State *L, const Input *input);

/* bind_timer.c. Each `start_` takes its arguments from `first` on, and pushes a handle. */
void define_timers(lua_State *L);
/* After a reload: adds a problem for each method that is gone but still due to be called by name.
 */
void check_methods_in_use(lua_State *L, Problems *problems);
int start_timer(lua_State *L, Owner *owner, int first, bool repeats);
int start_task(lua_State *L, Owner *owner, int first);
int start_listener(lua_State *L, Owner *owner, int first);
void check_callback(lua_State *L, int index, Owner *owner);
/* Replaces a function or method name on top of the stack with the function and, for an owner,
   `self` and the actor. Returns the count of those arguments. */
int prepare_callback(lua_State *L, Owner *owner);
void timer_fired(World *world, Timer *timer);
void event_heard(World *world, Listener *listener, const Event *event);

/* bind_montage.c */
void define_montage(lua_State *L);
int owner_play(lua_State *L);
void push_playback(lua_State *L, Playback *playback);
void mark_reached(World *world, Owner *owner, ScriptRef function);
void playback_ended(World *world, const Playback *playback);

/* bind_damage.c */
/* For a method whose second argument is the damage. */
int damage_entity(lua_State *L, Entity *target);
void show_damage(World *world, struct Damage *damage);
const char *consult_on_damage(World *world, Owner *owner, struct Damage *damage);

/* bind_shot.c */
void edit_shot(World *world, Owner *equipment, struct Shot *shot);
double shot_falloff(World *world, ScriptRef function, double distance);

/* bind_projectile.c */
void define_projectile(lua_State *L);
int start_projectile(lua_State *L, Owner *owner, int first);
void projectile_hit(World *world, Projectile *projectile, const Hit *hit);

/* bind_trace.c */
int world_trace_shape(lua_State *L);
int world_overlap(lua_State *L);
int world_overlap_hits(lua_State *L);
int world_debug_line(lua_State *L);
int world_debug_text(lua_State *L);
void push_hit(lua_State *L, const Hit *hit);

/* bind_navigation.c */
int world_path(lua_State *L);
int world_walkable(lua_State *L);
int world_random_walkable(lua_State *L);
int world_steer(lua_State *L);

/* bind_content.c */
void define_content_view(lua_State *L);
int world_content(lua_State *L);

/* bind_player.c */
void define_player(lua_State *L);
void push_player(lua_State *L, int player);
void command_given(World *world, Owner *rules, const Command *command);

/* bind_progress.c */
void progress_open(Script *script);
int world_load_level(lua_State *L);
int world_save_progress(lua_State *L);
int world_quit(lua_State *L);
Name check_marker(lua_State *L, const Level *level, const char *name);

/* bind_world.c */
void define_world(lua_State *L);
