/* Heap memory, for what lives outside an arena. Running out of it ends the process with a
   message, so no caller checks. Release it with free(). */
#pragma once
#include <stddef.h>
#include <string.h>

#define COUNT_OF(array) ((int)(sizeof(array) / sizeof((array)[0])))

/* Zeroed. */
void *memory_alloc(size_t size) __attribute__((returns_nonnull));

/* What is added is not zeroed. */
void *memory_resize(void *block, size_t size) __attribute__((returns_nonnull));

/* Returns `block`, which another allocator gave; NULL means that memory has run out. */
void *memory_granted(void *block) __attribute__((returns_nonnull));

/* A growing array; all zero is empty. Pushing may move the items. */
#define LIST(Type)                                                                                 \
    struct {                                                                                       \
        __typeof__(Type) *items;                                                                   \
        int count, capacity;                                                                       \
    }

/* Appends a value. Release the list with free(list->items). */
#define list_push(list, ...)                                                                       \
    ((list)->items =                                                                               \
         list_make_room((list)->items, (list)->count, &(list)->capacity, sizeof *(list)->items),   \
     (list)->items[(list)->count] = (__VA_ARGS__), (void)(list)->count++)

/* Removes one item and keeps the order of the rest. */
#define list_remove(list, index)                                                                   \
    (memmove((list)->items + (index), (list)->items + (index) + 1,                                 \
             (size_t)((list)->count - (index)-1) * sizeof *(list)->items),                         \
     (void)(list)->count--)

/* For list_push. */
void *list_make_room(void *items, int count, int *capacity, size_t item_size)
    __attribute__((returns_nonnull));

/* Things that are released together. All zero is empty. */
typedef struct {
    struct RegionEntry *newest;
} Region;

/* `count` zeroed items. */
void *region_alloc(Region *region, size_t count, size_t size) __attribute__((returns_nonnull));

/* Makes region_free call `release(thing)`. Returns `thing`. */
void *region_adopt(Region *region, void *thing, void (*release)(void *));

/* Releases everything, the newest first, and leaves the region empty. */
void region_free(Region *region);
