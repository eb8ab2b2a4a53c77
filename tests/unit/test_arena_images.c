/* Saves and restores in a seeded order, against plain whole copies of the arena. */
#include "base/arena.h"
#include "base/maths/random.h"
#include "platform/address_space.h"
#include <fcntl.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <unistd.h>

#include <cmocka.h>

enum { MOST_BLOCKS = 24, SLOTS = 5, STEPS = 600, SEEDS = 3 };

/* In the arena, so that a restore puts it back too. */
typedef struct {
    char *items[MOST_BLOCKS];
    size_t sizes[MOST_BLOCKS];
    int count;
} Blocks;

typedef struct {
    ArenaImage image;
    Blocks blocks;
    char *copies[MOST_BLOCKS];
} Slot;

typedef struct {
    Arena *arena;
    Blocks *blocks;
    Slot slots[SLOTS];
    Random random;
} Trial;

static void clear(Slot *slot) {
    for (int i = 0; i < slot->blocks.count; i++)
        free(slot->copies[i]);
    slot->blocks.count = 0;
}

static void save(Trial *trial, Slot *slot) {
    clear(slot);
    slot->blocks = *trial->blocks;
    for (int i = 0; i < slot->blocks.count; i++) {
        size_t size = slot->blocks.sizes[i];
        slot->copies[i] = memcpy(memory_alloc(size), slot->blocks.items[i], size);
    }
    arena_save(trial->arena, &slot->image);
}

static bool restores(Trial *trial, const Slot *slot) {
    arena_restore(trial->arena, &slot->image);
    bool same =
        arena_used(trial->arena) == slot->image.size && trial->blocks->count == slot->blocks.count;
    for (int i = 0; same && i < slot->blocks.count; i++)
        same = trial->blocks->items[i] == slot->blocks.items[i] &&
               memcmp(slot->blocks.items[i], slot->copies[i], slot->blocks.sizes[i]) == 0;
    return same;
}

static void grow(Trial *trial, size_t size) {
    Blocks *blocks = trial->blocks;
    if (blocks->count == MOST_BLOCKS)
        return;
    blocks->items[blocks->count] = arena_alloc(trial->arena, size);
    blocks->sizes[blocks->count++] = size;
}

/* A byte, a run over several pages, or a run that the system writes. */
static void scribble(Trial *trial, int zeros) {
    Random *random = &trial->random;
    uint64_t block = random_below(random, (uint64_t)trial->blocks->count);
    size_t size = trial->blocks->sizes[block], from = random_below(random, size);
    size_t length = 1 + random_below(random, size - from < 20000 ? size - from : 20000);
    char *place = trial->blocks->items[block] + from;
    uint64_t way = random_below(random, 4);
    if (way == 0)
        assert_int_equal(read(zeros, place, length), length);
    else
        memset(place, (int)random_below(random, 256), way == 1 ? length : 1);
}

static bool agrees_with_whole_copies(const AddressSpace *space, uint64_t seed) {
    Trial trial = {.arena = arena_create(space, 64 << 20), .random = {seed}};
    trial.blocks = arena_alloc(trial.arena, sizeof *trial.blocks);
    grow(&trial, 1 << 20);
    int zeros = open("/dev/zero", O_RDONLY);
    bool agrees = true;
    for (int step = 0; agrees && step < STEPS; step++) {
        /* Now and then more separate pages than the system lists at once. */
        for (size_t at = 0; step % 50 == 0 && at < 1 << 20; at += 2 * IMAGE_PAGE)
            trial.blocks->items[0][at]++;
        for (uint64_t count = random_below(&trial.random, 8); count > 0; count--)
            scribble(&trial, zeros);
        Slot *slot = &trial.slots[random_below(&trial.random, SLOTS)];
        uint64_t choice = random_below(&trial.random, 10);
        if (step == STEPS / 2 && slot->image.size) { /* enough for a restore to give back */
            grow(&trial, 20 << 20);
            agrees = restores(&trial, slot);
        } else if (choice == 0) {
            grow(&trial, 1 + random_below(&trial.random, 2U << random_below(&trial.random, 19)));
        } else if (choice == 1) {
            arena_image_free(&slot->image);
        } else if (choice < 6 || !slot->image.size) {
            save(&trial, slot);
        } else {
            agrees = restores(&trial, slot);
        }
    }
    close(zeros);
    arena_destroy(trial.arena);
    for (int i = 0; i < SLOTS; i++) {
        clear(&trial.slots[i]);
        arena_image_free(&trial.slots[i].image);
    }
    return agrees;
}

static void with_the_systems_watch(void **state) {
    (void)state;
    for (uint64_t seed = 1; seed <= SEEDS; seed++)
        assert_true(agrees_with_whole_copies(&ADDRESS_SPACE, seed));
}

/* A watch that lists all but one page, or else fails. */
static bool list_fails;

static WriteWatch *begin_mock(void *range, size_t size) {
    (void)size;
    return range;
}

static bool list_mock(WriteWatch *watch, size_t size, WrittenSpan *note, void *context) {
    (void)watch;
    note(context, 0, (size_t)100 * IMAGE_PAGE);
    note(context, (size_t)101 * IMAGE_PAGE, size);
    return !list_fails;
}

static void forget_mock(WriteWatch *watch, size_t size) {
    (void)watch, (void)size;
}

static void end_mock(WriteWatch *watch) {
    (void)watch;
}

static void a_watch_may_fail_but_a_missed_page_is_noticed(void **state) {
    (void)state;
    AddressSpace space = ADDRESS_SPACE;
    space.watch_begin = begin_mock;
    space.watch_list = list_mock;
    space.watch_forget = forget_mock;
    space.watch_end = end_mock;
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        list_fails = true;
        assert_true(agrees_with_whole_copies(&space, seed));
        list_fails = false;
        assert_false(agrees_with_whole_copies(&space, seed));
    }
}

static void an_image_holds_only_the_pages_that_changed(void **state) {
    (void)state;
    Arena *arena = arena_create(&ADDRESS_SPACE, 64 << 20);
    char *block = arena_alloc(arena, 8 << 20);
    ArenaImage first = {0}, second = {0};
    arena_save(arena, &first);
    block[1 << 20] = block[5 << 20] = 1;
    block[3 << 20] = 0; /* written, but as it was */
    arena_save(arena, &second);
    assert_in_range(arena_image_bytes(&first, &(ArenaImage){0}), 8 << 20, 9 << 20);
    assert_in_range(arena_image_bytes(&second, &first), 2 * IMAGE_PAGE, 3 * IMAGE_PAGE - 1);
    arena_image_free(&first);
    arena_image_free(&second);
    arena_destroy(arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(with_the_systems_watch),
        cmocka_unit_test(a_watch_may_fail_but_a_missed_page_is_noticed),
        cmocka_unit_test(an_image_holds_only_the_pages_that_changed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
