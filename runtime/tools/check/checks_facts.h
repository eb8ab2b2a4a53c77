/* What check.lua and its neighbours know about a game. */
#pragma once
#include "content/kinds/content.h"
#include <lua.h>

/* Pushes a table of:
     scripts    the text of each file under scripts/, by path
     files      each content file, by name: its `path`, its `json` and whether it is `sound`
     names      sets of actions, axes, sockets, clips, sounds, surfaces, properties, and the
                functions of fx and hud; a set is absent if a fault in content leaves it in doubt
     classes    a list of each kind's classes; none of Effects, which live in another state
     roots      each kind's default hooks and methods
     unchecked_class_uses   where content names a class: `kind`, `name` and `place`
     all_loaded whether no script or content file has failed */
void checks_push_facts(lua_State *L, const Sources *sources, const Content *content,
                       bool game_loaded, bool effects_loaded);
