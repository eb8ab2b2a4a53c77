#include "base/sources/sources.h"
#include "platform/clock.h"
#include "platform/files/source_folder.h"
#include "support/scratch_folder.h"
#include <errno.h>
#include <sys/stat.h>

/* Reads the current folder, and compares its problems or else its paths, a line each. */
static void assert_reads(bool with_tests, const char *expected) {
    Sources sources = {0};
    Problems problems = {0};
    bool good = sources_read(&sources, ".", with_tests, &problems);
    assert_int_equal(good, problems.count == 0);
    char *text = problems_text(&problems);
    for (int i = 0; good && i < sources.count; i++)
        text_append(&text, "%s%s", i ? "\n" : "", sources.items[i]->path);
    assert_string_equal(text, expected);
    free(text);
    problems_clear(&problems);
    sources_free(&sources);
}

static void only_the_games_files_are_read_in_order(void **state) {
    (void)state;
    static const char *const paths[] = {
        "scripts/a/b.lua",    "scripts/a.lua",    "scripts/상태/대기.lua", "content/sounds/x.wav",
        "tests/x_test.lua",   "scripts/a.lua~",   "scripts/.a.lua.swp",    "scripts/#a.lua#",
        "scripts/.git/c.lua", "content/._a.json", "content/a.json.bak",    "content/a.lua",
        "docs/a.lua"};
    for (int i = 0; i < COUNT_OF(paths); i++)
        scratch_write(paths[i], "");
    assert_int_equal(symlink("nobody@host.1234", "scripts/.#a.lua"), 0);
#define GAME                                                                                       \
    "content/game.json\ncontent/sounds/x.wav\nscripts/a.lua\nscripts/a/b.lua\nscripts/상태/"     \
    "대기.lua"
    assert_reads(false, GAME);
    assert_reads(true, GAME "\ntests/x_test.lua");
}

static void line_ends_and_a_bom_change_nothing(void **state) {
    (void)state;
    static const char *const texts[] = {"-- 검\n\nx\n", "-- 검\r\n\r\nx\r\n", "-- 검\r\rx\r",
                                        "\xef\xbb\xbf-- 검\r\n\nx\r\n"};
    for (int i = 0; i < COUNT_OF(texts); i++) {
        scratch_write("scripts/검.lua", texts[i]);
        scratch_write("content/x.wav", texts[i]);
        Sources sources = {0};
        assert_true(sources_read(&sources, ".", false, &(Problems){0}));
        const Source *script = sources_find(&sources, "scripts/검.lua");
        assert_string_equal(script->bytes, texts[0]);
        assert_int_equal(script->size, strlen(texts[0]));
        assert_int_equal(script->hash, hash_bytes(0, texts[0], strlen(texts[0])));
        assert_string_equal(sources_find(&sources, "content/x.wav")->bytes, texts[i]);
        sources_free(&sources);
    }
}

#define NOT_UTF8 ": this is not UTF-8 text; save this file as UTF-8\n"

static void other_encodings_are_refused_at_their_line(void **state) {
    (void)state;
    assert_true(file_write("scripts/a_utf16.lua", "\xff\xfex\0\n\0", 6));
    assert_true(file_write("scripts/b_utf16_bare.lua", "x\0\n\0", 4));
    scratch_write("scripts/c_cp949.lua", "x\r\ny\r\n-- \xb0\xcb");
    scratch_write("scripts/d_cut.lua", "\n\xea\xb2");
    scratch_write("scripts/e_\xb0\xcb.lua", "");
    assert_reads(false, "scripts/a_utf16.lua:1" NOT_UTF8 "scripts/b_utf16_bare.lua:1" NOT_UTF8
                        "scripts/c_cp949.lua:3" NOT_UTF8 "scripts/d_cut.lua:2" NOT_UTF8
                        "scripts/e_...: this file's name is not UTF-8; rename it");
}

static void links_must_stay_inside(void **state) {
    (void)state;
    scratch_write("shared/a.lua", "");
    assert_int_equal(symlink("shared", "scripts"), 0);
    assert_reads(false, "content/game.json\nscripts/a.lua");
    scratch_write("../내 게임 2/b.json", "{}");
    assert_int_equal(symlink("../../내 게임 2/b.json", "content/b.json"), 0);
    assert_int_equal(symlink("../../내 게임 2", "content/c"), 0);
    assert_int_equal(symlink(".", "content/d"), 0);
    assert_int_equal(symlink("gone", "content/e.json"), 0);
    assert_reads(false, "content/b.json: this link leaves the game's folder; put a copy here\n"
                        "content/c: this link leaves the game's folder; put a copy here\n"
                        "content/d: cannot read this: Too many levels of symbolic links\n"
                        "content/e.json: cannot read this: No such file or directory");
}

static void what_cannot_be_loaded_is_refused_without_reading(void **state) {
    (void)state;
    scratch_write("content/big.json", "");
    assert_int_equal(truncate("content/big.json", (64 << 20) + 1), 0);
    assert_int_equal(mkfifo("content/pipe.json", 0600), 0);
    assert_reads(false, "content/big.json: this file is larger than the limit of 64 MB\n"
                        "content/pipe.json: cannot read this: it is not an ordinary file");
    assert_int_equal(remove("content/game.json"), 0);
    assert_reads(false, ".: this is not a game, since it has no content/game.json; "
                        "`riposte new DIR` makes one");
}

static void a_copy_keeps_its_files(void **state) {
    (void)state;
    Sources first = {0};
    Problems problems = {0};
    sources_put(&first, "scripts/b.lua", "1", 1, &problems);
    sources_put(&first, "scripts/a.lua", "2", 1, &problems);
    Sources second = sources_copy(&first);
    sources_put(&second, "scripts/b.lua", "3", 1, &problems);
    assert_false(sources_equal(&first, &second));
    sources_put(&second, "scripts/b.lua", "1", 1, &problems);
    assert_true(sources_equal(&first, &second));
    assert_false(sources_put(&second, "scripts/b.lua", "\xff", 1, &problems));
    assert_false(sources_put(&second, "scripts/../../c.lua", "", 0, &problems));
    assert_true(sources_equal(&first, &second));
    sources_remove(&first, "scripts/a.lua");
    sources_remove(&first, "scripts/a.lua");
    assert_int_equal(first.count, 1);
    sources_free(&first);
    assert_string_equal(sources_find(&second, "scripts/a.lua")->bytes, "2");
    sources_free(&second);
    problems_clear(&problems);
}

static void a_write_keeps_links_and_permissions(void **state) {
    (void)state;
    scratch_write("a/b/file", "old");
    assert_int_equal(chmod("a/b/file", 0700), 0);
    assert_int_equal(symlink("a/b/file", "link"), 0);
    scratch_write("link", "newer");
    char *bytes = NULL;
    size_t size;
    assert_false(file_read("a/b/file", 4, &bytes, &size));
    assert_int_equal(errno, EFBIG);
    assert_true(file_read("a/b/file", 5, &bytes, &size));
    assert_string_equal(bytes, "newer");
    free(bytes);
    struct stat status;
    assert_int_equal(stat("a/b/file", &status), 0);
    assert_int_equal(status.st_mode & 0777, 0700);
    assert_false(file_write("a/b", "", 0));
    assert_int_equal(errno, EISDIR);
    assert_false(file_write("a/b/file/c", "", 0));
    assert_int_equal(errno, ENOTDIR);
    assert_int_equal(remove("a/b/file"), 0);
    assert_true(file_exists("link") && folder_exists("a/b") && !folder_exists("link"));
    assert_int_equal(rmdir("a/b"), 0); /* no draft was left behind */
}

static void a_second_read_shares_untouched_files(void **state) {
    (void)state;
    scratch_write("content/game.json", "{}");
    scratch_write("content/kept.glb", "one\r\n");
    scratch_write("content/saved.FBX", "one");
    scratch_write("scripts/saved.lua", "return 1");
    clock_sleep(0.1);
    Sources first = {0}, second = {0};
    Problems problems = {0};
    assert_true(sources_read(&first, ".", false, &problems));
    scratch_write("content/saved.FBX", "two");
    scratch_write("scripts/saved.lua", "return 2");
    assert_true(sources_reread(&second, &first, ".", false, &problems));
    assert_ptr_equal(sources_find(&second, "content/game.json"),
                     sources_find(&first, "content/game.json"));
    assert_string_equal(sources_find(&second, "scripts/saved.lua")->bytes, "return 2");
    assert_ptr_equal(sources_find(&second, "content/kept.glb"),
                     sources_find(&first, "content/kept.glb"));
    sources_free(&first);
    assert_string_equal(sources_find(&second, "content/kept.glb")->bytes, "one\r\n");
    assert_string_equal(sources_find(&second, "content/saved.FBX")->bytes, "two");
    sources_free(&second);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(only_the_games_files_are_read_in_order),
        SCRATCH_TEST(line_ends_and_a_bom_change_nothing),
        SCRATCH_TEST(other_encodings_are_refused_at_their_line),
        SCRATCH_TEST(links_must_stay_inside),
        SCRATCH_TEST(what_cannot_be_loaded_is_refused_without_reading),
        SCRATCH_TEST(a_second_read_shares_untouched_files),
        SCRATCH_TEST(a_copy_keeps_its_files),
        SCRATCH_TEST(a_write_keeps_links_and_permissions),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
