/* Editing the console's line. */
#include "tools/panels/line_editor.h"
#include <setjmp.h>
#include <stdint.h>
#include <stdlib.h>

#include <cmocka.h>

static void press(LineEditor *editor, SDL_Keycode key, int times) {
    for (int i = 0; i < times; i++)
        line_editor_press(editor, key, false);
}

static void enter(LineEditor *editor, const char *text) {
    line_editor_insert(editor, text);
    char *line = line_editor_enter(editor);
    assert_string_equal(line, text);
    free(line);
}

static void the_caret_moves_by_whole_characters(void **state) {
    (void)state;
    LineEditor editor = {0};
    line_editor_insert(&editor, "é검😀z");
    press(&editor, SDLK_LEFT, 2);
    press(&editor, SDLK_BACKSPACE, 1);
    line_editor_insert(&editor, "칼");
    assert_string_equal(editor.text, "é칼😀z");
    press(&editor, SDLK_DELETE, 1);
    assert_string_equal(editor.text, "é칼z");
    press(&editor, SDLK_LEFT, 9);
    press(&editor, SDLK_BACKSPACE, 1);
    press(&editor, SDLK_RIGHT, 1);
    press(&editor, SDLK_DELETE, 9);
    assert_string_equal(editor.text, "é");
}

static void control_goes_by_words(void **state) {
    (void)state;
    LineEditor editor = {0};
    line_editor_insert(&editor, "me.data.검_count = ");
    line_editor_press(&editor, SDLK_BACKSPACE, true);
    assert_string_equal(editor.text, "me.data.");
    press(&editor, SDLK_HOME, 1);
    line_editor_press(&editor, SDLK_DELETE, true);
    assert_string_equal(editor.text, ".data.");
}

static void the_history_keeps_the_line_being_typed(void **state) {
    (void)state;
    LineEditor editor = {0};
    enter(&editor, "first");
    enter(&editor, "second");
    enter(&editor, "second");
    line_editor_insert(&editor, "  ");
    assert_null(line_editor_enter(&editor));
    line_editor_insert(&editor, "half");
    press(&editor, SDLK_UP, 2);
    assert_string_equal(editor.text, "first");
    press(&editor, SDLK_UP, 3);
    press(&editor, SDLK_DOWN, 1);
    assert_string_equal(editor.text, "second");
    press(&editor, SDLK_DOWN, 3);
    assert_string_equal(editor.text, "half");
    line_editor_free(&editor);
}

static void a_paste_becomes_one_line_or_is_refused_whole(void **state) {
    (void)state;
    LineEditor editor = {0};
    assert_true(line_editor_insert(&editor, "a\r\n\tb"));
    char rest[MOST_TYPED_BYTES] = "";
    memset(rest, 'x', MOST_TYPED_BYTES - 4);
    assert_false(line_editor_insert(&editor, rest));
    assert_string_equal(editor.text, "a   b");
    assert_true(line_editor_insert(&editor, rest + 1));
    assert_int_equal(strlen(editor.text), MOST_TYPED_BYTES);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_caret_moves_by_whole_characters),
        cmocka_unit_test(control_goes_by_words),
        cmocka_unit_test(the_history_keeps_the_line_being_typed),
        cmocka_unit_test(a_paste_becomes_one_line_or_is_refused_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
