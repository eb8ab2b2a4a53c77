/* Interned text. Two Names of one table are equal exactly when their pointers are, and each lasts
   as long as its table, which outlives every reload and snapshot of a game. Never order or hash
   by the pointer. */
#pragma once
#include <stddef.h>

typedef const char *Name;
typedef struct Names Names;

Names *names_create(void);
void names_destroy(Names *names);

/* NULL gives NULL. */
Name names_intern(Names *names, const char *text);

/* The Name of `text` if it has one, else NULL. For look-ups, so that a typo costs no memory. */
Name names_find(const Names *names, const char *text);

/* For base/sources/asset_cache.h, which needs a home that lasts just as long. */
struct CachedAsset **names_asset_cache(Names *names);
