#include "script/vm/vm_private.h"
#include "support/sandbox_checks.h"

#define TOO_LONG "script ran for more than 2 seconds; is there an endless loop?"
#define TOO_DEEP "stack overflow; does a function call itself without end?"
#define TOO_BIG "out of script memory; is a table or a string growing without end?"

/* No pcall catches it, and the restored state works. */
#define IS_FATAL(code, message)                                                                    \
    do {                                                                                           \
        RAISES("pcall(function() kept.dirty = true " code " end)", message);                       \
        assert_true(((Sandbox *)*state)->fatal);                                                   \
        GIVES("return kept.dirty", "nil");                                                         \
    } while (0)

/* Spares the suite two seconds a case. */
static void hurry(void **state) {
    ((Sandbox *)*state)->vm->watchdog.allowed_periods = 1;
}

static void endless_loops_are_stopped(void **state) {
    hurry(state);
    IS_FATAL("while true do end", TOO_LONG);
    IS_FATAL("while true do pcall(function() while true do end end) end", TOO_LONG);
    IS_FATAL("xpcall(error, function() while true do end end)", TOO_LONG);
    IS_FATAL("local function f() return f() end f()", TOO_LONG);
    IS_FATAL("while true do coroutine.resume(coroutine.create(function() ::a:: goto a end)) end",
             TOO_LONG);
    IS_FATAL("for _ in coroutine.wrap(function() while true do coroutine.yield(1) end end) do end",
             TOO_LONG);
    IS_FATAL("local c = coroutine.create(function() local x <close> = setmetatable({}, "
             "{ __close = function() while true do end end }) coroutine.yield() end) "
             "coroutine.resume(c) coroutine.close(c)",
             TOO_LONG);
}

#define SLOW_MATCH "('a'):rep(99), ('a*'):rep(20) .. 'b'"

static void endless_library_calls_are_stopped(void **state) {
    hurry(state);
    IS_FATAL("string.find(" SLOW_MATCH ")", TOO_LONG);
    IS_FATAL("string.gsub(" SLOW_MATCH ", '')", TOO_LONG);
    IS_FATAL("for _ in string.gmatch(" SLOW_MATCH ") do end", TOO_LONG);
    IS_FATAL("coroutine.wrap(string.match)(" SLOW_MATCH ")", TOO_LONG);
    IS_FATAL("string.rep('', 1e15)", TOO_LONG);
    IS_FATAL("table.move({}, 1, 1e15, 2)", TOO_LONG);
    IS_FATAL("table.insert(setmetatable({}, { __len = function() return 1e15 end }), 1, nil)",
             TOO_LONG);
}

#define CALLS_ITSELF "local m = {} local c = setmetatable({}, m) m.__call = c "

static void loops_that_run_no_instruction_are_stopped(void **state) {
    hurry(state);
    IS_FATAL(CALLS_ITSELF "c()", TOO_LONG);
    IS_FATAL(CALLS_ITSELF "pcall(c)", TOO_LONG);
    IS_FATAL(CALLS_ITSELF "tostring(setmetatable({}, { __tostring = c }))", TOO_LONG);
    IS_FATAL("local big = {} for i = 1, 1e5 do big[-i] = 1 end "
             "table.move(setmetatable(big, { __index = pairs }), 1, 1e15, 1, "
             "setmetatable({}, { __newindex = rawequal }))",
             TOO_LONG);
}

static void hashing_one_text_without_end_is_stopped(void **state) {
    Sandbox *sandbox = *state;
    PUT("scripts/a.lua", "local t, s = {}, ('x'):rep(2e7) for i = 1, 1e5 do t[i] = s end return t");
    LOADS();
    hurry(state);
    assert_false(sandbox_try_hash(sandbox, &(Hash){0}));
    assert_string_equal(sandbox->error.message, TOO_LONG);
}

static int evaluate_inside(lua_State *L) {
    lua_pushstring(L, sandbox_eval(lua_touserdata(L, lua_upvalueindex(1)), lua_tostring(L, 1)));
    return 1;
}

static void one_guard_may_run_inside_another(void **state) {
    Sandbox *outer = *state, *inner = sandbox_create(1 << 24);
    lua_pushlightuserdata(vm_state(outer->vm), inner);
    lua_pushcclosure(vm_state(outer->vm), evaluate_inside, 1);
    vm_define_global(vm_state(outer->vm), "inside");
    outer->vm->watchdog.allowed_periods = 2;
    inner->vm->watchdog.allowed_periods = 3;
    GIVES("return 'told:', inside 'while true do end'", "told: scripts/eval.lua:1: " TOO_LONG);
    IS_FATAL("while true do inside 'for i = 1, 1e5 do end' end", TOO_LONG);
    sandbox_destroy(inner);
}

static void stack_overflows_escape_pcall(void **state) {
    IS_FATAL("local function f() return 1 + f() end f()", TOO_DEEP);
    assert_string_equal(((Sandbox *)*state)->error.traceback, "  scripts/eval.lua:1: in f\n  ...");
    IS_FATAL("local function f() return 1 + f() end coroutine.resume(coroutine.create(f))",
             TOO_DEEP);
    IS_FATAL("local function f() pcall(f) end f()", TOO_DEEP);
    IS_FATAL("local function f() coroutine.wrap(f)() end f()", TOO_DEEP);
    IS_FATAL("local function f() string.gsub('a', '.', f) end f()", TOO_DEEP);
    IS_FATAL("local function f() error() end xpcall(f, f)", TOO_DEEP);
    IS_FATAL("local last for i = 1, 1000 do local inner = last last = coroutine.create(function() "
             "local x <close> = setmetatable({}, { __close = function() coroutine.close(inner) end "
             "}) coroutine.yield() end) coroutine.resume(last) end coroutine.close(last)",
             "stack overflow: coroutines close one another more than 8 deep");
}

static void a_scripts_own_words_are_not_an_overflow(void **state) {
    GIVES("return pcall(coroutine.wrap(error), 'stack overflow')", "false stack overflow");
    GIVES("return pcall(assert, false, 'stack overflow')", "false stack overflow");
}

static void exhausted_memory_escapes_pcall(void **state) {
    sandbox_destroy(*state);
    *state = sandbox_create(8 << 20);
    IS_FATAL("local t = {} while true do t[#t + 1] = {} end", TOO_BIG);
    IS_FATAL("local s = 'x' while true do s = s .. s end", TOO_BIG);
    IS_FATAL("string.rep('x', 1e9)", TOO_BIG);
    GIVES("for i = 1, 3e5 do local garbage = { vec3(), 'x' .. i } end return 'collected'",
          "collected");
}

static void raise_unprotected(void *context) {
    luaL_error(context, "the host slipped");
}

static void an_unprotected_error_is_fatal(void **state) {
    Sandbox *sandbox = *state;
    assert_false(vm_guard(sandbox->vm, raise_unprotected, vm_state(sandbox->vm), &sandbox->error));
    assert_string_equal(sandbox->error.message, "the host slipped");
}

static void a_file_that_never_ends_is_named(void **state) {
    PUT("scripts/a.lua", "\n\nrepeat until false");
    LOADS_WITH("scripts/a.lua:3: " TOO_LONG);
    PUT("scripts/a.lua", "");
    LOADS();
    GIVES("return math.random(1)", "1");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(endless_loops_are_stopped),
        SANDBOX_TEST(endless_library_calls_are_stopped),
        SANDBOX_TEST(loops_that_run_no_instruction_are_stopped),
        SANDBOX_TEST(hashing_one_text_without_end_is_stopped),
        SANDBOX_TEST(one_guard_may_run_inside_another),
        SANDBOX_TEST(stack_overflows_escape_pcall),
        SANDBOX_TEST(a_scripts_own_words_are_not_an_overflow),
        SANDBOX_TEST(exhausted_memory_escapes_pcall),
        SANDBOX_TEST(an_unprotected_error_is_fatal),
        SANDBOX_TEST(a_file_that_never_ends_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
