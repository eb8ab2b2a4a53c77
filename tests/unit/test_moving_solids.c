/* Random input in a room of lifts, presses, rams, doors and turntables, through whole ticks, judged
   by support/ride_judge.h.

   `test_moving_solids ROUNDS [FIRST]` plays that many rounds of 12,000 actor-ticks. */
#include "sim/movement/movement.h"
#include "sim/objects/motion.h"
#include "sim/play/objects.h"
#include "sim/play/play.h"
#include "support/course.h"
#include "support/game_rig.h"
#include "support/near.h"
#include "support/ride_judge.h"
#include "support/rough_mesh.h"

#define REACH 600.0 /* from the middle of the room to a wall */
enum { WALKERS = 12, MACHINES = 7, FIXTURES = 10, TICKS = 1000, MOST_REPORTS = 5 };

static int rounds = 10, first_round;

typedef enum { LIFT, PRESS, RAM, DOOR, TURNTABLE, FERRY, CABIN, MACHINE_KINDS } MachineKind;

static const char *const KIND_NAMES[] = {"lift",      "press", "ram",  "door",
                                         "turntable", "ferry", "cabin"};

typedef struct {
    MachineKind kind;
    Object *object;
    Mesh *mesh; /* or NULL */
    int waited;
} Machine;

static struct Round {
    int number;
    Random random;
    World *world;
    Vec3 origin;
    Machine machines[MACHINES]; /* the judge's first solids */
    Vec3 wishes[WALKERS];
    RideJudge judge;
    const Scripts *scripts;
} room;

static long verdicts[RIDE_VERDICT_COUNT], blocks, rides, pushes;

static double between(double low, double high) {
    return random_range(&room.random, low, high);
}

static bool one_in(uint64_t count) {
    return random_below(&room.random, count) == 0;
}

static Vec3 somewhere(double height) {
    return vec3_add(room.origin,
                    vec3_raised(vec3_flat(course_random_vector(&room.random, REACH)), height));
}

static void add_prism(RoughMesh *rough, SolidForm form) {
    Vec3 half = vec3_scale(form.size, 0.5), at[8];
    for (int i = 0; i < 8; i++) {
        Vec3 corner = box_corner((Box){vec3_scale(half, -1), half}, i);
        corner.z = form.shape == SOLID_RAMP && corner.x < 0 ? -half.z : corner.z;
        at[i] = vec3_add(form.center, vec3_turned(corner, form.yaw));
    }
    static const int faces[6][4] = {{1, 3, 7, 5}, {0, 4, 6, 2}, {2, 6, 7, 3},
                                    {0, 1, 5, 4}, {4, 5, 7, 6}, {0, 2, 3, 1}};
    for (int i = 0; i < 6; i++)
        rough_add_face(rough, at[faces[i][0]], at[faces[i][1]], at[faces[i][2]], at[faces[i][3]]);
}

/* A mesh's corners are floats, which is why a prism is made about its own centre. */
static void show_judge(SolidForm form, Whereabouts at) {
    RoughMesh rough = {0};
    int count;
    const MeshTriangle *triangles = form.mesh ? mesh_triangles(form.mesh, &count) : NULL;
    if (!triangles) {
        add_prism(&rough, (SolidForm){form.shape, .size = form.size});
        triangles = rough.triangles.items;
        count = rough.triangles.count;
    }
    form.scale = 1;
    room.judge.solids[room.judge.count++] =
        (JudgedSolid){oracle_map_create(triangles, count, form), at, at};
    free(rough.triangles.items);
}

/* Whole numbers, which a float holds. */
static Vec3 size_between(Vec3 least, Vec3 most) {
    return (Vec3){floor(between(least.x, most.x)), floor(between(least.y, most.y)),
                  floor(between(least.z, most.z))};
}

static SolidForm form_of(Machine *machine) {
    SolidShape shape = one_in(3) ? SOLID_RAMP : SOLID_BOX;
    Vec3 size = size_between((Vec3){120, 120, 2}, (Vec3){450, 450, shape == SOLID_RAMP ? 250 : 60});
    if (machine->kind == RAM || machine->kind == DOOR)
        size = size_between((Vec3){150, 1, 15}, (Vec3){400, 40, 350});
    SolidForm form = {
        shape, {machine->kind == DOOR ? size.x / 2 : 0, 0, size.z / 2}, size, .yaw = 0};
    if (machine->kind != CABIN && !one_in(4))
        return form;
    RoughMesh rough = {.random = {room.random.state}, .flaws = {.warp = one_in(2), .cut = 0.2}};
    if (machine->kind == CABIN) {
        rough_add_hut(&rough, 140, 300);
        rough_add_box(&rough, (Vec3){-200, -200, -10}, (Vec3){200, 200, 0}, FACES_ALL);
    } else {
        add_prism(&rough, form);
    }
    machine->mesh = rough_mesh_create(&rough.triangles);
    free(rough.triangles.items);
    return (SolidForm){SOLID_MESH, .mesh = machine->mesh, .scale = 1};
}

static void add_machines(void *context) {
    (void)context;
    for (int i = 0; i < MACHINES; i++) {
        Machine *machine = &room.machines[i];
        machine->kind = (MachineKind)random_below(&room.random, MACHINE_KINDS);
        ObjectEntry entry = {.position = somewhere(machine->kind == PRESS ? 300 : 0),
                             .has_solid = true};
        entry.yaw = one_in(2) ? 0 : between(0, 360);
        entry.solid = (Solid){.surface = names_intern(room.world->content->names, "default"),
                              .form = form_of(machine)};
        machine->object = object_create(room.world, &entry);
        owner_start(room.world, machine->object->owner);
        show_judge(entry.solid.form, (Whereabouts){entry.position, entry.yaw});
    }
}

/* A floor, four walls, a ceiling over part of it, and things to be pressed against. */
static Geometry *build_room(void) {
    SolidForm forms[FIXTURES] = {course_box((Vec3){-2000, -2000, -100}, (Vec3){2000, 2000, 0}),
                                 course_box((Vec3){0, -REACH, 380}, (Vec3){REACH, REACH, 400})};
    for (int i = 2; i < 6; i++)
        forms[i] = course_turned(
            course_box((Vec3){REACH, -2000, 0}, (Vec3){REACH + 100, 2000, 2000}), 90 * i);
    for (int i = 6; i < FIXTURES; i++) {
        Vec3 size = size_between((Vec3){20, 100, 10}, (Vec3){200, 500, 300});
        Vec3 center = vec3_sub(somewhere(size.z / 2), room.origin);
        forms[i] =
            (SolidForm){i == 6 ? SOLID_RAMP : SOLID_BOX, center, size, .yaw = between(0, 360)};
    }
    for (int i = 0; i < FIXTURES; i++)
        forms[i].center = vec3_add(forms[i].center, room.origin);
    for (int i = 0; i < FIXTURES; i++)
        show_judge(forms[i], (Whereabouts){0});
    return geometry_create(forms, FIXTURES);
}

static void send_off(Machine *machine) {
    static const double speeds[] = {20, 100, 100, 200, 200, 400, 900, 3000};
    Object *object = machine->object;
    Vec3 from = object->entity.position, to = from;
    double turn = 0;
    switch (machine->kind) {
    case LIFT: to.z = room.origin.z + between(-80, 350); break;
    case PRESS: to.z = room.origin.z + (one_in(2) ? 0 : 300); break;
    case RAM: to = somewhere(0); break;
    case DOOR:
    case TURNTABLE: turn = between(-270, 270); break;
    default:
        to = somewhere(one_in(2) ? 0 : between(0, 200));
        turn = one_in(2) ? 0 : between(-180, 180);
    }
    double seconds = (vec3_distance(from, to) + 3 * fabs(turn)) /
                     speeds[random_below(&room.random, COUNT_OF(speeds))];
    motion_glide(room.world, object, to, turn, greater(seconds, fabs(turn) / 1000),
                 one_in(3) ? EASE_SMOOTH : EASE_LINEAR);
    machine->waited = 0;
}

static void note_whereabouts(void) {
    for (int i = 0; i < MACHINES; i++) {
        const Entity *entity = &room.machines[i].object->entity;
        room.judge.solids[i].is = (Whereabouts){entity->position, entity->yaw};
    }
}

static void report(RideVerdict verdict, const Mover *was, Vec3 feet, const char *what) {
    if (verdicts[verdict]++ >= MOST_REPORTS || verdict == RIDE_FINE)
        return;
    Vec3 at = vec3_sub(was->feet, room.origin), moved = vec3_sub(feet, was->feet);
    print_error("round %d, tick %d: %s: %s %u, radius %g, %s at (%g, %g, %g), went (%g, %g, %g)\n",
                room.number, (int)room.world->tick, RIDE_VERDICT_NAMES[verdict], what,
                was->filter.self, was->shape.radius, was->on_ground ? "standing" : "in the air",
                at.x, at.y, at.z, moved.x, moved.y, moved.z);
}

/* Stands in for the scripts, to see the world at the moment at which an object is blocked. */
static void call_hook(World *world, Owner *owner, Hook hook, const Value *arguments, int count) {
    if (hook != HOOK_ON_BLOCKED) {
        room.scripts->call(world, owner, hook, arguments, count);
        return;
    }
    int index = 0;
    while (room.machines[index].object->owner != owner)
        index++;
    Machine *machine = &room.machines[index];
    const Glide *glide = &machine->object->glide;
    double share = ease_share(glide->ease, (glide->done + 1.0) / glide->ticks);
    Whereabouts wanted = {vec3_lerp(glide->from, glide->to, share),
                          glide->from_yaw + glide->turn * share};
    Mover blocker = movement_mover(actor_find(world, arguments[0].actor));
    note_whereabouts();
    RideVerdict verdict =
        ride_judge_blocker(&room.judge, &room.judge.solids[index], wanted, &blocker);
    if (verdict != RIDE_FINE)
        report(verdict, &blocker, blocker.feet, KIND_NAMES[machine->kind]);
    machine->waited++;
    blocks++;
}

/* Often onto a machine. */
static void teleport(Actor *actor) {
    const Volume *solid =
        room.machines[random_below(&room.random, MACHINES)].object->collider.volume;
    Box box = volume_box(solid);
    Vec3 over = vec3_raised(box_center(box), one_in(2) ? 0 : box_size(box).z / 2 + 5);
    movement_set_velocity(actor, (Vec3){0});
    movement_teleport(room.world, actor, one_in(2) ? somewhere(between(0, 100)) : over);
}

static void build_walker(Actor *actor, int index) {
    static const struct {
        double radius, height, step_height, max_slope;
    } builds[] = {{34, 176, 45, 45},
                  {34, 176, 45, 45},
                  {20, 40, 45, 45},
                  {60, 240, 45, 60},
                  {12, 90, 20, 35}};
    double *numbers = actor->walker.numbers;
    numbers[MOVEMENT_CAPSULE_RADIUS] = builds[index % COUNT_OF(builds)].radius;
    numbers[MOVEMENT_CAPSULE_HEIGHT] = builds[index % COUNT_OF(builds)].height;
    numbers[MOVEMENT_STEP_HEIGHT] = builds[index % COUNT_OF(builds)].step_height;
    numbers[MOVEMENT_MAX_SLOPE] = builds[index % COUNT_OF(builds)].max_slope;
    actor->collider.solid = index < WALKERS * 2 / 3;
    teleport(actor);
}

/* Returns whether it jumps. */
static bool decide(Actor *actor, Vec3 *wish) {
    static const double scales[] = {1, 1, 1, 1, 0, 0.25, 2};
    Vec3 at = vec3_sub(actor->entity.position, room.origin);
    if (one_in(300) || at.z < -1 || greater(fabs(at.x), fabs(at.y)) > REACH)
        teleport(actor);
    if (one_in(40)) {
        *wish = one_in(2) ? (Vec3){0} : vec3_turned((Vec3){1, 0, 0}, between(0, 360));
        actor->walker.numbers[MOVEMENT_MAX_SPEED] = one_in(2) ? 150 : 600;
    }
    if (one_in(150))
        actor->entity.time_scale = scales[random_below(&room.random, COUNT_OF(scales))];
    if (one_in(500))
        entity_hit_stop(&actor->entity, 0.2);
    actor->walker.wish = *wish;
    if (!actor->walker.on_ground || !one_in(150))
        return false;
    movement_set_velocity(
        actor, vec3_raised(actor->walker.velocity, actor_number(actor, MOVEMENT_JUMP_SPEED)));
    return true;
}

static void note_crowd(RideTick *ticks, int index) {
    RideTick *tick = &ticks[index];
    for (int i = 0; i < WALKERS; i++) {
        const Mover *other = &ticks[i].before;
        double reach = other->shape.radius + tick->before.shape.radius + 1 +
                       vec3_distance(other->feet, ticks[i].after.feet) +
                       vec3_distance(tick->before.feet, tick->after.feet);
        if (i == index || vec3_length(vec3_flat(vec3_sub(other->feet, tick->before.feet))) >= reach)
            continue;
        tick->is_crowded = true;
        Vec3 way = vec3_sub(ticks[i].after.feet, other->feet);
        /* One that is lifted into a walker in the air pushes it aside by as much. */
        tick->nudged +=
            vec3_length(vec3_flat(way)) + (tick->before.on_ground ? 0 : greater(way.z, 0));
    }
}

static void play_tick(void *context) {
    (void)context;
    Actor **actors = room.world->actors.items;
    RideTick ticks[WALKERS];
    for (int i = 0; i < MACHINES; i++) {
        Machine *machine = &room.machines[i];
        if (object_is_moving(machine->object) ? machine->waited > 10 || one_in(200) : one_in(10))
            send_off(machine);
        room.judge.solids[i].was = room.judge.solids[i].is;
    }
    for (int i = 0; i < WALKERS; i++)
        ticks[i] = (RideTick){.jumps = decide(actors[i], &room.wishes[i])};
    for (int i = 0; i < WALKERS; i++) {
        ticks[i].before = movement_mover(actors[i]);
        ticks[i].turned = -actors[i]->entity.yaw;
    }
    world_step(room.world, &(TickInput){0});
    note_whereabouts();
    for (int i = 0; i < WALKERS; i++) {
        RideTick *tick = &ticks[i];
        tick->after = movement_mover(actors[i]);
        tick->turned += actors[i]->entity.yaw;
        tick->seconds = entity_tick_seconds(&actors[i]->entity);
        tick->speed = greater(vec3_length(tick->before.velocity), 600) + 100;
        tick->wishes = !vec3_is_zero(room.wishes[i]);
    }
    RideVerdict found[WALKERS];
    for (int i = 0; i < WALKERS; i++) {
        if (actors[i]->collider.solid)
            note_crowd(ticks, i);
        found[i] = ride_judge_tick(&room.judge, &ticks[i]);
        report(found[i], &ticks[i].before, ticks[i].after.feet, "actor");
    }
    for (int i = 0; i < WALKERS; i++)
        if (found[i] != RIDE_FINE)
            teleport(actors[i]);
}

static void build_walkers(void *context) {
    (void)context;
    for (int i = 0; i < WALKERS; i++)
        build_walker(room.world->actors.items[i], i);
}

static void run(Game *game, void (*body)(void *)) {
    ScriptError error;
    if (script_run(game->script, body, NULL, &error) != SCRIPT_OK)
        fail_msg("%s", error.message);
}

static void play_round(Generation *files, int number) {
    Game *game = rig_start(files, (GameSetup){0}, 0);
    World *world = game->world;
    room = (struct Round){number, {number}, world, .scripts = world->host->scripts};
    room.origin = course_random_vector(&room.random, number % 3 == 2 ? 9e5 : 0);
    Scripts scripts = *room.scripts;
    scripts.call = call_hook;
    world->host->scripts = &scripts;
    run(game, add_machines);
    Level level = *world->level;
    Solid solids[FIXTURES];
    for (int i = 0; i < FIXTURES; i++)
        solids[i] = level.solids[0];
    Geometry *geometry = build_room();
    level.geometry = geometry;
    level.solids = solids;
    world->level = &level;
    run(game, build_walkers);
    for (int tick = 0; tick < TICKS; tick++)
        run(game, play_tick);
    game_destroy(game);
    geometry_destroy(geometry);
    for (int i = 0; i < MACHINES; i++)
        if (room.machines[i].mesh)
            mesh_destroy(room.machines[i].mesh);
    for (int i = 0; i < room.judge.count; i++)
        oracle_map_destroy(room.judge.solids[i].map);
    rides += room.judge.rides;
    pushes += room.judge.pushes;
}

static Generation *make_game(Names *names) {
    Sources sources = {0};
    char *level = text_format("{\"solids\": [{\"center\": [0, 0, 0]}], \"actors\": [");
    for (int i = 0; i < WALKERS; i++)
        text_append(&level, "{\"character\": \"walker\"}%s", i < WALKERS - 1 ? "," : "]}");
    rig_put(&sources, "content/levels/yard.json", level);
    rig_put(&sources, "content/characters/walker.json", "{}");
    rig_put(&sources, "scripts/idle.lua", "State(\"Idle\")");
    rig_put(&sources, "content/game.json", "{\"start_level\": \"yard\", \"player\": \"walker\"}");
    free(level);
    return rig_files(sources, names);
}

static void solids_carry_and_push_soundly(void **state) {
    (void)state;
    Names *names = names_create();
    Generation *files = make_game(names);
    for (int number = first_round; number < first_round + rounds; number++)
        play_round(files, number);
    generation_release(files);
    names_destroy(names);
    long ticks = 0;
    for (int i = 0; i < RIDE_VERDICT_COUNT; i++) {
        ticks += verdicts[i];
        print_message("%s: %ld\n", RIDE_VERDICT_NAMES[i], verdicts[i]);
    }
    print_message("rides: %ld; pushes: %ld; blocks: %ld\n", rides, pushes, blocks);
    assert_int_equal(verdicts[RIDE_FINE], ticks);
    assert_true(rides > ticks / 20 && pushes > ticks / 1000 && blocks > ticks / 1000);
}

int main(int count, char **arguments) {
    rounds = count > 1 ? (int)strtol(arguments[1], NULL, 10) : rounds;
    first_round = count > 2 ? (int)strtol(arguments[2], NULL, 10) : 0;
    const struct CMUnitTest tests[] = {cmocka_unit_test(solids_carry_and_push_soundly)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
