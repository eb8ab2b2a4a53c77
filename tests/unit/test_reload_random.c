/* Properties of reloading, over the games that support/reload_programs.lua writes. Run it from the
   repository's root. An argument gives another number of seeds. */
#include "platform/files/files.h"
#include "support/sandbox_checks.h"
#include <stdlib.h>

enum { FILES = 3, ROUNDS = 6, MEMORY = 64 << 20 };

static int seed_count = 60;

static const char PLAY[] = "local seen = {} for i = 1, 12 do\n"
                           "  seen[i] = require('f' .. i % 3 + 1).play()\n"
                           "end return 'saw ' .. table.concat(seen, ';')";

static void load_writer(void **state) {
    char *text;
    size_t size;
    assert_true(file_read("tests/support/reload_programs.lua", 1 << 20, &text, &size));
    PUT("scripts/writer.lua", text);
    LOADS();
    free(text);
}

static void save(Sandbox *writer, Sandbox *game, int seed, int edit, bool plain) {
    for (int file = 1; file <= FILES; file++) {
        char call[96], path[32];
        snprintf(call, sizeof call, "return require 'writer'(%d, %d, %d, %s)", seed, edit, file,
                 plain ? "true" : "false");
        snprintf(path, sizeof path, "scripts/f%d.lua", file);
        sandbox_put(game, path, sandbox_eval(writer, call));
    }
    assert_string_equal(sandbox_load(game), "");
}

static const char *play(Sandbox *game) {
    const char *seen = sandbox_eval(game, PLAY);
    if (!text_starts_with(seen, "saw "))
        fail_msg("%s", seen);
    return seen;
}

/* Two games get the same play and the same edits; one also reloads for no reason. */
static void a_reload_with_no_edit_changes_nothing(void **state) {
    load_writer(state);
    for (int seed = 1; seed <= seed_count; seed++) {
        Sandbox *calm = sandbox_create(MEMORY), *restless = sandbox_create(MEMORY);
        for (int round = 0; round < ROUNDS; round++) {
            if (round % 3 == 0) {
                save(*state, calm, seed, round, false);
                save(*state, restless, seed, round, false);
            }
            Hash unplayed = sandbox_hash(restless);
            if (strcmp(play(calm), play(restless)) != 0)
                fail_msg("seed %d, round %d:\n%s\n%s", seed, round, calm->text, restless->text);
            assert_true(round > 0 || sandbox_hash(restless) != unplayed);
            assert_string_equal(sandbox_load(restless), "");
            if (sandbox_hash(calm) != sandbox_hash(restless))
                fail_msg("seed %d, round %d: the hashes differ", seed, round);
        }
        sandbox_destroy(calm);
        sandbox_destroy(restless);
    }
}

static void edits_with_no_play_match_a_fresh_start(void **state) {
    load_writer(state);
    for (int seed = 1; seed <= seed_count; seed++) {
        Sandbox *edited = sandbox_create(MEMORY);
        for (int edit = 0; edit < ROUNDS; edit++) {
            Sandbox *fresh = sandbox_create(MEMORY);
            save(*state, edited, seed, edit, true);
            save(*state, fresh, seed, edit, true);
            if (sandbox_hash(edited) != sandbox_hash(fresh))
                fail_msg("seed %d, edit %d: the hashes differ", seed, edit);
            sandbox_destroy(fresh);
        }
        sandbox_destroy(edited);
    }
}

int main(int argument_count, char **arguments) {
    if (argument_count > 1)
        seed_count = (int)strtol(arguments[1], NULL, 10);
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(a_reload_with_no_edit_changes_nothing),
        SANDBOX_TEST(edits_with_no_play_match_a_fresh_start),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
