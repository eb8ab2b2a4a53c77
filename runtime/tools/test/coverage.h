/* How often each line of a game's scripts runs. Each
   function that changes a Coverage does nothing when given NULL. */
#pragma once
#include "script/bind/script.h"
#include "script/presentation/presentation.h"

typedef struct Coverage Coverage;

/* For the files under scripts/. `sources` must outlast it. */
Coverage *coverage_create(const Sources *sources);
void coverage_destroy(Coverage *coverage);

/* Before their first load. `presentation` may be NULL. */
void coverage_follow(Coverage *coverage, Script *script, Presentation *presentation);

/* For work that is being done a second time. */
void coverage_pause(Coverage *coverage, bool paused);

/* For a file that a test has replaced, whose lines are other lines. */
void coverage_ignore(Coverage *coverage, const char *path);
void coverage_ignore_none(Coverage *coverage);

/* Moves the counts so far out into `*size` bytes, for the caller to free. coverage_add adds them
   to a Coverage of the same files, which may be in another process. */
void *coverage_take(Coverage *coverage, size_t *size);
void coverage_add(Coverage *coverage, const void *counts, size_t size);

typedef struct {
    int lines, lines_run;
} CoverageTotal;

/* Writes an lcov tracefile that lists every line with code on it. `folder` goes before each path.
 */
CoverageTotal coverage_write(const Coverage *coverage, const char *folder, FILE *stream);
