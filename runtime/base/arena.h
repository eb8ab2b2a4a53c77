/* Memory that can be saved and put back whole. An arena is one reserved range of addresses whose
   allocator keeps all its own state inside it, so a copy of the used part is a snapshot, and
   pointers into the arena stay right after a restore. Blocks are aligned to 16 bytes and carry no
   header: whoever frees one gives its size.

   Saving copies only the pages that have changed since the last save or restore, and neither looks
   at a page that has not been written for a while. To know of those it makes them read-only, so a
   system call must not be given one of its blocks to fill. */
#pragma once
#include "base/arena_image.h"
#include "base/memory.h"
#include <stdbool.h>

typedef struct Arena Arena;

typedef struct WriteWatch WriteWatch;

/* What an arena needs of the system; platform/address_space.h has it. */
typedef struct {
    /* Zeroed, and taking memory only as it is used. NULL, with errno set, if there is none. */
    void *(*reserve)(size_t size);
    /* Says that what is between `kept` and `used` need not be remembered. */
    void (*trim)(void *range, size_t kept, size_t used);
    void (*release)(void *range, size_t size);

    /* Starts to keep `written`, which is as arena_image.h has it and begins with every bit set: a
       page's is set again before any write to it. NULL if the system cannot. */
    WriteWatch *(*watch_begin)(void *range, size_t size, uint64_t *written);
    /* Clears the bits of as many pages in the first `size` bytes as it can. */
    void (*watch_forget)(WriteWatch *watch, size_t size);
    void (*watch_end)(WriteWatch *watch);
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

/* Makes what is allocated next lie close together, on few pages: free blocks are handed out by
   their address, and those in pages that are mostly full only when there is no other room. */
void arena_shun_gaps(Arena *arena);

/* Puts what arena_shun_gaps passed over to use again. */
void arena_use_gaps(Arena *arena);

bool arena_contains(const Arena *arena, const void *address);

/* The size that an image would have now. */
size_t arena_used(const Arena *arena);

/* How far from the arena's start an address in it is. */
size_t arena_offset(const Arena *arena, const void *address);

/* Whether the system is telling it of writes. If not, each save and restore goes through it all. */
bool arena_is_watched(const Arena *arena);

/* Overwrites `image`. */
void arena_save(Arena *arena, ArenaImage *image);

/* `image` must have been saved from this arena. */
void arena_restore(Arena *arena, const ArenaImage *image);

/* list_push, for a LIST whose items are in the arena. */
#define arena_push(arena, list, ...)                                                               \
    ((list)->items = arena_make_room(arena, (list)->items, (list)->count, &(list)->capacity,       \
                                     sizeof *(list)->items),                                       \
     (list)->items[(list)->count] = (__VA_ARGS__), (void)(list)->count++)

/* Puts a value at `index`, and keeps the order of the rest. */
#define arena_insert(arena, list, index, ...)                                                      \
    (arena_push(arena, list, __VA_ARGS__),                                                         \
     memmove((list)->items + (index) + 1, (list)->items + (index),                                 \
             (size_t)((list)->count - (index)-1) * sizeof *(list)->items),                         \
     (void)((list)->items[index] = (__VA_ARGS__)))

#define arena_free_list(arena, list)                                                               \
    (arena_free(arena, (list)->items, (size_t)(list)->capacity * sizeof *(list)->items),           \
     (void)memset(list, 0, sizeof *(list)))

/* For arena_push. */
void *arena_make_room(Arena *arena, void *items, int count, int *capacity, size_t item_size)
    __attribute__((returns_nonnull));
