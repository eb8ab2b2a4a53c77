/* Which of a level's lights a frame is given, and how bright. */
#include "support/stage_fixture.h"
#include "view/stage/lights.h"

/* The camera is at `x`, and looks along +X. */
static SceneLight seen_from(StageFixture *fixture, double x) {
    Camera camera = camera_make(transform_upright((Vec3){x, 0, 0}, 0), 90, 1);
    return lights_gather(&fixture->world, &camera, 1);
}

static void load_level(StageFixture *fixture, const char *json, const char *warnings) {
    fixture_put(fixture->files, "levels/arena.json", json);
    stage_load_warned(fixture, warnings);
}

static void the_fog_takes_the_horizons_colour_and_black_is_not_the_default(void **state) {
    load_level(*state,
               "{'lighting': {'sky': {'horizon': '#ff0033'}, 'sun': {'color': '#000000'},"
               "'ambient': {'above': '#ffffff', 'strength': 0.25}}}",
               "");
    SceneLight scene = seen_from(*state, 0);
    assert_near(scene.fog_color[2], 0.2, 1e-6);
    assert_near(scene.sun_light[0], 0, 0);
    assert_near(scene.sky_light[1], 0.25, 1e-5);
}

static void walking_down_a_row_of_lamps_none_comes_on_suddenly(void **state) {
    char *json = text_copy("{'lights': [{'position': [0, 0, 0]}");
    for (int i = 1; i < 60; i++)
        text_append(&json, ", {'position': [%d, 0, 0]}", i * 500);
    text_append(&json, "]}");
    load_level(*state, json, "");
    free(json);
    double before = 0, most = 0;
    for (int x = 5000; x < 15000; x += 10) {
        SceneLight scene = seen_from(*state, x);
        double light = 0;
        for (int i = 0; i < scene.light_count; i++)
            light +=
                fabs(x + scene.lights[i].position[0] - 15000.0) < 1 ? scene.lights[i].light[0] : 0;
        assert_near(light, before, 0.07);
        most = greater(most, before = light);
    }
    assert_near(most, 1, 1e-5);
}

static void a_light_whose_object_is_not_there_is_out(void **state) {
    load_level(*state, "{'objects': [{'name': 'brazier'}], 'lights': [{'object': 'brasier'}]}",
               "content/levels/arena.json: lights[0].object: this level has no object 'brasier', "
               "so the light is out; did you mean 'brazier'?");
    assert_int_equal(seen_from(*state, 0).light_count, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(the_fog_takes_the_horizons_colour_and_black_is_not_the_default),
        STAGE_TEST(walking_down_a_row_of_lamps_none_comes_on_suddenly),
        STAGE_TEST(a_light_whose_object_is_not_there_is_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
