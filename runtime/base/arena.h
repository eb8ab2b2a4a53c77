/* Memory that can be saved and put back whole. An arena is one reserved range of addresses whose
   allocator keeps all its own state inside it, so a copy of the used part is a snapshot, and
   pointers into the arena stay right after a restore. Blocks are aligned to 16 bytes and carry no
   header: whoever frees one gives its size. */
#pragma once
#include "base/memory.h"
#include <stdbool.h>

typedef struct Arena Arena;

/* A saved arena. All zero is empty; release it with free(image.bytes). */
typedef struct {
    void *bytes;
    size_t size;
} ArenaImage;

/* What an arena needs of the system; platform/address_space.h has it. */
typedef struct {
    /* Zeroed, and taking memory only as it is used. NULL, with errno set, if there is none. */
    void *(*reserve)(size_t size);
    /* Says that what is between `kept` and `used` need not be remembered. */
    void (*trim)(void *range, size_t kept, size_t used);
    void (*release)(void *range, size_t size);
} AddressSpace;

/* Reserves addresses for `limit` bytes. */
Arena *arena_create(const AddressSpace *space, size_t limit);
void arena_destroy(Arena *arena);

/* Sets what happens when an allocation would pass the limit. `handler` must not return. Without
   one, the process ends with a message. */
void arena_on_full(Arena *arena, void (*handler)(void *context), void *context);

/* Zeroed. */
void *arena_alloc(Arena *arena, size_t size) __attribute__((returns_nonnull));

/* `block` may be NULL with an `old_size` of 0. What is added is not zeroed. */
void *arena_resize(Arena *arena, void *block, size_t old_size, size_t size)
    __attribute__((returns_nonnull));

/* `block` may be NULL. */
void arena_free(Arena *arena, void *block, size_t size);

bool arena_contains(const Arena *arena, const void *address);

/* The size that an image would have now. */
size_t arena_used(const Arena *arena);

/* Overwrites `image`, reusing its memory. */
void arena_save(const Arena *arena, ArenaImage *image);

/* `image` must have been saved from this arena. */
void arena_restore(Arena *arena, const ArenaImage *image);

/* list_push, for a LIST whose items are in the arena. */
#define arena_push(arena, list, ...)                                                               \
    ((list)->items = arena_make_room(arena, (list)->items, (list)->count, &(list)->capacity,       \
                                     sizeof *(list)->items),                                       \
     (list)->items[(list)->count] = (__VA_ARGS__), (void)(list)->count++)

#define arena_free_list(arena, list)                                                               \
    (arena_free(arena, (list)->items, (size_t)(list)->capacity * sizeof *(list)->items),           \
     (void)memset(list, 0, sizeof *(list)))

/* For arena_push. */
void *arena_make_room(Arena *arena, void *items, int count, int *capacity, size_t item_size)
    __attribute__((returns_nonnull));
