/* The game's Lua state, bound to its world: the class makers, `world`, actors and the rest. */
#pragma once
#include "base/hash.h"
#include "script/reload/notes.h"
#include "script/vm/script_error.h"
#include "script/vm/vm_hash.h"
#include "sim/actor/actor.h"

/* For the arena that holds a world and its scripts. */
#define SCRIPT_MEMORY ((size_t)512 << 20)

typedef struct Script Script;

/* Gives the world's host its `scripts`. `log` takes what they print. */
Script *script_create(World *world, void (*log)(void *context, const char *line), void *context);
void script_destroy(Script *script);

typedef enum {
    SCRIPT_OK,
    SCRIPT_FAULT, /* a hook failed and was abandoned; all else went on */
    SCRIPT_FATAL, /* out of time, memory or stack; the arena must be restored or destroyed */
} ScriptOutcome;

/* Runs `body`, inside which belongs everything that may reach a script. Unless all is well,
   `error` is the first thing that went wrong. */
ScriptOutcome script_run(Script *script, void (*body)(void *context), void *context,
                         ScriptError *error);

/* Inside script_run. Loads or reloads scripts/, and the file `test_path` too if that is not NULL;
   then checks that every class which `content` names, or the world is using, exists. False, with
   problems added, if not: the arena must then be restored or destroyed. A reload adds what it did
   to `report`, if there is one. */
bool script_load(Script *script, const Sources *sources, const char *test_path,
                 const Content *content, ReloadReport *report, Problems *problems);

/* Inside script_run, once the world has new content: updates what world.content has given out. */
void script_refresh_content(Script *script);

/* Inside script_run, after script_load and when a level has begun: readies the collector. */
void script_collect_for_play(Script *script);

/* As vm_begin_serials. */
void script_begin_level(Script *script);

/* After the game's start and each tick: vm_note_serial. */
void script_end_step(Script *script);

/* Inside script_run. As vm_review_collector. */
void script_review_collector(Script *script);

/* Inside script_run. world.progress as plain data, for the caller to free; or NULL, with a fault.
 */
char *script_progress_text(Script *script);

/* Inside script_run. Replaces world.progress by sound plain data. */
void script_set_progress(Script *script, const char *text);

/* Between ticks. What world.save_progress last kept, for the caller to free, once; or NULL. */
char *script_take_saving(Script *script);

/* Inside script_run. Begins the hash of all the scripts' data. */
void script_begin_hash(Script *script, VmHasher *hasher);

/* False to stop. */
typedef bool DataVisit(void *context, const char *path, Value value);

/* Inside script_run. Visits the plain values of that data, but not the locals of tasks. */
void script_list_data(Script *script, DataVisit *visit, void *context);

/* Inside script_run. The deep hash is blind to code; this changes when a function takes another's
   place. It is good only within one process. */
Hash script_code_hash(Script *script);
