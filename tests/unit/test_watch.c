/* A slow machine may make these tests longer, but never fails them. */
#include "platform/clock.h"
#include "platform/files/watch.h"
#include "support/scratch_folder.h"
#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>

#define SCRIPT "scripts/states/idle.lua"

static Watch *start_watching(void) {
    scratch_write(SCRIPT, "old");
    Watch *watch = watch_create(".");
    assert_non_null(watch);
    assert_false(watch_disturbed(watch));
    return watch;
}

static bool settles_within(Watch *watch, double seconds) {
    for (double end = clock_seconds() + seconds; clock_seconds() < end; clock_sleep(0.002))
        if (watch_settled(watch))
            return true;
    return false;
}

static void assert_one_burst(Watch *watch) {
    assert_true(watch_disturbed(watch));
    assert_true(settles_within(watch, 20));
    assert_false(watch_disturbed(watch));
    assert_false(watch_settled(watch));
}

/* Leaves the file open. */
static int begin_writing(const char *path) {
    int file = open(path, O_WRONLY | O_CREAT | O_TRUNC, 0666);
    assert_int_equal(write(file, "new", 3), 3);
    return file;
}

static void every_way_of_saving_is_one_burst(void **state) {
    (void)state;
    Watch *watch = start_watching();
    close(begin_writing(SCRIPT));
    assert_one_burst(watch);
    close(begin_writing(SCRIPT)); /* at the same size, within the second */
    assert_one_burst(watch);
    close(begin_writing(SCRIPT ".tmp"));
    assert_int_equal(rename(SCRIPT ".tmp", SCRIPT), 0);
    assert_one_burst(watch);
    assert_int_equal(rename(SCRIPT, SCRIPT "~"), 0);
    close(begin_writing(SCRIPT));
    close(begin_writing("content/game.json"));
    assert_one_burst(watch);
    watch_destroy(watch);
}

static void a_change_that_no_close_follows_still_settles(void **state) {
    (void)state;
    Watch *watch = start_watching();
    assert_int_equal(link(SCRIPT, "scripts/hard.lua"), 0);
    assert_int_equal(symlink("hard.lua", "scripts/soft.lua"), 0);
    assert_int_equal(truncate("content/game.json", 1), 0);
    assert_one_burst(watch);
    watch_destroy(watch);
}

static void an_open_writer_holds_the_burst_back(void **state) {
    (void)state;
    Watch *watch = start_watching();
    int file = begin_writing(SCRIPT);
    scratch_write("content/game.json", "{ }");
    assert_false(settles_within(watch, 0.4));
    close(file);
    assert_one_burst(watch);
    assert_int_equal(mkdir("scripts/new", 0777), 0);
    file = begin_writing("scripts/new/a.lua"); /* before its folder has a watch */
    assert_false(settles_within(watch, 0.05));
    close(file);
    assert_one_burst(watch);
    watch_destroy(watch);
}

static void a_deleted_or_emptied_file_has_time_to_come_back(void **state) {
    (void)state;
    Watch *watch = start_watching();
    for (int deleting = 0; deleting < 2; deleting++) {
        double start = clock_seconds();
        assert_int_equal(deleting ? remove(SCRIPT) : close(open(SCRIPT, O_WRONLY | O_TRUNC)), 0);
        assert_one_burst(watch);
        assert_true(clock_seconds() - start >= 0.25);
    }
    watch_destroy(watch);
}

static void folders_may_come_move_and_go(void **state) {
    (void)state;
    Watch *watch = start_watching();
    scratch_write("tests/deep/er/a_test.lua", "x");
    assert_one_burst(watch);
    assert_int_equal(rename("tests/deep", "scripts/moved"), 0);
    assert_one_burst(watch);
    close(begin_writing("scripts/moved/er/a_test.lua"));
    assert_one_burst(watch);
    assert_int_equal(rename("scripts/moved", "../outside"), 0);
    assert_one_burst(watch);
    close(begin_writing("../outside/er/a_test.lua"));
    assert_false(watch_disturbed(watch));
    assert_int_equal(scratch_remove("scripts"), 0);
    assert_true(watch_disturbed(watch));
    scratch_write(SCRIPT, "again");
    assert_one_burst(watch);
    close(begin_writing(SCRIPT));
    assert_one_burst(watch);
    watch_destroy(watch);
}

static void other_files_and_reading_cause_nothing(void **state) {
    (void)state;
    Watch *watch = start_watching();
    int swap = begin_writing("scripts/states/.idle.lua.swp");
    close(begin_writing(SCRIPT "~"));
    close(begin_writing("scripts/states/4913"));
    scratch_write("scripts/.history/idle.lua", "x");
    scratch_write("build/x.lua", "x");
    scratch_write("content/empty/notes.txt", "x");
    close(open(SCRIPT, O_RDONLY));
    assert_false(watch_disturbed(watch));
    close(begin_writing(SCRIPT));
    assert_one_burst(watch);
    close(swap);
    watch_destroy(watch);
}

static void a_missing_folder_cannot_be_watched(void **state) {
    (void)state;
    assert_null(watch_create("nowhere"));
    assert_int_equal(errno, ENOENT);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(every_way_of_saving_is_one_burst),
        SCRATCH_TEST(a_change_that_no_close_follows_still_settles),
        SCRATCH_TEST(an_open_writer_holds_the_burst_back),
        SCRATCH_TEST(a_deleted_or_emptied_file_has_time_to_come_back),
        SCRATCH_TEST(folders_may_come_move_and_go),
        SCRATCH_TEST(other_files_and_reading_cause_nothing),
        SCRATCH_TEST(a_missing_folder_cannot_be_watched),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
