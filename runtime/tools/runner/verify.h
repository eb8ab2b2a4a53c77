/* `test --verify`: a test must give the same deep hash after every tick when it runs again in a
   second process, and with a snapshot, a restore and a no-change reload at every tick. */
#pragma once
#include "platform/child.h"
#include "tools/test/scenario.h"

/* The second process is this program started afresh as `riposte VERIFY_TWIN_COMMAND DIR`, since a
   fork would have the same addresses. */
#define VERIFY_TWIN_COMMAND "verify-twin"

/* Start from `{folder}`. */
typedef struct {
    const char *folder;
    Child twin; /* started on first use */
} Verifier;

/* For a test that has passed, in the file at `path`. NULL, or for the caller to free, which run
   differs and at what tick. */
char *verify_test(Verifier *verifier, ScenarioFile *file, const char *path, int index);
void verifier_close(Verifier *verifier);

/* The second process. It answers on its standard input until that is closed. */
void verify_serve(const char *folder);
