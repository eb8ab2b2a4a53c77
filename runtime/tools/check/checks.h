/* Examining a game's scripts without playing them, in states of their own. */
#pragma once
#include "content/kinds/content.h"

typedef struct {
    Problems problems, warnings;
} Findings;

/* Reports the Lua files, of scripts and of tests, that do not compile. */
void checks_compile(const Sources *sources, Problems *problems);

/* Loads the scripts, looks up the names that they use, and calls each class's `validate`.
   `content` may be from content_load_anyway. */
void checks_examine(const Sources *sources, const Content *content, Findings *findings);

/* The same for a game that has loaded, where nothing that is found need stop play: one list, each
   line starting with "Warning: ". For the caller to clear. */
Problems checks_advise(const Sources *sources, const Content *content);

/* What each class's `frame_data` says, as a JSON array for the caller to delete. Each item has
   `source`, `attack`, `frame_rate`, `rate` and `ends`, and may have `opens`, `closes`, `cancel` and
   `damage`. Times are montage frames. NULL, with problems added, if anything is wrong. */
struct cJSON *checks_attacks(const Sources *sources, const Content *content, Problems *problems);
