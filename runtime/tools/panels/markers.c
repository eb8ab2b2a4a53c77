#include "tools/panels/panels.h"
#include "view/canvas/wire.h"
#include "view/stage/object_place.h"
#include <stdlib.h>

#define OFF_THE_FLOOR 3.0

/* The ghost's path has a dot for each tenth of a second, whose spacing shows its speed. */
enum { TICKS_PER_DOT = 6, MOST_PATH_LINES = 1200, RING_SIDES = 32 };

/* Deeper than the panels' violet, to show on a pale floor. */
static const Color GHOST_COLOR = {0.62F, 0.3F, 1, 1};

static void draw_ring(Wire wire, Vec3 center, double radius) {
    Vec3 last = {center.x + radius, center.y, center.z};
    for (int i = 1; i <= RING_SIDES; i++) {
        Vec3 next = vec3_add_scaled(center, vec3_from_angles(360.0 * i / RING_SIDES, 0), radius);
        wire_line(wire, last, next);
        last = next;
    }
}

static void draw_path(Wire wire, const Path *path) {
    int stride = path->count / MOST_PATH_LINES + 1;
    for (int i = 0; i + stride < path->count; i += stride) {
        PathPoint from = path->items[i], to = path->items[i + stride];
        if (!from.exists || !to.exists)
            continue;
        Point start, end;
        if (!camera_sees(wire.camera, from.position, 100) ||
            !camera_project(wire.camera, vec3_raised(from.position, OFF_THE_FLOOR), &start) ||
            !camera_project(wire.camera, vec3_raised(to.position, OFF_THE_FLOOR), &end))
            continue;
        canvas_line(wire.canvas, start, end, 4, wire.color);
        if (i / stride % TICKS_PER_DOT == 0)
            canvas_circle(wire.canvas, start, 6, 0, wire.color);
    }
}

/* A body of light where the actor was at this tick, and how far it now is from there. */
static void draw_double(Wire wire, PathPoint point, const Actor *actor, double blend) {
    Shape shape = actor_shape(actor);
    Vec3 low = vec3_raised(point.position, shape.radius);
    Vec3 high = vec3_raised(point.position, 2 * shape.half_height - shape.radius);
    Vec3 feet = vec3_lerp(actor->entity.previous_position, actor->entity.position, blend);
    double gap = vec3_distance(feet, point.position);
    double depth = camera_depth(wire.camera, high);
    Point from, to;
    if (gap < 1 || depth < 2 * shape.radius || !camera_project(wire.camera, low, &from) ||
        !camera_project(wire.camera, high, &to))
        return;
    double thickness = 2 * shape.radius * camera_focal_length(wire.camera) / depth;
    canvas_line(wire.canvas, from, to, thickness, color_faded(wire.color, 0.3));
    wire_capsule(wire, low, high, shape.radius);
    wire_line(wire, high, vec3_add_scaled(high, vec3_from_angles(point.yaw, 0), 2 * shape.radius));
    char *text = text_format("Before: %.0f cm away", gap);
    TextStyle style = {15, INK_TEXT, ALIGN_CENTER, .bold = true};
    double width = canvas_text_width(wire.canvas, text, style) + 18,
           top = to.y - thickness / 2 - 32;
    canvas_rect(wire.canvas, (Rect){to.x - width / 2, top, width, 26}, 6,
                color_faded(INK_PANEL, 0.8));
    canvas_text(wire.canvas, text, (Point){to.x, top + 3}, style);
    free(text);
}

static void draw_ghost(Wire wire, const ToolFrame *tools, const Actor *actor, double blend) {
    const Path *path = tools->ghost;
    draw_path(wire, path);
    int64_t index = tools->tick - tools->ghost_first_tick;
    if (!actor || index < 0 || index >= path->count || !path->items[index].exists)
        return;
    PathPoint point = path->items[index];
    if (index > 0 && path->items[index - 1].exists)
        point.position = vec3_lerp(path->items[index - 1].position, point.position, blend);
    draw_double(wire, point, actor, blend);
}

void markers_draw(Canvas *canvas, const Camera *camera, const ToolFrame *tools, const World *world,
                  double blend) {
    if (tools->ghost)
        draw_ghost((Wire){canvas, camera, GHOST_COLOR}, tools,
                   actor_find(world, tools->ghost_actor), blend);
    const Object *object = object_find(world, tools->inspected);
    if (object)
        wire_solid((Wire){canvas, camera, INK_AMBER}, object_outline(object, blend));
    const Actor *actor = actor_find(world, tools->inspected);
    for (int i = 0; actor && i < 3; i++)
        draw_ring((Wire){canvas, camera, INK_AMBER},
                  vec3_lerp(actor->entity.previous_position, actor->entity.position, blend),
                  actor_shape(actor).radius + 12 + i);
}
