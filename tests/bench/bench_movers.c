/* Times the mover alone: crowds that run, jump and rest at 60 Hz among random solids. */
#include "base/memory.h"
#include "platform/address_space.h"
#include "platform/clock.h"
#include "support/course.h"
#include <stdio.h>
#include <stdlib.h>

#define SOLIDS 10000
#define REACH 40000
#define TICKS 240

typedef struct {
    Mover mover;
    BodyTag tag;
    Body *body;
    Vec3 wish;
} Runner;

static Geometry *build_city(Random *random) {
    SolidForm *forms = memory_alloc((SOLIDS + 1) * sizeof *forms);
    for (int i = 0; i < SOLIDS; i++)
        forms[i] = course_random_solid(random, REACH);
    forms[SOLIDS] = COURSE_FLOOR;
    Geometry *geometry = geometry_create(forms, SOLIDS + 1);
    free(forms);
    return geometry;
}

static void measure(const Geometry *geometry, Random *random, int count, double speed) {
    Arena *arena = arena_create(&ADDRESS_SPACE, 64 << 20);
    Bodies *bodies = bodies_create(arena);
    Scene scene = {geometry, .bodies = bodies};
    Runner *runners = memory_alloc((size_t)count * sizeof *runners);
    for (int i = 0; i < count; i++) {
        Runner *runner = &runners[i];
        runner->mover = course_hero(scene, vec3_flat(course_random_vector(random, REACH)));
        runner->tag = (BodyTag)i + 1;
        runner->mover.filter = (TraceFilter){.ignored = &runner->tag, .ignored_count = 1};
        runner->body = bodies_add(bodies, runner->tag, COURSE_HERO, course_center(&runner->mover));
        runner->wish = vec3_turned((Vec3){speed, 0, 0}, random_range(random, 0, 360));
    }
    double start = clock_cpu_seconds();
    for (int tick = 0; tick < TICKS; tick++) {
        for (int i = 0; i < count; i++) {
            Runner *runner = &runners[i];
            if (speed > 0 && (tick + 37 * i) % TICKS == 0 && runner->mover.on_ground)
                course_jump(&runner->mover);
            course_tick(&runner->mover, scene, runner->wish);
            bodies_move(bodies, runner->body, COURSE_HERO, course_center(&runner->mover));
        }
    }
    printf("%5d movers at %3.0f cm/s: %.3f ms a tick\n", count, speed,
           (clock_cpu_seconds() - start) * 1000 / TICKS);
    free(runners);
    arena_destroy(arena);
}

int main(void) {
    Random random = {1};
    Geometry *geometry = build_city(&random);
    measure(geometry, &random, 1000, 0);
    measure(geometry, &random, 1000, 600);
    measure(geometry, &random, 10000, 600);
    geometry_destroy(geometry);
    return 0;
}
