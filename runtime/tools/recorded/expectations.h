/* Rewriting the rows of a t:expect in a test file, and nothing else in it. */
#pragma once
#include "tools/test/scenario.h"

/* `text` with new rows in the table of its `number`th t:expect, from 0; for the caller to free.
   Each of `rows` starts a line, and goes on in any that start with a space. Comments among the old
   rows stay, at their ticks, and so do the file's indent and line ends. NULL if that call has no
   table written in it. */
char *expectations_rewrite(const char *text, int number, const char *rows);

/* For `test --update`: rewrites files in the folder, which must outlast it. */
Updater expectations_updater(const char *folder, bool is_forced);
