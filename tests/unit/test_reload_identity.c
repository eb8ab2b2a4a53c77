/* Which thing is which after a save, and what the save says about it. */
#include "support/sandbox_checks.h"
#include <stdlib.h>

#define SAVE(text) PUT("scripts/a.lua", text), LOADS()
#define A "local a = require 'a' "

#define SAYS(expected)                                                                             \
    do {                                                                                           \
        char *said = reload_report_text(&((Sandbox *)*state)->report, "Reloaded");                 \
        assert_string_equal(said, expected);                                                       \
        free(said);                                                                                \
    } while (0)

#define HELD(damage)                                                                               \
    "local M = {}\nlocal FISTS = { damage = " damage " }\nM.held = FISTS\n"                        \
    "function M.drop() M.held = FISTS end return M"

static void plays_own_table_is_left_and_named(void **state) {
    SAVE(HELD("1"));
    RUNS(A "a.held = { damage = 50 }");
    SAVE(HELD("2"));
    SAYS("Reloaded. Applied: FISTS.damage = 2 (was 1)\n"
         "scripts/a.lua:3: M.held keeps the table that play put there");
    GIVES(A "local own = a.held.damage a.drop() return own, a.held.damage", "50 2");
}

static void each_edited_value_is_named(void **state) {
    SAVE("local SPEED, S = 1, State 'Dash' S.word = 'a' S.steps = { 1 } S.old = true\n"
         "function S:enter() return SPEED end");
    SAVE("local SPEED, S = 2, State 'Dash' S.word = 'a' S.steps = { 1, 2 } S.at = vec3(0, 0, 1)\n"
         "function S:enter() return -SPEED end function S:exit() end");
    SAYS("Reloaded. Applied: SPEED = 2 (was 1); S.at = vec3(0, 0, 1); Dash.old is gone; "
         "S.steps starts again, with 2 items");
    LOADS();
    SAYS("Reloaded.");
}

#define MAKERS(first, second)                                                                      \
    "local M = {}\nfunction M.make()\n  return function() return " first " end\nend\n"             \
    "function M.wait()\n  coroutine.yield(" second ")\nend\nreturn M"

static void old_code_is_named_with_its_holder_until_it_goes(void **state) {
    SAVE("State 'S' " MAKERS("1", "1"));
    RUNS(A "kept.self, kept.task = new 'S', coroutine.wrap(a.wait) kept.task()\n"
           "kept.self.on_done, a.later = a.make(), a.make()");
    SAVE("State 'S'\n\n" MAKERS("1", "1"));
    SAYS("Reloaded.");
    SAVE("State 'S'\n\n" MAKERS("2", "2"));
    SAYS("Reloaded.\nscripts/a.lua:3: old code still runs in M.later\n"
         "scripts/a.lua:3: old code still runs in the field on_done in a running State S\n"
         "scripts/a.lua:5: old code still runs in a waiting task or coroutine");
    RUNS(A "kept.self, kept.task, a.later = nil, nil, a.make()");
    LOADS();
    SAYS("Reloaded.");
}

#define PHASE(word) "function() return '" word "' end,\n"

static void nameless_functions_are_known_by_their_text(void **state) {
    SAVE("return {" PHASE("calm") PHASE("angry") "}");
    RUNS(A "kept.calm, kept.angry = a[1], a[2]");
    SAVE("return {" PHASE("angry") PHASE("calm") "}");
    SAVE("return {" PHASE("angry") PHASE("still") "}");
    GIVES("return kept.calm(), kept.angry()", "still angry");
    SAVE("return {" PHASE("quiet") PHASE("wild") "}");
    GIVES("return kept.calm(), kept.angry()", "still angry");
    SAYS("Reloaded. Applied: a starts again, with 2 items\n"
         "scripts/a.lua:1: old code still runs in the field angry in a table\n"
         "scripts/a.lua:2: old code still runs in the field calm in a table");
}

#define BUFF(name, word)                                                                           \
    "local " name " = {} " name ".__index = " name " function " name ".word() return '" word       \
    "' end return { default = " name " }"

#define BUFFS(name, items) "local " name " = {} return { " items ", all = " name " }"
#define BURN(name, result) "{ of = " name ", tick = function() return " result " end }"

static void a_deleted_item_comes_back_though_what_it_names_was_renamed(void **state) {
    SAVE(BUFFS("FIRE", BURN("FIRE", "1")));
    RUNS(A "kept.buff = a[1]");
    SAVE(BUFFS("FLAME", "5"));
    SAVE(BUFFS("FIRE", BURN("FIRE", "1")));
    SAVE(BUFFS("FIRE", BURN("FIRE", "2")));
    GIVES("return kept.buff.tick()", "2");
}

static void a_renamed_class_is_the_same_and_a_replaced_one_is_not(void **state) {
    SAVE(BUFF("Burn", "hot"));
    RUNS(A "kept.buff = setmetatable({}, a.default)");
    SAVE(BUFF("Fire", "hot"));
    SAVE(BUFF("Fire", "hotter"));
    GIVES("return kept.buff.word()", "hotter");
    SAVE(BUFF("Chill", "cold"));
    GIVES("return kept.buff.word()", "hotter");
}

#define RATE(declaration, use)                                                                     \
    "local RATE" declaration " return function() return function() return " use " end end"

static void a_constant_or_an_unused_local_reaches_pending_closures(void **state) {
    SAVE(RATE(" <const> = 1", "RATE"));
    RUNS(A "kept.pending = a()");
    SAVE(RATE(" <const> = 2", "0"));
    GIVES("return kept.pending()", "2");
    PUT("scripts/a.lua", RATE(" <const> = 2", "function() RATE = 3 end"));
    LOADS_WITH("scripts/a.lua:1: attempt to assign to const variable 'RATE'");
}

#define TILES(count, special)                                                                      \
    "local Tile = {} Tile.__index = Tile function Tile:cost() return self.n * " special " end\n"   \
    "local tiles = {} for i = 1, " count " do\n"                                                   \
    "  tiles[i] = setmetatable({ id = 't' .. i, n = i == 7 and " special " or 1, { 0.5 } }, Tile)" \
    "end return tiles"

static void bulk_data_follows_the_same_rules(void **state) {
    SAVE(TILES("2000", "2"));
    RUNS(A "kept.tile = a[7] a[7].seen, a[8][1][1] = true, 9");
    SAVE("\n" TILES("2000", "2"));
    GIVES(A "return kept.tile == a[7], a[7].seen, a[8][1][1]", "true true 9");
    SAVE(TILES("2001", "3"));
    GIVES(A "return kept.tile == a[7], a[7]:cost(), a[8][1][1], #a", "true 9 0.5 2001");
}

/* Every way that a statement can begin, end or seem to. */
static void any_lua_means_what_it_did(void **state) {
    SAVE(
        "#!lua\nlocal a, b <const>, c = 1e-1, .5, 0x.8p+1 local s = [==[ ]] end ]==] .. \"\\\"\\z\n"
        "  do\" local t = { f = function(...) return ... end } local u = t.f\n(t) u.g = u.f 'x'\n"
        "--[[ end ]] local n = 0 ::again:: n = n + 1 if n < 3 then goto again end;;\n"
        "repeat local z = n n = n + 1 until z == 3 do local n = 9 do return {\n"
        "  a + b + c, s, u.g, -n ^ 2 // 1, ... } end end");
    GIVES(A "return table.unpack(a)", "1.6  ]] end \"do x -81.0 a scripts/a.lua");
    SAVE("local t = {} local _ENV = t x = 1 return t.x");
    GIVES("return require 'a'", "1");
}

static void libraries_may_use_globals_and_the_game_may_not(void **state) {
    PUT("scripts/vendor/old/init.lua", "name = ... if not love then count = 0 end\n"
                                       "return function() count = count + 1 return count end");
    SAVE("return unpack { 5 }");
    GIVES("return require 'a', require 'vendor.old'(), name", "5 1 vendor.old");
    LOADS();
    GIVES("return require 'vendor.old'(), count", "2 2");
    RAISES("return love", "undeclared global \"love\"; did you mean \"log\"?");
    RAISES("count = 1", "cannot assign the undeclared global \"count\"; declare it local");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(plays_own_table_is_left_and_named),
        SANDBOX_TEST(each_edited_value_is_named),
        SANDBOX_TEST(old_code_is_named_with_its_holder_until_it_goes),
        SANDBOX_TEST(nameless_functions_are_known_by_their_text),
        SANDBOX_TEST(a_deleted_item_comes_back_though_what_it_names_was_renamed),
        SANDBOX_TEST(a_renamed_class_is_the_same_and_a_replaced_one_is_not),
        SANDBOX_TEST(a_constant_or_an_unused_local_reaches_pending_closures),
        SANDBOX_TEST(bulk_data_follows_the_same_rules),
        SANDBOX_TEST(any_lua_means_what_it_did),
        SANDBOX_TEST(libraries_may_use_globals_and_the_game_may_not),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
