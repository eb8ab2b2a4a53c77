/* The presentation state: a second Lua state, outside the game's arena, that runs scripts/effects/.
   It reads copies of events and actors and produces plain commands, which view/ draws or a test
   reads. Nothing that it does can reach the simulation. */
#pragma once
#include "collision/trace/trace.h"
#include "script/presentation/camera_shot.h"
#include "script/presentation/fx.h"
#include "script/presentation/hud.h"
#include "script/presentation/player_settings.h"
#include "script/reload/notes.h"
#include "script/vm/script_error.h"
#include "sim/actor/actor.h"
#include "sim/data/command.h"

typedef struct Presentation Presentation;

enum { KEY_LABEL_SIZE = 5 }; /* one character */

/* Whose screen it is for. All zero is nobody's. */
typedef struct {
    ActorId actor;
    bool first_person;
    /* Optional: where a socket of the actor's weapon, or else of its body, is on the mesh that is
       shown. Without it, or when it returns false, the place comes from the unblended pose. */
    bool (*shown_socket)(void *context, const Actor *actor, const char *socket, Transform *place);
    void *context;
    /* Optional: what their keyboard has on a key. False leaves its usual name. */
    bool (*key_label)(int scancode, char label[KEY_LABEL_SIZE]);
    int player;               /* from 0 */
    PlayerSettings *settings; /* optional: without it, the presentation keeps some itself */
} Viewer;

/* Whether the picture is seen from this actor's own eye. */
static inline bool viewer_looks_through(const Viewer *viewer, ActorId actor) {
    return viewer->first_person && actor && viewer->actor == actor;
}

/* With no scripts yet. `log` takes what they print, and warnings. */
Presentation *presentation_create(void (*log)(void *context, const char *line), void *context);
void presentation_destroy(Presentation *presentation);

/* Loads or reloads the effect scripts, and checks the content's CLASS_EFFECTS uses. False, with
   problems added and nothing changed, if anything is wrong. Keeps no argument. `report` may be
   NULL. */
bool presentation_load(Presentation *presentation, const Sources *sources, const Content *content,
                       ReloadReport *report, Problems *problems);

/* Remembers the present state of the scripts, and goes back to it, as each test needs. */
void presentation_save(Presentation *presentation);
void presentation_restore(Presentation *presentation);

/* Runs the handlers of one event, between ticks. */
void presentation_observe(Presentation *presentation, const World *world, const Viewer *viewer,
                          const Event *event);

/* Runs every `each_tick`, after the tick's events, unless no time has passed since it last did. */
void presentation_end_tick(Presentation *presentation, const World *world, const Viewer *viewer);
/* False once that has found no class with the handler. */
bool presentation_wants_ticks(const Presentation *presentation);

/* The `fx` calls since the last clear, as the scripts made them: `kind` is "tracer" or the like,
   `tick` is the world's, and `fields` is the table. Only the newest MOST_FX_CALLS are kept. */
enum { MOST_FX_CALLS = 16384 };
int presentation_call_count(const Presentation *presentation);
const Event *presentation_call(const Presentation *presentation, int index);
const FxCommand *presentation_command(const Presentation *presentation, int index);
void presentation_clear_calls(Presentation *presentation);

/* Runs every `draw_hud`. The result lasts until the next call. */
const HudItems *presentation_draw_hud(Presentation *presentation, const World *world,
                                      const Viewer *viewer, const HudScreen *screen);

/* What hud.send has queued, for whoever steps the game. presentation_restore empties it. */
CommandQueue *presentation_commands(Presentation *presentation);
/* Whether the last of those drew a button or a slider. */
bool presentation_shows_menu(const Presentation *presentation);

/* Lets every `update_camera` edit the shot, at `blend` from the tick before to the last tick. */
void presentation_update_camera(Presentation *presentation, const World *world,
                                const Viewer *viewer, double blend, CameraShot *shot);

/* The solid, if any, that lies between an actor's body and a point that it reaches out to, as a
   barrel is longer than the capsule is wide. `viewer` may be NULL. */
Hit viewer_reach(const Viewer *viewer, const World *world, const Actor *actor, Vec3 point);

/* Where a socket of the actor's weapon, or else of its body, is for this viewer. One that has gone
   through a solid is brought back to the near side. */
bool viewer_socket(const Viewer *viewer, const World *world, const Actor *actor, const char *socket,
                   Transform *place);

/* The socket of the body that carries `socket`: the one that holds the weapon if it is the
   weapon's, or else itself. `offset` is its place in that one's frame, for a weapon shown at
   `scale`. */
Name viewer_socket_mount(const Actor *actor, Name socket, double scale, Transform *offset);

/* Takes the first error since the last call, if there was one. The other handlers went on. One
   that ran out of time, memory or stack is skipped until the next load, and the scripts' variables
   have gone back to what they were after the last. */
bool presentation_take_error(Presentation *presentation, ScriptError *error);
