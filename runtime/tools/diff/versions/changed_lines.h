/* Which lines of the scripts that a mix has changed are run by a game. */
#pragma once
#include "timeline/game/game.h"
#include "tools/diff/versions/versions.h"
#include "tools/test/coverage.h"

/* For each script of `files` that is not in `base`. It lasts as long as the region. */
Coverage *changed_lines_create(const Sources *base, const Sources *files, Region *region);

/* For the setup of the game that is to be followed. */
GameTool changed_lines_tool(Coverage *coverage);

/* Adds them to `answer` as "lines", in lcov's format. */
void changed_lines_tell(const Coverage *coverage, cJSON *answer);
