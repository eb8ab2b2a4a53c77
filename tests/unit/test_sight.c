/* What a lagging player is shown, and what their attacks meet. The oracle is the world's own past,
   which each test writes down as it goes. */
#include "sim/animation/hurtbox.h"
#include "sim/combat/projectile.h"
#include "sim/play/player.h"
#include "sim/sight/sight.h"
#include "support/near.h"
#include "support/network_fixture.h"
#include "timeline/recording/rerun.h"

enum { LIMIT_TICKS = 30, KEPT_TICKS = 64 };

typedef struct {
    Game *game;
    TickInput input;
    Vec3 places[KEPT_TICKS]; /* of `watched`, by tick */
    EntityId watched;
} Play;

static void run_line(Play *play, int player, const char *text) {
    char *answer = NULL;
    if (!rerun_console(play->game, &(ConsoleLine){text, .player = player}, &answer))
        fail_msg("%s", answer);
    free(answer);
}

static void step(Play *play, int ticks) {
    const World *world = play->game->world;
    while (ticks--) {
        assert_int_equal(game_step(play->game, &play->input, &(ScriptError){0}), SCRIPT_OK);
        play->places[world->tick % KEPT_TICKS] = entity_find(world, play->watched)->position;
        play->input.frames[0].pressed = 0;
    }
}

/* The first player stands at the origin with a rifle. The second is 10 m ahead, and runs across. */
static Play begin(NetworkFixture *fixture, const char *others) {
    char *text = text_format("{\"start_level\": \"" EMPTY_LEVEL "\", \"player\": \"hero\", "
                             "\"network\": {\"others\": \"%s\", \"rewind\": 0.5}}",
                             others);
    fixture_edit(fixture, "content/game.json", text);
    free(text);
    Play play = {rig_start(fixture->files, (GameSetup){0}, 3), .input = {3, 3}};
    play.watched = play.game->world->players[1].actor;
    run_line(&play, 1, "me.position = vec3(1000, 0, 0)");
    run_line(&play, 0, "me.position = vec3.zero me:equip('rifle')");
    const Controls *controls = &fixture->files->content->controls;
    int axis = controls_find_axis(controls, names_intern(fixture->names, "move_right"));
    play.input.frames[1].axes[axis] = AXIS_STEPS;
    step(&play, 90);
    assert_true(play.places[90 % KEPT_TICKS].y > 500);
    return play;
}

static void lag_by(Play *play, double delay, double age) {
    play->input.frames[0].delay = (uint16_t)(delay * LAG_STEPS_PER_TICK);
    play->input.frames[0].age = (uint16_t)(age * LAG_STEPS_PER_TICK);
}

static Vec3 ago(const Play *play, int ticks) {
    return play->places[(play->game->world->tick - ticks) % KEPT_TICKS];
}

static const Entity *shown(const Play *play, EntityId id) {
    return entity_find(game_shown_world(play->game), id);
}

static void assert_same_place(Vec3 place, Vec3 wanted) {
    assert_near(vec3_distance(place, wanted), 0, 1e-6);
}

/* Fires on the next tick, at where the runner was so many ticks before that. */
static bool hits(Play *play, int ticks_ago) {
    const World *world = play->game->world;
    const Actor *shooter = actor_find(world, world->players[0].actor);
    InputFrame *frame = &play->input.frames[0];
    frame->yaw = 0;
    player_turn_frame(frame, vec3_yaw(ago(play, ticks_ago - 1)), -3);
    frame->pitch = -3 * AIM_STEPS_PER_DEGREE;
    frame->pressed = input_bit(actor_weapon(shooter)->type->fire->trigger);
    run_line(play, 1, "me.health = 100");
    Snapshot before = {0};
    game_save(play->game, &before);
    step(play, 1);
    bool hit = entity_find(world, play->watched)->health < 100;
    game_restore(play->game, &before);
    snapshot_free(&before);
    return hit;
}

static void others_are_shown_as_they_were_and_oneself_as_one_is(void **state) {
    Play play = begin(*state, "delayed");
    const World *world = play.game->world;
    lag_by(&play, 12, 5);
    step(&play, 1);
    assert_same_place(shown(&play, play.watched)->position, ago(&play, 12));
    assert_same_place(shown(&play, play.watched)->previous_position, ago(&play, 13));
    assert_ptr_equal(shown(&play, world->players[0].actor),
                     entity_find(world, world->players[0].actor));
    lag_by(&play, 12.25, 0);
    step(&play, 1);
    assert_same_place(shown(&play, play.watched)->position,
                      vec3_lerp(ago(&play, 12), ago(&play, 13), 0.25));

    lag_by(&play, 12, 0);
    run_line(&play, 1, "me.position = vec3(-5000, 0, 0) me:change_state('Roll')");
    for (int tick = 1; tick < 20; tick++) {
        step(&play, 1);
        const Actor *seen = actor_of(shown(&play, play.watched));
        assert_same_place(seen->entity.position, ago(&play, 12));
        assert_true(vec3_distance(seen->entity.previous_position, seen->entity.position) < 50);
        assert_int_equal(seen->animator.slots[SLOT_BODY].serial != 0, tick > 12);
    }
    game_destroy(play.game);
}

static void the_whole_pose_of_a_fighter_is_recalled(void **state) {
    NetworkFixture *fixture = *state;
    fixture_edit(fixture, "content/characters/boxed.json",
                 "{\"extends\": \"hero\", \"hurtboxes\": [{\"name\": \"head\", \"bone\": \"head\", "
                 "\"radius\": 9}, {\"name\": \"hand\", \"bone\": \"hand_r\", \"radius\": 9}]}");
    Play play = begin(fixture, "delayed");
    const World *world = play.game->world;
    run_line(&play, 1,
             "world.players()[2]:possess(world.spawn('boxed', {position = me.position, brain = "
             "false}))");
    play.watched = world->players[1].actor;
    lag_by(&play, 9, 0);
    Capsule were[10][MOST_HURTBOXES] = {0}, seen[MOST_HURTBOXES];
    Bot bot = {.random = {5}};
    for (int tick = 0; tick < 2000; tick++) {
        const Actor *actor = actor_find(world, play.watched);
        assert_int_equal(actor->character->hurtbox_count, 2);
        play.input.frames[1] = bot_next(&bot, &world->content->controls, actor);
        step(&play, 1);
        hurtboxes_place(actor, were[tick % 10]);
        hurtboxes_place(actor_of(shown(&play, play.watched)), seen);
        for (int i = 0; i < 2 && tick >= 9; i++)
            assert_same_place(seen[i].from, were[(tick - 9) % 10][i].from);
    }
    game_destroy(play.game);
}

static void a_shot_meets_the_moment_that_is_claimed_but_none_beyond_the_limit(void **state) {
    Play play = begin(*state, "delayed");
    assert_true(hits(&play, 1) && !hits(&play, 20));
    lag_by(&play, 10, 10);
    assert_true(hits(&play, 20) && !hits(&play, 10) && !hits(&play, 1));
    lag_by(&play, 60, 0);
    assert_true(hits(&play, LIMIT_TICKS) && !hits(&play, 60) && !hits(&play, LIMIT_TICKS + 10));
    lag_by(&play, 20, 40);
    assert_true(hits(&play, LIMIT_TICKS) && !hits(&play, 60));
    run_line(&play, 1, "me.solid = false");
    assert_false(hits(&play, LIMIT_TICKS));
    game_destroy(play.game);
}

static void a_game_that_does_not_ask_for_it_ignores_the_claim(void **state) {
    Play plain = begin(*state, "predicted"), claiming = begin(*state, "predicted");
    lag_by(&claiming, 20, 1);
    assert_true(hits(&claiming, 1) && !hits(&claiming, 21));
    plain.input.frames[0] = claiming.input.frames[0];
    lag_by(&plain, 0, 0);
    step(&plain, 5);
    step(&claiming, 5);
    assert_int_equal(world_hash(claiming.game->world), world_hash(plain.game->world));
    assert_ptr_equal(game_shown_world(claiming.game), claiming.game->world);
    game_destroy(plain.game);
    game_destroy(claiming.game);
}

static void a_lift_is_in_the_past_from_afar_and_its_rider_stays_on_it(void **state) {
    Play play = begin(*state, "delayed");
    const World *world = play.game->world;
    ActorId rider = play.watched;
    play.input.frames[1] = (InputFrame){0};
    run_line(&play, 1,
             "world.spawn_object({name = 'lift', position = {1000, 0, 0}, solid = {size = {300, "
             "300, 20}}}):move_to(vec3(1000, 0, 200), 4) me.position = vec3(1000, 0, 11) "
             "me.velocity = vec3.zero");
    play.watched = object_named(world, "lift")->entity.id;
    lag_by(&play, 24, 0);
    const struct {
        const char *line;
        int ticks;
    } views[] = {{"me.position = vec3.zero", 24}, {"me.position = vec3(800, 0, 0)", 0}};
    for (int i = 0; i < COUNT_OF(views); i++) {
        run_line(&play, 0, views[i].line);
        step(&play, 60);
        Vec3 lift = shown(&play, play.watched)->position;
        assert_same_place(lift, ago(&play, views[i].ticks));
        double height = entity_find(world, rider)->position.z - ago(&play, 0).z;
        assert_near(shown(&play, rider)->position.z, lift.z + height, 1e-6);
        Hit hit = sight_trace(sight_of_player(world, 0),
                              (Trace){MEETS_ALL, {900, 100, 1000}, .to = {900, 100, -10}});
        assert_int_equal(hit.volume, play.watched);
        assert_near(hit.impact_point.z, lift.z + 10, 1e-6);
    }
    game_destroy(play.game);
}

static void a_projectile_is_in_the_time_of_its_actor_and_sticks_where_it_is_seen_to(void **state) {
    Play play = begin(*state, "delayed");
    lag_by(&play, 12, 0);
    for (int player = 0; player < 2; player++)
        run_line(&play, player,
                 "world.projectile({source = me, prop = 'arrow', position = vec3(0, 0, 900), "
                 "velocity = vec3(600, 0, 0), life = 0.5})");
    step(&play, 20);
    const World *seen = game_shown_world(play.game);
    assert_near(seen->projectiles.items[0]->position.x, 200, 1e-6);
    assert_near(seen->projectiles.items[1]->position.x, 200 - 120, 1e-6);
    step(&play, 30);

    char *line = text_format("world.projectile({source = me, prop = 'arrow', position = vec3(900, "
                             "%f, 100), velocity = vec3(9000, 0, 0)})",
                             ago(&play, 11).y);
    run_line(&play, 0, line);
    free(line);
    step(&play, 10);
    seen = game_shown_world(play.game);
    assert_int_equal(seen->projectiles.count, 1);
    Vec3 offset = vec3_sub(seen->projectiles.items[0]->position, ago(&play, 12));
    assert_near(vec3_distance(offset, (Vec3){-34, 0, 100}), 0, 0.1);
    game_destroy(play.game);
}

static void a_trace_by_the_players_own_scripts_is_rewound_unless_it_declines(void **state) {
    NetworkFixture *fixture = *state;
    fixture_edit(fixture, "scripts/looking.lua",
                 "local Looking = Trait('Looking') function Looking:update(actor) "
                 "local function sees(rewind) return world.trace(actor.data.from, actor.data.from "
                 "+ vec3(200, 0, 0), {rewind = rewind}).blocked end "
                 "actor.health = (sees() and 10 or 0) + (sees(false) and 20 or 0) + 1 end");
    Play play = begin(fixture, "delayed");
    const World *world = play.game->world;
    lag_by(&play, 20, 0);
    for (int ticks_ago = 20; ticks_ago >= 0; ticks_ago -= 20) {
        char *line = text_format("me.data.from = vec3(900, %f, 100) me:add_trait('Looking')",
                                 ago(&play, ticks_ago).y);
        run_line(&play, 0, line);
        free(line);
        step(&play, 2);
        assert_near(entity_find(world, world->players[0].actor)->health, ticks_ago ? 11 : 21, 0);
    }
    game_destroy(play.game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        PARTY_TEST(others_are_shown_as_they_were_and_oneself_as_one_is),
        PARTY_TEST(the_whole_pose_of_a_fighter_is_recalled),
        PARTY_TEST(a_shot_meets_the_moment_that_is_claimed_but_none_beyond_the_limit),
        PARTY_TEST(a_game_that_does_not_ask_for_it_ignores_the_claim),
        PARTY_TEST(a_lift_is_in_the_past_from_afar_and_its_rider_stays_on_it),
        PARTY_TEST(a_projectile_is_in_the_time_of_its_actor_and_sticks_where_it_is_seen_to),
        PARTY_TEST(a_trace_by_the_players_own_scripts_is_rewound_unless_it_declines),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
