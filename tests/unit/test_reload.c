#include "support/sandbox_checks.h"

#define SAVE(text) PUT("scripts/a.lua", text), LOADS()
#define A "local a = require 'a' "

static void instances_run_new_methods_with_their_fields(void **state) {
    SAVE("local S = State 'S' function S:update() self.n = self.n + 1 end function S:gone() end");
    RUNS("kept.class, kept.self = class 'S', new 'S' kept.self.n = 0 kept.self:update()");
    SAVE("local S = State 'S' function S:update() self.n = self.n + 10 end");
    GIVES("kept.self:update() return kept.self.n, kept.self.gone, kept.class == class 'S'",
          "11 nil true");
}

static void edited_locals_change_and_others_run_on(void **state) {
    SAVE("local DAMAGE, count = 10, 0 local function scale(x) return x end\n"
         "return { hit = function() count = count + 1 return scale(DAMAGE), count end }");
    GIVES(A "a.hit() return a.hit()", "10 2");
    SAVE("local count, DAMAGE = 0, 20 local function scale(x) return x * 2 end\n"
         "return { hit = function() count = count + 1 return scale(DAMAGE), count end }");
    GIVES(A "return a.hit()", "40 3");
}

static void an_edit_is_measured_from_the_previous_save(void **state) {
    SAVE("return { n = 1 }");
    SAVE("return { n = 2 }");
    RUNS(A "a.n = 7");
    SAVE("return { n = 2 }");
    GIVES(A "return a.n", "7");
    SAVE("return { n = 2.0 }");
    GIVES(A "return a.n", "2.0");
}

static void unedited_values_are_kept_whole(void **state) {
    const char *text = "local target, queue, at = 'none', { 1, 2, 3 }, vec3(1, 2, 3)\n"
                       "return { nan = 0 / 0, options = { fast = true },\n"
                       "  play = function() target, at = nil, at * 2\n"
                       "    while table.remove(queue) do end end,\n"
                       "  show = function() return target, #queue, at end }";
    SAVE(text);
    RUNS(A "a.play() a.nan, a.options = 5, nil");
    SAVE(text);
    GIVES(A "return a.nan, a.options, a.show()", "5 nil nil 0 vec3(2, 4, 6)");
}

static void an_edited_list_is_replaced_in_place(void **state) {
    SAVE("return { list = { 1, 2, 3, loops = 0 } }");
    RUNS(A "kept.alias = a.list table.remove(a.list, 1) a.list[9], a.list.loops = 9, 4");
    SAVE("return { list = { 1, 5, loops = 0 } }");
    GIVES("return table.concat(kept.alias, ','), kept.alias[9], kept.alias.loops", "1,5 nil 4");
}

static void items_of_an_edited_list_start_afresh(void **state) {
    SAVE("return { { name = 'jab', damage = 1, uses = 0 }, { name = 'hook', damage = 2 } }");
    RUNS(A "kept.hook = a[2] a[1].uses = 3");
    SAVE("return { { name = 'jab', damage = 1, uses = 0 }, { name = 'hook', damage = 5 } }");
    GIVES(A "return a[1].uses, kept.hook.damage, kept.hook == a[2]", "0 5 true");
    SAVE("return { { name = 'hook', damage = 5 }, { name = 'jab', damage = 1, uses = 0 } }");
    GIVES(A "return a[1].name, kept.hook.name", "hook hook");
}

static void named_items_of_a_list_keep_running(void **state) {
    SAVE("local M = { jab = { uses = 0 }, hook = { uses = 0 } } M.all = { M.jab } return M");
    RUNS(A "a.jab.uses = 3");
    SAVE(
        "local M = { jab = { uses = 0 }, hook = { uses = 0 } } M.all = { M.hook, M.jab } return M");
    GIVES(A "return a.all[1].uses, a.all[2].uses, a.all[2] == a.jab", "0 3 true");
}

static void an_edited_record_merges_by_key(void **state) {
    SAVE("return { t = { hits = 0, max = 3, old = 1, deep = { [7] = 0, [9] = 0 } } }");
    RUNS(A "a.t.hits, a.t.extra, a.t.deep[7] = 2, 'x', 1");
    SAVE("return { t = { hits = 0, max = 4, new = 1, deep = { [7] = 0, [9] = 5 } } }");
    GIVES(A "local t = a.t return t.hits, t.max, t.old, t.new, t.extra, t.deep[7], t.deep[9]",
          "2 4 nil 1 x 1 5");
}

static void a_table_that_play_swapped_in_is_left(void **state) {
    SAVE("return { stats = { hits = 0, max = 3 }, queue = { 1 }, next = { 1 } }");
    RUNS(A "a.stats, a.queue, a.next = { hits = 2, max = 3 }, {}, nil");
    SAVE("return { stats = { hits = 0, max = 4 }, queue = { 8 }, next = { 9 } }");
    GIVES(A "return a.stats.hits, a.stats.max, a.queue[1], a.next[1]", "2 3 nil 9");
}

#define MODES(easy, start)                                                                         \
    "local MODES = { easy = { speed = " easy " }, hard = { speed = 9 } }\n"                        \
    "local mode = MODES." start "\n"                                                               \
    "return { MODES = MODES, get = function() return mode end,\n"                                  \
    "  set = function(name) mode = MODES[name] end }"

static void a_choice_among_tables_survives_their_edit(void **state) {
    SAVE(MODES("1", "easy"));
    RUNS(A "a.set 'hard'");
    SAVE(MODES("2", "easy"));
    GIVES(A "return a.get() == a.MODES.hard, a.MODES.easy.speed, a.MODES.hard.speed", "true 2 9");
}

static void editing_a_choice_leaves_the_tables_alone(void **state) {
    SAVE(MODES("1", "easy"));
    RUNS(A "kept.easy = a.MODES.easy kept.easy.plays = 4");
    SAVE(MODES("1", "hard"));
    GIVES(A "return a.get() == a.MODES.hard, a.MODES.easy == kept.easy, kept.easy.speed,\n"
            "a.MODES.hard.plays",
          "true true 1 nil");
}

#define GAITS(run, start)                                                                          \
    "local M = {}\nfunction M.walk() return 'walk' end\nfunction M.run() return '" run "' end\n"   \
    "M.gait = M." start " return M"

static void a_stored_function_becomes_the_new_one(void **state) {
    SAVE(GAITS("run", "walk"));
    RUNS(A "a.gait, kept.walk, kept[a.run] = a.run, a.walk, 'found'");
    SAVE(GAITS("sprint", "walk"));
    GIVES(A "return a.gait(), kept[a.run]", "sprint found");
    SAVE("\n" GAITS("sprint", "run"));
    GIVES(A "return a.gait(), kept.walk()", "sprint walk");
}

#define PENDING(body, number, helper)                                                              \
    "local N, count = " number ", 0 local function helper() return '" helper "' end\n"             \
    "return function() count = count + 1 return function()\n"                                      \
    "  coroutine.yield() return '" body "', N, helper(), count end end"

static void pending_code_finishes_its_old_body_with_new_values(void **state) {
    SAVE(PENDING("old", "1", "old"));
    RUNS(A "kept.task = coroutine.wrap(a()) kept.task()");
    SAVE(PENDING("new", "2", "new"));
    SAVE(PENDING("new", "3", "newer"));
    GIVES(A "a() return kept.task()", "old 3 newer 2");
}

#define TEST_FILE(step)                                                                            \
    "local STEP, total = " step ", 0 local function add() total = total + STEP end\n"              \
    "kept.body = function() while true do add() coroutine.yield(total) end end"

static void locals_that_only_the_host_reaches_are_joined(void **state) {
    SAVE(TEST_FILE("1"));
    GIVES("kept.running = coroutine.wrap(kept.body) return kept.running()", "1");
    SAVE(TEST_FILE("10"));
    GIVES("return kept.running(), coroutine.wrap(kept.body)()", "11 21");
}

#define COUNTER "local function counter() local n = 0 return function() n = n + 1 return n end end "

static void locals_of_one_name_are_told_apart(void **state) {
    SAVE(COUNTER "return { x = counter(), y = counter() }");
    RUNS(A "a.x() a.y() a.y()");
    SAVE(COUNTER "return { w = counter(), y = counter(), x = counter() }");
    GIVES(A "return a.w(), a.x(), a.y()", "1 2 3");
}

static void a_shared_table_keeps_one_identity(void **state) {
    PUT("scripts/shared.lua", "return { seen = {} }");
    SAVE("return { seen = require('shared').seen }");
    RUNS(A "a.seen.x = 1");
    PUT("scripts/b.lua", "local seen = require('shared').seen return function() return seen end");
    LOADS();
    GIVES(A "return require 'b'() == a.seen, require('shared').seen.x", "true 1");
}

#define OWN_CLASS(factor)                                                                          \
    "local Base = {} Base.__index = Base function Base:size() return self.n * " factor " end\n"    \
    "local Box = setmetatable({}, Base) Box.__index = Box\n"                                       \
    "return function(n) return setmetatable({ n = n }, Box) end"

static void a_designers_own_classes_are_updated(void **state) {
    SAVE(OWN_CLASS("1"));
    RUNS(A "kept.box = a(4)");
    SAVE(OWN_CLASS("3"));
    GIVES(A "return kept.box:size(), getmetatable(kept.box) == getmetatable(a(1))", "12 true");
}

static void parents_change_and_classes_come_and_go(void **state) {
    SAVE("State('Roll').speed = 1 State('Slide').speed = 2 State('Dash', 'Roll')");
    RUNS("kept.dash = new 'Dash' State('Probe', 'Slide')");
    SAVE("State('Hop').speed = 3 State('Slide').speed = 2 State('Dash', 'Hop')");
    GIVES("return kept.dash.speed, kept.dash.super, class 'Roll', new('Probe').speed",
          "3 State Hop nil 2");
}

static void files_come_and_go_and_move(void **state) {
    const char *text = "local n = 0 State('S').count = function() n = n + 1 return n end";
    SAVE(text);
    RUNS("class('S').count()");
    PUT("scripts/a.lua", NULL);
    PUT("scripts/moved.lua", text);
    LOADS();
    GIVES("return class('S').count(), (pcall(require, 'a'))", "2 false");
}

static void a_module_required_late_is_reloaded_too(void **state) {
    PUT("tests/rig.lua", "State('Probe').n = 0 return { n = 0, limit = 1 }");
    LOADS();
    RUNS("kept.rig, kept.probe = require 'tests.rig', class 'Probe' kept.rig.n = 5");
    PUT("tests/rig.lua", "State('Probe').n = 1 return { n = 0, limit = 2 }");
    LOADS();
    GIVES("return kept.rig.n, kept.rig.limit, kept.probe.n, kept.rig == require 'tests.rig'",
          "5 2 1 true");
}

static void a_coroutine_made_while_loading_runs_on(void **state) {
    const char *text = "return { id = coroutine.wrap(function()\n"
                       "  for n = 1, 9 do coroutine.yield(n) end end) }";
    SAVE(text);
    RUNS(A "a.id()");
    SAVE(text);
    GIVES(A "return a.id()", "2");
}

static void a_failed_reload_leaves_the_next_one_sound(void **state) {
    SAVE("return { n = 0, limit = 1 }");
    RUNS(A "a.n = 5");
    PUT("scripts/a.lua", "error('no')");
    LOADS_WITH("scripts/a.lua:1: no");
    SAVE("return { n = 0, limit = 2 }");
    GIVES(A "return a.n, a.limit", "5 2");
}

static void long_chains_reload(void **state) {
    const char *text = "local node, list for i = 1, 20000 do\n"
                       "  node, list = { n = i, next = node }, { i, list }\n"
                       "  if node.next then node.next.previous = node end\n"
                       "end return { node = node, list = list }";
    SAVE(text);
    RUNS(A "a.node.next.n, a.list[2][1] = 0, 0");
    Hash before = sandbox_hash(*state);
    SAVE(text);
    assert_int_equal(sandbox_hash(*state), before);
}

static int kilobytes_in_use(Sandbox *sandbox) {
    lua_State *L = vm_state(sandbox->vm);
    lua_gc(L, LUA_GCCOLLECT);
    return lua_gc(L, LUA_GCCOUNT);
}

static void reloads_leave_memory_flat(void **state) {
    PUT("scripts/b.lua", OWN_CLASS("1"));
    PUT("scripts/c.lua", "local S = State('S', 'T') State 'T' function S:enter() return S end");
    int early = 0;
    for (int i = 0; i < 110; i++) {
        SAVE(i % 2 ? MODES("1", "easy") : MODES("2", "hard"));
        early = i == 9 ? kilobytes_in_use(*state) : early;
    }
    assert_in_range(kilobytes_in_use(*state), 1, early + 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(instances_run_new_methods_with_their_fields),
        SANDBOX_TEST(edited_locals_change_and_others_run_on),
        SANDBOX_TEST(an_edit_is_measured_from_the_previous_save),
        SANDBOX_TEST(unedited_values_are_kept_whole),
        SANDBOX_TEST(an_edited_list_is_replaced_in_place),
        SANDBOX_TEST(items_of_an_edited_list_start_afresh),
        SANDBOX_TEST(named_items_of_a_list_keep_running),
        SANDBOX_TEST(an_edited_record_merges_by_key),
        SANDBOX_TEST(a_table_that_play_swapped_in_is_left),
        SANDBOX_TEST(a_choice_among_tables_survives_their_edit),
        SANDBOX_TEST(editing_a_choice_leaves_the_tables_alone),
        SANDBOX_TEST(a_stored_function_becomes_the_new_one),
        SANDBOX_TEST(pending_code_finishes_its_old_body_with_new_values),
        SANDBOX_TEST(locals_that_only_the_host_reaches_are_joined),
        SANDBOX_TEST(locals_of_one_name_are_told_apart),
        SANDBOX_TEST(a_shared_table_keeps_one_identity),
        SANDBOX_TEST(a_designers_own_classes_are_updated),
        SANDBOX_TEST(parents_change_and_classes_come_and_go),
        SANDBOX_TEST(files_come_and_go_and_move),
        SANDBOX_TEST(a_module_required_late_is_reloaded_too),
        SANDBOX_TEST(a_coroutine_made_while_loading_runs_on),
        SANDBOX_TEST(a_failed_reload_leaves_the_next_one_sound),
        SANDBOX_TEST(long_chains_reload),
        SANDBOX_TEST(reloads_leave_memory_flat),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
