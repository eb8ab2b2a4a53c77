/* Running another program. */
#pragma once
#include "base/bytes.h"

/* Runs one from PATH, with no shell between, and adds what it prints to `output`. `words` are its
   name and arguments, and end with NULL. Whether it started and succeeded. */
bool program_output(const char *const *words, Bytes *output);
