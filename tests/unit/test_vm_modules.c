#include "support/sandbox_checks.h"

#define LONG_PATH "scripts/a_folder_with_a_long_name/and_another_inside_it/and_the_file_itself.lua"

static void each_module_runs_once(void **state) {
    PUT("scripts/a.lua", "log('a') return { motion = require 'lib.motion' }");
    PUT("scripts/lib/motion.lua", "log(...) return {}");
    PUT("scripts/z.lua", "log('z')");
    LOADS();
    assert_string_equal(((Sandbox *)*state)->log, "a\nlib.motion\tscripts/lib/motion.lua\nz");
    GIVES("return require('a').motion == require 'lib.motion', require 'z'", "true true");
}

static void a_wrong_require_names_the_nearest_module(void **state) {
    PUT("scripts/lib/motion.lua", "return {}");
    PUT("scripts/effects/hud.lua", "return {}");
    LOADS();
    RAISES("require 'lib.motoin'", "no module \"lib.motoin\"; did you mean \"lib.motion\"?");
    RAISES("require 'scripts/lib/motion.lua'",
           "no module \"scripts/lib/motion.lua\"; did you mean \"lib.motion\"?");
    RAISES("require '../../outside'",
           "no module \"../../outside\"; require \"lib.motion\" reads scripts/lib/motion.lua");
    RAISES("require(5)", "require needs a module's name, as in require \"lib.motion\"");
    RAISES("require 'effects.hud'", "scripts/effects/hud.lua cannot be required from here: effects "
                                    "and the game run apart, and share only plain modules");
}

static void a_require_cycle_is_spelt_out(void **state) {
    PUT("scripts/a.lua", "require 'b'");
    PUT("scripts/b.lua", "\nreturn require 'a'");
    LOADS_WITH("scripts/b.lua:2: modules require each other: scripts/a.lua -> scripts/b.lua -> "
               "scripts/a.lua");
}

static void every_broken_file_is_reported_once(void **state) {
    PUT("scripts/a.lua", "require 'c'");
    PUT("scripts/b.lua", "State('Child', 'Parent')\nerror('no')");
    PUT("scripts/c.lua", "local Parent = State('Parent')\n\nx = = 1");
    LOADS_WITH("scripts/c.lua:3: unexpected symbol near '='\nscripts/b.lua:2: no");
}

static void lines_and_paths_are_reported_as_saved(void **state) {
    PUT(LONG_PATH, "#!/usr/bin/env lua\r\n\r\nx = = 1\r\n");
    LOADS_WITH(LONG_PATH ":3: unexpected symbol near '='");
    PUT(LONG_PATH, "#!/usr/bin/env lua\r\nerror('no')\r\n");
    LOADS_WITH(LONG_PATH ":2: no");
    PUT(LONG_PATH, "function kept.fail() return 1 + {} end");
    LOADS();
    GIVES("local _, message = pcall(kept.fail) error(message, 0)",
          LONG_PATH ":1: attempt to perform arithmetic on a table value");
    assert_string_equal(((Sandbox *)*state)->error.path, LONG_PATH);
}

static void bytecode_and_deep_nesting_are_problems(void **state) {
    PUT("scripts/a.lua", "\x1bLuaT");
    LOADS_WITH("scripts/a.lua:1: attempt to load a binary chunk (mode is 't')");
    char nested[400] = "return ";
    memset(nested + strlen(nested), '(', 300);
    PUT("scripts/a.lua", nested);
    LOADS_WITH("scripts/a.lua:1: the code is nested too deeply");
}

static void random_numbers_are_refused_while_loading(void **state) {
    PUT("scripts/a.lua", "\nlocal n = math.random()");
    LOADS_WITH("scripts/a.lua:2: math.random cannot be used while a file loads; move it into a "
               "hook or a function, since every reload runs the file again");
}

static void a_module_may_first_be_required_later(void **state) {
    PUT("tests/rig.lua", "State('Probe') return { answer = 42 }");
    PUT("tests/broken.lua", "error('no')");
    LOADS();
    GIVES("return class 'Probe', require('tests.rig').answer, class 'Probe'", "nil 42 State Probe");
    GIVES("require 'tests.broken'", "tests/broken.lua:1: no");
}

static void classes_inherit_in_any_order(void **state) {
    PUT("scripts/a.lua", "local Dash = State('Dash', 'Roll')\n"
                         "function Dash:enter() return 'dash ' .. Dash.super.enter(self) end");
    PUT("scripts/b.lua", "local Fast = State('Fast', 'Roll') Fast.speed = Fast.super.speed * 2");
    PUT("scripts/c.lua", "local Roll = State 'Roll' Roll.speed = 5\n"
                         "function Roll:enter() return self.name end");
    LOADS();
    GIVES("local dash = new 'Dash' return dash:enter(), dash.speed, dash.default, next(dash)",
          "dash Dash 5 from the root nil");
    GIVES("return class('Fast').speed, class('Roll').super.default", "10 from the root");
    GIVES("local keys = {} for key in pairs(class 'Dash') do keys[#keys + 1] = key end\n"
          "return table.unpack(keys)",
          "enter name super");
}

static void class_mistakes_name_their_place(void **state) {
    PUT("scripts/a.lua", "State('Roll')\nState('Dash', 'Rol')");
    LOADS_WITH("scripts/a.lua:2: no State \"Rol\" for \"Dash\" to inherit from; did you mean "
               "\"Roll\"?");
    PUT("scripts/a.lua", "State('A')");
    PUT("scripts/b.lua", "\nreturn State('A')");
    LOADS_WITH("scripts/b.lua:2: State \"A\" is already defined, at scripts/a.lua:1");
    PUT("scripts/a.lua", "State('A', 'B')");
    PUT("scripts/b.lua", "State('B', 'A')");
    LOADS_WITH("scripts/b.lua:1: State inherits from itself: B -> A -> B");
    PUT("scripts/a.lua", "State()");
    PUT("scripts/b.lua", "State('B', State('C'))");
    LOADS_WITH("scripts/a.lua:1: State needs a name, as in State(\"Name\")\n"
               "scripts/b.lua:1: give the parent by its name, as in State(\"B\", \"Parent\")");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(each_module_runs_once),
        SANDBOX_TEST(a_wrong_require_names_the_nearest_module),
        SANDBOX_TEST(a_require_cycle_is_spelt_out),
        SANDBOX_TEST(every_broken_file_is_reported_once),
        SANDBOX_TEST(lines_and_paths_are_reported_as_saved),
        SANDBOX_TEST(bytecode_and_deep_nesting_are_problems),
        SANDBOX_TEST(random_numbers_are_refused_while_loading),
        SANDBOX_TEST(a_module_may_first_be_required_later),
        SANDBOX_TEST(classes_inherit_in_any_order),
        SANDBOX_TEST(class_mistakes_name_their_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
