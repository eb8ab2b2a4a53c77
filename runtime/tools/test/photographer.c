#include "tools/test/photographer.h"
#include "view/stage/camera.h"
#include "view/view.h"
#include <stdlib.h>

enum { WIDTH = 1280, HEIGHT = 720 };

ActorId photographer_subject(const World *world, const Viewer *viewer) {
    if (viewer->actor || world->players[0].actor)
        return viewer->actor ? viewer->actor : world->players[0].actor;
    for (int i = 0; i < world->actors.count; i++)
        if (!world->actors.items[i]->entity.removed)
            return world->actors.items[i]->entity.id;
    return 0;
}

static void direct(Stage *stage, const Game *game, Viewer viewer) {
    viewer.actor = stage->followed;
    stage_direct(stage, game->world, game->presentation, &viewer);
}

void photographer_follow(Stage *stage, const Game *game, const Viewer *viewer) {
    stage_step(stage, game->world, photographer_subject(game->world, viewer));
    direct(stage, game, *viewer);
}

/* It looks through a copy, so that asking does not move the camera. */
HudScreen photographer_screen(const Stage *stage, const Game *game, Viewer *viewer) {
    const World *world = game->world;
    bool is_current = stage->started && stage->tick == world->tick;
    Stage seen = is_current ? *stage : (Stage){0};
    stage_frame(&seen, world, photographer_subject(world, viewer), (Glance){.blend = 1});
    direct(&seen, game, *viewer);
    viewer->first_person = seen.glance.first_person;
    Camera camera =
        camera_make(seen.camera, stage_field_of_view(&seen, world), (double)WIDTH / HEIGHT);
    if (!is_current)
        stage_free(&seen);
    return (HudScreen){
        WIDTH,      camera.position, camera.forward, camera.right, camera_focal_length(&camera),
        .blend = 1, .help = true};
}

static void begin(void *context, Game *game, const char *name) {
    (void)game, (void)name;
    Photographer *photographer = context;
    ViewSetup setup = {.width = WIDTH, .height = HEIGHT, .offscreen = true};
    photographer->view = view_create(setup, &photographer->error);
}

/* The calls stay with the presentation, for t:effects. Once it is full, and drops the oldest, the
   new ones are known by their tick. */
static void start_effects(Photographer *photographer, Game *game, const Viewer *viewer) {
    game_present(game, viewer);
    const Presentation *presentation = game->presentation;
    int count = presentation_call_count(presentation), first = photographer->calls_started;
    while (count == MOST_FX_CALLS && first > 0 &&
           presentation_call(presentation, first - 1)->tick == game->world->tick)
        first--;
    for (int i = first; i < count; i++)
        view_start_effect(photographer->view, game->world, presentation_command(presentation, i));
    photographer->calls_started = count;
    view_direct_camera(photographer->view, game->world, game->presentation);
}

static void tick(void *context, Game *game, const Viewer *viewer) {
    Photographer *photographer = context;
    if (!photographer->view)
        return;
    view_set_first_person(photographer->view, viewer->first_person);
    view_follow_tick(photographer->view, game->world, photographer_subject(game->world, viewer));
    start_effects(photographer, game, viewer);
    photographer->has_followed = true;
}

static char *screenshot(void *context, Game *game, const Viewer *viewer, const char *path) {
    Photographer *photographer = context;
    if (!photographer->view)
        return text_copy(photographer->error);
    if (!photographer->has_followed)
        tick(photographer, game, viewer);
    view_set_first_person(photographer->view, viewer->first_person);
    view_set_player(photographer->view, viewer->player);
    ViewFrame frame = {.world = game->world,
                       .presentation = game->presentation,
                       .actor = photographer_subject(game->world, viewer),
                       .blend = 1};
    char *error = NULL;
    view_screenshot(photographer->view, &frame, path, &error);
    return error;
}

static void end(void *context, Game *game, const char *failure) {
    (void)game, (void)failure;
    Photographer *photographer = context;
    view_destroy(photographer->view);
    free(photographer->error);
    *photographer = (Photographer){0};
}

Spectator photographer_spectator(Photographer *photographer) {
    return (Spectator){photographer, begin, tick, screenshot, .end = end};
}
