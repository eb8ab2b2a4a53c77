#include "base/sources/asset_cache.h"
#include <stdlib.h>

typedef struct CachedAsset {
    Hash key;
    void *thing;
    void (*release)(void *); /* NULL if the thing is another cache's */
    int holders;
    Names *names;
    struct CachedAsset *next;
} CachedAsset;

static void let_go(void *held) {
    CachedAsset *entry = held;
    if (--entry->holders > 0)
        return;
    CachedAsset **link = names_asset_cache(entry->names);
    while (*link != entry)
        link = &(*link)->next;
    *link = entry->next;
    if (entry->release)
        entry->release(entry->thing);
    free(entry);
}

static void *hold(CachedAsset *entry, Region *holder) {
    entry->holders++;
    region_adopt(holder, entry, let_go);
    return entry->thing;
}

void *asset_cache_take(Names *names, Hash key, Region *holder) {
    for (CachedAsset *entry = *names_asset_cache(names); entry; entry = entry->next)
        if (entry->key == key)
            return hold(entry, holder);
    return NULL;
}

void *asset_cache_put(Names *names, Hash key, void *thing, void (*release)(void *),
                      Region *holder) {
    CachedAsset *entry = memory_alloc(sizeof *entry);
    *entry = (CachedAsset){key, thing, release, 0, names, *names_asset_cache(names)};
    *names_asset_cache(names) = entry;
    return hold(entry, holder);
}

void asset_cache_lend(Names *from, Names *to, Region *holder) {
    for (CachedAsset *entry = *names_asset_cache(from); entry; entry = entry->next)
        if (!asset_cache_take(to, entry->key, holder))
            asset_cache_put(to, entry->key, hold(entry, holder), NULL, holder);
}

void asset_cache_hand_over(Names *from, Names *to, Region *holder) {
    for (CachedAsset *entry = *names_asset_cache(from); entry; entry = entry->next)
        if (entry->release) {
            asset_cache_put(to, entry->key, entry->thing, entry->release, holder);
            entry->release = NULL;
        }
}
