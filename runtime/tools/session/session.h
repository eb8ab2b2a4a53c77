/* A game being played from its folder: it starts when its files load, takes in each save, and waits
   on an error for the fix. Errors go to standard error as they come, and are kept for the screen.

   Pausing and speed are the caller's: a paused game is one that is not stepped. Change time through
   the calls here, which keep `halted` and `problem` true; read it from `timeline`. */
#pragma once
#include "timeline/game/save_file.h"
#include "timeline/history/timeline.h"
#include "timeline/recording/recording.h"
#include "tools/check/background_check.h"
#include "tools/session/game_folder.h"
#include "tools/session/kept_problem.h"

/* Something other than a player that makes and steps the game, such as a test. The folder's tests/
   are then among the files. */
typedef struct {
    void *context;
    /* A game at tick 0; or NULL, with problems added, to be asked again after the next save. */
    Game *(*create)(void *context, Generation *generation, Problems *problems);
    void (*destroy)(void *context, Game *game);
    Stepper *step;
} SessionDriver;

typedef struct {
    const char *folder;
    const char *level; /* NULL for the game's own start */
    GameSetup game;
    /* Or NULL. The game starts as it did, with all its play ahead for session_advance: on the
       folder's files, or on its own if `as_recorded`. It must outlast the session. */
    const InputLog *replay;
    bool as_recorded;
    const SessionDriver *driver; /* or NULL */
    bool advises;                /* logs what `riposte check` finds in each load */
    bool only_forward;           /* nobody can rewind it, so few snapshots are kept */
    bool starts_later;           /* at session_restart, and not as the session is made */
    SaveFile *save;              /* or NULL; only for play of one's own */
    const char *name;            /* the player's, or NULL */
    int player;                  /* whose view and controls they are, from 0 */
} SessionSetup;

typedef struct {
    SessionSetup setup;
    GameFolder folder;
    BackgroundCheck background_check;
    Game *game;              /* NULL until the files have loaded */
    Timeline *timeline;      /* likewise */
    const char *record_path; /* or NULL */
    char *next_record_path;  /* in its place, once the level has been restarted */
    bool recording_was_lost; /* one from before a restart is not whole */
    Recorder *recorder;      /* or NULL */
    bool record_failed;      /* the recording could not be begun, or has ended early */
    /* The next tick fails, so play waits. A save, a seek, a loop or a console line lifts it. */
    bool halted;
    bool save_failed; /* progress could not be written, at some time */
    bool has_quit;    /* by world.quit, in play of one's own */
    KeptProblem problem;
    int reload_count;   /* of saves accepted */
    int start_count;    /* of games begun */
    bool saves_restart; /* for the caller to set: a save begins a new game, and reloads nothing */
} Session;

Session *session_create(SessionSetup setup);

/* Records the game from its start, replacing the file as soon as there is a game. `path` must
   outlast the session. */
void session_record(Session *session, const char *path);

/* False if a recording was asked for and is not whole, or a save was not written. */
bool session_destroy(Session *session);

/* Applies whatever has been saved, and keeps the recording written. Call it every frame, paused or
   not. */
void session_take_saves(Session *session);

/* Applies one that the caller has had from `folder`, and releases it. One that changes nothing
   still lifts a halt or takes away an old problem. */
void session_take_save(Session *session, Save *save);

/* Ends the game, and begins another from the folder's files. */
void session_restart(Session *session);

/* The designer's way out: the level starts again under the folder's files, with no history, and a
   recording goes on in a new file. False if they do not load, which leaves a game of one's own as
   it was. */
bool session_start_over(Session *session);

/* Whether there is a game and it can step. */
bool session_runs(const Session *session);

/* One tick, with `frame` as the local player's input; from the past, this branches. In a loop it is
   session_advance, and after an error the input that failed is played first. False if the tick
   failed, which halts play. */
bool session_step(Session *session, InputFrame frame);

/* Call it before reading the controls for a step from the past, since a branch may reload them. It
   does nothing in the present or in a loop. */
void session_resume(Session *session);

/* The rest of time needs a game. Each is its timeline_ namesake, and shows what goes wrong. */
bool session_advance(Session *session);
bool session_seek(Session *session, int64_t tick);
bool session_loop(Session *session, int64_t first_tick, int64_t last_tick);

/* Runs a line of Lua, in which `me` is the player's actor and `it` the inspected one. `*answer` is
   its results ("" for none) or its error, for the caller to free. */
bool session_console(Session *session, const char *text, ActorId inspected, char **answer);

/* Writes the play from the last level load up to the game's tick, and the next if that has failed,
   as tests/scenarios/recorded_N_test.lua, with the first N that is free. `*message` says where it
   went, with a warning if the newest files play it differently, or else why it failed; it is the
   caller's to free. */
bool session_write_test(Session *session, ActorId inspected, char **message);

/* The local player's actor, or NULL. */
const Actor *session_actor(const Session *session);
