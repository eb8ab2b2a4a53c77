/* A running game: a world, its scripts and its presentation. Everything above this is a thin layer
   over game_step, game_reload, game_save and game_restore. */
#pragma once
#include "script/bind/script.h"
#include "script/presentation/presentation.h"
#include "sim/play/play.h"
#include "timeline/game/generation.h"
#include "timeline/log/carryover.h"

typedef struct Game Game;

/* How a tool, such as the test runner, takes part in a game that knows nothing else of it. All zero
   is no tool, and any member may be left so. What it points to must outlast the game. */
typedef struct {
    void *context;
    const char *script_path; /* a file under tests/ that loads with the scripts */
    bool keeps_all_events;   /* rather than only the newest */
    /* Once, when the Lua states exist and no script has run. */
    void (*attach)(void *context, Game *game);
    /* Inside script_run, each time that the scripts are about to load. */
    void (*before_load)(void *context, Game *game);
    /* Inside script_run, at a level load, for a tool that lives in the game's Lua state and must
       outlast it: ends all that is in the world, and puts the scripts back as they loaded. */
    void (*clear_world)(void *context, Game *game);
} GameTool;

typedef struct {
    uint64_t seed;
    bool presents; /* whether it has a presentation state */
    void (*log)(void *context, const char *line);
    void *log_context;
    GameTool tool;
} GameSetup;

struct Game {
    GameSetup setup;
    WorldHost host;
    World *world;
    Script *script;
    Presentation *presentation; /* or NULL */
    Generation *generation;
    ReloadReport reload_report; /* of the last reload that succeeded and was not `quiet` */
    Region levels;              /* those made from JSON, which belong to no generation */
    /* The arena before any script had loaded, and just after those of `loaded_files` had. A level
       load starts from the second. */
    ArenaImage bare, loaded;
    Generation *loaded_files;
    /* What the last tick asked of whoever plays it. They act on it only if that tick stands. */
    char *saved_progress; /* plain data, or NULL */
    bool quits;
    int viewer; /* the player whose screen it is drawn for, from 0 */
    struct ShownWorld *shown;
    int64_t events_presented; /* the number of the next event for the presentation */
    bool quiet; /* while ticks are stepped again: no `log`, and a reload leaves the presentation */
};

/* A game between ticks. It is good only for the Game that saved it. All zero is empty. */
typedef struct {
    ArenaImage image;
    Generation *generation;
    int64_t tick;
} Snapshot;

/* Loads the scripts into a world at tick 0 that has no actors, on a concrete floor 1 km wide.
   NULL, with problems added, if they do not load. */
Game *game_create(Generation *generation, GameSetup setup, Problems *problems);
void game_destroy(Game *game);

/* Begins play: the level (NULL for the game's start level), its actors, the rules, and the players
   in the mask. False, with problems added and the game to be destroyed, if that fails. */
bool game_start(Game *game, const char *level, uint16_t players, Problems *problems);

/* The same, with what an earlier world or a save file has left it. */
bool game_start_from(Game *game, const char *level, uint16_t players, const Carryover *carried,
                     Problems *problems);

/* The level that game_start would take. NULL, with a problem added, if there is none. */
const Level *game_find_level(const Content *content, const char *level, Problems *problems);

/* One tick, and then the level load that it asks for. */
ScriptOutcome game_step(Game *game, const TickInput *input, ScriptError *error);

/* Applies every script and content file of `generation` together. False, with problems added and
   nothing changed, if anything is wrong. */
bool game_reload(Game *game, Generation *generation, Problems *problems);

/* Overwrites `snapshot`. */
void game_save(const Game *game, Snapshot *snapshot);
void game_restore(Game *game, const Snapshot *snapshot);
void snapshot_free(Snapshot *snapshot);

/* The world's hash with the scripts' data in it, all at once; see deep_hash.h. */
Hash game_deep_hash(Game *game);

/* As script_code_hash. */
Hash game_code_hash(Game *game);

/* The world to draw, and to give to the presentation; see sim/play/shown_world.h. */
const World *game_shown_world(const Game *game);

/* Shows the presentation every event that it has not seen. */
void game_present(Game *game, const Viewer *viewer);

/* Replaces the presentation with one that has seen nothing, under the game's files. */
void game_renew_presentation(Game *game);

/* Takes over `json`. The level lasts as long as the game. */
const Level *game_parse_level(Game *game, struct cJSON *json, Problems *problems);

/* The message, and under it the traceback if that says any more. For the caller to free. */
char *script_error_text(const ScriptError *error);
