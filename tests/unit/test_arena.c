#include "base/arena.h"
#include "base/maths/random.h"
#include "platform/address_space.h"
#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>

#include <cmocka.h>

enum { BLOCK_COUNT = 64 };

/* Each block is filled with its own index. */
typedef struct {
    unsigned char *blocks[BLOCK_COUNT];
    size_t sizes[BLOCK_COUNT];
    Random random;
} Churn;

static void assert_filled(const unsigned char *block, size_t size, int value) {
    size_t same = 0;
    while (same < size && block[same] == value)
        same++;
    assert_int_equal(same, size);
}

static void churn(Arena *arena, Churn *work, int steps) {
    for (int step = 0; step < steps; step++) {
        int i = (int)random_below(&work->random, BLOCK_COUNT);
        uint64_t most = 2U << random_below(&work->random, 14);
        size_t size = 1 + random_below(&work->random, most), old = work->sizes[i];
        assert_filled(work->blocks[i], old, i);
        if (step % 2) {
            work->blocks[i] = arena_resize(arena, work->blocks[i], old, size);
            assert_filled(work->blocks[i], old < size ? old : size, i);
        } else {
            arena_free(arena, work->blocks[i], old);
            work->blocks[i] = arena_alloc(arena, size);
            assert_filled(work->blocks[i], size, 0);
        }
        assert_int_equal((uintptr_t)work->blocks[i] % 16, 0);
        assert_true(arena_contains(arena, work->blocks[i]));
        memset(work->blocks[i], i, work->sizes[i] = size);
    }
}

static void blocks_never_overlap_and_freed_ones_are_reused(void **state) {
    (void)state;
    Arena *arena =
        arena_create(&ADDRESS_SPACE, 4 << 20); /* far less than the 20 MB that pass through it */
    Churn work = {.random = {1}};
    churn(arena, &work, 20000);
    assert_false(arena_contains(arena, &work));
    arena_destroy(arena);
}

static void a_restored_arena_repeats_its_future(void **state) {
    (void)state;
    Arena *arena = arena_create(&ADDRESS_SPACE, 64 << 20);
    Churn *work = arena_alloc(arena, sizeof *work);
    churn(arena, work, 300);
    ArenaImage image = {0};
    arena_save(arena, &image);
    assert_int_equal(image.size, arena_used(arena));
    churn(arena, work, 1000);
    Churn first = *work;
    memset(arena_alloc(arena, 20 << 20), 1, 20 << 20); /* enough for a restore to give back */
    arena_restore(arena, &image);
    assert_int_equal(arena_used(arena), image.size);
    churn(arena, work, 1000);
    assert_memory_equal(work, &first, sizeof first);
    arena_image_free(&image);
    arena_destroy(arena);
}

static void escape(void *context) {
    longjmp(*(jmp_buf *)context, 1);
}

static bool fits(Arena *arena, size_t size) {
    jmp_buf way_out;
    arena_on_full(arena, escape, &way_out);
    if (setjmp(way_out))
        return false;
    arena_alloc(arena, size);
    return true;
}

static void a_full_arena_calls_its_handler_and_stays_usable(void **state) {
    (void)state;
    Arena *arena = arena_create(&ADDRESS_SPACE, 1 << 20);
    assert_false(fits(arena, SIZE_MAX));
    assert_true(fits(arena, 1 << 19));
    assert_false(fits(arena, 1 << 19));
    assert_true(fits(arena, 1 << 18));
    arena_destroy(arena);
}

static void gaps_in_full_pages_are_used_last_or_when_asked(void **state) {
    (void)state;
    enum { COUNT = 1024, KEPT = 512 }; /* 16 pages, of which the last 8 are emptied */
    Arena *arena = arena_create(&ADDRESS_SPACE, 1 << 20);
    char *blocks[COUNT];
    for (int i = 0; i < COUNT; i++)
        blocks[i] = arena_alloc(arena, 64);
    arena_free(arena, blocks[100], 64);
    for (int i = 0; i < COUNT - KEPT; i++)
        arena_free(arena, blocks[KEPT + i * 77 % (COUNT - KEPT)], 64);
    arena_shun_gaps(arena);
    size_t used = arena_used(arena), page = arena_offset(arena, blocks[KEPT]) / IMAGE_PAGE;
    for (int i = 0; i < 7 * IMAGE_PAGE / 64; i++) { /* the page at either end may be too full */
        size_t next_page = arena_offset(arena, arena_alloc(arena, 64)) / IMAGE_PAGE;
        assert_in_range(next_page, page, page + 1);
        page = next_page;
    }
    assert_int_equal(arena_used(arena), used);
    while (arena_used(arena) + 64 <= 1 << 20)
        assert_ptr_not_equal(arena_alloc(arena, 64), blocks[100]);
    bool was_found = false;
    for (int i = 0; i < 2 * IMAGE_PAGE / 64 && !was_found; i++)
        was_found = arena_alloc(arena, 64) == blocks[100];
    assert_true(was_found);
    arena_free(arena, blocks[200], 64);
    arena_shun_gaps(arena);
    arena_use_gaps(arena);
    assert_ptr_equal(arena_alloc(arena, 64), blocks[200]);
    arena_destroy(arena);
}

static void a_list_grows_in_the_arena(void **state) {
    (void)state;
    Arena *arena = arena_create(&ADDRESS_SPACE, 1 << 20);
    LIST(int) list = {0};
    for (int i = 0; i < 1000; i++)
        arena_push(arena, &list, i * i);
    list_remove(&list, 1);
    assert_int_equal(list.count, 999);
    for (int i = 1; i < list.count; i++)
        assert_int_equal(list.items[i], (i + 1) * (i + 1));
    arena_free_list(arena, &list);
    assert_true(!list.items && list.count == 0);
    arena_destroy(arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(blocks_never_overlap_and_freed_ones_are_reused),
        cmocka_unit_test(a_restored_arena_repeats_its_future),
        cmocka_unit_test(a_full_arena_calls_its_handler_and_stays_usable),
        cmocka_unit_test(gaps_in_full_pages_are_used_last_or_when_asked),
        cmocka_unit_test(a_list_grows_in_the_arena),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
