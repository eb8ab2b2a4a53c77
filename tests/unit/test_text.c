/* Text, suggestions, names, problems and colours. */
#include "base/maths/color.h"
#include "base/names.h"
#include "base/sources/problems.h"
#include <setjmp.h>
#include <stdint.h>
#include <stdlib.h>

#include <cmocka.h>

static void text_is_built_and_compared(void **state) {
    (void)state;
    char *text = NULL;
    text_append(&text, "%s", "검");
    text_append(&text, " %d", 12);
    assert_string_equal(text, "검 12");
    assert_true(text_starts_with(text, "검") && text_ends_with(text, "12"));
    assert_false(text_starts_with(text, "검 123") || text_ends_with(text, "a 검 12"));
    free(text);
}

static void the_nearest_name_is_suggested(void **state) {
    (void)state;
    static const char *const names[] = {"sword_combo", "sword_draw", "hand_r", "hand_l",
                                        "max_speed"};
    static const char *const cases[][2] = {{"sword_cmobo", "sword_combo"},
                                           {"SWORD_DRAW", "sword_draw"},
                                           {"sword_drw", "sword_draw"},
                                           {"speed", "max_speed"},
                                           {"hand_x", "hand_l"},
                                           {"rifle", ""},
                                           {"", ""}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Suggestion forward = {.wanted = cases[i][0]}, backward = forward;
        for (int j = 0; j < COUNT_OF(names); j++) {
            suggestion_offer(&forward, names[j]);
            suggestion_offer(&backward, names[COUNT_OF(names) - 1 - j]);
        }
        char *expected = text_format("; did you mean \"%s\"?", cases[i][1]);
        assert_string_equal(suggestion_text(&forward), cases[i][1][0] ? expected : "");
        assert_string_equal(suggestion_text(&backward), suggestion_text(&forward));
        free(expected);
    }
}

static void a_very_long_name_gets_no_suggestion(void **state) {
    (void)state;
    char *name = text_format("%0500d", 1);
    Suggestion suggestion = {.wanted = name};
    suggestion_offer(&suggestion, name + 1);
    assert_string_equal(suggestion_text(&suggestion), "");
    free(name);
}

static void a_name_keeps_its_pointer_as_the_table_grows(void **state) {
    (void)state;
    Names *names = names_create();
    Name first[3000];
    for (int pass = 0; pass < 2; pass++) {
        for (int i = 0; i < COUNT_OF(first); i++) {
            char text[16];
            snprintf(text, sizeof text, "n%d", i);
            assert_ptr_equal(names_find(names, text), pass ? first[i] : NULL);
            if (pass == 0)
                first[i] = names_intern(names, text);
            assert_ptr_equal(names_intern(names, text), first[i]);
            assert_string_equal(first[i], text);
        }
    }
    assert_null(names_intern(names, NULL));
    names_destroy(names);
}

static void problems_are_told_once_and_capped(void **state) {
    (void)state;
    Problems problems = {0};
    for (int i = 0; i < 4; i++)
        problems_add(&problems, "a:%d", i % 2);
    char *text = problems_text(&problems);
    assert_string_equal(text, "a:0\na:1");
    free(text);
    assert_false(problems_are_full(&problems));
    for (int i = 0; i < 500; i++)
        problems_add(&problems, "b:%d", i);
    assert_true(problems_are_full(&problems));
    assert_int_equal(problems.count, 201);
    problems_clear(&problems);
}

static void colours_have_six_or_eight_digits(void **state) {
    (void)state;
    Color color;
    assert_true(color_parse("#FF0033", &color));
    assert_true(color.r == 1 && color.g == 0 && color.b == 0.2F && color.a == 1);
    assert_true(color_parse("#00ff0066", &color));
    static const char *const wrong[] = {"", "ff0033", "#f03", "#ff00333", "#ff003g", "#ff0033 "};
    for (int i = 0; i < COUNT_OF(wrong); i++)
        assert_false(color_parse(wrong[i], &color));
    assert_true(color.g == 1 && color.a == 0.4F);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(text_is_built_and_compared),
        cmocka_unit_test(the_nearest_name_is_suggested),
        cmocka_unit_test(a_very_long_name_gets_no_suggestion),
        cmocka_unit_test(a_name_keeps_its_pointer_as_the_table_grows),
        cmocka_unit_test(problems_are_told_once_and_capped),
        cmocka_unit_test(colours_have_six_or_eight_digits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
