/* Which handlers run, and that nothing one does can stop the others. */
#include "support/presentation_fixture.h"

static void an_event_reaches_each_class_that_defines_it_in_order_of_name(void **state) {
    SCRIPT("local B, A = Effects('B'), Effects('A') Effects('Child', 'A')\n"
           "function B:ping(event) print('B', event.kind, event.actor, event.other) end\n"
           "function A:ping(event) print(self.name) event.other = nil end");
    assert_string_equal(theatre_send(THEATRE, "ping", 3, VALUE_FIELDS({"other", value_actor(7)})),
                        "A\nB\tping\t3\t7\n");
    HEARS("pong", "");
    HEARS("name", "");
    ERROR_IS("");
}

static void a_shot_calls_fire_once_on_the_weapons_class(void **state) {
    SCRIPT("");
    theatre_write(THEATRE, "scripts/effects/rifle.lua", "Effects('Rifle', 'Gun')");
    SCRIPT("local Gun = Effects('Gun')\n"
           "function Gun:fire(s) print(self.name, s.shooter, s.first_person, s.muzzle) end");
    Value shot =
        VALUE_FIELDS({"weapon", value_text("rifle")}, {"origin", value_vector((Vec3){1, 2, 3})});
    THEATRE->viewer = (Viewer){.actor = 4, .first_person = true};
    assert_string_equal(theatre_send(THEATRE, "shot", 4, shot), "Rifle\t4\ttrue\tvec3(1, 2, 3)\n");
    assert_string_equal(theatre_send(THEATRE, "shot", 5, shot), "Rifle\t5\tfalse\tvec3(1, 2, 3)\n");
    HEARS("fire", "");
    HEARS("shot", "");
    ERROR_IS("");
}

static void a_weapon_must_name_a_class_that_exists(void **state) {
    SCRIPT("");
    theatre_write(THEATRE, "scripts/effects/rifle.lua", "Effects('Rifel')");
    assert_string_equal(theatre_load(THEATRE, ""),
                        "content/weapons/rifle.json: effects: no script defines "
                        "Effects('Rifle'); did you mean 'Rifel'?");
}

#define COUNTER(label)                                                                             \
    "local A, heard = Effects('A'), 0\n"                                                           \
    "function A:ping() heard = heard + 1 self.n = (self.n or 0) + 1 print('" label                 \
    "', heard, self.n) end"

static void a_reload_keeps_values_and_a_failed_one_changes_nothing(void **state) {
    SCRIPT(COUNTER("old"));
    HEARS("ping", "old\t1\t1\n");
    for (int i = 0; i < 100; i++)
        SCRIPT(COUNTER("new"));
    HEARS("ping", "new\t2\t2\n");
    assert_string_equal(
        theatre_load(THEATRE, COUNTER("bad") "\nfx.shake({})"),
        "scripts/effects/test.lua:3: fx.shake cannot be used while a file loads; "
        "move it into a hook or a function, since every reload runs the file again");
    HEARS("ping", "new\t3\t3\n");
    SCRIPT("");
    HEARS("ping", "");
}

static void restoring_brings_back_variables_and_the_random_stream(void **state) {
    SCRIPT("local A, n = Effects('A'), 0\n"
           "function A:ping() n = n + 1 print(n, math.random(1 << 40)) fx.shake({}) end");
    presentation_save(THEATRE->presentation);
    char *first = text_copy(SEND("ping"));
    assert_string_not_equal(SEND("ping"), first);
    presentation_restore(THEATRE->presentation);
    assert_int_equal(presentation_call_count(THEATRE->presentation), 0);
    HEARS("ping", first);
    free(first);
}

static void effects_reach_shared_modules_and_not_the_game(void **state) {
    theatre_write(THEATRE, "scripts/lib/shared.lua", "return { answer = 42 }");
    theatre_write(THEATRE, "scripts/states/idle.lua", "error('not an effect')");
    SCRIPT("local A, shared = Effects('A'), require 'lib.shared'\n"
           "function A:ping() print(shared.answer) print(world) end");
    HEARS("ping", "42\n");
    assert_non_null(strstr(theatre_error(THEATRE), "world"));
    assert_string_equal(theatre_load(THEATRE, "require 'states.idle'"),
                        "scripts/effects/test.lua:1: scripts/states/idle.lua cannot be required "
                        "from here");
}

#define BETWEEN_TWO(body)                                                                          \
    "local A, B, C = Effects('A'), Effects('B'), Effects('C')\n"                                   \
    "function B:ping() " body " end\n"                                                             \
    "function A:ping() print('A') end function C:ping() print('C') end\n"                          \
    "function B:pong() print('B') end"

static void an_error_is_reported_and_the_others_run(void **state) {
    SCRIPT(BETWEEN_TWO("error('oops')"));
    for (int i = 0; i < 2; i++) {
        HEARS("ping", "A\nC\n");
        ERROR_IS("scripts/effects/test.lua:2: oops");
        ERROR_IS("");
    }
}

static void check_runaway(void **state, const char *script, const char *cause) {
    SCRIPT(script);
    HEARS("ping", "A\nC\n");
    const char *error = theatre_error(THEATRE);
    assert_true(text_starts_with(error, "scripts/effects/test.lua:2: "));
    if (!strstr(error, cause))
        fail_msg("%s", error);
    assert_true(text_ends_with(error, "(B:ping is off until the next reload)"));
    HEARS("ping", "A\nC\n");
    HEARS("pong", "B\n");
    ERROR_IS("");
    SCRIPT(BETWEEN_TWO("print('mended')"));
    HEARS("ping", "A\nmended\nC\n");
}

static void a_runaway_handler_is_off_until_it_is_mended(void **state) {
    check_runaway(state, BETWEEN_TWO("while true do end"), "endless loop");
    check_runaway(state, BETWEEN_TWO("local s = 'x' while true do s = s .. s end"), "memory");
    check_runaway(state, BETWEEN_TWO("local function f() return 1 + f() end f()"), "stack");
}

static void one_ticks_handlers_share_their_time(void **state) {
    SCRIPT("Effects('B').ping = function() for _ = 1, 2000000 do end print('B') end");
    int sent = 0;
    const char *error = "";
    for (; !error[0] && sent < 20000; sent++) {
        SEND("ping");
        error = theatre_error(THEATRE);
    }
    assert_true(sent > 1);
    assert_true(text_ends_with(error, "(B:ping is off until the next reload)"));
    HEARS("ping", "");
}

static void a_slow_leak_turns_no_handler_off(void **state) {
    SCRIPT("local A, kept = Effects('A'), {}\n"
           "function A:ping() kept[#kept + 1] = ('x'):rep(1024):rep(1024) print('A') end");
    int failures = 0;
    for (int i = 0; i < 260; i++, THEATRE->world->tick++) /* or they would share one tick's time */
        failures += strcmp(SEND("ping"), "A\n") != 0;
    assert_int_equal(failures, 1);
    assert_non_null(strstr(theatre_error(THEATRE), "out of script memory"));
}

/* From the eye of an actor at the origin, with a view 90 degrees wide. */
static const HudScreen SCREEN = {1280, {0, 0, 160}, {1, 0, 0}, {0, 1, 0}, 640, .blend = 1};

/* Runs one statement in the handler `method`, and returns its error without the place. */
static const char *attempt(void **state, const char *method, const char *statement) {
    char *script = text_format(
        "local A, p = Effects('A'), vec3(1, 2, 3) function A:%s(screen) %s end", method, statement);
    SCRIPT(script);
    free(script);
    SEND("ping");
    presentation_draw_hud(THEATRE->presentation, THEATRE->world, &THEATRE->viewer, &SCREEN);
    const char *error = theatre_error(THEATRE), *place = "scripts/effects/test.lua:1: ";
    assert_true(!error[0] || text_starts_with(error, place));
    return error[0] ? error + strlen(place) : error;
}

#define REFUSES(statement, error) assert_string_equal(attempt(state, "ping", statement), error)
#define HUD_REFUSES(statement, error)                                                              \
    assert_string_equal(attempt(state, "draw_hud", statement), error)
#define RUNS(statement) REFUSES(statement, "")
#define DRAWS(statement) HUD_REFUSES(statement, "")

static void a_wrong_call_names_the_key_and_the_cause(void **state) {
    REFUSES("fx.flash(p)", "fx.flash takes one table, as in fx.flash({ position = ... })");
    REFUSES("fx.flash({ p })", "fx.flash: every value needs a name, as in { position = ... }");
    REFUSES("fx.tracer({ from = p })", "fx.tracer needs 'to'");
    REFUSES("fx.decal({ position = { 1, 2, 3 } })",
            "fx.decal: position must be a vec3, not a table");
    REFUSES("fx.shell({ position = p / 0 })",
            "fx.shell: position must be a finite vec3 within 1000 km, not vec3(inf, inf, inf)");
    REFUSES("fx.shake({ life = math.huge })", "fx.shake: life must be a finite number, not inf");
    REFUSES("fx.shake({ life = '1' })", "fx.shake: life must be a finite number, not '1'");
    REFUSES("fx.particles({ position = p, count = 5000 })",
            "fx.particles: count must be from 0 to 1024, not 5000");
    REFUSES("fx.ring({ position = p, color = 'red' })",
            "fx.ring: color must be a colour, '#rrggbb' or '#rrggbbaa', not 'red'");
    REFUSES("fx.particles({ position = p, style = 'sparks' })",
            "fx.particles: style must be one of 'dust', 'spark', 'shard', 'drop', 'glow', not "
            "'sparks'; did you mean 'spark'?");
    REFUSES("fx.trail({ actor = {} })", "fx.trail: actor must be an actor's id, not a table");
    REFUSES("fx.sound({ name = 'bnag' })", "no sound 'bnag'; did you mean 'bang'?");
    REFUSES("fx.shake({ note = ('x'):rep(9000) })",
            "fx.shake: the table holds more than 8192 bytes");
    REFUSES("fx.sparkle({})", "attempt to call a nil value (field 'sparkle')");
    assert_int_equal(presentation_call_count(THEATRE->presentation), 0);
    REFUSES("while true do fx.shake({}) end",
            "fx.shake: one handler may start at most 2048 effects");
    REFUSES("hud.text({})",
            "hud.text can be used only in draw_hud; keep what it needs in self until then");
    REFUSES("hud.content('weapon/rifle')",
            "no content file 'weapon/rifle'; did you mean 'weapons/rifle'?");
    HUD_REFUSES("fx.shake({})", "fx.shake cannot be used in draw_hud, which runs for every frame");
    HUD_REFUSES("while true do hud.circle({ x = 0, y = 0, radius = 1 }) end",
                "hud.circle: a frame may have at most 8192 things");
}

static void an_option_that_is_near_no_real_one_is_warned_of_too(void **state) {
    RUNS("fx.shake({ pos = p })");
    assert_string_equal(THEATRE->printed, "scripts/effects/test.lua:1: warning: fx.shake does not "
                                          "use 'pos'; a key of your own starts with _\n");
}

static void other_keys_are_kept_and_warned_of_once_unless_marked(void **state) {
    RUNS("for _ = 1, 3 do fx.flash({ position = p, colour = '#ff0000', _marker = 7 }) end");
    assert_string_equal(THEATRE->printed, "scripts/effects/test.lua:1: warning: fx.flash does not "
                                          "use 'colour'; did you mean 'color'?\n");
    const Event *call = presentation_call(THEATRE->presentation, 2);
    assert_string_equal(call->kind, "flash");
    assert_int_equal(value_get(call->fields, "_marker").integer, 7);
    assert_int_equal(value_get(call->fields, "size").type, VALUE_NIL);
    assert_near(presentation_command(THEATRE->presentation, 2)->size, 30, 0);
}

static void only_the_newest_calls_are_kept(void **state) {
    SCRIPT("local A, n = Effects('A'), 0\n"
           "function A:ping() for _ = 1, 1000 do n = n + 1 fx.sound({ name = 'bang', n = n }) end "
           "end");
    for (int i = 0; i < 20; i++)
        SEND("ping");
    Presentation *presentation = THEATRE->presentation;
    assert_int_equal(presentation_call_count(presentation), MOST_FX_CALLS);
    assert_int_equal(value_get(presentation_call(presentation, 0)->fields, "n").integer,
                     20000 - MOST_FX_CALLS + 1);
    SCRIPT("");
    assert_string_equal(presentation_command(presentation, MOST_FX_CALLS - 1)->name, "bang");
}

static void the_hud_projects_and_sees_as_the_camera_does(void **state) {
    PUT("game.json", "{'start_level': 'arena', 'player': 'hero',"
                     "'camera': {'first_person_field_of_view': 90}}");
    SCRIPT("");
    THEATRE->viewer =
        (Viewer){theatre_spawn(THEATRE, (Vec3){0, 0, 0})->entity.id, .first_person = true};
    DRAWS("local function show(...) print(('%.0f %.0f %.0f'):format(...)) end "
          "show(hud.project(screen.camera + vec3(100, 100, 25))) "
          "print(hud.project(vec3(-100, 0, 160)), hud.visible(vec3(900, 0, 160)), "
          "hud.visible(vec3(1200, 0, 160))) "
          "local at = hud.aim().impact_point show(at.x, at.y, at.z)");
    assert_string_equal(THEATRE->printed, "1280 200 100\nnil\ttrue\tfalse\n1000 0 160\n");
}

static void the_hud_reads_copies(void **state) {
    SCRIPT("");
    THEATRE->viewer.actor = theatre_spawn(THEATRE, (Vec3){0, 0, 0})->entity.id;
    theatre_spawn(THEATRE, (Vec3){500, 0, 0})->entity.health = 40;
    RUNS("hud.actor(2).health = 0 hud.content('game').player = 'x' "
         "print(hud.actor(2).health, hud.viewer().id, hud.actor(3), hud.actor(nil), "
         "#hud.actors(), #hud.actors(vec3(400, 0, 0), 150), hud.bindings().reload[1].label, "
         "hud.content('game').player)");
    assert_string_equal(THEATRE->printed, "40.0\t1\tnil\tnil\t2\t1\tR\thero\n");
    theatre_box(THEATRE, (Vec3){200, 0, 160}, (Vec3){20, 20, 20})->entity.tint = 0xff8000ff;
    RUNS("local box = hud.object(hud.aim().object) print(box.id, box.position.x, box.tint, "
         "box.health, hud.object(2), hud.actor(3), #hud.objects(), #hud.objects(vec3.zero, 9))");
    assert_string_equal(THEATRE->printed, "3\t200.0\t#ff8000\tnil\tnil\tnil\t1\t0\n");
}

static void each_frame_has_a_list_of_its_own(void **state) {
    DRAWS("hud.rect({ x = 1, y = 2, width = screen.width, height = 4, color = '#ff000080', "
          "alpha = 0.5 }) hud.text({ text = '체력', x = 5, y = 6, align = 'right' })");
    const HudItems *items =
        presentation_draw_hud(THEATRE->presentation, THEATRE->world, &THEATRE->viewer, &SCREEN);
    assert_int_equal(items->count, 2);
    assert_near(items->items[0].width, 1280, 0);
    assert_near(items->items[0].color.a, 64 / 255.0, 1e-6);
    assert_string_equal(items->items[1].text, "체력");
    assert_int_equal(items->items[1].align, HUD_RIGHT);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        THEATRE_TEST(an_event_reaches_each_class_that_defines_it_in_order_of_name),
        THEATRE_TEST(a_shot_calls_fire_once_on_the_weapons_class),
        THEATRE_TEST(a_weapon_must_name_a_class_that_exists),
        THEATRE_TEST(a_reload_keeps_values_and_a_failed_one_changes_nothing),
        THEATRE_TEST(restoring_brings_back_variables_and_the_random_stream),
        THEATRE_TEST(effects_reach_shared_modules_and_not_the_game),
        THEATRE_TEST(an_error_is_reported_and_the_others_run),
        THEATRE_TEST(a_runaway_handler_is_off_until_it_is_mended),
        THEATRE_TEST(one_ticks_handlers_share_their_time),
        THEATRE_TEST(a_slow_leak_turns_no_handler_off),
        THEATRE_TEST(a_wrong_call_names_the_key_and_the_cause),
        THEATRE_TEST(an_option_that_is_near_no_real_one_is_warned_of_too),
        THEATRE_TEST(other_keys_are_kept_and_warned_of_once_unless_marked),
        THEATRE_TEST(only_the_newest_calls_are_kept),
        THEATRE_TEST(the_hud_projects_and_sees_as_the_camera_does),
        THEATRE_TEST(the_hud_reads_copies),
        THEATRE_TEST(each_frame_has_a_list_of_its_own),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
