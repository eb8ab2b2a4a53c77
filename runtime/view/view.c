#include "base/text.h"
#include "platform/clock.h"
#include "view/devices/key_labels.h"
#include "view/view_private.h"

View *view_create(ViewSetup setup, char **error) {
    GameWindow window;
    if (!window_open(&window, (WindowSetup){setup.width, setup.height, setup.offscreen}, error))
        return NULL;
    View *view = memory_alloc(sizeof *view);
    view->window = window;
    view->offscreen = setup.offscreen;
    view->is_exported = setup.is_exported;
    view->is_online = setup.is_online;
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

void view_tell_of_trouble(View *view, const char *trouble) {
    if (!trouble)
        return;
    fprintf(stderr, "%s\n", trouble);
    view_log(view, trouble);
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

void view_ask_camera_script(View *view, const World *world, Presentation *presentation) {
    Viewer viewer = view_viewer(view, view->stage.followed);
    viewer.first_person = view->first_person;
    view->shot_sensitivity = stage_direct(&view->stage, world, presentation, &viewer);
}

void view_direct_camera(View *view, const World *world, Presentation *presentation) {
    if (view->offscreen)
        view_ask_camera_script(view, world, presentation);
}

void view_follow_tick(View *view, const World *world, ActorId actor) {
    stage_step(&view->stage, world, actor);
    effects_step(view->effects, world);
    audio_prepare(view->audio, world->content);
    audio_listen(view->audio, view->stage.camera);
    soundtrack_step(&view->soundtrack, world);
    if (!view->hushed) {
        view_tell_of_trouble(view, audio_follow(view->audio, world, &view->soundtrack));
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
        view_tell_of_trouble(view, audio_play(view->audio, world->content, &sound));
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

void view_show_debug(View *view, bool shown) {
    view->shows_debug = shown;
}
