/* Size classes with a free list each: steps of 16 bytes up to 256, then four to a doubling.
   Under AddressSanitizer, free blocks and the slack after live ones are poisoned. */
#include "base/arena.h"
#include <assert.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

#if defined(__SANITIZE_ADDRESS__) || defined(WITH_LIBFUZZER)
#include <sanitizer/asan_interface.h>
#define POISON(block, size) __asan_poison_memory_region(block, size)
#define UNPOISON(block, size) __asan_unpoison_memory_region(block, size)
#define POISONING true
#else
#define POISON(block, size) ((void)(block), (void)(size))
#define UNPOISON(block, size) ((void)(block), (void)(size))
#define POISONING false
#endif

enum { SMALL_CLASSES = 16, CLASS_COUNT = SMALL_CLASSES + 4 * 32 };

/* After a restore that frees more than this, the memory goes back to the system. */
#define TRIM_ABOVE ((size_t)16 << 20)

/* A smaller arena is looked through as quickly as the system is asked. */
#define WATCH_ABOVE ((size_t)512 << 10)

/* The first write to a forgotten page costs as much as looking at it several times, and most pages
   that were written will be again. So they are forgotten only after this many saves and restores,
   or when there are this many bytes of them. */
enum { LOOKS_BEFORE_FORGETTING = 32, MOST_REMEMBERED = 4 << 20 };

typedef struct FreeBlock {
    struct FreeBlock *next;
} FreeBlock;

/* The first bytes of the range, and so part of every image. */
typedef struct {
    _Alignas(16) size_t used;
    FreeBlock *free[CLASS_COUNT];
    FreeBlock *shunned[CLASS_COUNT]; /* free too, but taken only when there is no other room */
} Ledger;

struct Arena {
    const AddressSpace *space;
    Ledger *ledger;
    size_t limit;
    void (*on_full)(void *context);
    void *context;

    /* The arena as last saved or restored. It still is so, but for pages that `watch` lists. */
    ArenaImage mirror;
    WriteWatch *watch; /* or NULL */
    bool watch_tried;
    int looks;            /* since writes were forgotten */
    uint64_t *written;    /* as arena_image.h has it, from the last look */
    size_t written_bytes; /* likewise */
};

static int class_of(size_t size) {
    if (size <= 256)
        return size ? (int)((size - 1) / 16) : 0;
    int power = 63 - __builtin_clzll(size - 1);
    return SMALL_CLASSES + (power - 8) * 4 + (int)((size - 1) >> (power - 2) & 3);
}

static size_t size_of(int size_class) {
    if (size_class < SMALL_CLASSES)
        return (size_t)(size_class + 1) * 16;
    int step = size_class - SMALL_CLASSES;
    return (size_t)(5 + step % 4) << (6 + step / 4);
}

Arena *arena_create(const AddressSpace *space, size_t limit) {
    assert(limit >= sizeof(Ledger));
    void *range = space->reserve(limit);
    if (!range) {
        fprintf(stderr, "riposte: cannot reserve %zu MB of addresses: %s\n", limit >> 20,
                strerror(errno));
        exit(1);
    }
    Arena *arena = memory_alloc(sizeof *arena);
    *arena = (Arena){.space = space, .ledger = range, .limit = limit};
    arena->written = memory_alloc(arena_image_groups(limit) * sizeof *arena->written);
    arena->ledger->used = sizeof(Ledger);
    return arena;
}

void arena_destroy(Arena *arena) {
    UNPOISON(arena->ledger, arena->ledger->used);
    arena->space->release(arena->ledger, arena->limit);
    if (arena->watch)
        arena->space->watch_end(arena->watch);
    arena_image_free(&arena->mirror);
    free(arena->written);
    free(arena);
}

void arena_on_full(Arena *arena, void (*handler)(void *context), void *context) {
    arena->on_full = handler;
    arena->context = context;
}

static _Noreturn void overflow(Arena *arena) {
    if (arena->on_full)
        arena->on_full(arena->context);
    fprintf(stderr, "riposte: the world needs more than %zu MB\n", arena->limit >> 20);
    exit(1);
}

static void *take(Arena *arena, size_t size) {
    if (size > arena->limit)
        overflow(arena);
    Ledger *ledger = arena->ledger;
    int size_class = class_of(size);
    size_t room = size_of(size_class);
    FreeBlock **list = &ledger->free[size_class];
    if (!*list && room > arena->limit - ledger->used)
        list = &ledger->shunned[size_class];
    FreeBlock *block = *list;
    if (block) {
        UNPOISON(block, sizeof *block);
        *list = block->next;
        __builtin_prefetch(*list, 1); /* the collector freed it long ago, so it is out of cache */
    } else {
        if (room > arena->limit - ledger->used)
            overflow(arena);
        block = (FreeBlock *)((char *)ledger + ledger->used);
        ledger->used += room;
    }
    POISON(block, room);
    UNPOISON(block, size);
    return block;
}

void *arena_alloc(Arena *arena, size_t size) {
    return memset(take(arena, size), 0, size);
}

void arena_free(Arena *arena, void *block, size_t size) {
    if (!block)
        return;
    assert(arena_contains(arena, block));
    int size_class = class_of(size);
    UNPOISON(block, sizeof(FreeBlock));
    ((FreeBlock *)block)->next = arena->ledger->free[size_class];
    arena->ledger->free[size_class] = block;
    POISON(block, size_of(size_class));
}

void *arena_resize(Arena *arena, void *block, size_t old_size, size_t size) {
    if (block && class_of(old_size) == class_of(size)) {
        UNPOISON(block, size);
        return block;
    }
    void *moved = take(arena, size);
    if (block) {
        memcpy(moved, block, old_size < size ? old_size : size);
        arena_free(arena, block, old_size);
    }
    return moved;
}

void *arena_make_room(Arena *arena, void *items, int count, int *capacity, size_t item_size) {
    if (count < *capacity)
        return items;
    int larger = *capacity ? *capacity * 2 : 2;
    items = arena_resize(arena, items, (size_t)*capacity * item_size, (size_t)larger * item_size);
    *capacity = larger;
    return items;
}

/* Puts the blocks of `from` before those of `to`. */
static void move_list(FreeBlock **from, FreeBlock **to) {
    if (!*from)
        return;
    if (*to) {
        FreeBlock **end = from;
        while (*end)
            end = &(*end)->next;
        *end = *to;
    }
    *to = *from;
    *from = NULL;
}

static void poison_list(FreeBlock *block, int size_class) {
    for (FreeBlock *next; block; block = next) {
        next = block->next;
        POISON(block, size_of(size_class));
    }
}

static void poison_free_blocks(const Ledger *ledger) {
    for (int size_class = 0; POISONING && size_class < CLASS_COUNT; size_class++) {
        poison_list(ledger->free[size_class], size_class);
        poison_list(ledger->shunned[size_class], size_class);
    }
}

void arena_shun_gaps(Arena *arena, bool shuns) {
    Ledger *ledger = arena->ledger;
    UNPOISON(ledger, ledger->used);
    for (int size_class = 0; size_of(size_class) < IMAGE_PAGE; size_class++) {
        move_list(&ledger->free[size_class], &ledger->shunned[size_class]);
        if (!shuns)
            move_list(&ledger->shunned[size_class], &ledger->free[size_class]);
    }
    poison_free_blocks(ledger);
}

bool arena_contains(const Arena *arena, const void *address) {
    return (size_t)address - (size_t)arena->ledger < arena->limit;
}

size_t arena_offset(const Arena *arena, const void *address) {
    assert(arena_contains(arena, address));
    return (size_t)address - (size_t)arena->ledger;
}

size_t arena_used(const Arena *arena) {
    return arena->ledger->used;
}

bool arena_is_watched(const Arena *arena) {
    return arena->watch;
}

static void note_written(void *context, size_t from, size_t to) {
    Arena *arena = context;
    arena->written_bytes += to - from;
    to = to < arena->mirror.size ? to : arena->mirror.size;
    for (size_t page = from / IMAGE_PAGE; page * IMAGE_PAGE < to; page++)
        arena->written[page / GROUP_PAGES] |= (uint64_t)1 << page % GROUP_PAGES;
}

static void begin_look(Arena *arena) {
    size_t size = arena->mirror.size;
    memset(arena->written, 0, arena_image_groups(size) * sizeof *arena->written);
    arena->written_bytes = 0;
    if (!arena->watch || !arena->space->watch_list(arena->watch, size, note_written, arena))
        note_written(arena, 0, size);
    UNPOISON(arena->ledger, arena->ledger->used);
}

/* The arena is now just as its mirror. */
static void end_look(Arena *arena) {
    poison_free_blocks(arena->ledger);
    bool is_due =
        ++arena->looks >= LOOKS_BEFORE_FORGETTING || arena->written_bytes > MOST_REMEMBERED;
    if (!is_due || arena->mirror.size <= WATCH_ABOVE)
        return;
    if (!arena->watch_tried)
        arena->watch = arena->space->watch_begin(arena->ledger, arena->limit);
    arena->watch_tried = true;
    if (arena->watch)
        arena->space->watch_forget(arena->watch, arena->mirror.size);
    arena->looks = 0;
}

void arena_save(Arena *arena, ArenaImage *image) {
    arena_image_free(image); /* first, so that its pages can be used again */
    begin_look(arena);
    arena->written_bytes += arena->ledger->used - arena->mirror.size;
    arena_image_read(&arena->mirror, (char *)arena->ledger, arena->ledger->used, arena->written);
    arena_image_share(image, &arena->mirror);
    end_look(arena);
}

void arena_restore(Arena *arena, const ArenaImage *image) {
    assert(image->size >= sizeof(Ledger) && image->size <= arena->limit);
    size_t used = arena->ledger->used;
    begin_look(arena);
    arena_image_write(image, (char *)arena->ledger, &arena->mirror, arena->written);
    arena_image_free(&arena->mirror);
    arena_image_share(&arena->mirror, image);
    if (used > image->size + TRIM_ABOVE)
        arena->space->trim(arena->ledger, image->size, used);
    end_look(arena);
}
