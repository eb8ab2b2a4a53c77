#include "base/memory.h"
#include <stdio.h>
#include <stdlib.h>

struct RegionEntry {
    struct RegionEntry *older;
    void *thing;
    void (*release)(void *);
};

void *memory_granted(void *block) {
    if (!block) {
        fputs("riposte: out of memory\n", stderr);
        exit(1);
    }
    return block;
}

void *memory_alloc(size_t size) {
    return memory_granted(calloc(1, size ? size : 1));
}

void *memory_resize(void *block, size_t size) {
    return memory_granted(realloc(block, size ? size : 1));
}

void *list_make_room(void *items, int count, int *capacity, size_t item_size) {
    if (count < *capacity)
        return items;
    *capacity = *capacity ? *capacity * 2 : 8;
    return memory_resize(items, (size_t)*capacity * item_size);
}

void *region_alloc(Region *region, size_t count, size_t size) {
    return region_adopt(region, memory_granted(calloc(count ? count : 1, size)), free);
}

void *region_adopt(Region *region, void *thing, void (*release)(void *)) {
    struct RegionEntry *entry = memory_alloc(sizeof *entry);
    *entry = (struct RegionEntry){region->newest, thing, release};
    region->newest = entry;
    return thing;
}

void region_free(Region *region) {
    while (region->newest) {
        struct RegionEntry *entry = region->newest;
        region->newest = entry->older;
        entry->release(entry->thing);
        free(entry);
    }
}
