/* The global `test`, and running a test's body. A body is a coroutine in the game's state: it
   yields whatever must not happen under a Lua frame, and scenario.c does that and resumes it. */
#pragma once
#include "script/bind/script.h"
#include "script/presentation/presentation.h"
#include "timeline/log/input_log.h"
#include "tools/test/measures.h"

/* Is told of what t:replay gives the game, other than the ticks' input: its ENTRY_START, and each
   entry that comes between ticks. All zero is none. */
typedef struct {
    void *context;
    void (*take)(void *context, const LogEntry *entry);
} InputTap;

static inline void input_tap_tell(InputTap tap, LogEntry entry) {
    if (tap.take)
        tap.take(tap.context, &entry);
}

/* What a test may ask of its runner without yielding. */
typedef struct {
    void *context;
    Viewer *viewer;
    /* Brings the presentation up to date with the events, and returns it. */
    Presentation *(*present)(void *context);
    /* As a screenshot would have it now; `*viewer` is filled in to match. */
    HudScreen (*screen)(void *context, Viewer *viewer);
    /* Takes over `json`. NULL, with problems added, if it is not a level. */
    const Level *(*parse_level)(void *context, struct cJSON *json, Problems *problems);
    /* Takes the first error in an effect handler since the last call. */
    bool (*take_effects_error)(void *context, ScriptError *error);
    /* Or NULL. Rewrites the t:expect at this place; gives NULL, or why not, to be freed. */
    char *(*accept_rows)(void *context, const char *path, int line, const char *rows);
    /* Set if accept_rows is. Replaces a recorded test's file of paths, and answers likewise. */
    char *(*accept_paths)(void *context, const char *path, const char *text);
    /* A monitor has chosen the one widget with this text. `value` is NULL for a button. */
    void (*note_choice)(void *context, const char *text, const double *value);
    /* For t:network. The answer lasts until the next call. */
    Value (*ask_network)(void *context, const char *request, Value arguments);
    Measures *measures;
    size_t *level_bytes; /* of the levels made from tables, which are outside the arena */
    bool forces_update;  /* these two are an Updater's */
    ActorId inspected;
    InputTap input_tap;
} TestHost;

/* Before the first script_load. */
void testing_install(Script *script, TestHost host);

/* Before each script_load, since the file is about to declare its tests again. */
void testing_forget_tests(Script *script);

/* What the test's players do in the next tick: nothing, unless it is replaying. */
const TickInput *testing_input(const Script *script);

/* The rest is for use inside script_run. */

int testing_count(Script *script);

/* One line of UTF-8, whatever the test was called, cut if it is very long. For the caller to free.
 */
char *testing_name(Script *script, int index);

/* As scenario_may_measure. */
bool testing_may_measure(Script *script, int index);

/* Makes a test ready for testing_resume. */
void testing_begin(Script *script, int index);

typedef enum {
    TEST_PASSED,
    TEST_FAILED,
    TEST_STEP,       /* advance by `ticks` */
    TEST_WRITE,      /* reload with `files` changed */
    TEST_HASH,       /* answer with the deep hash */
    TEST_SCREENSHOT, /* save a picture as `name` */
} TestRequestKind;

/* `text` is NULL to delete the file. */
typedef struct {
    char *path, *text;
    size_t size; /* a model holds zeros */
} TestFile;

typedef struct {
    TestRequestKind kind;
    int64_t ticks;
    LIST(TestFile) files;
    char name[200];
    ScriptError error; /* why it failed */
} TestRequest;

/* Runs the body to its next request. `answer` goes to the last request: for a step or a write it
   is NULL, or what went wrong. The caller releases the request with testing_free_request. */
void testing_resume(Script *script, const char *answer, TestRequest *request);
void testing_free_request(TestRequest *request);

/* For a primitive. Raises while a debugger has the game stopped. */
const TestHost *testing_host(struct lua_State *L);

/* For a primitive. Raises in a hook, a timer, a task or a coroutine. */
void testing_check_in_body(struct lua_State *L);

/* The body's coroutine. */
struct lua_State *testing_thread(const Script *script);

/* Fills `error` with the message, at the line where the body is waiting. */
void testing_blame(Script *script, const char *message, ScriptError *error);
