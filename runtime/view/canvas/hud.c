#include "view/canvas/hud.h"

_Static_assert((int)HUD_HEIGHT == (int)CANVAS_HEIGHT, "the HUD is drawn in the canvas's units");

static double measure(void *canvas, const char *text, double size, bool bold) {
    return canvas_text_width(canvas, text, (TextStyle){.size = size, .bold = bold});
}

static void draw_text(Canvas *canvas, const HudItem *item) {
    static const Align ALIGNMENTS[] = {
        [HUD_LEFT] = ALIGN_LEFT, [HUD_CENTER] = ALIGN_CENTER, [HUD_RIGHT] = ALIGN_RIGHT};
    TextStyle style = {item->size, item->color, ALIGNMENTS[item->align], .bold = item->bold,
                       .shadow = item->shadow};
    Point top = {item->x, item->y - item->size * TEXT_LINE_HEIGHT / 2};
    canvas_text(canvas, item->text, top, style);
}

static Point on_circle(const HudItem *item, double radius, double turns) {
    return (Point){item->x + radius * sin_degrees(360 * turns),
                   item->y - radius * cos_degrees(360 * turns)};
}

static void draw_circle(Canvas *canvas, const HudItem *item) {
    if (item->fraction == 1) {
        canvas_circle(canvas, (Point){item->x, item->y}, item->radius, item->thickness,
                      item->color);
        return;
    }
    double thickness = item->thickness > 0 ? item->thickness : item->radius;
    double middle = item->radius - thickness / 2;
    int steps = (int)ceil(item->fraction * 48);
    for (int i = 0; i < steps; i++) {
        canvas_line(canvas, on_circle(item, middle, item->fraction * i / steps),
                    on_circle(item, middle, item->fraction * (i + 1) / steps), thickness,
                    item->color);
    }
}

static Rect box_of(const HudItem *item) {
    return (Rect){item->x, item->y, item->width, item->height};
}

static Color faded(Color color, double alpha) {
    color.a *= (float)alpha;
    return color;
}

static void draw_track(Canvas *canvas, const HudItem *item, Color ink) {
    SliderTrack track = hud_slider_track(item);
    double share = clamp((item->value - item->min) / (item->max - item->min), 0, 1);
    Point left = {track.left, item->y + item->height / 2};
    Point grip = {track.left + share * track.width, left.y};
    canvas_line(canvas, left, (Point){track.left + track.width, left.y}, 4, faded(ink, 0.25));
    canvas_line(canvas, left, grip, 4, ink);
    canvas_circle(canvas, grip, lesser(8, item->height / 2), 0, ink);
}

/* The one with the focus is filled with that colour, and lettered in its own. */
static void draw_widget(Canvas *canvas, const HudItem *item) {
    Color fill = item->focused ? faded(item->focus_color, item->alpha) : item->color;
    Color dark = {item->color.r, item->color.g, item->color.b, 1};
    Color ink =
        faded(item->focused ? dark : item->text_color, item->alpha * (item->disabled ? 0.35 : 1));
    bool is_slider = item->kind == HUD_SLIDER;
    canvas_rect(canvas, box_of(item), item->radius, fill);
    draw_text(canvas, &(HudItem){.text = item->text,
                                 .x = item->x + (is_slider ? WIDGET_PADDING : item->width / 2),
                                 .y = item->y + item->height / 2,
                                 .size = item->size,
                                 .color = ink,
                                 .align = is_slider ? HUD_LEFT : HUD_CENTER});
    if (is_slider)
        draw_track(canvas, item, ink);
}

static void draw_item(Canvas *canvas, HudImages *images, const HudItem *item) {
    switch (item->kind) {
    case HUD_BUTTON:
    case HUD_SLIDER: draw_widget(canvas, item); break;
    case HUD_IMAGE:
        canvas_image(canvas, box_of(item), hud_images_texture(images, item->picture), item->color);
        break;
    case HUD_TEXT: draw_text(canvas, item); break;
    case HUD_RECT: canvas_rect(canvas, box_of(item), item->radius, item->color); break;
    case HUD_LINE:
        canvas_line(canvas, (Point){item->x, item->y}, (Point){item->to_x, item->to_y},
                    item->thickness, item->color);
        break;
    default: draw_circle(canvas, item);
    }
}

void hud_draw(Canvas *canvas, HudImages *images, const Camera *camera, HudScreen screen,
              Presentation *presentation, const World *world, const Viewer *viewer) {
    screen.width = canvas_width(canvas);
    screen.camera = camera->position;
    screen.forward = camera->forward;
    screen.right = camera->right;
    screen.focal_length = camera_focal_length(camera);
    screen.measure = measure;
    screen.context = canvas;
    hud_images_age(images);
    const HudItems *items = presentation_draw_hud(presentation, world, viewer, &screen);
    for (int i = 0; i < items->count; i++)
        draw_item(canvas, images, &items->items[i]);
}
