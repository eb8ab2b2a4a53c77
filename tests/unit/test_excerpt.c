/* The lines that the error panel quotes. */
#include "base/sources/excerpt.h"
#include <setjmp.h>
#include <stdint.h>
#include <stdlib.h>

#include <cmocka.h>

static const char SCRIPT[] = "one\ntwo\nthree\nfour\n\tfive\nsix\n\neight\nnine\n";

/* `wanted` has each line after its number, and a > before the one at fault. */
static void assert_quotes(const char *problem, const char *wanted) {
    Sources sources = {0};
    Problems problems = {0};
    assert_true(sources_put(&sources, "scripts/검.lua", SCRIPT, strlen(SCRIPT), &problems));
    Excerpt excerpt = excerpt_take(&sources, problem);
    char *text = text_copy("");
    for (int i = 0; i < excerpt.count; i++)
        text_append(&text, "%s%d%s|", i == excerpt.culprit ? ">" : "", excerpt.first_number + i,
                    excerpt.lines[i]);
    assert_string_equal(text, wanted);
    free(text);
    excerpt_free(&excerpt);
    sources_free(&sources);
}

static void three_lines_are_quoted_on_each_side_as_far_as_the_file_goes(void **state) {
    (void)state;
    assert_quotes("scripts/검.lua:5: oops", "2two|3three|4four|>5  five|6six|7|8eight|");
    assert_quotes("scripts/검.lua:1: oops", ">1one|2two|3three|4four|");
    assert_quotes("scripts/검.lua:9: oops", "6six|7|8eight|>9nine|");
    assert_quotes("scripts/검.lua:10: 'end' expected near <eof>", "7|8eight|9nine|>10|");
}

static void a_problem_that_names_no_line_has_none(void **state) {
    (void)state;
    assert_quotes("scripts/검.lua:11: oops", "");
    assert_quotes("scripts/검.lua:99999999999999999999: oops", "");
    assert_quotes("scripts/검.lua: cannot be read", "");
    assert_quotes("scripts/other.lua:1: oops", "");
    assert_quotes("scripts/검.lua", "");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(three_lines_are_quoted_on_each_side_as_far_as_the_file_goes),
        cmocka_unit_test(a_problem_that_names_no_line_has_none),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
