/* The judge of test_mover_meshes is shown each fault, and must name it. */
#include "support/course.h"
#include "support/near.h"
#include "support/rough_mesh.h"
#include "support/walk_judge.h"
#include <stdlib.h>

typedef struct {
    Verdict verdict;
    bool on_ground;
    Vec3 from, to, motion;
} Case;

/* In a room 600 cm wide, where a hero touches the wall at x = 266. */
static const Case CASES[] = {
    {VERDICT_FINE, true, {0, 0, 0}, {10, 0, 0}, {10, 0, 0}},
    {VERDICT_FINE, true, {266, 0, 0}, {266, 0, 0}, {10, 0, 0}},
    {VERDICT_THROWN, true, {0, 0, 0}, {0, 100, 0}, {10, 0, 0}},
    {VERDICT_THROWN, false, {0, 0, 50}, {0, 0, 90}, {0, 0, 5}},
    {VERDICT_SUNK, true, {260, 0, 0}, {267, 0, 0}, {10, 0, 0}},
    {VERDICT_FROZEN, true, {0, 0, 0}, {0, 0, 0}, {10, 0, 0}},
    {VERDICT_FROZEN, true, {266, 0, 0}, {266, 0, 0}, {7, 7, 0}},
    {VERDICT_HANGING, false, {0, 0, 50}, {0, 0, 50}, {0, 0, -5}},
    {VERDICT_HANGING, false, {266, 266, 50}, {266, 266, 50}, {5, 5, -5}},
    {VERDICT_FLOATING, true, {0, 0, 1}, {0, 0, 1}, {0, 0, 0}},
    {VERDICT_FLOATING, true, {266, 266, 90}, {266, 266, 90}, {5, 5, 0}},
};

static void names_each_fault(void **state) {
    (void)state;
    RoughMesh room = {0};
    rough_add_box(&room, (Vec3){-300, -300, 0}, (Vec3){300, 300, 600}, FACES_ALL);
    TriangleMap *map = oracle_map_create(room.triangles.items, room.triangles.count,
                                         (SolidForm){SOLID_MESH, .scale = 1});
    Judge judge = {.map = map};
    for (const Case *shown = CASES; shown < CASES + COUNT_OF(CASES); shown++) {
        Mover hero = {COURSE_HERO, 45, 45, .feet = shown->from, .on_ground = shown->on_ground};
        WalkTick tick = {hero, hero, shown->motion};
        tick.after.feet = shown->to;
        WalkMemory memory = {0};
        Verdict verdict = VERDICT_FINE;
        for (int i = 0; i < 30 && verdict == VERDICT_FINE; i++)
            verdict = judge_tick(&judge, &tick, &memory);
        assert_string_equal(VERDICT_NAMES[verdict], VERDICT_NAMES[shown->verdict]);
    }
    free(judge.found.items);
    free(room.triangles.items);
    oracle_map_destroy(map);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(names_each_fault)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
