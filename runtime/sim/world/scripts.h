/* How the simulation calls scripts, of which it knows nothing else. No call fails: script/ records
   an error and returns as if the hook had ended there. */
#pragma once
#include "collision/trace/trace.h"
#include "sim/data/command.h"
#include "sim/data/event.h"
#include "sim/world/listener.h"
#include "sim/world/timer.h"

#define HOOKS(X)                                                                                   \
    X(ENTER, "enter")                                                                              \
    X(UPDATE, "update")                                                                            \
    X(EXIT, "exit")                                                                                \
    X(START, "start")                                                                              \
    X(STOP, "stop")                                                                                \
    X(EQUIP, "equip")                                                                              \
    X(BEGIN_EQUIP, "begin_equip")                                                                  \
    X(END_EQUIP, "end_equip")                                                                      \
    X(UNEQUIP, "unequip")                                                                          \
    X(ON_SHOT, "on_shot")                                                                          \
    X(ON_DAMAGE, "on_damage")                                                                      \
    X(ON_HURT, "on_hurt")                                                                          \
    X(ON_ACTION_END, "on_action_end")                                                              \
    X(ON_SECTION, "on_section")                                                                    \
    X(ON_NOTIFY, "on_notify")                                                                      \
    X(ON_WINDOW_OPEN, "on_window_open")                                                            \
    X(ON_WINDOW_CLOSE, "on_window_close")                                                          \
    X(ON_HIT, "on_hit")                                                                            \
    X(ON_MONTAGE_END, "on_montage_end")                                                            \
    X(REFRESH, "refresh")                                                                          \
    X(ON_ENTER, "on_enter")                                                                        \
    X(ON_LEAVE, "on_leave")                                                                        \
    X(ON_ARRIVE, "on_arrive")                                                                      \
    X(ON_BLOCKED, "on_blocked")                                                                    \
    X(ON_COMMAND, "on_command")

#define HOOK_CONSTANT(constant, name) HOOK_##constant,
typedef enum { HOOKS(HOOK_CONSTANT) HOOK_COUNT } Hook;

/* The folders above this one define these. */
struct Damage;
struct Playback;
struct Projectile;
struct Shot;

typedef struct {
    /* Calls a hook with (self, actor) and the arguments, if the class has it. */
    void (*call)(World *, Owner *, Hook, const Value *arguments, int count);
    /* Whether it has more than the default that does nothing. It makes no instance. */
    bool (*has_hook)(World *, const Owner *, Hook);
    /* Whether the field `key` of the owner's instance is true. */
    bool (*has_flag)(World *, Owner *, const char *key);
    /* The `priority` of a State class. */
    double (*priority)(World *, Name state);
    /* The owner has been reloaded: its class may differ, and its params were `old_params`. */
    void (*owner_changed)(World *, Owner *, const struct cJSON *old_params);
    /* Its next hook, if it has any, gets a new instance. */
    void (*forget_instance)(World *, Owner *);

    /* Gives it its `script`, with a `data` that is `own` laid over `base`; either may be NULL. */
    void (*entity_spawned)(World *, Entity *, const struct cJSON *base, const struct cJSON *own);
    /* What its `data` started as has been edited. */
    void (*data_edited)(World *, Entity *, const struct cJSON *old, const struct cJSON *data);
    void (*entity_removed)(World *, Entity *);
    /* For the HUD, which copies and pops it: pushes its `data`, or for NULL world.shared, and
       returns the scripts' state; or NULL if their stack is full. Nothing is made in their heap. */
    void *(*show_data)(const World *, const Entity *);

    void (*timer_fired)(World *, Timer *);
    void (*event_heard)(World *, Listener *, const Event *);
    void (*command_given)(World *, Owner *rules, const Command *);
    void (*mark_reached)(World *, Owner *, ScriptRef function);
    /* It has a handle, which is not to be used again. */
    void (*playback_ended)(World *, const struct Playback *);
    void (*projectile_hit)(World *, struct Projectile *, const Hit *);

    /* Lets the equipment's on_shot edit a shot. */
    void (*edit_shot)(World *, Owner *, struct Shot *);
    double (*falloff)(World *, ScriptRef function, double distance);
    /* Gives the damage a table if it has none, and puts its point and direction in that. */
    void (*show_damage)(World *, struct Damage *);
    /* Calls on_damage, and reads the table back. NULL, or the hook's reason for refusing. */
    const char *(*consult_on_damage)(World *, Owner *, struct Damage *);

    void (*release)(World *, ScriptRef);
    /* Scripts have broken a rule of the simulation; to be treated as a script error. */
    void (*fault)(World *, Owner *culprit, const char *message);
    /* For long loops: does not return if the tick is out of time. */
    void (*check_time)(World *);
    /* Does work whose time is not counted against scripts. It must call none. */
    void (*untimed)(World *, void (*work)(void *context), void *context);
    /* Does not return: a limit has been passed, and the tick is void. */
    void (*abandon)(World *, const char *message);
} Scripts;
