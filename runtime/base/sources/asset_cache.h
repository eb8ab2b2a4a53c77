/* Things that are costly to make, kept by key for as long as any region holds them. A reload
   builds new content while the old is alive, and so finds here whatever has not changed. The cache
   belongs to a game's Names, which must outlast those regions. */
#pragma once
#include "base/hash.h"
#include "base/memory.h"
#include "base/names.h"

/* The newest thing with this key, which `holder` then holds; or NULL. */
void *asset_cache_take(Names *names, Hash key, Region *holder);

/* Adds a thing that `holder` holds, and returns it. The last holder calls `release(thing)`. */
void *asset_cache_put(Names *names, Hash key, void *thing, void (*release)(void *), Region *holder);

/* Lets another cache give out this one's things too, for as long as `holder` lasts. */
void asset_cache_lend(Names *from, Names *to, Region *holder);

/* Moves to another cache, where `holder` holds them, the things that were put in this one. */
void asset_cache_hand_over(Names *from, Names *to, Region *holder);
