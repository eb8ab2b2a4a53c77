#include "base/shelf.h"
#include <stdlib.h>

typedef struct ShelfEntry {
    Hash key;
    void *thing;
    void (*release)(void *);
    int holders;
    Names *names;
    struct ShelfEntry *next;
} ShelfEntry;

static void let_go(void *held) {
    ShelfEntry *entry = held;
    if (--entry->holders > 0)
        return;
    ShelfEntry **link = names_shelf(entry->names);
    while (*link != entry)
        link = &(*link)->next;
    *link = entry->next;
    entry->release(entry->thing);
    free(entry);
}

static void *hold(ShelfEntry *entry, Region *holder) {
    entry->holders++;
    region_adopt(holder, entry, let_go);
    return entry->thing;
}

void *shelf_take(Names *names, Hash key, Region *holder) {
    for (ShelfEntry *entry = *names_shelf(names); entry; entry = entry->next)
        if (entry->key == key)
            return hold(entry, holder);
    return NULL;
}

void *shelf_put(Names *names, Hash key, void *thing, void (*release)(void *), Region *holder) {
    ShelfEntry *entry = memory_alloc(sizeof *entry);
    *entry = (ShelfEntry){key, thing, release, 0, names, *names_shelf(names)};
    *names_shelf(names) = entry;
    return hold(entry, holder);
}
