/* The hash of all data that can be reached from a Lua value: tables, upvalues, vectors and which
   object is which; never code, addresses or serials. It can be taken a little at a time, provided
   that each call finds the arena as the last one left it. */
#pragma once
#include "base/hash.h"
#include <stdbool.h>

struct lua_State;
typedef struct VmHasher VmHasher;

/* Outside the guard, which may abandon the other two. Each hasher takes one hash. */
VmHasher *vm_hasher_create(void);
void vm_hasher_destroy(VmHasher *hasher);

/* Pops the value. */
void vm_hasher_begin(VmHasher *hasher, struct lua_State *L);

/* Does about `work`, of which one field of a table takes 1. True, with what it has found added to
   `*hash`, once that was the last. */
bool vm_hasher_advance(VmHasher *hasher, int64_t work, Hash *hash);
