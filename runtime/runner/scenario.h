/* One file of scenario tests, loaded into a game of its own. Each test starts from the snapshot
   taken after the file loaded. */
#pragma once
#include "timeline/game.h"

typedef struct ScenarioFile ScenarioFile;

/* Whether a path in a game is that of a test file. */
bool scenario_is_file(const char *path);

/* NULL, with problems added, if it does not load. `path` must outlast it. */
ScenarioFile *scenario_open(Generation *generation, const char *path, Problems *problems);
void scenario_close(ScenarioFile *file);

int scenario_count(const ScenarioFile *file);
const char *scenario_name(const ScenarioFile *file, int index);

/* NULL if the test passes. Otherwise, for the caller to free: the place, the cause, the tick and
   the last events, on several lines. */
char *scenario_run(ScenarioFile *file, int index);
