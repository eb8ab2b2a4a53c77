/* What the parts of a View share: view.c follows the game, view_input.c hears the player, and
   view_draw.c makes the picture. */
#pragma once
#include "view/canvas/debug_view.h"
#include "view/canvas/hud.h"
#include "view/canvas/overlay.h"
#include "view/devices/audio.h"
#include "view/devices/devices.h"
#include "view/devices/window.h"
#include "view/effects/effects.h"
#include "view/render/renderer.h"
#include "view/view.h"
#include "view/view_plugin.h"

struct View {
    GameWindow window;
    bool offscreen, fine, is_exported, is_online;
    Devices devices;
    double poll_time;
    bool shows_debug, shows_help, hushed;
    bool shows_menu;   /* as last drawn */
    bool first_person; /* the player's choice, which a script may overrule */
    int player;
    PlayerSettings settings;
    bool is_full_screen;     /* the setting, as last applied */
    double shot_sensitivity; /* the camera's factor on the player's */

    Stage stage;
    KeptMarks marks;
    Overlay overlay;
    ProblemPanel problem_panel;
    ViewPlugin plugin;
    ViewLayout layout; /* as last drawn */
    Effects *effects;
    Audio *audio;
    Soundtrack soundtrack;
    double tick_time; /* when a tick was last followed aloud */

    Picture picture;
    Renderer *renderer;
    Scenery *scenery;
    Parts *parts;
    Canvas *canvas;
    HudImages images;
};

/* Prints it and shows it in the log. `trouble` may be NULL. */
void view_tell_of_trouble(View *view, const char *trouble);

/* Lets the game's effect scripts place the camera. */
void view_ask_camera_script(View *view, const World *world, Presentation *presentation);
