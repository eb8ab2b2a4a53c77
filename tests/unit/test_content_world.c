/* game.json, input.json, surfaces, levels and characters. */
#include "collision/trace/trace.h"
#include "support/content_fixture.h"
#include "support/game_rig.h"
#include "support/near.h"
#include <SDL_gamecontroller.h>
#include <SDL_keyboard.h>
#include <SDL_mouse.h>

static void defaults_reach_both_c_and_scripts(void **state) {
    PUT("levels/arena.json", "{'solids': [{}]}");
    LOADS();
    const Character *hero = CONTENT->game.player;
    assert_ptr_equal(hero, FIND(characters, "hero"));
    assert_ptr_equal(hero->initial_state, NAME("Idle"));
    assert_ptr_equal(hero->locomotion, NAME("idle"));
    assert_true(hero->health == 100 && hero->model.scale == 1 && !hero->model.rig && !hero->brain);
    assert_true(hero->movement[MOVEMENT_MAX_SPEED] == 400);
    assert_true(hero->movement[MOVEMENT_EYE_HEIGHT] == 160);
    assert_true(900 / hero->movement[MOVEMENT_BRAKING] < 0.15);
    assert_true(cJSON_IsObject(hero->data));
    assert_true(CONTENT->game.camera.arm_length == 200 && CONTENT->game.camera.arm_height == 140);
    SHOWS("game", "format", "1");
    SHOWS("levels/arena", "solids",
          "[{'shape':'box','center':[0,0,0],'size':[100,100,100],'yaw':0,'surface':'default'}]");
}

static void false_and_null_mean_none(void **state) {
    PUT("characters/base.json", "{'brain': 'Grunt', 'unarmed_action': {'class': 'Punch'}}");
    PUT("characters/hero.json",
        "{'extends': 'base', 'brain': null, 'initial_state': false, 'unarmed_action': false}");
    LOADS();
    const Character *hero = CONTENT->game.player;
    assert_true(!hero->brain && !hero->initial_state && !hero->unarmed_action.class_name);
}

static void class_uses_name_the_file_that_holds_them(void **state) {
    PUT("characters/a.json", "{'extends': 'hero', 'initial_state': false}");
    PUT("characters/hero.json", "{'brain': 'Grunt'}");
    LOADS();
    const ClassUse *use = &CONTENT->class_uses.items[0];
    assert_int_equal(use->kind, CLASS_BRAIN);
    assert_ptr_equal(use->name, NAME("Grunt"));
    assert_string_equal(use->place, "content/characters/hero.json: brain");
}

static void a_level_is_read_and_can_be_traced(void **state) {
    PUT("surfaces.json", "{'glass': {'color': '#ff000033'}}");
    PUT("levels/arena.json",
        "{'player_start': {'position': [1, 2, 3], 'yaw': 90}, 'signs': [{'text': 'Hi'}],"
        "'solids': [{'shape': 'ramp', 'center': [0, 900, 0]},"
        "           {'name': 'wall', 'center': [500, 0, 0], 'surface': 'glass'}],"
        "'actors': [{'character': 'hero'}, {'character': 'hero', 'brain': false, 'data': {}}]}");
    LOADS();
    const Level *level = CONTENT->game.start_level;
    assert_true(vec3_equal(level->start_position, (Vec3){1, 2, 3}) && level->start_yaw == 90);
    assert_int_equal(level->solids[0].form.shape, SOLID_RAMP);
    assert_true(!level->actors[0].brainless && !level->actors[0].data);
    assert_true(level->actors[1].brainless && level->actors[1].data);
    assert_string_equal(level->signs[0].text, "Hi");
    Hit hit = trace_sweep((Scene){.geometry = level->geometry}, (Shape){0}, (Vec3){0, 0, 0},
                          (Vec3){1000, 0, 0}, (TraceFilter){0});
    assert_near(hit.distance, 450, 1e-3);
    assert_ptr_equal(level->solids[hit.solid].name, NAME("wall"));
    assert_near(FIND(surfaces, level->solids[hit.solid].surface)->color.a, 0.2, 1e-6);
    assert_int_equal(CONTENT->surfaces.count, 4);
}

static void every_wrong_value_is_told_in_one_run(void **state) {
    PUT("surfaces.json", "{'a': {'materials': ['Rock']}, 'b': {'materials': ['Rock']}}");
    PUT("characters/hero.json", "{'movement': {'capsule_height': 60}, 'zzz': 1}");
    PUT("levels/arena.json",
        "{'solids': [{'shape': 'rmap', 'center': [0, 1000001, 0], 'size': [1, 1]}, 5,"
        "{'surface': 'concreet', 'color': 'red'}], 'actors': [{'character': 'hreo'}, {}]}");
    FAILS("content/surfaces.json: b.materials[0]: the material 'Rock' already has a surface\n"
          "content/characters/hero.json: zzz: unknown key 'zzz'; the keys here are initial_state, "
          "brain, team, health, locomotion, weapons, traits, unarmed_action, movement, "
          "navigation, model, hurtboxes, hurtbox_factors, data\n"
          "content/characters/hero.json: movement: a capsule_height of 60 is less than twice the "
          "capsule_radius of 34\n"
          "content/levels/arena.json: solids[0].shape: expected 'box', 'ramp' or 'mesh', but found "
          "'rmap'; "
          "did you mean 'ramp'?\n"
          "content/levels/arena.json: solids[0].center[1]: 1000001 is out of range; it must be "
          "from -1000000 to 1000000 (10 km)\n"
          "content/levels/arena.json: solids[0].size: expected [x, y, z], but found a list of 2\n"
          "content/levels/arena.json: solids[1]: expected an object, but found 5\n"
          "content/levels/arena.json: solids[2].surface: no surface 'concreet'; did you mean "
          "'concrete'?\n"
          "content/levels/arena.json: solids[2].color: expected a colour, '#rrggbb' or "
          "'#rrggbbaa', but found the text 'red'\n"
          "content/levels/arena.json: actors[0].character: no character 'hreo'; did you mean "
          "'hero'?\n"
          "content/levels/arena.json: actors[1]: the key 'character' is missing");
}

static void put_crowded_level(void **state, const char *key, const char *item, int count) {
    char *text = memory_alloc((strlen(item) + 1) * (size_t)count + 32);
    char *end = text + sprintf(text, "{'%s': [", key);
    for (int i = 0; i < count; i++)
        end += sprintf(end, "%s,", item);
    sprintf(end, "]}");
    PUT("levels/arena.json", text);
    free(text);
}

static void a_level_has_limits(void **state) {
    put_crowded_level(state, "actors", "{'character': 'hero'}", 16384);
    LOADS();
    assert_int_equal(CONTENT->game.start_level->actor_count, 16384);
    put_crowded_level(state, "actors", "{}", 16385);
    FAILS("content/levels/arena.json: actors: has 16385 entries, but the limit is 16384");
    put_crowded_level(state, "solids", "{}", 200001);
    FAILS("content/levels/arena.json: solids: has 200001 entries, but the limit is 200000");
}

static void a_script_can_make_a_level(void **state) {
    LOADS();
    int class_uses = CONTENT->class_uses.count;
    Region region = {0};
    Problems problems = {0};
    cJSON *json = cJSON_Parse("{\"solids\": {}, \"player_start\": [], \"actors\": "
                              "[{\"character\": \"hero\", \"brain\": \"B\", \"data\": []}]}");
    const Level *level = content_parse_level(CONTENT, json, "t:level", &region, &problems);
    assert_true(level && level->geometry && cJSON_IsObject(level->actors[0].data));
    assert_int_equal(CONTENT->class_uses.count, class_uses);
    json = cJSON_Parse("{\"solid\": []}");
    cJSON_AddNumberToObject(cJSON_AddObjectToObject(json, "player_start"), "yaw", INFINITY);
    assert_null(content_parse_level(CONTENT, json, "t:level", &region, &problems));
    assert_string_equal(fixture_report(FIXTURE, &problems),
                        "t:level: player_start.yaw: this number is too large\n"
                        "t:level: solid: unknown key 'solid'; did you mean 'solids'?");
    region_free(&region);
}

static void assert_binding(Binding binding, Device device, int code, double scale) {
    assert_int_equal(binding.device, device);
    assert_int_equal(binding.code, code);
    assert_true(binding.scale == scale);
}

static void controls_are_sorted_and_given_sdl_codes(void **state) {
    PUT("input.json",
        "{'actions': {'z': [], 'a': ['left shift', 'Right mouse', 'Pad RT', 'Pad B']},"
        "'axes': {'go': {'positive': ['W'], 'negative': ['S'],"
        "'stick': 'Left stick up'}}}");
    LOADS();
    const Controls *controls = &CONTENT->controls;
    assert_int_equal(controls_find_action(controls, NAME("z")), 1);
    assert_int_equal(controls_find_action(controls, NAME("go")), -1);
    assert_int_equal(controls_find_axis(controls, NAME("go")), 0);
    const Binding *buttons = controls->actions[0].bindings, *axis = controls->axes[0].bindings;
    assert_string_equal(buttons[0].label, "Left Shift");
    assert_binding(buttons[0], DEVICE_KEY, SDL_SCANCODE_LSHIFT, 1);
    assert_binding(buttons[1], DEVICE_MOUSE, SDL_BUTTON_RIGHT, 1);
    assert_binding(buttons[2], DEVICE_PAD_AXIS, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, 1);
    assert_binding(buttons[3], DEVICE_PAD_BUTTON, SDL_CONTROLLER_BUTTON_B, 1);
    assert_int_equal(controls->axes[0].binding_count, 3);
    assert_binding(axis[0], DEVICE_KEY, SDL_SCANCODE_W, 1);
    assert_binding(axis[1], DEVICE_KEY, SDL_SCANCODE_S, -1);
    assert_binding(axis[2], DEVICE_PAD_AXIS, SDL_CONTROLLER_AXIS_LEFTY, -1);
    assert_binding(controls->switch_view.bindings[0], DEVICE_KEY, SDL_SCANCODE_V, 1);
}

/* `names` are of keys with scancodes in a row, each followed by '|'. */
static void assert_key_names(void **state, int code, const char *names) {
    for (int length; (length = (int)strcspn(names, "|")); names += length + 1, code++) {
        char text[64];
        if (length > 1)
            snprintf(text, sizeof text, "{'switch_view': ['%.*s']}", length, names);
        else
            snprintf(text, sizeof text, "{'switch_view': ['\\u%04x']}", names[0]);
        PUT("input.json", text);
        LOADS();
        assert_binding(CONTENT->controls.switch_view.bindings[0], DEVICE_KEY, code, 1);
    }
}

static void each_released_key_name_means_its_key(void **state) {
    assert_key_names(
        state, SDL_SCANCODE_A,
        "A|B|C|D|E|F|G|H|I|J|K|L|M|N|O|P|Q|R|S|T|U|V|W|X|Y|Z|1|2|3|4|5|6|7|8|9|0|Return|");
    assert_key_names(state, SDL_SCANCODE_BACKSPACE, "Backspace|Tab|Space|-|=|[|]|\\|#|;|'|");
    assert_key_names(state, SDL_SCANCODE_COMMA, ",|.|/|CapsLock|");
    assert_key_names(state, SDL_SCANCODE_PRINTSCREEN,
                     "PrintScreen|ScrollLock|Pause|Insert|Home|PageUp|Delete|End|PageDown|Right|"
                     "Left|Down|Up|Numlock|Keypad /|Keypad *|Keypad -|Keypad +|Keypad Enter|"
                     "Keypad 1|Keypad 2|Keypad 3|Keypad 4|Keypad 5|Keypad 6|Keypad 7|Keypad 8|"
                     "Keypad 9|Keypad 0|Keypad .|");
    assert_key_names(state, SDL_SCANCODE_APPLICATION,
                     "Application|Power|Keypad =|F13|F14|F15|F16|F17|F18|F19|F20|F21|F22|F23|F24|");
    assert_key_names(state, SDL_SCANCODE_LCTRL,
                     "Left Ctrl|Left Shift|Left Alt|Left GUI|Right Ctrl|Right Shift|Right Alt|"
                     "Right GUI|");
}

#define RESERVED " is reserved; F1 to F12 and ` work the runtime's own tools\n"

static void unknown_and_reserved_keys_are_refused(void **state) {
    PUT("input.json", "{'actions': {'a': ['F1', 'f12', 'Escape', '`', 'F13', 'Spcae', 1]}}");
    FAILS("content/input.json: actions.a[0]: 'F1'" RESERVED
          "content/input.json: actions.a[1]: 'f12'" RESERVED
          "content/input.json: actions.a[3]: '`'" RESERVED
          "content/input.json: actions.a[5]: no key or button 'Spcae'; did you mean 'Space'?\n"
          "content/input.json: actions.a[6]: expected the name of a key or button in double "
          "quotes, but found 1");
}

static void a_whole_games_input_and_surfaces_load(void **state) {
    Sources game = rig_fixture_sources();
    PUT("input.json", sources_find(&game, "content/input.json")->bytes);
    PUT("surfaces.json", sources_find(&game, "content/surfaces.json")->bytes);
    sources_free(&game);
    LOADS();
    const Controls *controls = &CONTENT->controls;
    const Control *jump = &controls->actions[controls_find_action(controls, NAME("jump"))];
    assert_binding(jump->bindings[0], DEVICE_KEY, SDL_SCANCODE_SPACE, 1);
    assert_true(FIND(surfaces, "glass")->color.a < 1 && FIND(surfaces, "metal")->color.a == 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CONTENT_TEST(defaults_reach_both_c_and_scripts),
        CONTENT_TEST(false_and_null_mean_none),
        CONTENT_TEST(class_uses_name_the_file_that_holds_them),
        CONTENT_TEST(a_level_is_read_and_can_be_traced),
        CONTENT_TEST(every_wrong_value_is_told_in_one_run),
        CONTENT_TEST(a_level_has_limits),
        CONTENT_TEST(a_script_can_make_a_level),
        CONTENT_TEST(controls_are_sorted_and_given_sdl_codes),
        CONTENT_TEST(each_released_key_name_means_its_key),
        CONTENT_TEST(unknown_and_reserved_keys_are_refused),
        CONTENT_TEST(a_whole_games_input_and_surfaces_load),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
