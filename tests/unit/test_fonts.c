#include "support/near.h"
#include "view/text/fonts.h"

static const Typeface PLAIN = {.pixels = 32};

static int width(Fonts *fonts, const char *text) {
    return fonts_measure(fonts, text, strlen(text), PLAIN);
}

/* The ink in the first `columns` of a line. */
static long ink(Fonts *fonts, const char *text, int columns) {
    SDL_Surface *image = fonts_render(fonts, text, strlen(text), PLAIN);
    assert_non_null(image);
    long total = 0;
    for (int y = 0; y < image->h; y++)
        for (int x = 0; x < SDL_min(columns, image->w); x++)
            total += ((const Uint32 *)image->pixels)[y * image->w + x] >> 24;
    SDL_FreeSurface(image);
    return total;
}

/* Were its font missing, every character would be the same empty box. */
static void each_script_has_its_own_letters(void **state) {
    const char *pairs[][2] = {{"이", "뷁"}, {"ا", "ش"}, {"一", "鬱"}, {"र", "झ"}, {"г", "Щ"}};
    for (size_t i = 0; i < SDL_arraysize(pairs); i++)
        assert_true(ink(*state, pairs[i][0], 100) * 5 < ink(*state, pairs[i][1], 100) * 4);
}

static void arabic_letters_join(void **state) {
    assert_true(width(*state, "ببببب") < 5 * width(*state, "ب") * 2 / 3);
}

static void a_right_to_left_line_ends_on_the_left(void **state) {
    int digits = width(*state, "10");
    assert_int_equal(ink(*state, "مرحبا 10", digits), ink(*state, "10", digits));
}

static void odd_text_is_safe(void **state) {
    assert_null(fonts_render(*state, "", 0, PLAIN));
    assert_int_equal(width(*state, "a\tb"), width(*state, "a b"));
    assert_true(width(*state, "a\xff\xfe\xe2\x82") >= width(*state, "a"));
    char endless[4 * MOST_LINE_BYTES];
    memset(endless, 'W', sizeof endless);
    assert_int_equal(fonts_measure(*state, endless, sizeof endless, PLAIN),
                     fonts_measure(*state, endless, MOST_LINE_BYTES, PLAIN));
}

static int set_up(void **state) {
    *state = fonts_create();
    return 0;
}

static int tear_down(void **state) {
    fonts_destroy(*state);
    return 0;
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_script_has_its_own_letters),
        cmocka_unit_test(arabic_letters_join),
        cmocka_unit_test(a_right_to_left_line_ends_on_the_left),
        cmocka_unit_test(odd_text_is_safe),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
