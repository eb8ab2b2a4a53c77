/* Draws with no display, and reads the pictures back. */
#include "sim/combat/projectile.h"
#include "support/scratch_folder.h"
#include "support/stage_fixture.h"
#include "view/text/lettering.h"
#include "view/view.h"
#include <SDL.h>
#include <epoxy/gl.h>
#include <stb/stb_image.h>

/* At 90 degrees, a point 45 degrees to the right is at the picture's edge. */
enum { WIDTH = 320, HEIGHT = 180, FOCAL_LENGTH = WIDTH / 2 };

static View *view;

static SDL_Surface *photograph(const ViewFrame *frame) {
    char *error = NULL;
    assert_true(view_screenshot(view, frame, "shots/그림.png", &error));
    assert_int_equal(glGetError(), GL_NO_ERROR);
    int width, height, channels;
    uint8_t *pixels = stbi_load("shots/그림.png", &width, &height, &channels, 3);
    assert_non_null(pixels);
    assert_int_equal(width, WIDTH);
    assert_int_equal(height, HEIGHT);
    SDL_Surface *image =
        SDL_CreateRGBSurfaceWithFormat(0, WIDTH, HEIGHT, 24, SDL_PIXELFORMAT_RGB24);
    memcpy(image->pixels, pixels, (size_t)WIDTH * HEIGHT * 3);
    stbi_image_free(pixels);
    return image;
}

static SDL_Color pixel_of(const ViewFrame *frame, int x, int y) {
    SDL_Surface *image = photograph(frame);
    const Uint8 *at = (Uint8 *)image->pixels + y * image->pitch + x * image->format->BytesPerPixel;
    SDL_Color color = {at[0], at[1], at[2], 255};
    SDL_FreeSurface(image);
    return color;
}

/* The colour in the direction of a point, from the hero's eye. */
static SDL_Color seen_at(StageFixture *fixture, Vec3 point) {
    return pixel_of(&(ViewFrame){&fixture->world, .actor = 1, .blend = 1},
                    (int)(WIDTH / 2.0 + FOCAL_LENGTH * point.y / point.x),
                    (int)(HEIGHT / 2.0 - FOCAL_LENGTH * (point.z - 160) / point.x));
}

static bool is_red(SDL_Color color) {
    return color.r > color.g + 60 && color.r > color.b + 60;
}

static bool is_green(SDL_Color color) {
    return color.g > color.r + 60 && color.g > color.b + 60;
}

/* Loads the game again, with these solids over a floor. The view is told nothing. */
static void build(StageFixture *fixture, const char *solids) {
    char *level = text_format(
        "{'solids': [{'center': [0, 0, -50], 'size': [100000, 100000, 100]}, %s]}", solids);
    fixture_put(fixture->files, "levels/arena.json", level);
    free(level);
    fixture_put(fixture->files, "game.json",
                "{'start_level': 'arena', 'player': 'hero',"
                "'camera': {'first_person_field_of_view': 90}}");
    stage_load(fixture);
}

static void right_is_on_the_right_and_an_edited_level_shows(void **state) {
    StageFixture *fixture = *state;
    build(fixture, "{'center': [550, 250, 260], 'color': '#ff0000'}");
    assert_true(is_red(seen_at(fixture, (Vec3){500, 250, 260})));
    assert_false(is_red(seen_at(fixture, (Vec3){500, -250, 260})));
    assert_false(is_red(seen_at(fixture, (Vec3){500, 250, 60})));
    build(fixture, "{'center': [550, 250, 260], 'color': '#00ff00'}");
    assert_true(is_green(seen_at(fixture, (Vec3){500, 250, 260})));
}

static void an_edited_surface_shows(void **state) {
    StageFixture *fixture = *state;
    const char *surfaces[] = {"{'paint': {'color': '#ff0000'}}", "{'paint': {'color': '#00ff00'}}"};
    for (int i = 0; i < 2; i++) {
        fixture_put(fixture->files, "surfaces.json", surfaces[i]);
        build(fixture, "{'center': [550, 0, 160], 'surface': 'paint'}");
        assert_true((i ? is_green : is_red)(seen_at(fixture, (Vec3){500, 10, 160})));
    }
}

static void a_ramp_rises_toward_its_own_x(void **state) {
    StageFixture *fixture = *state;
    build(fixture, "{'shape': 'ramp', 'center': [550, 0, 200], 'size': [400, 100, 400],"
                   "'yaw': 90, 'color': '#ff0000'}");
    assert_true(is_red(seen_at(fixture, (Vec3){500, 150, 280})));
    assert_false(is_red(seen_at(fixture, (Vec3){500, -150, 280})));
}

/* A panel 5 m ahead and to the right. The left half of its texture is red, and the right green. */
static void put_panel(StageFixture *fixture, bool textured) {
    fixture_put(fixture->files, "panel.obj",
                "mtllib panel.mtl\nusemtl paint\nv 0 0 5\nv -4 0 5\nv -4 4 5\nv 0 4 5\n"
                "vt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nf 1/1 2/2 3/3 4/4\n");
    fixture_put(fixture->files, "panel.mtl", "newmtl paint\nmap_Kd C:\\art\\Paint.tga\n");
    static const unsigned char image[] = {0, 0, 2, [12] = 2, 0, 1, 0, 24, 0, 0, 0, 255, 0, 255, 0};
    Problems problems = {0};
    if (textured)
        sources_put(&((ContentFixture *)fixture->files)->sources, "content/textures/paint.tga",
                    (const char *)image, sizeof image, &problems);
}

static void a_mesh_shows_its_texture_unmirrored(void **state) {
    StageFixture *fixture = *state;
    put_panel(fixture, true);
    build(fixture, "{'shape': 'mesh', 'file': 'panel.obj'}");
    assert_true(is_red(seen_at(fixture, (Vec3){500, 100, 260})));
    assert_true(is_green(seen_at(fixture, (Vec3){500, 300, 260})));
    assert_false(is_red(seen_at(fixture, (Vec3){500, -100, 260})));
}

static void a_missing_texture_is_a_warning_and_shows_as_checks(void **state) {
    StageFixture *fixture = *state;
    put_panel(fixture, false);
    fixture_put(fixture->files, "levels/arena.json",
                "{'solids': [{'shape': 'mesh', 'file': 'panel.obj'}]}");
    fixture_put(
        fixture->files, "game.json",
        "{'start_level': 'arena', 'player': 'hero', 'camera': {'first_person_field_of_view': 90}}");
    stage_load_warned(
        fixture,
        "content/panel.obj: its texture 'C:\\art\\Paint.tga' is missing; put that file beside it");
    SDL_Color one = seen_at(fixture, (Vec3){500, 112.5, 262.5}),
              next = seen_at(fixture, (Vec3){500, 137.5, 262.5});
    assert_true(abs(one.r - next.r) > 80 && abs(one.b - next.b) > 80);
}

static void a_weapons_file_is_drawn_at_its_offset_rotation_and_scale(void **state) {
    StageFixture *fixture = *state;
    put_panel(fixture, true);
    /* The hand is 30 ahead of the eye, 10 to the right and 20 below it. */
    fixture_put(
        fixture->files, "weapons/gun.json",
        "{'tag': 'weapon.gun', 'fire': {}, 'attachment': {'first_person_hold': 'carry',"
        "'file': 'panel.obj', 'scale': 0.1, 'rotation': [0, 0, 180], 'offset': [20, -10, 60]}}");
    build(fixture, "{'center': [-500, 0, 0]}");
    fixture->hero.loadout.held = 0;
    fixture->world.tick++;
    assert_true(is_red(seen_at(fixture, (Vec3){100, -10, 180})));
    assert_true(is_green(seen_at(fixture, (Vec3){100, -30, 180})));
    assert_false(is_green(seen_at(fixture, (Vec3){100, -50, 180})));
}

/* Whether a red projectile shows, when it is the last after `count` walls of this prop. */
static void glass_shows_what_is_behind_it(void **state) {
    StageFixture *fixture = *state;
    build(fixture, "{'center': [300, 0, 160], 'color': '#ffffff30'},"
                   "{'center': [550, 0, 160], 'color': '#ff0000'}");
    SDL_Color through = seen_at(fixture, (Vec3){500, 20, 170});
    assert_true(is_red(through));
    build(fixture, "{'center': [550, 0, 160], 'color': '#ff0000'}");
    assert_true(seen_at(fixture, (Vec3){500, 20, 170}).g + 10 < through.g);
}

static void a_roof_shades_the_floor_near_and_far(void **state) {
    StageFixture *fixture = *state;
    const Vec3 spots[] = {{440, 40, 0}, {2540, 40, 0}};
    for (int i = 0; i < COUNT_OF(spots); i++) {
        build(fixture, "{'center': [-900, 0, 50]}");
        int lit = seen_at(fixture, spots[i]).r;
        build(fixture, "{'center': [0, 0, 500], 'size': [9000, 9000, 10]}");
        assert_true(seen_at(fixture, spots[i]).r + 30 < lit);
    }
}

static void a_gun_is_drawn_over_the_wall_that_it_is_in(void **state) {
    StageFixture *fixture = *state;
    fixture_put(fixture->files, "props/gun.json",
                "{'parts': [{'shape': 'box', 'size': [10, 30, 30], 'at': [70, -10, 20],"
                "'color': '#00ff00'}]}");
    build(fixture, "{'center': [55, 0, 200], 'size': [30, 400, 400], 'color': '#ff0000'}");
    assert_true(is_red(seen_at(fixture, (Vec3){40, 0, 161})));
    fixture->hero.loadout.held = 0;
    fixture->world.tick++;
    assert_true(is_green(seen_at(fixture, (Vec3){40, 0, 161})));
}

/* The panel is darker than what is behind it. */
static int panel_height(const char *problem) {
    SDL_Surface *image = photograph(&(ViewFrame){.problem = {problem, .status = "Not loaded"}});
    const Uint8 *blue =
        (Uint8 *)image->pixels + (WIDTH / 2 + 131) * image->format->BytesPerPixel + 2;
    int rows = 0;
    for (int y = 0; y < HEIGHT; y++)
        rows += blue[y * image->pitch] < 30;
    SDL_FreeSurface(image);
    return rows;
}

static void the_error_panel_wraps_a_long_line_and_stays_on_the_screen(void **state) {
    (void)state;
    assert_int_equal(panel_height(NULL), 0);
    int one_line = panel_height("a.lua:1: oops");
    assert_true(one_line > 0);
    char *problem = NULL;
    for (int i = 0; i < 100; i++)
        text_append(&problem, "한국어");
    int wrapped = panel_height(problem);
    assert_true(wrapped > one_line + 10);
    for (int i = 0; i < 2000; i++)
        text_append(&problem, "and more ");
    assert_between(panel_height(problem), wrapped + 10, HEIGHT - 20);
    free(problem);
}

static Lettering numbered_line(LetteringCache *cache, Fonts *fonts, int number, int pixels) {
    char text[64];
    int length = snprintf(text, sizeof text, "%d WWWWWWWWWWWWWWWW", number);
    return lettering_get(cache, fonts, text, length, (Typeface){.pixels = pixels});
}

static void a_flood_of_text_is_cut_short_and_soon_forgotten(void **state) {
    (void)state;
    Fonts *fonts = fonts_create();
    LetteringCache cache = {0};
    double pixels = 0;
    for (int i = 0; i < 8192; i++) {
        Lettering line = numbered_line(&cache, fonts, i, 400);
        pixels += line.width * line.height;
    }
    assert_between(pixels, 0.9e8, 1.1e8);
    cache.spent = 0;
    lettering_age(&cache);
    assert_int_not_equal(numbered_line(&cache, fonts, 0, 12).texture, 0);
    lettering_age(&cache);
    assert_int_equal(cache.lines.count, 1);
    lettering_free(&cache);
    fonts_destroy(fonts);
}

static void much_text_is_kept_for_the_next_frame(void **state) {
    StageFixture *fixture = *state;
    char *level = text_copy("{'signs': [{'position': [500, 0, 160], 'text': 'a");
    for (int i = 0; i < 2000; i++)
        text_append(&level, "\\nline %d", i);
    text_append(&level, "'}]}");
    build(fixture, "{'center': [-500, 0, 0]}");
    fixture_put(fixture->files, "levels/arena.json", level);
    free(level);
    stage_load(fixture);
    seen_at(fixture, (Vec3){500, 0, 160});
    int textures = 0;
    for (GLuint name = 1; name < 20000; name++)
        textures += glIsTexture(name);
    assert_true(textures > 2000);
}

static void a_screenshot_that_cannot_be_saved_says_why(void **state) {
    (void)state;
    char *error = NULL;
    assert_false(view_screenshot(view, &(ViewFrame){0}, "content/game.json/a.png", &error));
    assert_string_equal(error,
                        "content/game.json/a.png: cannot save the screenshot: Not a directory");
    free(error);
}

static void *folder;

static int open_view(void **state) {
    (void)state;
    unsetenv("DISPLAY");
    char *error = NULL;
    view = view_create((ViewSetup){WIDTH, HEIGHT, .offscreen = true, .first_person = true}, &error);
    assert_string_equal(error ? error : "", "");
    return scratch_set_up(&folder);
}

static int close_view(void **state) {
    (void)state;
    view_destroy(view);
    return scratch_tear_down(&folder);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(right_is_on_the_right_and_an_edited_level_shows),
        STAGE_TEST(an_edited_surface_shows),
        STAGE_TEST(a_ramp_rises_toward_its_own_x),
        STAGE_TEST(a_mesh_shows_its_texture_unmirrored),
        STAGE_TEST(a_missing_texture_is_a_warning_and_shows_as_checks),
        STAGE_TEST(a_weapons_file_is_drawn_at_its_offset_rotation_and_scale),
        STAGE_TEST(glass_shows_what_is_behind_it),
        STAGE_TEST(a_roof_shades_the_floor_near_and_far),
        STAGE_TEST(a_gun_is_drawn_over_the_wall_that_it_is_in),
        cmocka_unit_test(the_error_panel_wraps_a_long_line_and_stays_on_the_screen),
        cmocka_unit_test(a_flood_of_text_is_cut_short_and_soon_forgotten),
        STAGE_TEST(much_text_is_kept_for_the_next_frame),
        cmocka_unit_test(a_screenshot_that_cannot_be_saved_says_why),
    };
    return cmocka_run_group_tests(tests, open_view, close_view);
}
