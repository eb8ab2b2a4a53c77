/* What the pointer can pick in the picture, for the inspector. */
#include "sim/world/query.h"
#include "tools/panels/panels.h"
#include "view/stage/object_place.h"
#include <stdlib.h>

#define LEAST_SPOT_WIDTH 24.0
#define OBJECT_REACH 20000.0

typedef struct {
    Spot spot;
    double depth;
} Candidate;

static int farthest_first(const void *a, const void *b) {
    double first = ((const Candidate *)a)->depth, second = ((const Candidate *)b)->depth;
    return (first < second) - (first > second);
}

static void add_actors(Widgets *widgets, const Camera *camera, const World *world, Rect area) {
    LIST(Candidate) seen = {0};
    double scale = area.height / CANVAS_HEIGHT;
    for (int i = 0; i < world->actors.count; i++) {
        const Actor *actor = world->actors.items[i];
        Shape shape = actor_shape(actor);
        double depth = camera_depth(camera, actor_center(actor));
        Point feet, head;
        if (actor->entity.removed || depth < 2 * shape.radius ||
            !camera_project(camera, actor->entity.position, &feet) ||
            !camera_project(camera, vec3_raised(actor->entity.position, 2 * shape.half_height),
                            &head))
            continue;
        double width =
            greater(2 * shape.radius * camera_focal_length(camera) / depth, LEAST_SPOT_WIDTH);
        Rect box = {area.x + (lesser(feet.x, head.x) - width / 2) * scale,
                    area.y + lesser(feet.y, head.y) * scale,
                    (fabs(feet.x - head.x) + width) * scale,
                    greater(fabs(feet.y - head.y), width) * scale};
        list_push(&seen,
                  (Candidate){{.kind = SPOT_ACTOR, box, {.tool = TOOL_INSPECT, actor->entity.id}},
                              depth});
    }
    if (seen.count)
        qsort(seen.items, seen.count, sizeof(Candidate), farthest_first);
    for (int i = 0; i < seen.count; i++)
        list_push(&widgets->spots, seen.items[i].spot);
    free(seen.items);
}

/* Where the line of sight through a place in `area` is, OBJECT_REACH ahead. */
static Vec3 seen_through(const Camera *camera, Rect area, Point place) {
    double across = (2 * (place.x - area.x) / area.width - 1) * camera->slope_x;
    double up = (1 - 2 * (place.y - area.y) / area.height) * camera->slope_y;
    Vec3 way =
        vec3_add_scaled(vec3_add_scaled(camera->forward, camera->right, across), camera->up, up);
    return vec3_add_scaled(camera->position, way, OBJECT_REACH);
}

/* The nearest that the level does not hide. A bare trigger gives way to whatever is drawn. */
static EntityId object_along(const World *world, Vec3 from, Vec3 to) {
    Hit solid = query_trace(world, (Trace){MEETS_SOLIDS, from, .to = to});
    double nearest[2] = {solid.distance, solid.distance};
    EntityId found[2] = {solid.volume, 0};
    for (int i = 0; i < world->objects.count; i++) {
        const Object *object = world->objects.items[i];
        if (object->entity.removed || object->collider.volume)
            continue;
        Hit hit =
            trace_volume_form((VolumeForm){object_outline(object, 1), 0}, (Shape){0}, from, to);
        bool is_bare = !object->form.has_solid && !object->form.prop && !object->form.skin;
        if (hit.blocked && !hit.started_inside && hit.distance < nearest[is_bare]) {
            nearest[is_bare] = hit.distance;
            found[is_bare] = object->entity.id;
        }
    }
    return found[0] ? found[0] : found[1];
}

/* An object may be of any shape and size, so only the one under the pointer gets a spot. */
static void add_object(Widgets *widgets, const Camera *camera, const World *world, Rect area) {
    Point at = widgets->pointer;
    EntityId id = widgets_hover(widgets, area) && vec3_in_world(camera->position)
                      ? object_along(world, camera->position, seen_through(camera, area, at))
                      : 0;
    Rect box = rect_inset((Rect){.x = at.x, .y = at.y}, -LEAST_SPOT_WIDTH, -LEAST_SPOT_WIDTH);
    if (id)
        list_push(&widgets->spots, (Spot){.kind = SPOT_ACTOR, box, {.tool = TOOL_INSPECT, id}});
}

void picking_add_spots(Widgets *widgets, const Camera *camera, const World *world, Rect area) {
    add_object(widgets, camera, world, area);
    add_actors(widgets, camera, world, area);
    const Spot *spot =
        widgets_hover(widgets, area) ? widgets_spot_at(widgets, widgets->pointer) : NULL;
    const Entity *entity = spot ? entity_find(world, (EntityId)spot->request.amount) : NULL;
    if (entity)
        widgets_set_tip(widgets, text_format("Inspect %s %u", inspect_label(entity), entity->id));
}
