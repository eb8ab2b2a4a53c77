/* The game that `riposte new` writes: the starter, perhaps with a folder of examples/ laid over it.
   An example's leave_out.txt has a line for each start of a path of the starter's that it does
   without. */
#pragma once
#include "app/commands/editor_files.h"
#include <stdbool.h>

bool starter_has_example(const char *name);

/* "a, b, c", for the caller to free. */
char *starter_example_names(void);

/* `example` may be NULL. */
void starter_files_each(const char *example, EditorFileTaker *take, void *context);
