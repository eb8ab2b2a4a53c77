"""Ways in which a test could pass without having checked what it seems to."""
import re
import shutil
import xml.etree.ElementTree as xml

from harness import GameTest, run

PASSING = 'test("fine", function(t) t:ok(true) end)\n'
REPLAY = "t:replay({ format = 1, ticks = 2 }) "

# Each way to run the function `f` and catch its error.
CATCHERS = [
    "pcall(f)", "xpcall(f, tostring)", "coroutine.resume(coroutine.create(f))",
    "pcall(coroutine.wrap(f))", "world.after(0.01, f) pcall(t.step, t, 3)",
    "world.after(0.01, function() pcall(f) end) t:step(3)",
    "pcall(world.run, f) pcall(t.step, t, 3)",
    "world.on('ping', f) pcall(world.emit, 'ping') pcall(t.step, t)",
    "Probe.enter = f local a = world.spawn('dummy') pcall(a.change_state, a, 'Probe')",
    "local x <close> = setmetatable({}, { __close = function() pcall(f) end })",
    "t:raises(function() pcall(f) error('another') end, 'another')",
]
FAILING_CHECKS = {
    "t:ok(false)": "want a true value", "t:equal(1, 2)": "got 1, want 2",
    "t:near(1, 2)": "got 1, want 2", "t:raises(function() end)": "got no error",
    "t:wait_until(function() end, 0)": "still not true", "t:expect({})": "must come first",
}


class FalsePasses(GameTest):
    def setUp(self):
        super().setUp()
        shutil.rmtree(self.game / "tests")

    def outcomes(self, bodies, *options):
        """For each body, as a test, the text of its failure or None."""
        self.write("tests/a_test.lua", "local Probe = State('Probe')\n" + "".join(
            f'test("{n}", function(t) {body} end)\n' for n, body in enumerate(bodies)))
        report = self.scratch / "report.xml"
        result = run("test", self.game, "--junit", report, *options)
        failures = [case.findtext("failure") for case in xml.parse(report).iter("testcase")]
        self.assertEqual((len(failures), result.returncode), (len(bodies), int(any(failures))),
                         result.stderr)
        return failures

    def assert_all_fail(self, bodies):
        """`bodies` gives the text that each must fail with, at its own line."""
        for line, (body, failure) in enumerate(zip(bodies, self.outcomes(bodies)), 2):
            with self.subTest(body):
                self.assertRegex(failure or "it passed",
                                 f"^tests/a_test.lua:{line}: .*{re.escape(bodies[body])}")

    def test_a_check_that_fails_fails_its_test_however_it_is_caught(self):
        self.assert_all_fail({f"t:ok(true) local function f() {check} end {catcher}": text
                              for check, text in FAILING_CHECKS.items() for catcher in CATCHERS})

    def test_raises_expects_a_failed_check_and_pcall_still_catches_other_errors(self):
        bodies = [f"t:raises(function() {body} end, '{text}')"
                  for check, text in FAILING_CHECKS.items()
                  for body in (check, f"world.after(0.01, function() {check} end) t:step(3)")]
        bodies += ["t:ok(not pcall(error, 'mine'))", "t:ok(not pcall(t.level, t, 'nowhere'))",
                   "t:raises(function() t:ok(false, ('long '):rep(999)) end)"]
        self.assertEqual(self.outcomes(bodies), [None] * len(bodies))

    def test_a_check_that_never_comes_to_its_end(self):
        self.assert_all_fail({
            "coroutine.resume(coroutine.create(function() t:wait_until(log) end))": "own body",
            "pcall(t.wait_until, t, function() error('typo') end)": "typo",
        })
        self.assertIn("never came to its end",
                      self.outcomes(["coroutine.wrap(t.raises)(t, coroutine.yield)"])[0])

    def test_numbers_that_are_not_near(self):
        self.assert_all_fail({
            "t:near(nil, 1, math.huge)": "got nil", "t:near(0 / 0, 1, math.huge)": "want 1",
            "t:near(1, 1, 0 / 0)": "want 1", "t:equal({ 0 / 0 }, { 0 / 0 })": "at [1]",
            "t:near(math.mininteger, 0)": "want 0",
        })

    def test_a_misspelt_kind_of_effect(self):
        self.assert_all_fail({
            "t:equal(#t:effects('tracr'), 0)": 'did you mean "tracer"',
            "t:equal(#t:network({ clients = 1 }).clients[1]:effects('flsh'), 0)": '"flash"',
        })

    def test_notes_and_errors_that_are_tables_show_their_contents(self):
        self.assert_all_fail({
            "t:ok(false, { hp = 3, { 1 } })": "{ { 1 }, hp = 3 }: got false",
            "t:equal(1, 2, { 'a' })": '{ "a" }: got 1', "t:near(1, 2, 0, { 5 })": "{ 5 }: got 1",
            "t:ok(nil, setmetatable({}, { __tostring = function() return 'own' end }))": "own: got",
            "t:raises(function() error({ code = 1 }) end, 'two')": "{ code = 1 }",
        })

    def test_a_monitor_that_saw_no_tick_or_whose_finding_was_caught(self):
        self.write("tests/monkey.lua",
                   "return { invariants = { alone = function() return #world.actors() == 0 end } }")
        self.assertEqual(self.outcomes(["t:monitor() t:step()"]), [None])
        self.assertIn("checks nothing", self.outcomes(["t:monitor()"])[0])
        for failure in self.outcomes(["t:ok(world.spawn('hero')) t:step() t:monitor()",
                                      "t:monitor() world.spawn('hero') pcall(t.step, t)"]):
            self.assertIn('the invariant "alone" does not hold', failure)

    def test_rows_and_cases_that_would_be_passed_over(self):
        self.assert_all_fail({
            REPLAY + "t:expect({})": "the play differs",
            REPLAY + "t:expect({ { 2, 'hero', health = 100, state = 'Dead' } })": '"state" would',
            REPLAY + "t:expect({ { 2, 'hero', health = 100, postion = 1 } })": '"postion" would',
            REPLAY + "t:expect({ nil, { 2, 'hero', health = 1 } })": "item 1 is nil",
            "t:replay({ format = 1, ticks = 2, inputs = { { 1 }, nil, { 2 } } })": "item 2 is nil",
            "t:replay({ format = 1, ticks = 2, players = {} }) t:expect({})": "nothing to check",
        })
        self.write("tests/a_test.lua", 'test("x", { 1, nil, 3 }, function(t) t:ok(true) end)')
        self.assert_exits(run("test", self.game), 1, "a_test.lua:1: the cases have a gap")

    def test_update_leaves_rows_that_are_expected_to_differ(self):
        body = REPLAY + "t:raises(function() t:expect({}) end, 'differs')"
        self.assertEqual(self.outcomes([body], "--update"), [None])
        self.assertIn(body, (self.game / "tests/a_test.lua").read_text())

    def test_an_error_in_effects_or_on_a_peer(self):
        self.write("scripts/effects/faulty.lua",
                   'local Faulty = Effects("Faulty")\nfunction Faulty:ping() error("no pong") end')
        online = "t:ok(true) local net = t:network({ clients = 1 }) net:run(%r) t:step(30)"
        for failure in self.outcomes([
                "t:ok(true) world.emit('ping')", "t:ok(true) world.emit('ping') t:step()",
                "t:ok(true) world.emit('ping') t:reload()", online % "world.emit('ping')",
                online % "world.after(0.1, function() error('no pong') end)"]):
            self.assertIn("no pong", failure or "it passed")

    def test_files_whose_tests_do_not_run(self):
        self.write("tests/a_test.lua", PASSING + 'require("tests.shared")')
        self.write("tests/shared.lua", PASSING)
        self.assertEqual(run("test", self.game).stderr, "")
        for name in ("test_jump", "jump_tests", "Jump_Test"):
            self.write(f"tests/{name}.lua", "-- Jumping.\n" + PASSING)
            self.assert_exits(run("test", self.game), 0, f"{name}.lua: warning: its tests are not")
        self.assert_exits(run("test", self.game, "--shard", "3/3"), 0, "shard 3/3 is empty")
        self.write("tests/b_test.lua", "for _ in ipairs({}) do " + PASSING + " end")
        self.assert_exits(run("test", self.game), 0, "b_test.lua: warning: this file declares no")
        self.assert_exits(run("test", self.game, "--filter", "b_test"), 1, "no test has")

    def test_tests_of_one_name_are_told_apart_in_a_report(self):
        self.write("tests/a_test.lua", PASSING + PASSING.replace("true", "false") + PASSING)
        self.assert_exits(run("test", self.game, "--junit", self.scratch / "r.xml"), 1)
        self.assertEqual([(case.get("name"), len(case))
                          for case in xml.parse(self.scratch / "r.xml").iter("testcase")],
                         [("fine", 0), ("fine (2)", 1), ("fine (3)", 0)])
