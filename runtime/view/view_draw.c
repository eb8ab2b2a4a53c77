#include "view/canvas/debug_shapes.h"
#include "view/canvas/navigation_view.h"
#include "view/canvas/signs.h"
#include "view/devices/key_labels.h"
#include "view/render/world_parts.h"
#include "view/view_private.h"

#define MOST_SOFTWARE_PIXELS (1280.0 * 800) /* a larger window shows a stretched picture */

/* Returns the unshaken aim. */
static Vec3 place_camera(View *view, const ViewFrame *frame, Camera *camera) {
    Stage *stage = &view->stage;
    Glance glance = {frame->blend, view->devices.yaw, view->devices.pitch,
                     stage->glance.first_person, view->layout.orbit};
    stage_frame(stage, frame->world, frame->actor, glance);
    if (frame->presentation)
        view_ask_camera_script(view, frame->world, frame->presentation);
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
                        .online = view->is_online,
                        .help = view->shows_help && !is_crowded,
                        .debug = view->shows_debug,
                        .events = &view->devices.menu_events};
    hud_draw(view->canvas, &view->images, camera, screen, frame->presentation, frame->world,
             &viewer);
    view->shows_menu = presentation_shows_menu(frame->presentation);
    view_tell_of_trouble(view, view->images.trouble);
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
    if (frame->world)
        window_set_title(&view->window, frame->world->content->game.title);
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
