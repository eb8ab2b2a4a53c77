#include "view/canvas/debug_shapes.h"
#include "sim/animation/hurtbox.h"
#include "view/canvas/wire.h"
#include "view/stage/lights.h"
#include <stdlib.h>

/* How far from the camera each is outlined, and how far it is named. */
#define HURTBOX_RANGE 2000.0
#define HURTBOX_NAME_RANGE 700.0
#define OBJECT_RANGE 4000.0
#define NAME_RANGE 2500.0

#define MARKER_SIZE 40.0
#define LIGHT_SIZE 12.0

enum { MOST_NAMES = 96 };

static const Color HURTBOX = {1, 0.3F, 0.25F, 0.9F}, WEAK_POINT = {1, 0.85F, 0.1F, 1};
static const Color SOLID = {0.1F, 0.75F, 1, 1}, MARKER = {1, 0.3F, 0.9F, 1};
static const Color TRIGGER = {1, 0.55F, 0.1F, 1}, TOUCHED_TRIGGER = {0.1F, 1, 0.3F, 1};

/* A name is left out if it would cover one that is already there. */
typedef struct {
    Canvas *canvas;
    const Camera *camera;
    Rect names[MOST_NAMES];
    int name_count;
} Sketch;

static bool is_free(const Sketch *sketch, Rect place) {
    for (const Rect *name = sketch->names; name < sketch->names + sketch->name_count; name++)
        if (name->x < place.x + place.width && place.x < name->x + name->width &&
            name->y < place.y + place.height && place.y < name->y + name->height)
            return false;
    return true;
}

static void write_name(Sketch *sketch, const char *text, Vec3 point, Color color) {
    Point at;
    if (sketch->name_count == MOST_NAMES || !camera_sees(sketch->camera, point, 0) ||
        !camera_project(sketch->camera, point, &at))
        return;
    TextStyle style = {11, color, ALIGN_CENTER, .bold = true};
    double width = canvas_text_width(sketch->canvas, text, style) + 6;
    Rect plate = {at.x - width / 2, at.y - 7, width, 14};
    if (!is_free(sketch, plate))
        return;
    sketch->names[sketch->name_count++] = plate;
    canvas_rect(sketch->canvas, plate, 3, (Color){0.05F, 0.06F, 0.09F, 0.72F});
    canvas_text(sketch->canvas, text, (Point){at.x, plate.y}, style);
}

static Wire wire_of(const Sketch *sketch, Color color) {
    return (Wire){sketch->canvas, sketch->camera, color};
}

/* In the pose that shots meet, which has no cross-fades. */
static void draw_hurtboxes(Sketch *sketch, const Actor *actor, double blend) {
    const Character *character = actor->character;
    Vec3 feet = actor->entity.position;
    double distance = vec3_distance(feet, sketch->camera->position);
    if (distance > HURTBOX_RANGE || !camera_sees(sketch->camera, feet, character->hurtbox_reach))
        return;
    Capsule placed[MOST_HURTBOXES];
    hurtboxes_place(actor, placed);
    Vec3 lag = vec3_scale(vec3_sub(actor->entity.previous_position, feet), 1 - blend);
    for (int i = 0; i < character->hurtbox_count; i++) {
        const Hurtbox *hurtbox = &character->hurtboxes[i];
        Vec3 from = vec3_add(placed[i].from, lag), to = vec3_add(placed[i].to, lag);
        Color color = hurtbox->factor > 1 ? WEAK_POINT : HURTBOX;
        wire_capsule(wire_of(sketch, color), from, to, placed[i].radius);
        if (distance > HURTBOX_NAME_RANGE)
            continue;
        char *name = hurtbox->factor == 1 ? text_copy(hurtbox->name)
                                          : text_format("%s ×%g", hurtbox->name, hurtbox->factor);
        write_name(sketch, name, vec3_lerp(from, to, 0.5), color);
        free(name);
    }
}

static void draw_trigger(Sketch *sketch, const Object *object, Transform place, Color color) {
    VolumeForm form = object_trigger_at(object, place.position,
                                        vec3_yaw(quat_rotate(place.rotation, (Vec3){1, 0, 0})));
    if (form.radius > 0)
        wire_ball(wire_of(sketch, color), form.solid.center, form.radius);
    else
        wire_solid(wire_of(sketch, color), form.solid);
}

static void draw_object(Sketch *sketch, const Object *object, double blend) {
    const ObjectEntry *form = &object->form;
    SolidForm outline = object_outline(object, blend);
    double distance =
        vec3_distance(outline.center, sketch->camera->position) - vec3_length(outline.size) / 2;
    if (distance > OBJECT_RANGE)
        return;
    Color color = object->sensor.touching.count ? TOUCHED_TRIGGER : TRIGGER;
    if (form->has_trigger)
        draw_trigger(sketch, object, object_place(object, blend), color);
    if (form->has_solid || !form->has_trigger) {
        color = SOLID;
        wire_solid(wire_of(sketch, color_faded(color, object->collider.volume ? 1 : 0.35)),
                   outline);
    }
    if (distance > NAME_RANGE)
        return;
    char *name = text_format("%s %u", object_label(object), object->entity.id);
    write_name(sketch, name, outline.center, color);
    free(name);
}

/* A post, and an arrow on the ground along its yaw. */
static void draw_marker(Sketch *sketch, const Marker *marker) {
    double distance = vec3_distance(marker->position, sketch->camera->position);
    if (distance > OBJECT_RANGE)
        return;
    Wire wire = wire_of(sketch, MARKER);
    Vec3 foot = marker->position, top = vec3_raised(foot, MARKER_SIZE);
    Vec3 tip = vec3_add_scaled(foot, vec3_from_angles(marker->yaw, 0), MARKER_SIZE);
    wire_line(wire, foot, top);
    wire_line(wire, foot, tip);
    for (int side = -1; side <= 1; side += 2)
        wire_line(
            wire, tip,
            vec3_add_scaled(tip, vec3_from_angles(marker->yaw + side * 150, 0), MARKER_SIZE / 3));
    if (distance < NAME_RANGE)
        write_name(sketch, marker->name, top, MARKER);
}

static void draw_light(Sketch *sketch, const World *world, int index, double blend) {
    const PointLight *light = &world->level->lights[index];
    Vec3 position;
    if (!light_place(world, light, blend, &position) ||
        vec3_distance(position, sketch->camera->position) > NAME_RANGE)
        return;
    char name[32];
    snprintf(name, sizeof name, "lights[%d]", index);
    wire_ball(wire_of(sketch, light->color), position, LIGHT_SIZE);
    write_name(sketch, name, vec3_raised(position, LIGHT_SIZE), light->color);
}

void debug_shapes_draw(const Stage *stage, const World *world, Canvas *canvas,
                       const Camera *camera) {
    Sketch sketch = {canvas, .camera = camera};
    for (int i = 0; i < world->actors.count; i++) {
        const Actor *actor = world->actors.items[i];
        if (!actor->entity.removed && !stage_is_inside(stage, actor))
            draw_hurtboxes(&sketch, actor, stage->glance.blend);
    }
    for (int i = 0; i < world->objects.count; i++)
        if (!world->objects.items[i]->entity.removed)
            draw_object(&sketch, world->objects.items[i], stage->glance.blend);
    for (int i = 0; i < world->level->marker_count; i++)
        draw_marker(&sketch, &world->level->markers[i]);
    for (int i = 0; i < world->level->light_count; i++)
        draw_light(&sketch, world, i, stage->glance.blend);
}
