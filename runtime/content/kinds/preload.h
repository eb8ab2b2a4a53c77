/* Loads content on another thread, only to fill the asset cache. A load of the same files then
   finds every model, texture and hierarchy of triangles there, and is quick. */
#pragma once
#include "base/memory.h"
#include "base/names.h"
#include "base/sources/sources.h"

typedef struct Preload Preload;

/* Whether loading `sources` might have to read a model that loading `earlier` did not. */
bool preload_is_needed(const Sources *sources, const Sources *earlier);

/* `names` must outlast it, and may be used meanwhile. */
Preload *preload_start(const Sources *sources, Names *names);

bool preload_is_done(const Preload *preload);

/* Waits for it and releases it. What it made is in the cache for as long as `holder` lasts, and
   what it found wrong is added to `problems`. Returns about how many bytes it made. */
size_t preload_finish(Preload *preload, Region *holder, Problems *problems);
