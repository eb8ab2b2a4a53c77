/* Saves and restores in a seeded order, against plain whole copies of the arena. */
#include "base/arena.h"
#include "base/maths/random.h"
#include "platform/address_space.h"
#include "platform/thread.h"
#include <setjmp.h>
#include <signal.h>
#include <stdarg.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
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

/* A byte, or a run over several pages. */
static void scribble(Trial *trial) {
    Random *random = &trial->random;
    uint64_t block = random_below(random, (uint64_t)trial->blocks->count);
    size_t size = trial->blocks->sizes[block], from = random_below(random, size);
    size_t length = 1 + random_below(random, size - from < 20000 ? size - from : 20000);
    char *place = trial->blocks->items[block] + from;
    memset(place, (int)random_below(random, 256), random_below(random, 3) ? 1 : length);
}

static bool agrees_with_whole_copies(const AddressSpace *space, uint64_t seed) {
    Trial trial = {.arena = arena_create(space, 64 << 20), .random = {seed}};
    trial.blocks = arena_alloc(trial.arena, sizeof *trial.blocks);
    grow(&trial, 1 << 20);
    bool agrees = true;
    for (int step = 0; agrees && step < STEPS; step++) {
        /* Now and then many separate pages. */
        for (size_t at = 0; step % 50 == 0 && at < 1 << 20; at += 2 * IMAGE_PAGE)
            trial.blocks->items[0][at]++;
        for (uint64_t count = random_below(&trial.random, 8); count > 0; count--)
            scribble(&trial);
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

static WriteWatch *begin_nothing(void *range, size_t size, uint64_t *written) {
    (void)range, (void)size, (void)written;
    return NULL;
}

/* A watch that never hears of two pages. */
static WriteWatch *begin_deaf(void *range, size_t size, uint64_t *written) {
    (void)size;
    written[1] &= ~(uint64_t)3;
    return range;
}

static void forget_mock(WriteWatch *watch, size_t size) {
    (void)watch, (void)size;
}

static void end_mock(WriteWatch *watch) {
    (void)watch;
}

static void there_may_be_no_watch_but_a_missed_page_is_noticed(void **state) {
    (void)state;
    AddressSpace space = ADDRESS_SPACE;
    space.watch_forget = forget_mock;
    space.watch_end = end_mock;
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        space.watch_begin = begin_nothing;
        assert_true(agrees_with_whole_copies(&space, seed));
        space.watch_begin = begin_deaf;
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

/* Runs `work` in a copy of the process, on a block that is being watched, and gives its status. */
static int status_of(bool (*work)(Arena *arena, char *block, const ArenaImage *image)) {
    Arena *arena = arena_create(&ADDRESS_SPACE, 64 << 20);
    char *block = arena_alloc(arena, 8 << 20);
    ArenaImage image = {0};
    arena_save(arena, &image);
    assert_true(arena_is_watched(arena));
    pid_t child = fork();
    if (child == 0) {
        setrlimit(RLIMIT_CORE, &(struct rlimit){0});
        close(STDERR_FILENO); /* a sanitizer would report the crash */
        alarm(20);
        _exit(work(arena, block, &image) ? 0 : 1);
    }
    int status = 0;
    assert_int_equal(waitpid(child, &status, 0), child);
    arena_image_free(&image);
    arena_destroy(arena);
    return status;
}

static bool write_and_restore(Arena *arena, char *block, const ArenaImage *image) {
    block[1 << 20] = 1;
    arena_restore(arena, image);
    return block[1 << 20] == 0;
}

static void set_byte(void *byte) {
    *(char *)byte = 1;
}

/* As when a stand-in plays on for a window that is stuck. */
static bool write_on_a_thread(Arena *arena, char *block, const ArenaImage *image) {
    thread_join(thread_start(set_byte, &block[2 << 20]));
    return block[2 << 20] == 1 && write_and_restore(arena, block, image) && block[2 << 20] == 0;
}

static bool write_elsewhere(Arena *arena, char *block, const ArenaImage *image) {
    *(volatile char *)mmap(NULL, 1, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0) = 1;
    return write_and_restore(arena, block, image);
}

static bool jump_into_data(Arena *arena, char *block, const ArenaImage *image) {
    (void)arena, (void)image;
    ((void (*)(void))(block + (1 << 20)))();
    return true;
}

static bool be_sent_the_signal(Arena *arena, char *block, const ArenaImage *image) {
    (void)arena, (void)block, (void)image;
    return raise(SIGSEGV) == 0;
}

static void forks_and_threads_are_watched_and_a_crash_is_still_a_crash(void **state) {
    (void)state;
    assert_int_equal(status_of(write_and_restore), 0);
    assert_int_equal(status_of(write_on_a_thread), 0);
    int statuses[] = {status_of(write_elsewhere), status_of(jump_into_data),
                      status_of(be_sent_the_signal)};
    for (size_t i = 0; i < COUNT_OF(statuses); i++) /* a sanitizer ends it with a status */
        assert_true(WIFSIGNALED(statuses[i]) ? WTERMSIG(statuses[i]) != SIGALRM : statuses[i] != 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(with_the_systems_watch),
        cmocka_unit_test(there_may_be_no_watch_but_a_missed_page_is_noticed),
        cmocka_unit_test(forks_and_threads_are_watched_and_a_crash_is_still_a_crash),
        cmocka_unit_test(an_image_holds_only_the_pages_that_changed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
