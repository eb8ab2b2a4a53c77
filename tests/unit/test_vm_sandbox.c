#include "script/vm/userdata.h"
#include "support/sandbox_checks.h"

static void globals_are_strict(void **state) {
    RAISES("return vce3", "undeclared global \"vce3\"; did you mean \"vec3\"?");
    RAISES("local speed = 1 return sped", "undeclared global \"sped\"; did you mean \"speed\"?");
    RAISES("local speed sped = 1",
           "cannot assign the undeclared global \"sped\"; did you mean \"speed\"?");
    RAISES("count = 1", "cannot assign the undeclared global \"count\"; declare it local");
    RAISES("vec3 = 1", "cannot assign the global \"vec3\"; declare a local");
    RAISES("return os.time()", "\"os\" is not offered to scripts; use world.time for the time");
}

static void only_the_safe_globals_exist(void **state) {
    GIVES("local names = {} for name in pairs(_G) do names[#names + 1] = name end\n"
          "return table.concat(names, ' '), string.dump, ('').dump",
          "State _G _VERSION assert class class_commons coroutine error getmetatable ipairs kept "
          "log math new "
          "next pairs pcall print rawequal rawget rawlen rawset require select setmetatable string "
          "table tonumber tostring type unpack utf8 vec3 xpcall nil nil");
}

static void shared_tables_cannot_be_changed(void **state) {
    RAISES("string.find = nil", "cannot set \"find\": string is read-only");
    RAISES("function math.clamp() end", "cannot set \"clamp\": math is read-only");
    RAISES("rawset(_G, 'x', 1)", "bad argument #1 to 'rawset' (the table is read-only)");
    RAISES("setmetatable(table, {})", "cannot change a protected metatable");
    GIVES("return getmetatable '', getmetatable(_G), getmetatable(vec3()), select(2, pairs(math))",
          "false false vec3 nil nil");
}

#define NO_COLLECTOR " is not offered to scripts: collection differs from run to run"

static void the_collector_cannot_be_observed(void **state) {
    RAISES("setmetatable({}, { __gc = print })", "__gc" NO_COLLECTOR);
    RAISES("local m = {} setmetatable({}, m) m.__gc = print", "__gc" NO_COLLECTOR);
    RUNS("local m, n = {}, {} kept[1], kept[2] = setmetatable({}, m), setmetatable({}, n)\n"
         "kept[3], m.__mode = setmetatable({}, { __mode = 'v' }), 'v' rawset(n, '__mode', 'v')\n"
         "for _, weak in ipairs(kept) do weak[1] = {} end");
    lua_gc(vm_state(((Sandbox *)*state)->vm), LUA_GCCOLLECT);
    GIVES("return #kept[1], #kept[2], #kept[3]", "1 1 1");
    GIVES("local m = {} local t = setmetatable({}, m) m.__index = { x = 1 }\n"
          "return t.x, getmetatable(t) == m, getmetatable(m)",
          "1 true nil");
    PUT("scripts/a.lua", "local m = setmetatable({}, {}) return { m, setmetatable({}, m) }");
    LOADS();
    RUNS("require('a')[1].__gc = print");
    LOADS_WITH("__gc" NO_COLLECTOR);
}

static void text_shows_no_address(void **state) {
    GIVES("local a, b = {}, {} return tostring(b), tostring(a), ('%%|%d|%s'):format(1, b),\n"
          "tostring(function() end), tostring(coroutine.running()), tostring(print)",
          "table: #1 table: #2 %|1|table: #1 function: #3 thread: #4 function: built-in");
    RAISES("return ('%d %5p'):format(1, {})",
           "%p is not offered to scripts: addresses differ between runs");
    RAISES("return ('%'):format(1)", "invalid conversion '%' to 'format'");
}

static void random_numbers_come_from_the_hosts_stream(void **state) {
    Random stream = {0};
    char expected[64];
    int first = 1 + (int)random_below(&stream, 1000), second = (int)random_below(&stream, 11) - 5;
    snprintf(expected, sizeof expected, "%d %d %.14g", first, second, random_unit(&stream));
    GIVES("return math.random(1000), math.random(-5, 5), math.random()", expected);
    GIVES("return math.type(math.random(0)), math.type(math.random(1 << 63, ~(1 << 63)))",
          "integer integer");
    RAISES("math.random(2, 1)", "bad argument #2 to 'random' (interval is empty)");
    RAISES("math.randomseed(1)",
           "math.randomseed is not offered to scripts; the seed is the world's");
}

static void odd_error_values_read_sensibly(void **state) {
    RAISES("error()", "error raised with nil in place of a message");
    RAISES("error({})", "error raised with a table in place of a message");
    RAISES("error({ message = 'no mana' })", "no mana");
    RAISES("error(setmetatable({}, { __tostring = function() return 'told' end }))", "told");
    RAISES("error(setmetatable({}, { __tostring = error }))", "error raised with no message");
    RAISES("error(42)", "42");
    RAISES("error('due at 10:30: late', 0)", "due at 10:30: late");
}

static void a_traceback_lists_only_the_games_frames(void **state) {
    PUT("scripts/a.lua", "local function inner() require(5) end\n"
                         "function kept.outer() ('x'):gsub('.', function()\ninner() end) end");
    LOADS();
    sandbox_eval(*state, "kept.outer()");
    const ScriptError *error = &((Sandbox *)*state)->error;
    assert_string_equal(error->path, "scripts/a.lua");
    assert_int_equal(error->line, 1);
    assert_string_equal(error->traceback, "  scripts/a.lua:1: in inner\n  scripts/a.lua:3\n"
                                          "  scripts/a.lua:2: in outer\n  scripts/eval.lua:1");
}

static void protected_calls_and_coroutines_behave_as_luas(void **state) {
    GIVES("return pcall(select, 2, 'a', 'b', 'c')", "true b c");
    GIVES("return xpcall(error, string.upper, 'no', 0)", "false NO");
    GIVES("local f = coroutine.wrap(function(x)\n"
          "  return pcall(function() error(coroutine.yield(x + 1), 0) end) end)\n"
          "return f(1), f('later')",
          "2 false later");
    GIVES("local c = coroutine.create(error)\n"
          "return select(2, coroutine.resume(c, 'no', 0)), coroutine.resume(c)",
          "no false cannot resume dead coroutine");
    GIVES("local c = coroutine.create(function()\n"
          "  local x <close> = setmetatable({}, { __close = function() kept.closed = true end })\n"
          "  coroutine.yield() end)\n"
          "return coroutine.resume(c), coroutine.close(c), kept.closed, coroutine.status(c)",
          "true true true dead");
    GIVES("local c = coroutine.create(function()\n"
          "  local x <close> = setmetatable({}, { __close = function() error('no', 0) end })\n"
          "  pcall(coroutine.yield) end)\n"
          "coroutine.resume(c) return coroutine.close(c), coroutine.status(c)",
          "false dead");
    RAISES("local f = coroutine.wrap(rawlen) f '' f ''", "cannot resume dead coroutine");
    RAISES("coroutine.close((coroutine.running()))",
           "bad argument #1 to 'close' (this thread belongs to the runtime)");
    RAISES("coroutine.wrap(function() coroutine.close((coroutine.running())) end)()",
           "cannot close a running coroutine");
}

static void a_variable_may_fail_while_a_coroutine_in_pcall_is_closed(void **state) {
    GIVES("local function fail() for i = 1, 2e5 do kept[i % 5000] = { i } end error('own', 0) end\n"
          "local function dive(n) return n == 0 and pcall(coroutine.yield) or 1 + dive(n - 1) end\n"
          "for depth = 0, 6000, 1000 do local c = coroutine.create(function()\n"
          "local _ <close> = setmetatable({}, { __close = fail }) dive(depth) end)\n"
          "coroutine.resume(c) local closed, why = coroutine.close(c)\n"
          "assert(not closed and why == 'own', why) end",
          "");
    GIVES("local f = coroutine.wrap(function() return pcall(coroutine.yield, 1, nil, 3) end)\n"
          "return select('#', f()), f('a', nil)",
          "3 true a nil");
    GIVES("return pcall(coroutine.yield)", "false attempt to yield from outside a coroutine");
}

static void the_host_resumes_threads(void **state) {
    Sandbox *sandbox = *state;
    lua_State *L = vm_state(sandbox->vm), *thread = lua_newthread(L);
    const char *code = "coroutine.yield(7)\nlocal t t.x = 1";
    luaL_loadbuffer(thread, code, strlen(code), "@tests/a_test.lua");
    int count;
    assert_int_equal(vm_resume(thread, L, 0, &count, &sandbox->error), LUA_YIELD);
    assert_int_equal(lua_tointeger(thread, -1), 7);
    lua_pop(thread, count);
    assert_int_equal(vm_resume(thread, L, 0, &count, &sandbox->error), LUA_ERRRUN);
    assert_string_equal(sandbox->error.message,
                        "tests/a_test.lua:2: attempt to index a nil value (local 't')");
    assert_string_equal(sandbox->error.traceback, "  tests/a_test.lua:2");
    assert_ptr_equal(vm_running(sandbox->vm), L);
}

static void vectors_compute(void **state) {
    GIVES("local a, b = vec3(1, 2, 3), vec3(4, 6, 3) return a + b, a - b, 2 * a, a * 2 / 4, -a",
          "vec3(5, 8, 6) vec3(-3, -4, 0) vec3(2, 4, 6) vec3(0.5, 1, 1.5) vec3(-1, -2, -3)");
    GIVES("local a, b = vec3(1, 2, 3), vec3(4, 6, 3)\n"
          "return a.x, a.y, a.z, a:dot(b), a:cross(b), a:distance(b), a:lerp(b, 0.5), a:flat()",
          "1.0 2.0 3.0 25.0 vec3(-12, 9, -2) 5.0 vec3(2.5, 4, 3) vec3(1, 2, 0)");
    GIVES("return vec3(0, 3, 4):length(), vec3(0, 3, 4):normalized(), vec3():normalized()",
          "5.0 vec3(0, 0.6, 0.8) vec3(0, 0, 0)");
    GIVES("return vec3(-1, 0, 0):yaw(), vec3(3, 4, 5):pitch(), vec3(1, 0, 2):rotated(90),\n"
          "vec3.from_yaw(-90), vec3.from_angles(0, 90) == vec3.up, vec3() == vec3.zero",
          "180.0 45.0 vec3(0, 1, 2) vec3(0, -1, 0) true true");
    GIVES("return vec3.up == vec3.zero, vec3() == 0, 'at ' .. vec3.up",
          "false false at vec3(0, 0, 1)");
}

static void vector_mistakes_are_explained(void **state) {
    RAISES("vec3().x = 1", "a vec3 is immutable; make a new one, as in vec3(v.x, v.y, 0)");
    RAISES("return vec3():normalised()",
           "a vec3 has no \"normalised\"; did you mean \"normalized\"?");
    RAISES("return vec3().X", "a vec3 has no \"X\"; its parts are x, y and z");
    RAISES("return vec3().length()", "call a vec3's methods with a colon, as in v:length()");
    RAISES("return vec3() + 1", "cannot compute vec3 + number; both must be vec3");
    RAISES("return vec3() * vec3()",
           "cannot compute vec3 * vec3; multiply by a number, or use a:dot(b) or a:cross(b)");
    RAISES("return vec3(1, 2)", "bad argument #3 to 'vec3' (number expected, got no value)");
    RAISES("return vec3():dot({})", "bad argument #1 to 'dot' (vec3 expected, got table)");
}

static int take_vector(lua_State *L) {
    push_vec3(L, check_vec3(L, 1));
    return 1;
}

static int make_actor(lua_State *L) {
    userdata_push(L, USERDATA_ACTOR, 0, (uint64_t)luaL_checkinteger(L, 1), 0);
    return 1;
}

static void objects_are_checked_by_kind(void **state) {
    lua_State *L = vm_state(((Sandbox *)*state)->vm);
    userdata_define(L, USERDATA_ACTOR, "actor");
    lua_pop(L, 1);
    lua_pushcfunction(L, make_actor);
    vm_define_global(L, "actor");
    lua_pushcfunction(L, take_vector);
    vm_define_global(L, "take");
    RAISES("take(actor(1))", "bad argument #1 to 'take' (vec3 expected, got actor)");
    RAISES("take(vec3() / 0)", "bad argument #1 to 'take' (vec3(nan, nan, nan) is not finite)");
    GIVES("return next { [{}] = 1, [actor(9)] = 2, [actor(4)] = 3, [vec3()] = 4 }", "actor 4 3");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(globals_are_strict),
        SANDBOX_TEST(only_the_safe_globals_exist),
        SANDBOX_TEST(shared_tables_cannot_be_changed),
        SANDBOX_TEST(the_collector_cannot_be_observed),
        SANDBOX_TEST(text_shows_no_address),
        SANDBOX_TEST(random_numbers_come_from_the_hosts_stream),
        SANDBOX_TEST(odd_error_values_read_sensibly),
        SANDBOX_TEST(a_traceback_lists_only_the_games_frames),
        SANDBOX_TEST(protected_calls_and_coroutines_behave_as_luas),
        SANDBOX_TEST(a_variable_may_fail_while_a_coroutine_in_pcall_is_closed),
        SANDBOX_TEST(the_host_resumes_threads),
        SANDBOX_TEST(vectors_compute),
        SANDBOX_TEST(vector_mistakes_are_explained),
        SANDBOX_TEST(objects_are_checked_by_kind),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
