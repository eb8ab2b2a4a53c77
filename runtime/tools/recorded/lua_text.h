/* Values written as Lua source, each on one line, that reads back as the same value. */
#pragma once
#include <stdio.h>

void lua_text_put_string(FILE *out, const char *text);

/* As it stands before the `=` in a table. */
void lua_text_put_key(FILE *out, const char *name);

/* `text` is sound; see sim/data/plain_data.h. */
void lua_text_put_plain_data(FILE *out, const char *text);
