/* Random input over rough meshes, through the bare mover and through actors' own movement, judged
   by support/walk_judge.h. Nobody may be thrown, frozen or held in the air.

   `test_mover_meshes ROUNDS [MODEL...]` plays that many rounds of 10,000 actor-ticks, on generated
   levels or on each model. */
#include "platform/files/files.h"
#include "sim/movement/movement.h"
#include "support/course.h"
#include "support/game_rig.h"
#include "support/near.h"
#include "support/rough_mesh.h"
#include "support/walk_judge.h"

#define REACH 1000.0
#define LONGEST_STAY 40 /* ticks in one place, after which it must show that it can leave */
enum { WALKERS = 10, TICKS = 1000, MOST_REPORTS = 10 };

/* What a walker does on a roll of the die. Below JUMP it turns, up to TELEPORT it jumps, and past
   SETTLE it carries on. */
enum { JUMP = 10, TELEPORT = 25, SETTLE = 26, ROLLS = 600 };

static int rounds = 18;
static char **models;
static int model_count;

typedef struct {
    Actor *actor;
    Vec3 wish;
    WalkMemory memory;
    Vec3 stayed_at;
    int stayed_ticks;
    bool has_roamed; /* from where it was put, which may be a place with no way out */
    Vec3 put_at;
} Roamer;

typedef struct {
    int number;
    bool bare; /* the mover is called directly, with no acceleration */
    Random random;
    World *world;
    Judge judge;
    Roamer roamers[WALKERS];
} Round;

static long verdicts[VERDICT_COUNT], ticks_on_ground, escapes;

static Mover mover_of(const Actor *actor) {
    return (Mover){actor_shape(actor),
                   actor_number(actor, MOVEMENT_STEP_HEIGHT),
                   actor_number(actor, MOVEMENT_MAX_SLOPE),
                   {.ignored = &actor->entity.id, .ignored_count = 1},
                   actor->entity.position,
                   actor->walker.velocity,
                   actor->walker.on_ground};
}

static void set_number(Actor *actor, MovementNumber number, double value) {
    actor->walker.numbers[number] = value;
}

static void jump(Actor *actor) {
    if (actor->walker.on_ground)
        movement_set_velocity(
            actor, vec3_raised(actor->walker.velocity, actor_number(actor, MOVEMENT_JUMP_SPEED)));
}

/* Returns the level velocity that it set out with, or for a tick off a ledge a bound on that. */
static Vec3 step_actor(World *world, Actor *actor, Vec3 wish) {
    Actor was = *actor;
    Vec3 level = vec3_flat(was.walker.velocity);
    double push = actor_number(actor, MOVEMENT_ACCELERATION) * COURSE_TICK;
    actor->walker.wish = wish;
    movement_step(world, actor);
    if (!was.walker.on_ground)
        return vec3_add_scaled(level, wish, push * actor_number(actor, MOVEMENT_AIR_CONTROL));
    if (actor->walker.on_ground)
        return actor->walker.stride;
    return vec3_scale(vec3_normalized(vec3_add(level, wish)),
                      greater(vec3_length(was.walker.stride), vec3_length(level)) + push);
}

static Vec3 step(const Round *round, Actor *actor, Vec3 wish) {
    if (!round->bare)
        return step_actor(round->world, actor, wish);
    Vec3 wanted = vec3_scale(wish, actor_number(actor, MOVEMENT_MAX_SPEED));
    Mover mover = mover_of(actor);
    Bodies *bodies = actor->collider.body ? round->world->bodies : NULL;
    course_tick(&mover, (Scene){round->world->level->geometry, .bodies = bodies}, wanted);
    actor->entity.position = mover.feet;
    actor->walker.velocity = mover.velocity;
    actor->walker.on_ground = mover.on_ground;
    if (bodies)
        bodies_move(bodies, actor->collider.body, mover.shape, course_center(&mover));
    return wanted;
}

/* Whether a copy of it, with nobody else in the way, gets anywhere by running or by jumping. */
static bool can_leave(const Round *round, const Actor *actor) {
    enum { WAYS = 24 };
    for (int try = 0; try < 2 * WAYS; try++) {
        Actor ghost = *actor;
        ghost.collider.body = NULL;
        ghost.collider.solid = false;
        set_number(&ghost, MOVEMENT_MAX_SPEED, 400);
        Vec3 way = vec3_turned((Vec3){1, 0, 0}, try * 7 * 360.0 / WAYS);
        for (int tick = 0; tick < 40; tick++) {
            if (try >= WAYS)
                jump(&ghost);
            step(round, &ghost, way);
            if (vec3_distance(ghost.entity.position, actor->entity.position) > 10)
                return true;
        }
    }
    return false;
}

static bool is_trapped(const Round *round, Roamer *roamer) {
    Vec3 feet = roamer->actor->entity.position;
    roamer->has_roamed |= vec3_length(vec3_flat(vec3_sub(feet, roamer->put_at))) > 50;
    if (vec3_distance(feet, roamer->stayed_at) > 1) {
        roamer->stayed_at = feet;
        roamer->stayed_ticks = 0;
    }
    if (!roamer->has_roamed || ++roamer->stayed_ticks != LONGEST_STAY)
        return false;
    escapes++;
    return !can_leave(round, roamer->actor);
}

static Vec3 random_place(Round *round) {
    const TriangleMap *map = round->judge.map;
    const Vec3 *corners = map->triangles[random_below(&round->random, map->count)].corners;
    Vec3 on_edge = vec3_lerp(corners[0], corners[1], random_unit(&round->random));
    return vec3_add(on_edge, vec3_raised(course_random_vector(&round->random, 100), 80));
}

static void teleport(Round *round, Roamer *roamer) {
    movement_set_velocity(roamer->actor, (Vec3){0});
    movement_teleport(round->world, roamer->actor, random_place(round));
    *roamer = (Roamer){roamer->actor, roamer->wish, .put_at = roamer->actor->entity.position};
}

/* Often toward a corner of a triangle nearby, since that is where walls meet. */
static void choose_wish(Round *round, Roamer *roamer) {
    static const double speeds[] = {0, 5, 150, 400, 400, 600, 600, 900, 3000};
    double speed = speeds[random_below(&round->random, COUNT_OF(speeds))];
    Vec3 way = vec3_turned((Vec3){1, 0, 0}, 15 * floor(random_range(&round->random, 0, 24)));
    CornersList *near = &round->judge.found;
    oracle_map_find(round->judge.map, actor_center(roamer->actor), (Vec3){200, 200, 10}, near);
    if (near->count > 0 && random_below(&round->random, 3) > 0) {
        const Corners *aim = near->items[random_below(&round->random, near->count)];
        way =
            vec3_sub(aim->corners[random_below(&round->random, 3)], roamer->actor->entity.position);
    }
    roamer->wish = speed > 0 ? vec3_normalized(vec3_flat(way)) : (Vec3){0};
    set_number(roamer->actor, MOVEMENT_MAX_SPEED, speed);
}

static void report(const Round *round, const WalkTick *tick, Verdict verdict) {
    if (verdicts[verdict]++ >= MOST_REPORTS || verdict == VERDICT_FINE)
        return;
    const Mover *was = &tick->before;
    Vec3 moved = vec3_sub(tick->after.feet, was->feet);
    print_error("round %d, tick %d: %s: radius %g, %s at (%.9g, %.9g, %.9g), asked to go "
                "(%g, %g, %g), went (%g, %g, %g)\n",
                round->number, (int)round->world->tick, VERDICT_NAMES[verdict], was->shape.radius,
                was->on_ground ? "standing" : "in the air", was->feet.x, was->feet.y, was->feet.z,
                tick->motion.x, tick->motion.y, tick->motion.z, moved.x, moved.y, moved.z);
}

static void act(Round *round, Roamer *roamer) {
    Actor *actor = roamer->actor;
    uint64_t roll = random_below(&round->random, ROLLS);
    if (roll == TELEPORT || actor->entity.position.z < round->judge.map->box.low.z - 200)
        teleport(round, roamer);
    else if (roll < JUMP)
        choose_wish(round, roamer);
    else if (roll < TELEPORT)
        jump(actor);

    Mover others[WALKERS];
    round->judge.others = others;
    round->judge.other_count = 0;
    for (int i = 0; i < WALKERS && actor->collider.body; i++)
        if (round->roamers[i].actor != actor && round->roamers[i].actor->collider.body)
            others[round->judge.other_count++] = mover_of(round->roamers[i].actor);

    WalkTick tick = {.before = mover_of(actor)};
    if (roll == SETTLE && !actor->collider.body) {
        /* As after a reload, which must not move one that fits. */
        movement_settle(round->world, actor);
    } else {
        double gravity = actor_number(actor, MOVEMENT_GRAVITY);
        double rise =
            actor->walker.on_ground ? 0 : actor->walker.velocity.z - gravity * COURSE_TICK / 2;
        tick.motion = vec3_scale(vec3_raised(step(round, actor, roamer->wish), rise), COURSE_TICK);
    }
    tick.after = mover_of(actor);
    Verdict verdict = judge_tick(&round->judge, &tick, &roamer->memory);
    if (verdict == VERDICT_FINE && is_trapped(round, roamer))
        verdict = VERDICT_FROZEN;
    ticks_on_ground += actor->walker.on_ground;
    report(round, &tick, verdict);
    if (verdict != VERDICT_FINE)
        teleport(round, roamer);
}

static void add_roamer(Round *round, int index) {
    static const struct {
        double radius, height, step_height, max_slope;
    } builds[] = {{34, 176, 45, 45},
                  {34, 176, 45, 45},
                  {20, 40, 45, 45},
                  {60, 240, 45, 60},
                  {12, 90, 20, 35}};
    Actor *actor = round->roamers[index].actor = round->world->actors.items[index];
    set_number(actor, MOVEMENT_CAPSULE_RADIUS, builds[index % COUNT_OF(builds)].radius);
    set_number(actor, MOVEMENT_CAPSULE_HEIGHT, builds[index % COUNT_OF(builds)].height);
    set_number(actor, MOVEMENT_STEP_HEIGHT, builds[index % COUNT_OF(builds)].step_height);
    set_number(actor, MOVEMENT_MAX_SLOPE, builds[index % COUNT_OF(builds)].max_slope);
    actor->collider.solid = index < WALKERS / 2;
    actor->entity.pace = 1; /* as a tick would set it */
}

/* Rounds differ in how the mesh is placed, and every other one is of the bare mover. */
static void play_round(Generation *files, const Mesh *mesh, int number) {
    Game *game = rig_start(files, (GameSetup){0}, 0);
    Round round = {number, number % 2, {number}, .world = game->world};
    SolidForm form = {SOLID_MESH, .mesh = mesh, .scale = 1};
    if (number % 3 > 0) {
        form.center = course_random_vector(&round.random, number % 3 == 1 ? 1000 : 9e5);
        form.yaw = random_range(&round.random, 0, 360);
        form.scale = random_range(&round.random, 0.8, 1.5);
    }
    int count;
    const MeshTriangle *triangles = mesh_triangles(mesh, &count);
    TriangleMap *map = oracle_map_create(triangles, count, form);
    Geometry *geometry = geometry_create(&form, 1);
    Level level = *game->world->level;
    level.geometry = geometry;
    game->world->level = &level;
    round.judge.map = map;
    for (int i = 0; i < WALKERS; i++)
        add_roamer(&round, i);
    for (int i = 0; i < WALKERS; i++) {
        teleport(&round, &round.roamers[i]);
        choose_wish(&round, &round.roamers[i]);
    }
    for (; game->world->tick < TICKS; game->world->tick++)
        for (int i = 0; i < WALKERS; i++)
            act(&round, &round.roamers[i]);
    game_destroy(game);
    geometry_destroy(geometry);
    oracle_map_destroy(map);
    free(round.judge.found.items);
}

/* A game of walkers whose scripts do nothing, whose one solid is a box or else the model at `path`.
 */
static Generation *make_game(Names *names, const char *path) {
    Sources sources = {0};
    char *solid = text_format("\"size\": [1, 1, 1]");
    if (path) {
        const char *ending = strrchr(path, '.');
        char *bytes, *name = text_format("content/level%s", ending ? ending : "");
        size_t size;
        Problems problems = {0};
        rig_expect(file_read(path, sources_most_bytes(name), &bytes, &size) &&
                       sources_put(&sources, name, bytes, size, &problems),
                   &problems, path);
        free(solid);
        solid = text_format("\"shape\": \"mesh\", \"file\": \"%s\"", strchr(name, '/') + 1);
        free(bytes);
        free(name);
    }
    char *level = text_format("{\"solids\": [{\"center\": [0, 0, 0], %s}], \"actors\": [", solid);
    for (int i = 0; i < WALKERS; i++)
        text_append(&level, "{\"character\": \"walker\"}%s", i < WALKERS - 1 ? "," : "]}");
    rig_put(&sources, "content/levels/yard.json", level);
    rig_put(&sources, "content/characters/walker.json", "{}");
    rig_put(&sources, "scripts/idle.lua", "State(\"Idle\")");
    rig_put(&sources, "content/game.json", "{\"start_level\": \"yard\", \"player\": \"walker\"}");
    free(level);
    free(solid);
    return rig_files(sources, names);
}

/* The model on a floor, since it may be only a piece of a level. */
static Mesh *mesh_of_model(Names *names, const char *path) {
    Generation *files = make_game(names, path);
    const Mesh *model = game_find_level(files->content, NULL, NULL)->solids[0].form.mesh;
    RoughMesh rough = {0};
    int count;
    const MeshTriangle *triangles = mesh_triangles(model, &count);
    for (int i = 0; i < count; i++)
        list_push(&rough.triangles, triangles[i]);
    Box box = mesh_box(model);
    rough_add_box(&rough, vec3_add(box.low, (Vec3){-500, -500, -100}),
                  (Vec3){box.high.x + 500, box.high.y + 500, box.low.z}, FACES_ALL);
    Mesh *mesh = rough_mesh_create(&rough.triangles);
    free(rough.triangles.items);
    generation_release(files);
    return mesh;
}

static Mesh *mesh_of_seed(int seed) {
    RoughMesh rough = {.random = {~(uint64_t)seed}};
    rough_add_level(&rough, REACH);
    Mesh *mesh = rough_mesh_create(&rough.triangles);
    free(rough.triangles.items);
    return mesh;
}

static void nobody_is_thrown_frozen_or_held_in_the_air(void **state) {
    (void)state;
    Names *names = names_create();
    Generation *files = make_game(names, NULL);
    for (int number = 0; number < rounds && model_count == 0; number++) {
        Mesh *mesh = mesh_of_seed(number);
        play_round(files, mesh, number);
        mesh_destroy(mesh);
    }
    for (int i = 0; i < model_count; i++) {
        print_message("%s\n", models[i]);
        Mesh *mesh = mesh_of_model(names, models[i]);
        for (int number = 0; number < rounds; number++)
            play_round(files, mesh, number);
        mesh_destroy(mesh);
    }
    generation_release(files);
    names_destroy(names);
    long ticks = 0;
    for (int i = 0; i < VERDICT_COUNT; i++) {
        ticks += verdicts[i];
        print_message("%s: %ld\n", VERDICT_NAMES[i], verdicts[i]);
    }
    assert_int_equal(verdicts[VERDICT_FINE], ticks);
    /* The walkers did walk, jump and get into corners. */
    assert_in_range(ticks_on_ground, ticks / 5, ticks * 4 / 5);
    assert_true(escapes > ticks / 10000);
}

int main(int count, char **arguments) {
    if (count > 1) {
        rounds = (int)strtol(arguments[1], NULL, 10);
        models = arguments + 2;
        model_count = count - 2;
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nobody_is_thrown_frozen_or_held_in_the_air)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
