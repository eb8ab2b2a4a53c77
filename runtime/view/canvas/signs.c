#include "view/canvas/signs.h"
#include "base/memory.h"
#include <stdlib.h>

/* A sign's units are centimetres, when it is near. */
#define TEXT_SIZE 22.0
#define PADDING 12.0

#define FULL_SIZE 900.0 /* beyond this it grows, and so stays legible */
#define READABLE 3000.0 /* it fades out as it gets this far */
#define TOO_NEAR 150.0  /* and this near */

typedef struct {
    const Sign *sign;
    double distance;
} Visible;

static int furthest_first(const void *left, const void *right) {
    double a = ((const Visible *)left)->distance, b = ((const Visible *)right)->distance;
    return (a < b) - (a > b);
}

static void face_camera(Canvas *canvas, Vec3 position, const Camera *camera) {
    Vec3 offset = vec3_sub(position, camera->position);
    double scale = greater(vec3_length(offset) / FULL_SIZE, 1);
    Vec3 right = vec3_scale(camera->right, scale), up = vec3_scale(camera->up, scale);
    const float plane[4][4] = {{right.x, right.y, right.z, 0},
                               {-up.x, -up.y, -up.z, 0},
                               {0},
                               {offset.x, offset.y, offset.z, 1}};
    float to_clip[16] = {0};
    for (int i = 0; i < 16; i++)
        for (int k = 0; k < 4; k++)
            to_clip[i] += camera->view_projection[k * 4 + i % 4] * plane[i / 4][k];
    canvas_move_to_plane(canvas, to_clip);
}

static void draw_board(Canvas *canvas, const char *text, float opacity) {
    TextStyle style = {TEXT_SIZE, {1, 1, 1, opacity}, ALIGN_CENTER, .bold = true};
    double width = canvas_text_width(canvas, text, style) + 2 * PADDING;
    double height = text_height(text, style) + PADDING;
    canvas_rect(canvas, (Rect){-width / 2, -height / 2, width, height}, 7,
                (Color){0.07F, 0.09F, 0.13F, 0.72F * opacity});
    canvas_text(canvas, text, (Point){0, (PADDING - height) / 2}, style);
}

void signs_draw(Canvas *canvas, const Level *level, const Camera *camera) {
    LIST(Visible) visible = {0};
    for (int i = 0; i < level->sign_count; i++) {
        const Sign *sign = &level->signs[i];
        double distance = vec3_distance(sign->position, camera->position);
        if (distance > TOO_NEAR && distance < READABLE && camera_sees(camera, sign->position, 1000))
            list_push(&visible, (Visible){sign, distance});
    }
    if (visible.count)
        qsort(visible.items, visible.count, sizeof *visible.items, furthest_first);
    for (int i = 0; i < visible.count; i++) {
        double distance = visible.items[i].distance;
        double opacity = lesser((distance - TOO_NEAR) / 150, (READABLE - distance) / 500);
        face_camera(canvas, visible.items[i].sign->position, camera);
        draw_board(canvas, visible.items[i].sign->text, (float)lesser(opacity, 1));
    }
    free(visible.items);
}
