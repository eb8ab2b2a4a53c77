#include "view/view.h"
#include "base/text.h"
#include "platform/clock.h"
#include "sim/play/player.h"
#include "view/canvas/debug_shapes.h"
#include "view/canvas/debug_view.h"
#include "view/canvas/hud.h"
#include "view/canvas/navigation_view.h"
#include "view/canvas/overlay.h"
#include "view/canvas/signs.h"
#include "view/devices/audio.h"
#include "view/devices/devices.h"
#include "view/devices/key_labels.h"
#include "view/devices/window.h"
#include "view/effects/effects.h"
#include "view/render/renderer.h"
#include "view/render/world_parts.h"
#include "view/view_plugin.h"

/* After a stall, the stick has turned and a menu's key has been held for only this many seconds. */
#define LONGEST_FRAME 0.1
#define LONGEST_TICK 0.25                   /* at the slowest speed that the tools watch at */
#define MOST_SOFTWARE_PIXELS (1280.0 * 800) /* a larger window shows a stretched picture */

struct View {
    GameWindow window;
    bool offscreen, fine, is_exported;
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

View *view_create(ViewSetup setup, char **error) {
    GameWindow window;
    if (!window_open(&window,
                     (WindowSetup){setup.title, setup.width, setup.height, setup.offscreen}, error))
        return NULL;
    View *view = memory_alloc(sizeof *view);
    view->window = window;
    view->offscreen = setup.offscreen;
    view->is_exported = setup.is_exported;
    view->fine = setup.offscreen || !window.is_software;
    view->shows_help = !setup.hides_help;
    view_set_first_person(view, setup.first_person);
    view->settings = DEFAULT_SETTINGS;
    view->shot_sensitivity = 1;
    view->effects = effects_create();
    view->renderer = renderer_create(view->fine);
    view->scenery = scenery_create(view->fine);
    view->parts = parts_create(view->fine);
    view->canvas = canvas_create();
    if (!setup.offscreen) {
        SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER);
        view->audio = audio_create();
        view->devices.has_mouse = true;
        view->poll_time = clock_seconds();
    }
    return view;
}

void view_destroy(View *view) {
    if (!view)
        return;
    hud_images_free(&view->images);
    canvas_destroy(view->canvas);
    parts_destroy(view->parts);
    scenery_destroy(view->scenery);
    renderer_destroy(view->renderer);
    picture_free(&view->picture);
    audio_destroy(view->audio);
    soundtrack_free(&view->soundtrack);
    effects_destroy(view->effects);
    overlay_free(&view->overlay);
    problem_panel_free(&view->problem_panel);
    debug_view_free_marks(&view->marks);
    stage_free(&view->stage);
    if (!view->offscreen)
        SDL_QuitSubSystem(SDL_INIT_GAMECONTROLLER);
    window_close(&view->window);
    free(view);
}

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

/* `trouble` may be NULL. */
static void tell_of_trouble(View *view, const char *trouble) {
    if (!trouble)
        return;
    fprintf(stderr, "%s\n", trouble);
    view_log(view, trouble);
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
    tell_of_trouble(view, audio_advance(view->audio, now - view->poll_time, is_held));
    view->poll_time = now;
    return requests;
}

InputFrame view_take_input(View *view, const Controls *controls, const Actor *actor) {
    InputFrame frame = player_resting_frame(actor);
    devices_take(&view->devices, controls, &frame);
    follower_note_input(&view->stage.follower, &frame);
    return frame;
}

static bool shown_socket(void *stage, const Actor *actor, const char *socket, Transform *place) {
    return stage_socket(stage, actor, socket, place);
}

Viewer view_viewer(View *view, ActorId actor) {
    return (Viewer){actor,
                    view->stage.glance.first_person,
                    shown_socket,
                    &view->stage,
                    view->offscreen ? NULL : key_label,
                    view->player,
                    view->offscreen ? NULL : &view->settings};
}

PlayerSettings *view_settings(View *view) {
    return &view->settings;
}

void view_set_player(View *view, int player) {
    view->player = player;
}

static void direct_camera(View *view, const World *world, Presentation *presentation) {
    Viewer viewer = view_viewer(view, view->stage.followed);
    viewer.first_person = view->first_person;
    view->shot_sensitivity = stage_direct(&view->stage, world, presentation, &viewer);
}

void view_direct_camera(View *view, const World *world, Presentation *presentation) {
    if (view->offscreen)
        direct_camera(view, world, presentation);
}

void view_follow_tick(View *view, const World *world, ActorId actor) {
    stage_step(&view->stage, world, actor);
    effects_step(view->effects, world);
    audio_prepare(view->audio, world->content);
    audio_listen(view->audio, view->stage.camera);
    soundtrack_step(&view->soundtrack, world);
    if (!view->hushed) {
        tell_of_trouble(view, audio_follow(view->audio, world, &view->soundtrack));
        view->tick_time = clock_seconds();
    }
    debug_view_keep_marks(&view->marks, world);
    overlay_age(&view->overlay, TICK_SECONDS / world->time_scale);
}

void view_start_effect(View *view, const World *world, const FxCommand *command) {
    effects_start(view->effects, world, command);
    FxCommand sound = *command;
    if (!soundtrack_note(&view->soundtrack, world, command) && sound.kind == FX_SOUND &&
        !view->hushed && sound_place(&sound, world))
        tell_of_trouble(view, audio_play(view->audio, world->content, &sound));
}

void view_correct(View *view, ActorId actor, Vec3 offset) {
    stage_correct(&view->stage, actor, offset);
}

void view_start_effects(View *view, const World *world, Presentation *presentation) {
    for (int i = 0; i < presentation_call_count(presentation); i++)
        view_start_effect(view, world, presentation_command(presentation, i));
    presentation_clear_calls(presentation);
    view_direct_camera(view, world, presentation);
}

void view_set_first_person(View *view, bool first_person) {
    if (first_person != view->first_person)
        view->stage.glance.first_person = view->first_person = first_person;
}

void view_log(View *view, const char *line) {
    overlay_log(&view->overlay, line);
    if (view->plugin.log)
        view->plugin.log(view->plugin.context, line);
}

void view_plug_in(View *view, ViewPlugin plugin) {
    view->plugin = plugin;
}

void view_cut(View *view) {
    view->stage.started = false;
    view->soundtrack.jumps = true;
    effects_clear(view->effects);
    debug_view_free_marks(&view->marks);
}

void view_begin_game(View *view) {
    soundtrack_free(&view->soundtrack);
}

void view_hush(View *view, bool hushed) {
    view->hushed = hushed;
}

void view_forget_presses(View *view) {
    devices_forget_presses(&view->devices);
}

void view_show_debug(View *view, bool shown) {
    view->shows_debug = shown;
}

/* Returns the unshaken aim. */
static Vec3 place_camera(View *view, const ViewFrame *frame, Camera *camera) {
    Stage *stage = &view->stage;
    Glance glance = {frame->blend, view->devices.yaw, view->devices.pitch,
                     stage->glance.first_person, view->layout.orbit};
    stage_frame(stage, frame->world, frame->actor, glance);
    if (frame->presentation)
        direct_camera(view, frame->world, frame->presentation);
    *camera = camera_make(effects_shake(view->effects, stage->camera, frame->blend),
                          stage_field_of_view(stage, frame->world),
                          (double)view->picture.width / view->picture.height);
    return stage->aim;
}

static void begin_layer(View *view) {
    canvas_begin(view->canvas, view->picture.width, view->picture.height);
}

static void draw_world(View *view, const ViewFrame *frame, const Camera *camera) {
    const World *world = frame->world;
    scenery_update(view->scenery, world->content, world->level);
    parts_begin(view->parts, camera);
    world_parts_add(&view->stage, world, camera, view->parts, view->scenery);
    effects_add_parts(view->effects, view->parts, frame->blend);
    renderer_light(view->renderer, world, camera, frame->blend);
    renderer_draw(view->renderer, &view->picture, camera, view->scenery, view->parts);

    begin_layer(view);
    signs_draw(view->canvas, world->level, camera);
    canvas_end(view->canvas);
    Viewer viewer = view_viewer(view, frame->actor);
    effects_draw(view->effects, world, &viewer, camera, frame->blend);
}

static void draw_readouts(View *view, const ViewFrame *frame, const Camera *camera, Vec3 aim,
                          const ViewPlugin *plugin) {
    if (view->shows_debug || debug_wanted(&frame->world->host->debug, "navigation"))
        navigation_view_draw(frame->world, view->canvas, camera);
    debug_view_draw_marks(&view->marks, view->canvas, camera);
    if (plugin->draw_on_picture)
        plugin->draw_on_picture(plugin->context, view->canvas, frame, camera);
    if (view->shows_debug) {
        debug_shapes_draw(&view->stage, frame->world, view->canvas, camera);
        debug_view_draw_actors(&view->stage, frame->world, view->canvas, camera);
    }
    if (!frame->presentation)
        return;
    Viewer viewer = view_viewer(view, frame->actor);
    bool is_crowded = frame->problem.text || view->layout.hides_help;
    char console_key[KEY_LABEL_SIZE];
    HudScreen screen = {.aim = aim,
                        .blend = frame->blend,
                        .console_key = view->offscreen ? NULL : console_key_label(console_key),
                        .exported = view->is_exported,
                        .help = view->shows_help && !is_crowded,
                        .debug = view->shows_debug,
                        .events = &view->devices.menu_events};
    hud_draw(view->canvas, &view->images, camera, screen, frame->presentation, frame->world,
             &viewer);
    view->shows_menu = presentation_shows_menu(frame->presentation);
    tell_of_trouble(view, view->images.trouble);
    free(view->images.trouble);
    view->images.trouble = NULL;
}

static void fit_picture(View *view, int width, int height) {
    double scale = view->fine ? 1 : lesser(sqrt(MOST_SOFTWARE_PIXELS / width / height), 1);
    picture_fit(&view->picture, (int)greater(width * scale, 1), (int)greater(height * scale, 1),
                view->fine);
}

/* Leaves a layer of the picture open: the runtime's own, whose text no HUD can crowd out. */
static void draw_picture(View *view, const ViewFrame *frame, const ViewPlugin *plugin,
                         Camera *camera) {
    canvas_next_frame(view->canvas);
    view->shows_menu = false;
    if (frame->world) {
        Vec3 aim = place_camera(view, frame, camera);
        draw_world(view, frame, camera);
        begin_layer(view);
        draw_readouts(view, frame, camera, aim, plugin);
        canvas_end(view->canvas);
    } else {
        stage_free(&view->stage);
        picture_bind(&view->picture);
        glClearBufferfv(GL_COLOR, 0, (float[]){0.13F, 0.15F, 0.19F, 1});
    }
    begin_layer(view);
    if (frame->network)
        network_graph_draw(frame->network, view->canvas);
    if (frame->profile)
        overlay_draw_table(view->canvas, frame->profile);
    overlay_draw(&view->overlay, view->canvas);
}

static Rect draw_problem(View *view, const ViewFrame *frame, Rect area) {
    if (frame->problem.text)
        return problem_panel_draw(&view->problem_panel, view->canvas, frame->problem, area);
    problem_panel_free(&view->problem_panel);
    return (Rect){0};
}

bool view_draw(View *view, const ViewFrame *frame) {
    const ViewPlugin *plugin = &view->plugin;
    int width, height;
    SDL_GL_GetDrawableSize(view->window.handle, &width, &height);
    double pixels = (double)height / CANVAS_HEIGHT;
    view->layout = (ViewLayout){.picture = {0, 0, width / pixels, CANVAS_HEIGHT}};
    if (plugin->lay_out)
        plugin->lay_out(plugin->context, &view->devices, &view->problem_panel, &view->layout);
    if (SDL_GetWindowFlags(view->window.handle) & SDL_WINDOW_MINIMIZED)
        return false;
    Rect area = view->layout.picture;
    int across = (int)lround(area.width * pixels), down = (int)lround(area.height * pixels);
    Camera camera;
    fit_picture(view, across, down);
    draw_picture(view, frame, plugin, &camera);
    canvas_end(view->canvas);
    picture_show(&view->picture, height - down - (int)lround(area.y * pixels), across, down);

    glViewport(0, 0, width, height);
    canvas_begin(view->canvas, width, height);
    Rect covered = draw_problem(view, frame, area);
    if (plugin->draw_on_window && frame->world)
        plugin->draw_on_window(plugin->context, view->canvas, frame, &camera, covered);
    canvas_end(view->canvas);
    return true;
}

void view_swap(View *view) {
    window_swap(&view->window);
}

static void draw_still(View *view, const ViewFrame *frame) {
    int width, height;
    SDL_GL_GetDrawableSize(view->window.handle, &width, &height);
    Camera camera;
    fit_picture(view, width, height);
    draw_picture(view, frame, &(ViewPlugin){0}, &camera);
    draw_problem(view, frame, (Rect){0, 0, canvas_width(view->canvas), CANVAS_HEIGHT});
    canvas_end(view->canvas);
}

bool view_screenshot(View *view, const ViewFrame *frame, const char *path, char **error) {
    draw_still(view, frame);
    return picture_save(&view->picture, path, error);
}

Bytes view_jpeg(View *view, const ViewFrame *frame) {
    draw_still(view, frame);
    return picture_jpeg(&view->picture);
}

char *view_pixels(View *view, const ViewFrame *frame) {
    draw_still(view, frame);
    return picture_pixels(&view->picture);
}
