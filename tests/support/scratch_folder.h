/* A game folder on disk that lasts for one test, which runs with it as the current folder. */
#pragma once
#include "base/text.h"
#include "platform/files/files.h"
#include <ftw.h>
#include <setjmp.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include <cmocka.h>

static inline void scratch_write(const char *path, const char *text) {
    assert_true(file_write(path, text, strlen(text)));
}

static inline int scratch_remove_entry(const char *path, const struct stat *status, int type,
                                       struct FTW *walk) {
    (void)status, (void)type, (void)walk;
    return remove(path);
}

static inline int scratch_remove(const char *path) {
    return nftw(path, scratch_remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

/* The game is in a subfolder, so that "../x" is outside it and is still cleared away. */
static inline int scratch_set_up(void **state) {
    char *top = *state = text_copy("/tmp/riposte-test-XXXXXX");
    assert_non_null(mkdtemp(top));
    assert_int_equal(chdir(top), 0);
    scratch_write("내 게임/content/game.json", "{}");
    return chdir("내 게임");
}

static inline int scratch_tear_down(void **state) {
    int result = chdir("/") || scratch_remove(*state);
    free(*state);
    return result;
}

#define SCRATCH_TEST(test) cmocka_unit_test_setup_teardown(test, scratch_set_up, scratch_tear_down)
