/* The view's effects, as far as the triangles that OpenGL would be given. */
#include "sim/animation/playback.h"
#include "sim/objects/motion.h"
#include "support/presentation_fixture.h"
#include "view/effects/effects_private.h"

static const Vec3 EYE = {-500, 0, 300};

/* The hero's hand is 100 ahead and 100 up, and a swing turns it by 12 degrees a frame. */
static Effects *open_stage(void **state) {
    PUT("skeletons/body.json",
        "{'bones': [{'name': 'root'}], 'sockets': [{'name': 'muzzle', 'bone': 'root'},"
        "{'name': 'hand_r', 'bone': 'root', 'at': [100, 0, 100]}]}");
    PUT("clips/turn.json",
        "{'skeleton': 'body', 'frames': 10, 'keys': [{'frame': 0, 'root': [0, 0, 0]},"
        "{'frame': 2, 'root': [0, 24, 0]}, {'frame': 6, 'root': [0, 72, 0], 'ease': 'linear'},"
        "{'frame': 10, 'root': [0, 120, 0]}]}");
    PUT("montages/swing.json",
        "{'frame_rate': 30, 'sections': [{'clip': 'turn', 'frames': 10, 'windows': [{'from': 2,"
        "'to': 6, 'name': 'hit', 'sweep': {'socket': 'hand_r', 'radius': 5}}]}]}");
    PUT("characters/hero.json", "{'model': {'skeleton': 'body'}}");
    SCRIPT("");
    return effects_create();
}

static void start_calls(void **state, Effects *effects) {
    ERROR_IS("");
    for (int i = 0; i < presentation_call_count(THEATRE->presentation); i++)
        effects_start(effects, THEATRE->world, presentation_command(THEATRE->presentation, i));
    presentation_clear_calls(THEATRE->presentation);
}

static void step(void **state, Effects *effects, int ticks) {
    for (int i = 0; i < ticks; i++) {
        int64_t number = event_log_end(&THEATRE->host.events);
        world_step(THEATRE->world, &(TickInput){0});
        effects_step(effects, THEATRE->world);
        for (; number < event_log_end(&THEATRE->host.events); number++)
            presentation_observe(THEATRE->presentation, THEATRE->world, &THEATRE->viewer,
                                 event_log_at(&THEATRE->host.events, number));
        start_calls(state, effects);
    }
}

/* Steps a tick, in which a handler runs `statements`. */
static void start(void **state, Effects *effects, const char *statements) {
    char *script = text_format("local A = Effects('A') function A:ping() %s end", statements);
    SCRIPT(script);
    free(script);
    step(state, effects, 1);
    SEND("ping");
    start_calls(state, effects);
}

static int build(void **state, Effects *effects, double blend) {
    Camera camera = camera_make(transform_upright(EYE, 0), 90, 16.0 / 9);
    effects_build_mesh(effects, THEATRE->world, &THEATRE->viewer, &camera, blend);
    return effects->mesh.vertices.count;
}

static Vec3 vertex(const Effects *effects, int index) {
    const float *position = effects->mesh.vertices.items[index].position;
    return vec3_add(EYE, (Vec3){position[0], position[1], position[2]});
}

static void the_oldest_makes_room(void **state) {
    Effects *effects = open_stage(state);
    start(state, effects,
          "for i = 1, 300 do fx.decal({ position = vec3(i, 0, 0) }) "
          "fx.particles({ position = vec3(i, 0, 0), count = 1000 }) end");
    const EffectList *decals = &effects->lists[FX_DECAL], *bursts = &effects->lists[FX_PARTICLES];
    assert_int_equal(decals->count, 256);
    assert_near(decals->items[0].command.position.x, 300 - 256 + 1, 0);
    assert_int_equal(bursts->count, 4096 / 1000);
    assert_near(bursts->items[0].command.position.x, 297, 0);
    effects_destroy(effects);
}

static void an_effect_lasts_its_life_and_not_past_a_rewind(void **state) {
    Effects *effects = open_stage(state);
    start(state, effects,
          "for _, life in ipairs({ 0, 0.1, 9 }) do "
          "fx.ring({ position = vec3(0, 0, 0), life = life }) end");
    assert_int_equal(build(state, effects, 1), 3 * 6);
    step(state, effects, 1);
    assert_int_equal(build(state, effects, 0), 2 * 6);
    step(state, effects, 4);
    assert_int_equal(build(state, effects, 0.9), 2 * 6);
    step(state, effects, 1);
    assert_int_equal(build(state, effects, 0), 1 * 6);
    THEATRE->world->tick -= 3;
    step(state, effects, 1);
    assert_int_equal(build(state, effects, 0), 0);
    effects_destroy(effects);
}

static void a_decal_lies_on_its_surface_and_within_its_edges(void **state) {
    Effects *effects = open_stage(state);
    start(state, effects,
          "for _, y in ipairs({ 0, 90 }) do "
          "fx.decal({ position = vec3(1000, y, 200), normal = vec3(-2, 0, 0), size = 60 }) end");
    assert_int_equal(build(state, effects, 1), 2 * 6);
    for (int i = 0; i < 2 * 6; i++)
        assert_between(vertex(effects, i).x, 999.5, 999.99);
    assert_near(effects->lists[FX_DECAL].items[0].command.size, 60, 0);
    assert_between(effects->lists[FX_DECAL].items[1].command.size, 15, 25);
    effects_destroy(effects);
}

static void particles_repeat_whatever_was_drawn_and_stay_above_the_floor(void **state) {
    Effects *effects = open_stage(state);
    Hash pictures[2];
    for (int run = 0; run < 2; run++) {
        THEATRE->world->tick = 0;
        start(state, effects,
              "fx.particles({ position = vec3(300, 0, 50), style = 'spark', count = 40, "
              "size = 0.1, gravity = 980, spread = 180, life = 4 })");
        for (int tick = 0; tick < 100; tick++) {
            step(state, effects, 1);
            if (run)
                build(state, effects, 0.3);
        }
        assert_int_equal(build(state, effects, 1), 40 * 6);
        pictures[run] = hash_bytes(0, effects->mesh.vertices.items, sizeof(EffectVertex) * 40 * 6);
    }
    assert_int_equal(pictures[0], pictures[1]);
    for (int i = 0; i < 40 * 6; i++)
        assert_near(vertex(effects, i).z, 0, 4);
    effects_destroy(effects);
}

static void a_shell_bounces_off_a_wall_and_rests_on_the_floor(void **state) {
    Effects *effects = open_stage(state);
    start(state, effects, "fx.shell({ position = vec3(980, 0, 150), velocity = vec3(400, 0, 0) })");
    step(state, effects, 120);
    const Effect *shell = &effects->lists[FX_SHELL].items[0];
    assert_between(shell->command.position.x, 800, 980);
    assert_between(shell->command.position.z, 0, 1);
    assert_true(vec3_equal(shell->previous, shell->command.position));
    effects_destroy(effects);
}

static Vec3 card_middle(const Effects *effects) {
    return vec3_lerp(vertex(effects, 0), vertex(effects, 2), 0.5);
}

static void a_decal_on_an_object_moves_hides_and_goes_with_it(void **state) {
    Effects *effects = open_stage(state);
    Object *door = theatre_box(THEATRE, (Vec3){300, 0, 200}, (Vec3){20, 200, 200});
    start(state, effects, "fx.decal({ position = vec3(290, 50, 200), normal = vec3(-1, 0, 0) })");
    motion_glide(THEATRE->world, door, (Vec3){300, 0, 400}, 180, 2 * TICK_SECONDS, EASE_LINEAR);
    step(state, effects, 1);
    assert_int_equal(build(state, effects, 0), 6);
    assert_at(card_middle(effects), 290, 50, 200, 0.2);
    build(state, effects, 0.5);
    assert_at(card_middle(effects), 300 - 60 / sqrt(2), 40 / sqrt(2), 250, 0.2);
    build(state, effects, 1);
    assert_at(card_middle(effects), 250, -10, 300, 0.2);
    assert_near(vertex(effects, 1).y, -10, 0.2);
    door->entity.visible = false;
    assert_int_equal(build(state, effects, 1), 0);
    object_remove(THEATRE->world, door);
    step(state, effects, 1);
    assert_int_equal(effects->lists[FX_DECAL].count, 0);
    effects_destroy(effects);
}

static void a_shell_rides_a_lift_and_falls_when_that_goes(void **state) {
    Effects *effects = open_stage(state);
    Object *lift = theatre_box(THEATRE, (Vec3){300, 0, 100}, (Vec3){200, 200, 20});
    motion_glide(THEATRE->world, lift, (Vec3){300, 0, 500}, 0, 2, EASE_LINEAR);
    start(state, effects, "fx.shell({ position = vec3(300, 0, 200), life = 9 })");
    step(state, effects, 130);
    const FxCommand *shell = &effects->lists[FX_SHELL].items[0].command;
    assert_at(shell->position, 300, 0, 510, 1);
    object_remove(THEATRE->world, lift);
    step(state, effects, 180);
    assert_at(shell->position, 300, 0, 0, 1);
    effects_destroy(effects);
}

static Hash picture_at(void **state, Effects *effects, double blend) {
    int count = build(state, effects, blend);
    assert_true(count > 0);
    return hash_bytes(0, effects->mesh.vertices.items, sizeof(EffectVertex) * count);
}

static void a_pause_holds_particles_where_they_were(void **state) {
    Effects *effects = open_stage(state);
    start(state, effects, "fx.particles({ position = vec3(300, 0, 200), life = 0.5 })");
    step(state, effects, 5);
    Hash before = picture_at(state, effects, 1);
    THEATRE->world->paused = true;
    step(state, effects, 60);
    assert_int_equal(picture_at(state, effects, 0.3), before);
    THEATRE->world->paused = false;
    step(state, effects, 1);
    assert_int_equal(picture_at(state, effects, 0), before);
    assert_int_not_equal(picture_at(state, effects, 1), before);
    effects_destroy(effects);
}

static bool shown_above(void *context, const Actor *actor, const char *socket, Transform *place) {
    *place = transform_upright(vec3_raised(actor->entity.position, *(double *)context), 0);
    return strcmp(socket, "muzzle") == 0;
}

static void a_flash_at_the_muzzle_follows_the_one_that_is_shown(void **state) {
    Effects *effects = open_stage(state);
    double height = 150;
    Actor *actor = theatre_spawn(THEATRE, (Vec3){0, 0, 0});
    THEATRE->viewer = (Viewer){.shown_socket = shown_above, .context = &height};
    SCRIPT("local A = Effects('A') function A:shot(shot) fx.flash({ position = shot.muzzle }) end");
    step(state, effects, 1);
    theatre_send(THEATRE, "shot", actor->entity.id, value_table(NULL, 0));
    start_calls(state, effects);
    actor->entity.position.y = 200;
    height = 100;
    assert_int_equal(build(state, effects, 1), 6);
    Vec3 seen = vec3_sub(vec3_lerp(vertex(effects, 0), vertex(effects, 2), 0.5), EYE);
    assert_at(vec3_add_scaled(EYE, seen, 500 / seen.x), 0, 200, 100, 0.5);
    effects_destroy(effects);
}

static void a_trail_is_the_whole_arc_of_its_window_at_any_rate(void **state) {
    Effects *effects = open_stage(state);
    SCRIPT("local A = Effects('A') function A:window_open(event) "
           "fx.trail({ actor = event.actor, window = event.name, life = 1 }) end");
    Actor *actor = theatre_spawn(THEATRE, (Vec3){0, 0, 0});
    Owner *owner = owner_create(THEATRE->world, CLASS_STATE, (Behaviour){0}, &actor->entity);
    owner_start(THEATRE->world, owner);
    const double rates[] = {0.3, 1, 3, 15, 1, 1}, time_scales[] = {1, 1, 1, 1, 0.25, 3};
    for (int i = 0; i < COUNT_OF(rates); i++) {
        actor->entity.time_scale = time_scales[i];
        playback_start(THEATRE->world, owner,
                       &(PlayRequest){FIND(montages, "swing"), .rate = rates[i]});
        while (actor->animator.slots[SLOT_BODY].serial)
            step(state, effects, 1);
        assert_int_equal(effects->lists[FX_TRAIL].count, 1);
        const Trail *trail = effects->lists[FX_TRAIL].items[0].trail;
        assert_near(vec3_yaw(trail->samples[0].tip), 2 * 12, 0.01);
        assert_near(vec3_yaw(trail->samples[trail->count - 1].tip), 6 * 12, 0.01);
        for (int j = 1; j < trail->count; j++) {
            Vec3 tip = trail->samples[j].tip;
            assert_near(vec3_length(vec3_flat(tip)), 100, 0.01);
            assert_between(vec3_yaw(tip) - vec3_yaw(trail->samples[j - 1].tip), -1e-9, 2);
        }
        assert_true(build(state, effects, 1) > 0);
        step(state, effects, (int)(20 / time_scales[i]));
        assert_int_equal(effects->lists[FX_TRAIL].count, 1);
        step(state, effects, (int)(42 / time_scales[i]));
        assert_int_equal(effects->lists[FX_TRAIL].count, 0);
    }
    effects_destroy(effects);
}

static double shaken_degrees(const Effects *effects, Vec3 position) {
    double most = 0;
    for (int i = 0; i <= 4; i++) {
        Transform camera = effects_shake(effects, transform_upright(position, 0), i / 4.0);
        most = greater(most, acos_degrees(quat_rotate(camera.rotation, (Vec3){1, 0, 0}).x));
    }
    return most;
}

static void a_shake_fades_with_distance_and_ends(void **state) {
    Effects *effects = open_stage(state);
    start(state, effects, "fx.shake({ position = vec3(0, 0, 0), strength = 2, range = 1000 })");
    double near = shaken_degrees(effects, (Vec3){0, 0, 0});
    assert_between(near, 0.2, 2 * sqrt(2));
    assert_near(shaken_degrees(effects, (Vec3){500, 0, 0}), near / 2, 0.01);
    assert_near(shaken_degrees(effects, (Vec3){1000, 0, 0}), 0, 1e-6);
    step(state, effects, 12);
    assert_near(shaken_degrees(effects, (Vec3){0, 0, 0}), 0, 1e-6);
    effects_destroy(effects);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        THEATRE_TEST(the_oldest_makes_room),
        THEATRE_TEST(an_effect_lasts_its_life_and_not_past_a_rewind),
        THEATRE_TEST(a_decal_lies_on_its_surface_and_within_its_edges),
        THEATRE_TEST(particles_repeat_whatever_was_drawn_and_stay_above_the_floor),
        THEATRE_TEST(a_shell_bounces_off_a_wall_and_rests_on_the_floor),
        THEATRE_TEST(a_decal_on_an_object_moves_hides_and_goes_with_it),
        THEATRE_TEST(a_shell_rides_a_lift_and_falls_when_that_goes),
        THEATRE_TEST(a_pause_holds_particles_where_they_were),
        THEATRE_TEST(a_flash_at_the_muzzle_follows_the_one_that_is_shown),
        THEATRE_TEST(a_trail_is_the_whole_arc_of_its_window_at_any_rate),
        THEATRE_TEST(a_shake_fades_with_distance_and_ends),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
