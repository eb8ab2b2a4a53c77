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

/* The gaps in a page with this many free bytes of one class are never shunned. */
enum { ROOMY_PAGE = IMAGE_PAGE / 4 };

/* After a restore that frees more than this, the memory goes back to the system. */
#define TRIM_ABOVE ((size_t)16 << 20)

/* A smaller arena is looked through more quickly than it is watched. */
#define WATCH_ABOVE ((size_t)512 << 10)

/* The first write to a forgotten page costs as much as looking at it many times, and most pages
   that were written will be again. So they are forgotten only after this many saves and restores,
   when there are this many bytes of them, or when most of the arena has changed at once, as it does
   in a reload and not in play. */
enum { LOOKS_BEFORE_FORGETTING = 128, MOST_REMEMBERED = 4 << 20 };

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

    /* The arena as last saved or restored. It still is so, but for the pages in `written`. */
    ArenaImage mirror;
    WriteWatch *watch; /* or NULL */
    bool watch_tried;
    int looks;         /* since writes were forgotten */
    uint64_t *written; /* as arena_image.h has it */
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
    size_t bits_size = arena_image_groups(limit) * sizeof *arena->written;
    arena->written = memset(memory_alloc(bits_size), 0xff, bits_size);
    arena->ledger->used = sizeof(Ledger);
    return arena;
}

void arena_destroy(Arena *arena) {
    UNPOISON(arena->ledger, arena->ledger->used);
    if (arena->watch)
        arena->space->watch_end(arena->watch);
    arena->space->release(arena->ledger, arena->limit);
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

/* Gives an empty class more blocks, if there is room. Small ones are cut a page's worth at a time,
   so that a class has its pages nearly to itself. */
static void restock(Arena *arena, int size_class) {
    Ledger *ledger = arena->ledger;
    size_t room = size_of(size_class), spare = arena->limit - ledger->used;
    size_t wanted = room < IMAGE_PAGE ? IMAGE_PAGE : room;
    size_t count = (wanted < spare ? wanted : spare) / room;
    char *first = (char *)ledger + ledger->used;
    ledger->used += count * room;
    UNPOISON(first, count * room);
    while (count-- > 0)
        arena_free(arena, first + count * room, room);
    if (!ledger->free[size_class]) {
        ledger->free[size_class] = ledger->shunned[size_class];
        ledger->shunned[size_class] = NULL;
    }
}

static void *take(Arena *arena, size_t size) {
    if (size > arena->limit)
        overflow(arena);
    int size_class = class_of(size);
    FreeBlock **list = &arena->ledger->free[size_class];
    if (!*list)
        restock(arena, size_class);
    FreeBlock *block = *list;
    if (!block)
        overflow(arena);
    UNPOISON(block, sizeof *block);
    *list = block->next;
    __builtin_prefetch(*list, 1); /* the collector freed it long ago, so it is out of cache */
    POISON(block, size_of(size_class));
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

/* The free blocks of one class that begin in one page. */
typedef struct {
    FreeBlock *first, *last;
    size_t count;
} PageGaps;

/* `pages` is all zero, before and after. */
static void sort_gaps(Arena *arena, int size_class, PageGaps *pages, size_t page_count) {
    FreeBlock **usable = &arena->ledger->free[size_class];
    while (*usable) {
        FreeBlock *block = *usable;
        PageGaps *page = &pages[arena_offset(arena, block) / IMAGE_PAGE];
        *usable = block->next;
        block->next = page->first;
        *page = (PageGaps){block, page->first ? page->last : block, page->count + 1};
    }
    for (size_t i = page_count; i-- > 0;) {
        if (!pages[i].first)
            continue;
        bool is_roomy = pages[i].count * size_of(size_class) >= ROOMY_PAGE;
        FreeBlock **list = is_roomy ? usable : &arena->ledger->shunned[size_class];
        pages[i].last->next = *list;
        *list = pages[i].first;
        pages[i] = (PageGaps){0};
    }
}

void arena_shun_gaps(Arena *arena) {
    arena_use_gaps(arena);
    UNPOISON(arena->ledger, arena->ledger->used);
    size_t page_count = arena->ledger->used / IMAGE_PAGE + 1;
    PageGaps *pages = memory_alloc(page_count * sizeof *pages);
    for (int size_class = 0; size_of(size_class) < ROOMY_PAGE; size_class++)
        sort_gaps(arena, size_class, pages, page_count);
    free(pages);
    poison_free_blocks(arena->ledger);
}

void arena_use_gaps(Arena *arena) {
    Ledger *ledger = arena->ledger;
    UNPOISON(ledger, ledger->used);
    for (int size_class = 0; size_of(size_class) < ROOMY_PAGE; size_class++)
        move_list(&ledger->shunned[size_class], &ledger->free[size_class]);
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

static size_t written_bytes(const Arena *arena) {
    size_t pages = 0;
    for (size_t i = 0; i < arena_image_groups(arena->mirror.size); i++)
        pages += arena->written[i] ? (size_t)__builtin_popcountll(arena->written[i]) : 0;
    return pages * IMAGE_PAGE;
}

/* The arena is now just as its mirror, in which `replaced` pages are new. */
static void end_look(Arena *arena, size_t replaced) {
    poison_free_blocks(arena->ledger);
    bool is_due = ++arena->looks >= LOOKS_BEFORE_FORGETTING ||
                  written_bytes(arena) > MOST_REMEMBERED ||
                  replaced * IMAGE_PAGE > arena->mirror.size / 2;
    if (!is_due || arena->mirror.size <= WATCH_ABOVE)
        return;
    if (!arena->watch_tried)
        arena->watch = arena->space->watch_begin(arena->ledger, arena->limit, arena->written);
    arena->watch_tried = true;
    if (arena->watch)
        arena->space->watch_forget(arena->watch, arena->mirror.size);
    arena->looks = 0;
}

void arena_save(Arena *arena, ArenaImage *image) {
    arena_image_free(image); /* first, so that its pages can be used again */
    UNPOISON(arena->ledger, arena->ledger->used);
    size_t replaced = arena_image_read(&arena->mirror, (char *)arena->ledger, arena->ledger->used,
                                       arena->written);
    arena_image_share(image, &arena->mirror);
    end_look(arena, replaced);
}

void arena_restore(Arena *arena, const ArenaImage *image) {
    assert(image->size >= sizeof(Ledger) && image->size <= arena->limit);
    size_t used = arena->ledger->used;
    UNPOISON(arena->ledger, used);
    size_t replaced =
        arena_image_write(image, (char *)arena->ledger, &arena->mirror, arena->written);
    arena_image_free(&arena->mirror);
    arena_image_share(&arena->mirror, image);
    if (used > image->size + TRIM_ABOVE)
        arena->space->trim(arena->ledger, image->size, used);
    end_look(arena, replaced);
}
