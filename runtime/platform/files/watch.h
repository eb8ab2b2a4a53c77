/* Tells when a game's files have been saved, however an editor goes about it. */
#pragma once
#include <stdbool.h>

typedef struct Watch Watch;

/* Watches scripts/, content/ and tests/ in `folder`, at any depth, even those made later.
   NULL, with errno set, if the system refuses. */
Watch *watch_create(const char *folder);
void watch_destroy(Watch *watch);

/* True once for each burst of changes, when it is over: no changed file is still open for writing,
   and one that was deleted or emptied has had time to come back. Never blocks. */
bool watch_settled(Watch *watch);

/* Whether anything has changed since watch_settled was last true. Ask after reading the files: if
   so, what was read may be half-written, and watch_settled will be true again. */
bool watch_disturbed(Watch *watch);
