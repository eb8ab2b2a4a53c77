#include "view/canvas/debug_view.h"
#include "view/canvas/wire.h"
#include <stdlib.h>

enum { MOST_KEPT_MARKS = 8192, MOST_LABELS = 48 };

#define CAPSULE_RANGE 6000.0
#define LABEL_RANGE 2500.0
#define CARD_WIDTH 190.0
#define CARD_LINE 16.0
#define CARD_PADDING 6.0

static const Color WHITE = {1, 1, 1, 1}, GREY = {0.75F, 0.8F, 0.86F, 1};
static const Color GREEN = {0.35F, 1, 0.55F, 0.9F}, BLUE = {0.4F, 0.85F, 1, 1};
static const Color AMBER = {1, 0.78F, 0.25F, 1}, RED = {1, 0.36F, 0.3F, 1};

static bool is_replaced(const DebugMark *old, const DebugDraw *debug) {
    for (int i = 0; old->topic && i < debug->marks.count; i++)
        if (debug->marks.items[i].topic == old->topic)
            return true;
    return false;
}

void debug_view_keep_marks(KeptMarks *marks, const World *world) {
    const DebugDraw *debug = &world->host->debug;
    int excess = marks->count + debug->marks.count - MOST_KEPT_MARKS, kept = 0;
    for (int i = 0; i < marks->count; i++) {
        KeptMark old = marks->items[i];
        if (i >= excess && old.first_tick < world->tick && world->tick <= old.last_tick &&
            !is_replaced(&old.mark, debug))
            marks->items[kept++] = old;
        else
            free(old.mark.text);
    }
    marks->count = kept;
    for (int i = 0; i < debug->marks.count; i++) {
        DebugMark mark = debug->marks.items[i];
        mark.text = mark.text ? text_copy(mark.text) : NULL;
        int64_t ticks = (int64_t)clamp(mark.seconds * TICK_RATE, 0, 1e9);
        list_push(marks, (KeptMark){mark, world->tick, world->tick + ticks});
    }
}

void debug_view_free_marks(KeptMarks *marks) {
    for (int i = 0; i < marks->count; i++)
        free(marks->items[i].mark.text);
    free(marks->items);
    *marks = (KeptMarks){0};
}

void debug_view_draw_marks(const KeptMarks *marks, Canvas *canvas, const Camera *camera) {
    int labels = 0;
    for (int i = marks->count - 1; i >= 0; i--) {
        const DebugMark *mark = &marks->items[i].mark;
        Point at;
        if (!mark->text)
            wire_capsule((Wire){canvas, camera, mark->color}, mark->from, mark->to, mark->radius);
        else if (camera_sees(camera, mark->from, 100) && camera_project(camera, mark->from, &at) &&
                 labels++ < MOST_LABELS)
            canvas_text(canvas, mark->text, at,
                        (TextStyle){14, mark->color, ALIGN_CENTER, .bold = true, .shadow = true});
    }
}

static void draw_capsule(const Actor *actor, Vec3 feet, Canvas *canvas, const Camera *camera) {
    Shape shape = actor_shape(actor);
    Color color = actor->entity.invulnerable ? BLUE : actor->entity.frozen ? AMBER : GREEN;
    if (!actor->collider.solid)
        color.a = 0.3F;
    Wire wire = {canvas, camera, color};
    double top = greater(2 * shape.half_height - shape.radius, shape.radius);
    wire_capsule(wire, vec3_raised(feet, shape.radius), vec3_raised(feet, top), shape.radius);
    wire_line(wire, feet,
              vec3_add_scaled(feet, vec3_from_angles(actor->entity.yaw, 0), 2 * shape.radius));
}

static TextStyle card_style(Color color) {
    return (TextStyle){12, color, .bold = true, .shadow = true};
}

/* Frees the text, and moves `at` down a line. */
static void write_line(Canvas *canvas, Point *at, Color color, char *text) {
    canvas_text(canvas, text, *at, card_style(color));
    free(text);
    at->y += CARD_LINE;
}

/* The section from end to end, with its windows and the present frame. */
static void draw_timeline(Canvas *canvas, Point *at, const Playback *playback) {
    const Section *section = playback_section(playback);
    double width = CARD_WIDTH - 2 * CARD_PADDING, scale = width / section->frames, y = at->y + 5;
    canvas_rect(canvas, (Rect){at->x, y, width, 6}, 2, (Color){1, 1, 1, 0.25F});
    for (int i = 0; i < section->window_count; i++) {
        const Window *window = &section->windows[i];
        Rect span = {at->x + window->from * scale, y, (window->to - window->from) * scale, 6};
        canvas_rect(canvas, span, 2, window->sweep == SWEEP_NONE ? BLUE : RED);
    }
    canvas_rect(canvas, (Rect){at->x + playback->frame * scale - 1, y - 3, 2, 12}, 1, WHITE);
    at->y += CARD_LINE;
}

static void write_playback(Canvas *canvas, Point *at, const Playback *playback) {
    const Section *section = playback_section(playback);
    write_line(canvas, at, GREY, text_format("%s / %s", playback->montage->name, section->name));
    char *frame = text_format("frame %.1f of %g", playback->frame, section->frames);
    for (int i = 0; i < section->window_count; i++)
        if (playback->open_windows >> i & 1)
            text_append(&frame, "  [%s]", section->windows[i].name);
    write_line(canvas, at, playback->open_windows ? AMBER : GREY, frame);
    draw_timeline(canvas, at, playback);
}

/* `top` is the middle of its top edge. */
static void draw_card(Canvas *canvas, const Actor *actor, Point top) {
    int lines = 1;
    for (int slot = 0; slot < SLOT_COUNT; slot++)
        lines += actor->animator.slots[slot].serial ? 3 : 0;
    char *title =
        text_format("%s %u: %s%s", actor->character->name, actor->entity.id,
                    actor->controller.state ? actor->controller.state->class_name : "no state",
                    actor->entity.frozen ? " (hit-stop)" : "");
    double width = greater(canvas_text_width(canvas, title, card_style(WHITE)) + 2 * CARD_PADDING,
                           lines > 1 ? CARD_WIDTH : 0);
    Rect card = {top.x - width / 2, top.y, width, lines * CARD_LINE + CARD_PADDING};
    card.y = lesser(card.y, CANVAS_HEIGHT - card.height - 4);
    canvas_rect(canvas, card, 5, (Color){0.05F, 0.06F, 0.09F, 0.72F});
    Point at = {card.x + CARD_PADDING, card.y + CARD_PADDING / 2};
    write_line(canvas, &at, WHITE, title);
    for (int slot = 0; slot < SLOT_COUNT; slot++)
        if (actor->animator.slots[slot].serial)
            write_playback(canvas, &at, &actor->animator.slots[slot]);
}

void debug_view_draw_actors(const Stage *stage, const World *world, Canvas *canvas,
                            const Camera *camera) {
    int labels = 0;
    for (int i = 0; i < world->actors.count; i++) {
        const Actor *actor = world->actors.items[i];
        Vec3 feet =
            vec3_lerp(actor->entity.previous_position, actor->entity.position, stage->glance.blend);
        double distance = vec3_distance(feet, camera->position);
        if (actor->entity.removed || distance > CAPSULE_RANGE)
            continue;
        if (!stage_is_inside(stage, actor))
            draw_capsule(actor, feet, canvas, camera);
        /* Under the feet, since the game's own HUD uses the space over the head. */
        Point top;
        if (actor->entity.id == stage->followed)
            draw_card(canvas, actor, (Point){canvas_width(canvas) / 2, 16});
        else if (distance < LABEL_RANGE && camera_sees(camera, actor_center(actor), 0) &&
                 camera_project(camera, feet, &top) && labels++ < MOST_LABELS)
            draw_card(canvas, actor, (Point){top.x, top.y + 8});
    }
}
