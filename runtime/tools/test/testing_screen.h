/* The primitives by which a test sees what a player would: effects, the HUD, the camera and the
   debug view's marks. */
#pragma once

struct lua_State;

/* Adds them to the table on top of the stack. */
void testing_screen_add(struct lua_State *L);
