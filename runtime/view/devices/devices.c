#include "view/devices/devices.h"
#include "sim/play/player.h"

/* A trigger must come back some way to be released, or a resting finger would chatter. */
#define PRESS_TILT 0.5
#define RELEASE_TILT 0.35

/* In seconds: how a direction that is held repeats in a menu. */
#define FIRST_REPEAT 0.4
#define LATER_REPEAT 0.09

enum { NOT_FOR_MENUS = -1 };

/* Of one action, so that hammering at a stalled game does not come back as a long burst. */
enum { MOST_WAITING_PRESSES = 4 };

static int axis_switch(int axis, double direction) {
    return SWITCH_PAD_AXIS + 2 * axis + (direction < 0);
}

static int binding_switch(const Binding *binding) {
    switch (binding->device) {
    case DEVICE_KEY: return binding->code;
    case DEVICE_MOUSE: return SWITCH_MOUSE + binding->code;
    case DEVICE_PAD_BUTTON: return SWITCH_PAD_BUTTON + binding->code;
    default: return axis_switch(binding->code, binding->scale);
    }
}

/* A MenuEventKind, or NOT_FOR_MENUS. */
static int menu_meaning(int index) {
    enum {
        PAD = SWITCH_PAD_BUTTON,
        STICK_RIGHT = SWITCH_PAD_AXIS + 2 * SDL_CONTROLLER_AXIS_LEFTX,
        STICK_DOWN = SWITCH_PAD_AXIS + 2 * SDL_CONTROLLER_AXIS_LEFTY
    };
    switch (index) {
    case SDL_SCANCODE_UP:
    case PAD + SDL_CONTROLLER_BUTTON_DPAD_UP:
    case STICK_DOWN + 1: return MENU_UP;
    case SDL_SCANCODE_DOWN:
    case PAD + SDL_CONTROLLER_BUTTON_DPAD_DOWN:
    case STICK_DOWN: return MENU_DOWN;
    case SDL_SCANCODE_LEFT:
    case PAD + SDL_CONTROLLER_BUTTON_DPAD_LEFT:
    case STICK_RIGHT + 1: return MENU_LEFT;
    case SDL_SCANCODE_RIGHT:
    case PAD + SDL_CONTROLLER_BUTTON_DPAD_RIGHT:
    case STICK_RIGHT: return MENU_RIGHT;
    case SDL_SCANCODE_RETURN:
    case SDL_SCANCODE_KP_ENTER:
    case SDL_SCANCODE_SPACE:
    case PAD + SDL_CONTROLLER_BUTTON_A: return MENU_CHOOSE;
    default: return NOT_FOR_MENUS;
    }
}

static void press_for_menu(Devices *devices, int index, double repeat_wait) {
    menu_events_add(&devices->menu_events, (MenuEvent){.kind = menu_meaning(index)});
    devices->repeating = menu_meaning(index) == MENU_CHOOSE ? 0 : index;
    devices->repeat_wait = repeat_wait;
}

static void point_at_menu(Devices *devices, MenuEventKind kind, int x, int y) {
    double scale = devices->hud_scale;
    menu_events_add(&devices->menu_events,
                    (MenuEvent){kind, x * scale, .y = (y - devices->hud_top) * scale});
}

void devices_show_menu(Devices *devices, bool shows, bool has_focus, double seconds) {
    if (shows) {
        devices_free_mouse(devices);
        for (int index = 0; index < SWITCH_COUNT; index++)
            devices->taken[index] |= devices->down[index] && menu_meaning(index) != NOT_FOR_MENUS;
        if (devices->repeating && devices->down[devices->repeating] &&
            (devices->repeat_wait -= seconds) <= 0)
            press_for_menu(devices, devices->repeating, LATER_REPEAT);
    } else if (devices->has_menu) {
        devices->has_mouse = has_focus;
        devices->menu_events.count = devices->repeating = 0;
    }
    devices->has_menu = shows;
}

static bool plays(const Devices *devices, int index) {
    return devices->down[index] && !devices->taken[index];
}

static bool is_held(const Devices *devices, const Control *control) {
    for (int i = 0; i < control->binding_count; i++)
        if (plays(devices, binding_switch(&control->bindings[i])))
            return true;
    return false;
}

static int waiting_presses(const Devices *devices, Name action) {
    int count = 0;
    for (int i = 0; i < devices->begun_count; i++)
        count += devices->begun[i] == action;
    return count;
}

/* Before the switch is marked as down. */
static void begin_actions(Devices *devices, const Controls *controls, int index) {
    for (const Control *action = controls->actions;
         action < controls->actions + controls->action_count; action++)
        for (int i = 0; i < action->binding_count; i++)
            if (binding_switch(&action->bindings[i]) == index && !is_held(devices, action) &&
                waiting_presses(devices, action->name) < MOST_WAITING_PRESSES &&
                devices->begun_count < COUNT_OF(devices->begun)) {
                devices->begun[devices->begun_count++] = action->name;
                break;
            }
}

static void set_switch(Devices *devices, const Controls *controls, int index, bool down) {
    bool is_press = down && !devices->down[index] && controls;
    if (is_press)
        devices->taken[index] = devices->has_menu && menu_meaning(index) != NOT_FOR_MENUS;
    if (is_press && devices->taken[index]) {
        press_for_menu(devices, index, FIRST_REPEAT);
        is_press = false;
    }
    if (is_press)
        begin_actions(devices, controls, index);
    devices->down[index] = down;
    if (!is_press)
        return;
    devices->pressed[index] = true;
    for (int i = 0; i < controls->switch_view.binding_count; i++)
        devices->view_switches += binding_switch(&controls->switch_view.bindings[i]) == index;
}

static void release_switches(Devices *devices, int first, int end) {
    memset(&devices->down[first], 0, (size_t)(end - first) * sizeof(bool));
}

static void release_pad(Devices *devices) {
    release_switches(devices, SWITCH_PAD_BUTTON, SWITCH_COUNT);
    memset(devices->tilt, 0, sizeof devices->tilt);
}

void devices_release_keys(Devices *devices) {
    release_switches(devices, 0, SWITCH_MOUSE);
}

void devices_forget_presses(Devices *devices) {
    memset(devices->pressed, 0, sizeof devices->pressed);
    devices->begun_count = 0;
}

void devices_free_mouse(Devices *devices) {
    devices->has_mouse = false;
    release_switches(devices, SWITCH_MOUSE, SWITCH_PAD_BUTTON);
}

static bool listens_to_pad(Devices *devices, SDL_JoystickID pad, bool is_deliberate) {
    if (pad != devices->pad && is_deliberate) {
        release_pad(devices);
        devices->pad = pad;
    }
    return pad == devices->pad;
}

static void tilt_axis(Devices *devices, const Controls *controls,
                      const SDL_ControllerAxisEvent *event) {
    double tilt = greater(event->value / (double)SDL_JOYSTICK_AXIS_MAX, -1);
    if (event->axis >= SDL_CONTROLLER_AXIS_MAX ||
        !listens_to_pad(devices, event->which, fabs(tilt) > RELEASE_TILT))
        return;
    devices->tilt[event->axis] = tilt;
    for (int direction = -1; direction <= 1; direction += 2) {
        int index = axis_switch(event->axis, direction);
        double needed = devices->down[index] ? RELEASE_TILT : PRESS_TILT;
        set_switch(devices, controls, index, tilt * direction > needed);
    }
}

static void press_pad_button(Devices *devices, const Controls *controls,
                             const SDL_ControllerButtonEvent *event) {
    if (event->button < SDL_CONTROLLER_BUTTON_MAX &&
        listens_to_pad(devices, event->which, event->state))
        set_switch(devices, controls, SWITCH_PAD_BUTTON + event->button, event->state);
}

static void click(Devices *devices, const Controls *controls, const SDL_MouseButtonEvent *event) {
    if (devices->has_menu && event->button == SDL_BUTTON_LEFT)
        point_at_menu(devices, event->state ? MENU_PRESS : MENU_RELEASE, event->x, event->y);
    if (devices->has_menu)
        return;
    if (!devices->has_mouse)
        devices->has_mouse = event->state == SDL_PRESSED;
    else if (SWITCH_MOUSE + event->button < SWITCH_PAD_BUTTON)
        set_switch(devices, controls, SWITCH_MOUSE + event->button, event->state);
}

static void turn(Devices *devices, const Controls *controls, double right, double down) {
    bool inverts = controls->invert_pitch != devices->inverts_aim;
    devices->yaw += right * devices->sensitivity;
    devices->pitch += (inverts ? down : -down) * devices->sensitivity;
}

static bool binds_escape(const Controls *controls) {
    bool binds = control_has_escape(&controls->switch_view);
    for (int i = 0; i < controls->action_count; i++)
        binds |= control_has_escape(&controls->actions[i]);
    for (int i = 0; i < controls->axis_count; i++)
        binds |= control_has_escape(&controls->axes[i]);
    return binds;
}

void devices_handle(Devices *devices, const Controls *controls, const SDL_Event *event) {
    switch (event->type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        if (event->key.keysym.scancode == SDL_SCANCODE_ESCAPE &&
            !(controls && binds_escape(controls)))
            devices_free_mouse(devices);
        set_switch(devices, controls, event->key.keysym.scancode, event->key.state);
        break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP: click(devices, controls, &event->button); break;
    case SDL_MOUSEMOTION:
        if (devices->has_menu)
            point_at_menu(devices, MENU_POINT, event->motion.x, event->motion.y);
        else if (devices->has_mouse && controls)
            turn(devices, controls, event->motion.xrel * controls->mouse_sensitivity,
                 event->motion.yrel * controls->mouse_sensitivity);
        break;
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP: press_pad_button(devices, controls, &event->cbutton); break;
    case SDL_CONTROLLERAXISMOTION: tilt_axis(devices, controls, &event->caxis); break;
    case SDL_CONTROLLERDEVICEADDED: SDL_GameControllerOpen(event->cdevice.which); break;
    case SDL_CONTROLLERDEVICEREMOVED:
        SDL_GameControllerClose(SDL_GameControllerFromInstanceID(event->cdevice.which));
        if (event->cdevice.which == devices->pad)
            release_pad(devices);
        break;
    case SDL_WINDOWEVENT:
        if (event->window.event == SDL_WINDOWEVENT_FOCUS_LOST) {
            devices_release_keys(devices);
            devices_free_mouse(devices);
            release_pad(devices);
        }
        break;
    default: break;
    }
}

/* A stick's dead zone is round, so that it bends no direction; the rest is stretched to fit. */
static double live_tilt(const Devices *devices, int axis, double dead_zone) {
    bool is_stick = axis < SDL_CONTROLLER_AXIS_TRIGGERLEFT;
    double tilt = devices->tilt[axis], other = is_stick ? devices->tilt[axis ^ 1] : 0;
    double length = sqrt(tilt * tilt + other * other);
    if (length <= dead_zone)
        return 0;
    return tilt / length * lesser((length - dead_zone) / (1 - dead_zone), 1);
}

void devices_turn_by_stick(Devices *devices, const Controls *controls, double seconds) {
    double right = live_tilt(devices, SDL_CONTROLLER_AXIS_RIGHTX, controls->dead_zone);
    double down = live_tilt(devices, SDL_CONTROLLER_AXIS_RIGHTY, controls->dead_zone);
    /* Squared, for fine aim near the middle. */
    double degrees = controls->stick_speed * seconds * sqrt(right * right + down * down);
    turn(devices, controls, right * degrees, down * degrees);
}

static double axis_value(const Devices *devices, const Control *axis, double dead_zone) {
    double value = 0;
    for (int i = 0; i < axis->binding_count; i++) {
        const Binding *binding = &axis->bindings[i];
        int index = binding_switch(binding);
        if (devices->has_menu && menu_meaning(index) != NOT_FOR_MENUS)
            continue;
        if (binding->device == DEVICE_PAD_AXIS)
            value += binding->scale * live_tilt(devices, binding->code, dead_zone);
        else if (plays(devices, index) || devices->pressed[index])
            value += binding->scale;
    }
    return clamp(value, -1, 1);
}

/* Gives the tick one press of each action, and leaves any more for the ticks that follow. */
static uint64_t take_presses(Devices *devices, const Controls *controls) {
    uint64_t pressed = 0;
    int left = 0;
    for (int i = 0; i < devices->begun_count; i++)
        for (int action = 0; action < controls->action_count; action++) {
            if (controls->actions[action].name != devices->begun[i])
                continue;
            if (pressed & input_bit(action))
                devices->begun[left++] = devices->begun[i];
            pressed |= input_bit(action);
        }
    devices->begun_count = left;
    return pressed;
}

void devices_take(Devices *devices, const Controls *controls, InputFrame *frame) {
    for (int action = 0; action < controls->action_count; action++) {
        const Control *control = &controls->actions[action];
        frame->held |= is_held(devices, control) ? input_bit(action) : 0;
    }
    frame->pressed |= take_presses(devices, controls);
    for (int axis = 0; axis < controls->axis_count; axis++) {
        double value = axis_value(devices, &controls->axes[axis], controls->dead_zone);
        frame->axes[axis] = (int16_t)lround(value * AXIS_STEPS);
    }
    player_turn_frame(frame, devices->yaw, devices->pitch);
    memset(devices->pressed, 0, sizeof devices->pressed);
    devices->yaw = devices->pitch = 0;
}
