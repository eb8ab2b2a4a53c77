/* Random input through random levels, judged by an independent distance function. */
#include "base/memory.h"
#include "platform/address_space.h"
#include "support/course.h"
#include "support/distance_oracle.h"
#include "support/near.h"
#include <stdlib.h>

#define SOLIDS 60
#define ACTORS 10
#define TICKS 1000
#define LEVELS 100
#define REACH 800.0
#define DEEPEST 1e-3    /* cm inside a solid or a body */
#define SETTLING 0.5    /* cm that it may slide to find its footing */
#define LONGEST_HANG 30 /* ticks in the air within a centimetre of one place */

/* What an actor does on a roll of the die. Below JUMP it turns, and past FLY it carries on. */
enum { JUMP = 15, TELEPORT = 22, FLY = 23, ROLLS = 600 };

typedef struct {
    Mover mover;
    BodyTag tag;
    Body *body;
    Vec3 wish, hanging_at;
    int hanging_ticks;
    Vec3 moved;  /* in its last tick on the ground */
    int returns; /* ticks running in which it undid that */
} Actor;

typedef struct {
    Random random;
    Vec3 origin;
    Polytope solids[SOLIDS];
    Geometry *geometry;
    Bodies *bodies;
    Actor actors[ACTORS];
} Yard;

/* A floor, four walls and clutter. Every other yard is at the edge of the world. */
static void build_solids(Yard *yard) {
    SolidForm forms[SOLIDS] = {COURSE_FLOOR};
    SolidForm wall = course_box((Vec3){REACH, -2 * REACH, 0}, (Vec3){2 * REACH, 2 * REACH, 1e4});
    for (int i = 1; i < SOLIDS; i++)
        forms[i] = i <= 4 ? course_turned(wall, 90 * i) : course_random_solid(&yard->random, REACH);
    for (int i = 0; i < SOLIDS; i++) {
        forms[i].center = vec3_add(forms[i].center, yard->origin);
        yard->solids[i] = oracle_polytope(forms[i]);
    }
    yard->geometry = geometry_create(forms, SOLIDS);
}

static void teleport(Yard *yard, Actor *actor) {
    Vec3 place = course_random_vector(&yard->random, REACH - 100);
    place.z = random_below(&yard->random, 2) ? 0 : fabs(place.z) / 2 - 60;
    actor->mover.feet = vec3_add(yard->origin, place);
    mover_place(&actor->mover, (Scene){yard->geometry, .bodies = yard->bodies});
}

static void add_actor(Yard *yard, int index) {
    static const Shape shapes[] = {{34, 88}, {34, 88}, {34, 88}, {20, 20}, {60, 120}};
    Actor *actor = &yard->actors[index];
    actor->tag = (BodyTag)index + 1;
    actor->mover = (Mover){shapes[index % COUNT_OF(shapes)], 45, 45,
                           .filter = {.ignored = &actor->tag, .ignored_count = 1}};
    teleport(yard, actor);
    actor->body =
        bodies_add(yard->bodies, actor->tag, actor->mover.shape, course_center(&actor->mover));
}

static void choose_wish(Yard *yard, Actor *actor) {
    static const double speeds[] = {0, 0, 5, 400, 600, 600, 900, 20000};
    double yaw = random_range(&yard->random, 0, 360);
    if (random_below(&yard->random, 3) == 0)
        yaw = 45 * floor(yaw / 45);
    actor->wish =
        vec3_turned((Vec3){speeds[random_below(&yard->random, COUNT_OF(speeds))], 0, 0}, yaw);
}

static void check_bodies(const Yard *yard, const Actor *actor, Vec3 before) {
    Shape shape = actor->mover.shape;
    for (const Actor *other = yard->actors; other < yard->actors + ACTORS; other++) {
        Vec3 center = course_center(&other->mover);
        if (other == actor || vec3_distance(center, course_center(&actor->mover)) > 250)
            continue;
        double was = oracle_capsule_gap(shape, before, other->mover.shape, center);
        double gap =
            oracle_capsule_gap(shape, course_center(&actor->mover), other->mover.shape, center);
        assert_between(gap, lesser(was, 0) - DEEPEST, INFINITY);
    }
}

static void check_solids(const Yard *yard, Actor *actor) {
    const Mover *mover = &actor->mover;
    Vec3 place = vec3_sub(mover->feet, yard->origin);
    assert_between(place.z, -DEEPEST, INFINITY);
    assert_between(oracle_level_gap(yard->solids, SOLIDS, mover->shape, course_center(mover), 0),
                   -DEEPEST, 0);
    if (mover->on_ground || vec3_distance(mover->feet, actor->hanging_at) > 1) {
        actor->hanging_at = mover->feet;
        actor->hanging_ticks = 0;
    }
    assert_between(actor->hanging_ticks++, 0, LONGEST_HANG);
}

/* Only a slide downhill takes it against its wish, it never goes to and fro under one wish, and
   with none it stays where it is. */
static void check_walk(Actor *actor, Vec3 before) {
    Vec3 moved = vec3_sub(actor->mover.feet, before);
    if (moved.z >= 0)
        assert_between(vec3_dot(moved, vec3_normalized(actor->wish)), -DEEPEST, INFINITY);
    if (vec3_is_zero(actor->wish))
        assert_between(vec3_length(vec3_flat(moved)), 0, SETTLING);
    bool returned = vec3_length(vec3_add(moved, actor->moved)) < vec3_length(moved) / 10;
    actor->returns = returned && vec3_length(moved) > DEEPEST ? actor->returns + 1 : 0;
    actor->moved = moved;
    assert_between(actor->returns, 0, 3);
}

static void act(Yard *yard, Actor *actor) {
    Scene scene = {yard->geometry, .bodies = yard->bodies};
    Mover *mover = &actor->mover;
    uint64_t roll = random_below(&yard->random, ROLLS);
    if (roll < JUMP)
        choose_wish(yard, actor);
    else if (roll < TELEPORT && mover->on_ground)
        course_jump(mover);
    else if (roll == TELEPORT)
        teleport(yard, actor);
    Vec3 before = course_center(mover);
    Mover was = *mover;
    if (roll == FLY)
        mover_fly(mover, scene, course_random_vector(&yard->random, 300));
    else
        course_tick(mover, scene, actor->wish);
    bodies_move(yard->bodies, actor->body, mover->shape, course_center(mover));
    check_solids(yard, actor);
    check_bodies(yard, actor, before);
    if (roll != FLY)
        assert_between(mover->velocity.z, -INFINITY, greater(was.velocity.z, 0) + 1e-6);
    if (roll != FLY && was.on_ground)
        check_walk(actor, was.feet);
}

static void stays_out_of_everything(void **state) {
    (void)state;
    for (int seed = 0; seed < LEVELS; seed++) {
        Arena *arena = arena_create(&ADDRESS_SPACE, 1 << 20);
        Yard yard = {{seed}, .bodies = bodies_create(arena)};
        yard.origin = seed % 2 ? (Vec3){9e5, -9e5, 9e5} : (Vec3){0};
        build_solids(&yard);
        for (int i = 0; i < ACTORS; i++)
            add_actor(&yard, i);
        for (int turn = 0; turn < TICKS * ACTORS; turn++)
            act(&yard, &yard.actors[turn % ACTORS]);
        geometry_destroy(yard.geometry);
        arena_destroy(arena);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(stays_out_of_everything)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
