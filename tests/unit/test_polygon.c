/* A face's triangles cover each place within it once, and none outside it. */
#include "base/maths/transform.h"
#include "base/memory.h"
#include "content/formats/polygon.h"
#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>

#include <cmocka.h>

enum { MOST_CORNERS = 128, COLUMNS = 7, TALLEST = 5 };

typedef struct {
    Vec3 corners[MOST_CORNERS];
    int count;
} Outline;

/* By the edges that a line from the place crosses. */
static bool is_within(const Vec3 *corners, int count, double x, double y) {
    bool within = false;
    for (int i = 0; i < count; i++) {
        Vec3 a = corners[i], b = corners[(i + 1) % count];
        within ^= (a.y > y) != (b.y > y) && x < a.x + (y - a.y) / (b.y - a.y) * (b.x - a.x);
    }
    return within;
}

static void assert_covered(const Outline *outline, int first, bool reversed, Quat turn) {
    int count = outline->count;
    Vec3 flat[MOST_CORNERS], turned[MOST_CORNERS];
    for (int i = 0; i < count; i++) {
        flat[i] = outline->corners[(first + (reversed ? count - i : i)) % count];
        Vec3 at = quat_rotate(turn, flat[i]);
        turned[i] = vec3_from_floats((float[]){at.x, at.y, at.z});
    }
    PolygonTriangle triangles[MOST_CORNERS];
    assert_true(polygon_split(turned, count, triangles));
    for (int place = 0; place < 4 * COLUMNS * TALLEST; place++) {
        int column = place % (2 * COLUMNS), row = place / (2 * COLUMNS), covers = 0;
        double x = column * 0.5 + 0.2371, y = row * 0.5 + 0.3113;
        for (int i = 0; i < count - 2; i++) {
            const int *at = triangles[i].corners;
            covers += is_within((Vec3[]){flat[at[0]], flat[at[1]], flat[at[2]]}, 3, x, y);
        }
        assert_int_equal(covers, is_within(flat, count, x, y));
    }
}

static void assert_covered_every_way(const Outline *outline) {
    const Quat turns[] = {QUAT_IDENTITY, quat_from_angles(90, 0, 0), quat_from_angles(0, 45, 90),
                          quat_from_angles(31, 77, 13)};
    for (int first = 0; first < outline->count; first++)
        for (int way = 0; way < 2 * COUNT_OF(turns); way++)
            assert_covered(outline, first, way % 2, turns[way / 2]);
}

static void add(Outline *outline, int x, int y) {
    outline->corners[outline->count++] = (Vec3){x, y, 0};
}

/* Neighbours of one height leave corners in line, and corners that are there twice. */
static void skylines_are_covered(void **state) {
    (void)state;
    uint32_t chance = 1;
    for (int round = 0; round < 60; round++) {
        Outline outline = {0};
        for (int x = 0; x <= COLUMNS; x += round % 2 ? 1 : COLUMNS)
            add(&outline, x, 0);
        for (int x = COLUMNS; x > 0; x--) {
            chance = chance * 1664525 + 1013904223;
            int height = 1 + (int)(chance >> 16) % TALLEST;
            add(&outline, x, height);
            add(&outline, x - 1, height);
        }
        assert_covered_every_way(&outline);
    }
}

static void a_window_at_the_end_of_a_seam_stays_open(void **state) {
    (void)state;
    const int path[][2] = {{0, 0}, {3, 0}, {6, 0}, {6, 2}, {6, 5}, {0, 5}, {0, 0},
                           {2, 2}, {2, 4}, {4, 4}, {4, 2}, {3, 2}, {2, 2}};
    Outline outline = {0};
    for (int i = 0; i < COUNT_OF(path); i++)
        add(&outline, path[i][0], path[i][1]);
    assert_covered_every_way(&outline);
}

static void four_corners_may_be_concave(void **state) {
    (void)state;
    assert_covered_every_way(&(Outline){{{0, 0, 0}, {3, 3, 0}, {6, 0, 0}, {3, 5, 0}}, 4});
}

static void a_face_that_crosses_itself_is_told(void **state) {
    (void)state;
    const Vec3 bow[] = {{0, 0, 0}, {4, 3, 0}, {5, 1, 0}, {4, 0, 0}, {0, 2, 0}};
    PolygonTriangle triangles[3];
    assert_false(polygon_split(bow, COUNT_OF(bow), triangles));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(skylines_are_covered),
        cmocka_unit_test(a_window_at_the_end_of_a_seam_stays_open),
        cmocka_unit_test(four_corners_may_be_concave),
        cmocka_unit_test(a_face_that_crosses_itself_is_told),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
