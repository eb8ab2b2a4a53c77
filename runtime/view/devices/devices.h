/* Keyboard, mouse and gamepad, turned into a player's input by the game's Controls. Only physical
   state and Names are kept, so the Controls may be reloaded between any two calls. */
#pragma once
#include "script/presentation/menu_events.h"
#include "sim/data/input.h"
#include <SDL.h>

/* Everything that is either down or up. Each direction of a pad's axis counts as one. */
enum {
    SWITCH_MOUSE = SDL_NUM_SCANCODES,
    SWITCH_PAD_BUTTON = SWITCH_MOUSE + 32,
    SWITCH_PAD_AXIS = SWITCH_PAD_BUTTON + SDL_CONTROLLER_BUTTON_MAX,
    SWITCH_COUNT = SWITCH_PAD_AXIS + 2 * SDL_CONTROLLER_AXIS_MAX
};

/* All zero has nothing pressed, the mouse free, and no sensitivity. */
typedef struct {
    bool down[SWITCH_COUNT];
    bool pressed[SWITCH_COUNT]; /* since the last devices_take */
    /* An action for each press that no tick has had, made while none of its buttons was down. */
    Name begun[MOST_ACTIONS];
    int begun_count;
    SDL_JoystickID pad; /* the one used last; others are ignored until they are */
    double tilt[SDL_CONTROLLER_AXIS_MAX];
    bool has_mouse;     /* whether the mouse plays, or is free for other windows */
    double yaw, pitch;  /* degrees of looking that no tick has had yet */
    int view_switches;  /* presses of `switch_view`, for the caller to clear */
    double sensitivity; /* a factor on that of the Controls */
    bool inverts_aim;   /* the other way from theirs */

    bool has_menu;            /* set it with devices_show_menu */
    bool taken[SWITCH_COUNT]; /* by a menu: down, but not for the game until it is pressed anew */
    int repeating;            /* the switch of the direction last pressed in a menu, or 0 */
    double repeat_wait;       /* in seconds */
    MenuEvents menu_events;
    double hud_top,
        hud_scale; /* of the HUD in the window: its edge, and its units in one of those */
} Devices;

/* Follows one event, and opens and closes gamepads. `controls` is NULL while there is no game. */
void devices_handle(Devices *devices, const Controls *controls, const SDL_Event *event);

/* Call before a frame's events, with the seconds since the last. While a menu shows, the mouse is
   free, and it, the arrows, Enter, Space, the left stick, the D-pad and A make `menu_events` and
   do nothing in the game. When the menu goes, the mouse plays again if the window `has_focus`. */
void devices_show_menu(Devices *devices, bool shows, bool has_focus, double seconds);

/* Each also releases what was down. */
void devices_free_mouse(Devices *devices);
void devices_release_keys(Devices *devices);

/* Drops the presses that no tick has had; what is down stays so. */
void devices_forget_presses(Devices *devices);

/* Adds what the right stick turns in `seconds`. */
void devices_turn_by_stick(Devices *devices, const Controls *controls, double seconds);

/* Fills in the actions and axes of `frame`, turns its aim, and starts the next tick's. */
void devices_take(Devices *devices, const Controls *controls, InputFrame *frame);
