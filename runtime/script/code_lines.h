/* Which lines of a Lua file have code on them. */
#pragma once
#include "base/sources.h"

/* Sets `marks[line]` for each such line below `size`; none if the file does not compile. */
void code_lines_mark(const Source *source, bool *marks, int size);
