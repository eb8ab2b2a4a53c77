#include "support/content_fixture.h"
#include "support/near.h"
#include "view/devices/devices.h"

/* Controls are sorted by name. */
enum { ATTACK = 1 << 0, JUMP = 1 << 1 };
enum { FORWARD, RIGHT };

typedef struct {
    void *files;
    const Controls *controls;
    Devices devices;
    SDL_Joystick *pad;
} Desk;

static int set_up(void **state) {
    Desk *desk = *state = memory_alloc(sizeof *desk);
    fixture_set_up(&desk->files);
    fixture_put(
        desk->files, "input.json",
        "{'actions': {'attack': ['Left mouse', 'Pad RT'], 'jump': ['Space', 'J', 'Pad A']},"
        "'axes': {'forward': {'positive': ['W'], 'negative': ['S'], 'stick': 'Left stick up'},"
        "'right': {'stick': 'Left stick right'}}, 'switch_view': ['V'],"
        "'mouse_sensitivity': 0.1, 'stick_speed': 200, 'dead_zone': 0.2}");
    assert_string_equal(fixture_load(desk->files), "");
    desk->controls = &((ContentFixture *)desk->files)->content->controls;
    desk->devices.has_mouse = true;
    desk->devices.sensitivity = 1;
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    return SDL_Init(SDL_INIT_GAMECONTROLLER);
}

static int tear_down(void **state) {
    Desk *desk = *state;
    SDL_Quit();
    fixture_tear_down(&desk->files);
    free(desk);
    return 0;
}

static void send(Desk *desk, SDL_Event event) {
    devices_handle(&desk->devices, desk->controls, &event);
}

static void key(Desk *desk, SDL_Scancode code, bool down) {
    send(desk, (SDL_Event){.key = {down ? SDL_KEYDOWN : SDL_KEYUP, .state = down,
                                   .keysym.scancode = code}});
}

static void click(Desk *desk, bool down) {
    send(desk, (SDL_Event){.button = {down ? SDL_MOUSEBUTTONDOWN : SDL_MOUSEBUTTONUP,
                                      .button = SDL_BUTTON_LEFT, .state = down}});
}

static void move_mouse(Desk *desk, int right, int down) {
    send(desk, (SDL_Event){.motion = {SDL_MOUSEMOTION, .xrel = right, .yrel = down}});
}

static InputFrame take(Desk *desk) {
    InputFrame frame = {0};
    devices_take(&desk->devices, desk->controls, &frame);
    return frame;
}

static void expect(Desk *desk, uint64_t pressed, uint64_t held) {
    InputFrame frame = take(desk);
    assert_int_equal(frame.pressed, pressed);
    assert_int_equal(frame.held, held);
}

static void pump(Desk *desk) {
    for (SDL_Event event; SDL_PollEvent(&event);)
        send(desk, event);
}

static void tilt(Desk *desk, SDL_GameControllerAxis axis, double value) {
    /* A raw trigger rests at the bottom of its range. */
    if (axis >= SDL_CONTROLLER_AXIS_TRIGGERLEFT)
        value = 2 * value - 1;
    SDL_JoystickSetVirtualAxis(desk->pad, axis, (Sint16)(value * SDL_JOYSTICK_AXIS_MAX));
    pump(desk);
}

static int plug_in(Desk *desk) {
    int index = SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX,
                                          SDL_CONTROLLER_BUTTON_MAX, 0);
    assert_true(index >= 0);
    pump(desk);
    /* Not opened here: it is there only if the devices opened it. */
    desk->pad = SDL_JoystickFromInstanceID(SDL_JoystickGetDeviceInstanceID(index));
    assert_non_null(desk->pad);
    tilt(desk, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, 0);
    return index;
}

static void a_tap_within_one_tick_counts_once(void **state) {
    Desk *desk = *state;
    for (int down = 1; down >= 0; down--) {
        key(desk, SDL_SCANCODE_SPACE, down);
        key(desk, SDL_SCANCODE_S, down);
    }
    InputFrame frame = take(desk);
    assert_int_equal(frame.pressed, JUMP);
    assert_int_equal(frame.held, 0);
    assert_int_equal(frame.axes[FORWARD], -AXIS_STEPS);
    assert_int_equal(take(desk).axes[FORWARD], 0);
    expect(desk, 0, 0);
}

static void taps_within_one_frame_reach_a_tick_each_up_to_four(void **state) {
    Desk *desk = *state;
    for (int taps = 2; taps <= 6; taps++) {
        for (int i = 0; i < 2 * taps; i++)
            key(desk, SDL_SCANCODE_SPACE, i % 2 == 0);
        click(desk, true);
        click(desk, false);
        expect(desk, JUMP | ATTACK, 0);
        for (int tick = 1; tick < taps && tick < 4; tick++)
            expect(desk, JUMP, 0);
        expect(desk, 0, 0);
    }
}

static void a_second_button_of_a_held_action_neither_presses_nor_releases_it(void **state) {
    Desk *desk = *state;
    key(desk, SDL_SCANCODE_SPACE, true);
    expect(desk, JUMP, JUMP);
    key(desk, SDL_SCANCODE_J, true);
    key(desk, SDL_SCANCODE_J, false);
    expect(desk, 0, JUMP);
    key(desk, SDL_SCANCODE_J, true);
    key(desk, SDL_SCANCODE_SPACE, false);
    expect(desk, 0, JUMP);
    /* With a moment between them when neither is down, it is a new press. */
    key(desk, SDL_SCANCODE_J, false);
    key(desk, SDL_SCANCODE_SPACE, true);
    expect(desk, JUMP, JUMP);
}

static void a_held_key_is_pressed_once_and_held_while_any_binding_is(void **state) {
    Desk *desk = *state;
    key(desk, SDL_SCANCODE_SPACE, true);
    key(desk, SDL_SCANCODE_J, true);
    expect(desk, JUMP, JUMP);
    key(desk, SDL_SCANCODE_J, true); /* the keyboard's repeat */
    key(desk, SDL_SCANCODE_SPACE, false);
    expect(desk, 0, JUMP);
    key(desk, SDL_SCANCODE_V, true);
    key(desk, SDL_SCANCODE_V, true);
    assert_int_equal(desk->devices.view_switches, 1);
}

static void the_mouse_turns_the_aim_right_and_up(void **state) {
    Desk *desk = *state;
    move_mouse(desk, 100, -20);
    move_mouse(desk, 50, -10);
    InputFrame frame = take(desk);
    assert_int_equal(frame.yaw, 15 * AIM_STEPS_PER_DEGREE);
    assert_int_equal(frame.pitch, 3 * AIM_STEPS_PER_DEGREE);
    assert_int_equal(take(desk).yaw, 0);
}

static void escape_frees_the_mouse_and_the_click_that_takes_it_is_no_attack(void **state) {
    Desk *desk = *state;
    click(desk, true);
    expect(desk, ATTACK, ATTACK);
    key(desk, SDL_SCANCODE_ESCAPE, true);
    click(desk, false);
    assert_false(desk->devices.has_mouse);
    move_mouse(desk, 100, 0);
    assert_int_equal(take(desk).yaw, 0);
    click(desk, true);
    assert_true(desk->devices.has_mouse);
    expect(desk, 0, 0);
    click(desk, false);
    click(desk, true);
    expect(desk, ATTACK, ATTACK);
}

static void losing_focus_releases_everything(void **state) {
    Desk *desk = *state;
    plug_in(desk);
    key(desk, SDL_SCANCODE_SPACE, true);
    click(desk, true);
    tilt(desk, SDL_CONTROLLER_AXIS_LEFTX, 1);
    expect(desk, JUMP | ATTACK, JUMP | ATTACK);
    send(desk, (SDL_Event){.window = {SDL_WINDOWEVENT, .event = SDL_WINDOWEVENT_FOCUS_LOST}});
    InputFrame frame = take(desk);
    assert_int_equal(frame.held, 0);
    assert_int_equal(frame.axes[RIGHT], 0);
}

static void a_pad_works_from_plugging_in_to_pulling_out(void **state) {
    Desk *desk = *state;
    for (int time = 0; time < 2; time++) {
        int index = plug_in(desk);
        SDL_JoystickSetVirtualButton(desk->pad, SDL_CONTROLLER_BUTTON_A, 1);
        tilt(desk, SDL_CONTROLLER_AXIS_LEFTY, -1);
        expect(desk, JUMP, JUMP);
        assert_int_equal(take(desk).axes[FORWARD], AXIS_STEPS);
        SDL_JoystickDetachVirtual(index);
        pump(desk);
        expect(desk, 0, 0);
        assert_int_equal(take(desk).axes[FORWARD], 0);
    }
}

static void a_stick_has_a_round_dead_zone(void **state) {
    Desk *desk = *state;
    plug_in(desk);
    tilt(desk, SDL_CONTROLLER_AXIS_LEFTX, 0.36);
    tilt(desk, SDL_CONTROLLER_AXIS_LEFTY, -0.48);
    /* 0.6 from the middle is half of the way from the dead zone to the rim. */
    InputFrame frame = take(desk);
    assert_near(frame.axes[RIGHT], 0.3 * AXIS_STEPS, 2);
    assert_near(frame.axes[FORWARD], 0.4 * AXIS_STEPS, 2);
    tilt(desk, SDL_CONTROLLER_AXIS_LEFTX, 0.13);
    tilt(desk, SDL_CONTROLLER_AXIS_LEFTY, 0.13);
    assert_int_equal(take(desk).axes[RIGHT], 0);

    tilt(desk, SDL_CONTROLLER_AXIS_RIGHTX, 1);
    devices_turn_by_stick(&desk->devices, desk->controls, 0.25);
    assert_int_equal(take(desk).yaw, 50 * AIM_STEPS_PER_DEGREE);
}

static void a_trigger_does_not_chatter(void **state) {
    Desk *desk = *state;
    plug_in(desk);
    tilt(desk, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, 0.45);
    expect(desk, 0, 0);
    tilt(desk, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, 0.55);
    expect(desk, ATTACK, ATTACK);
    tilt(desk, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, 0.45);
    tilt(desk, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, 0.55);
    expect(desk, 0, ATTACK);
    tilt(desk, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, 0.1);
    expect(desk, 0, 0);
}

#define DESK_TEST(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

static void expect_menu_event(Desk *desk, MenuEventKind kind) {
    assert_int_equal(desk->devices.menu_events.count, 1);
    assert_int_equal(desk->devices.menu_events.items[0].kind, kind);
    desk->devices.menu_events.count = 0;
}

static void a_pad_works_a_menu_and_what_closed_it_does_nothing_in_the_game(void **state) {
    Desk *desk = *state;
    plug_in(desk);
    devices_show_menu(&desk->devices, true, true, 0);
    tilt(desk, SDL_CONTROLLER_AXIS_LEFTY, 1);
    expect_menu_event(desk, MENU_DOWN);
    assert_int_equal(take(desk).axes[FORWARD], 0);
    devices_show_menu(&desk->devices, true, true, 0.3);
    devices_show_menu(&desk->devices, true, true, 0.3);
    expect_menu_event(desk, MENU_DOWN);
    click(desk, true);
    expect_menu_event(desk, MENU_PRESS);
    SDL_JoystickSetVirtualButton(desk->pad, SDL_CONTROLLER_BUTTON_A, 1);
    pump(desk);
    expect_menu_event(desk, MENU_CHOOSE);
    devices_show_menu(&desk->devices, false, true, 0);
    assert_true(desk->devices.has_mouse);
    expect(desk, 0, 0);
    for (int down = 0; down <= 1; down++) {
        SDL_JoystickSetVirtualButton(desk->pad, SDL_CONTROLLER_BUTTON_A, down);
        pump(desk);
    }
    expect(desk, JUMP, JUMP);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        DESK_TEST(a_tap_within_one_tick_counts_once),
        DESK_TEST(taps_within_one_frame_reach_a_tick_each_up_to_four),
        DESK_TEST(a_second_button_of_a_held_action_neither_presses_nor_releases_it),
        DESK_TEST(a_held_key_is_pressed_once_and_held_while_any_binding_is),
        DESK_TEST(the_mouse_turns_the_aim_right_and_up),
        DESK_TEST(a_pad_works_a_menu_and_what_closed_it_does_nothing_in_the_game),
        DESK_TEST(escape_frees_the_mouse_and_the_click_that_takes_it_is_no_attack),
        DESK_TEST(losing_focus_releases_everything),
        DESK_TEST(a_pad_works_from_plugging_in_to_pulling_out),
        DESK_TEST(a_stick_has_a_round_dead_zone),
        DESK_TEST(a_trigger_does_not_chatter),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
