#include "base/names.h"
#include "base/hash.h"
#include "base/memory.h"
#include "base/text.h"
#include <stdlib.h>

/* Open addressing, at most half full. */
struct Names {
    char **slots;
    size_t count, capacity;
    struct CachedAsset *cache;
};

Names *names_create(void) {
    Names *names = memory_alloc(sizeof *names);
    names->capacity = 1024;
    names->slots = memory_alloc(names->capacity * sizeof *names->slots);
    return names;
}

void names_destroy(Names *names) {
    for (size_t i = 0; i < names->capacity; i++)
        free(names->slots[i]);
    free(names->slots);
    free(names);
}

static char **slot_of(const Names *names, const char *text) {
    size_t i = hash_text(0, text) & (names->capacity - 1);
    while (names->slots[i] && strcmp(names->slots[i], text) != 0)
        i = (i + 1) & (names->capacity - 1);
    return &names->slots[i];
}

static void grow(Names *names) {
    Names old = *names;
    names->capacity *= 2;
    names->slots = memory_alloc(names->capacity * sizeof *names->slots);
    for (size_t i = 0; i < old.capacity; i++)
        if (old.slots[i])
            *slot_of(names, old.slots[i]) = old.slots[i];
    free(old.slots);
}

Name names_find(const Names *names, const char *text) {
    return text ? *slot_of(names, text) : NULL;
}

Name names_intern(Names *names, const char *text) {
    Name known = names_find(names, text);
    if (known || !text)
        return known;
    if (++names->count * 2 > names->capacity)
        grow(names);
    return *slot_of(names, text) = text_copy(text);
}

struct CachedAsset **names_asset_cache(Names *names) {
    return &names->cache;
}
