/* Writing a game as a folder that plays with nothing installed (docs/guides/playtesting.md). */
#pragma once
#include "base/sources/problems.h"
#include <stdbool.h>

/* The title of the game in an export, without loading it. For the caller to free; NULL if that file
   has gone. */
char *export_title(const char *out);

/* `out` must be new, empty, or an earlier export whose own files nobody has changed; whatever else
   is in that is kept. False, with problems added; what is only amiss is added to `warnings`. */
bool export_game(const char *folder, const char *out, Problems *problems, Problems *warnings);
