/* The primitives by which a test sets up its world and reads what happened there. */
#pragma once

struct lua_State;

/* Adds them to the table on top of the stack. */
void testing_world_add(struct lua_State *L);
