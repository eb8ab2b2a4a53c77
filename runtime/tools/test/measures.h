/* What one run of a test gives to t:measure. */
#pragma once
#include "base/memory.h"
#include <stdbool.h>

struct lua_State;

typedef struct {
    char *name; /* one line of UTF-8 */
    double sum;
    int count;
    bool is_share; /* every value was true or false */
} Measure;

/* All zero is empty. */
typedef LIST(Measure) Measures;

/* Leaves it empty. */
void measures_free(Measures *measures);

/* Adds a binding's arguments, which are a name and a value, or raises. */
void measures_take(struct lua_State *L, Measures *measures);

/* Pops a function, and says whether a call of t:measure is within its reach, without running it. */
bool measures_are_reached(struct lua_State *L);
