/* What a bake promises whatever came before it. Paths are tested in fixture/tests. */
#include "navigation/bake/bake.h"
#include "navigation/mesh/search.h"
#include "platform/thread.h"
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

enum { SOLIDS = 24, EDITS = 6, HALF = 2500 };

static const NavBody BODY = {34, 176, 45, 45, 400, 2048, 0.2, 980, 420, 400};

static Hash mesh_hash(const NavMesh *mesh) {
    Hash hash = 0;
    for (int i = 0; i < mesh->polygons.count; i++)
        for (int j = 0; j < mesh->polygons.items[i].count; j++)
            hash = hash_vec3(hash, mesh->polygons.items[i].corners[j]);
    for (int i = 0; i < mesh->portals.count; i++) {
        const NavPortal *portal = &mesh->portals.items[i];
        hash = hash_integer(hash_vec3(hash_vec3(hash, portal->left), portal->right), portal->to);
    }
    for (int i = 0; i < mesh->links.count; i++) {
        const NavLink *link = &mesh->links.items[i];
        hash = hash_text(hash_vec3(hash_vec3(hash, link->from), link->to), link->move);
    }
    return hash;
}

static NavSolid keyed(SolidForm form) {
    return (NavSolid){form, hash_number(hash_vec3(hash_vec3(0, form.center), form.size), form.yaw)};
}

static NavSolid random_solid(Random *random) {
    double numbers[6];
    for (int i = 0; i < COUNT_OF(numbers); i++)
        numbers[i] = random_range(random, 0, 1);
    Vec3 size = {100 + 800 * numbers[0], 100 + 500 * numbers[1], 30 + 300 * numbers[2]};
    return keyed((SolidForm){
        .shape = numbers[0] > 0.7 ? SOLID_RAMP : SOLID_BOX,
        .center = {HALF * (2 * numbers[3] - 1), HALF * (2 * numbers[4] - 1), size.z / 2},
        .size = size,
        .yaw = 360 * numbers[5]});
}

static NavSource random_level(Random *random, NavSolid solids[SOLIDS]) {
    solids[0] = keyed((SolidForm){SOLID_BOX, .center = {0, 0, -50}, .size = {9000, 9000, 100}});
    for (int i = 1; i < SOLIDS; i++)
        solids[i] = random_solid(random);
    return (NavSource){.body = BODY, .solids = solids, .solid_count = SOLIDS};
}

static void a_bake_on_threads_that_copies_tiles_equals_a_fresh_one(void **state) {
    (void)state;
    Random random = {1};
    NavSolid solids[SOLIDS];
    NavSource source = random_level(&random, solids);
    NavMesh *earlier = nav_bake(&source, NULL, 0);
    for (int edit = 1; edit <= EDITS; edit++) {
        solids[edit] = random_solid(&random);
        source.body.jump_speed += edit % 3 ? 0 : 50;
        NavMesh *fresh = nav_bake(&source, NULL, 0);
        NavSource shared = source;
        shared.share_work = thread_share;
        NavMesh *patched = nav_bake(&shared, (const NavMesh *[]){earlier}, 1);
        assert_int_equal(mesh_hash(patched), mesh_hash(fresh));
        assert_int_not_equal(mesh_hash(patched), mesh_hash(earlier));
        nav_mesh_destroy(fresh);
        nav_mesh_destroy(earlier);
        earlier = patched;
    }
    nav_mesh_destroy(earlier);
}

static void flood(const NavMesh *mesh, int polygon, bool *reached) {
    reached[polygon] = true;
    for (int i = mesh->first_portal[polygon]; i < mesh->first_portal[polygon + 1]; i++)
        if (!reached[mesh->portals.items[i].to])
            flood(mesh, mesh->portals.items[i].to, reached);
}

static void a_path_is_complete_exactly_when_portals_lead_there(void **state) {
    (void)state;
    Random random = {2};
    NavSolid solids[SOLIDS];
    NavSource source = random_level(&random, solids);
    NavMesh *mesh = nav_bake(&source, NULL, 0);
    const NavPolygon *polygons = mesh->polygons.items;
    NavSearch search = {0};
    int outcomes[2] = {0};
    for (int from = 0; from < mesh->polygons.count; from += 23) {
        bool *reached = test_calloc((size_t)mesh->polygons.count, sizeof *reached);
        flood(mesh, from, reached);
        for (int to = 0; polygons[from].count > 0 && to < mesh->polygons.count; to++) {
            if (polygons[to].count == 0)
                continue;
            NavPlace start = {from, nav_polygon_center(&polygons[from])};
            NavPlace goal = {to, nav_polygon_center(&polygons[to])};
            assert_int_equal(nav_find_path(&search, mesh, start, goal), reached[to]);
            assert_true(reached[search.steps.items[search.steps.count - 1].polygon]);
            outcomes[reached[to]]++;
        }
        test_free(reached);
    }
    assert_true(outcomes[0] > 100 && outcomes[1] > 100);
    nav_search_free(&search);
    nav_mesh_destroy(mesh);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bake_on_threads_that_copies_tiles_equals_a_fresh_one),
        cmocka_unit_test(a_path_is_complete_exactly_when_portals_lead_there),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
