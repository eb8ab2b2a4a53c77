#include "platform/clock.h"
#include "sim/play/player.h"
#include "view/view_private.h"

/* After a stall, the stick has turned and a menu's key has been held for only this many seconds. */
#define LONGEST_FRAME 0.1
#define LONGEST_TICK 0.25 /* at the slowest speed that the tools watch at */

static void press_own_key(View *view, SDL_Keysym press, ViewRequests *requests) {
    SDL_Scancode key = press.scancode;
    if (key == SDL_SCANCODE_F1) {
        view->shows_help = !view->shows_help;
    } else if (key == SDL_SCANCODE_F3 && press.mod & KMOD_SHIFT) {
        requests->toggle_profiler = !requests->toggle_profiler;
    } else if (key == SDL_SCANCODE_F3) {
        requests->toggle_debug = !requests->toggle_debug;
    } else if (key == SDL_SCANCODE_F11) {
        view->is_full_screen = window_is_full_screen(&view->window);
        view->settings.full_screen = !view->is_full_screen;
        view->settings.is_unsaved = true;
    }
}

static void apply_settings(View *view) {
    const PlayerSettings *settings = &view->settings;
    view->devices.sensitivity = settings->sensitivity * view->shot_sensitivity;
    view->devices.inverts_aim = settings->invert_aim;
    audio_set_volume(view->audio, settings->volume, settings->volume);
    if (settings->full_screen != view->is_full_screen)
        window_set_full_screen(&view->window, settings->full_screen);
    view->is_full_screen = settings->full_screen;
}

/* A menu in play that has been stopped or rewound is only a picture. */
static void offer_menu(View *view) {
    int height;
    SDL_GetWindowSize(view->window.handle, NULL, &height);
    Rect picture = view->layout.picture;
    view->devices.hud_top = picture.y * height / CANVAS_HEIGHT;
    view->devices.hud_scale = CANVAS_HEIGHT * CANVAS_HEIGHT / greater(picture.height * height, 1);
    bool is_live = !view->layout.stops_time;
    double seconds = lesser(clock_seconds() - view->poll_time, LONGEST_FRAME);
    devices_show_menu(&view->devices, view->shows_menu && is_live,
                      is_live && SDL_GetKeyboardFocus(), seconds);
}

ViewRequests view_poll(View *view, const Controls *controls) {
    const ViewPlugin *plugin = &view->plugin;
    ViewRequests requests = {0};
    if (view->offscreen)
        return requests;
    Devices *devices = &view->devices;
    requests.quit = view->settings.quits;
    apply_settings(view);
    offer_menu(view);
    for (SDL_Event event; SDL_PollEvent(&event);) {
        if (!plugin->handle ||
            !plugin->handle(plugin->context, devices, view->window.handle, &event))
            devices_handle(devices, controls, &event);
        audio_handle(view->audio, &event);
        requests.quit |= event.type == SDL_QUIT;
        if (event.type == SDL_KEYDOWN && !event.key.repeat)
            press_own_key(view, event.key.keysym, &requests);
    }
    if (devices->has_mouse != (bool)SDL_GetRelativeMouseMode())
        SDL_SetRelativeMouseMode(devices->has_mouse);
    view->first_person ^= devices->view_switches % 2;
    devices->view_switches = 0;
    double now = clock_seconds();
    if (controls)
        devices_turn_by_stick(devices, controls, lesser(now - view->poll_time, LONGEST_FRAME));
    if (view->layout.stops_time)
        overlay_age(&view->overlay, now - view->poll_time);
    audio_mend(view->audio, now);
    bool is_held = view->layout.stops_time && now - view->tick_time > LONGEST_TICK;
    view_tell_of_trouble(view, audio_advance(view->audio, now - view->poll_time, is_held));
    view->poll_time = now;
    return requests;
}

InputFrame view_take_input(View *view, const Controls *controls, const Actor *actor) {
    InputFrame frame = player_resting_frame(actor);
    devices_take(&view->devices, controls, &frame);
    follower_note_input(&view->stage.follower, &frame);
    return frame;
}

void view_forget_presses(View *view) {
    devices_forget_presses(&view->devices);
}
