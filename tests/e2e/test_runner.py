"""riposte test, as CI and a terminal use it."""
import os
import pty
import re
import shutil
import signal
import subprocess
import xml.etree.ElementTree as xml
from pathlib import Path

from harness import RIPOSTE, GameTest, run

MIXED = '''
log("loading %s")
test("case {n}", { { n = 1 }, { n = 2 }, { n = 3 }, { n = 10 }, { n = 11 } }, function(t, case)
  world.spawn("hero")
  t:step(20000 // case.n)
  log("ran " .. case.n)
  t:ok(case.n ~= 1 and case.n ~= 11)
end)
'''
PASSING = 'test("fine", function(t) t:ok(true) end)\n'


class Runner(GameTest):
    def setUp(self):
        super().setUp()
        shutil.rmtree(self.game / "tests")

    def riposte_test(self, *options):
        return run("test", self.game, *options)

    def failures(self, result):
        return re.findall(r"^FAIL (.*)$", result.stdout, re.MULTILINE)

    def test_output_and_coverage_are_the_same_whatever_the_jobs(self):
        for name in "ab":
            self.write(f"tests/{name}_test.lua", MIXED % name)
        outputs = [self.riposte_test("--jobs", jobs, "--coverage", self.scratch / str(jobs)).stdout
                   for jobs in (1, 4)]
        self.assertEqual(outputs[0], outputs[1])
        self.assertEqual(re.findall(r"^(?:loading|ran) (\w+)", outputs[0], re.MULTILINE),
                         "a 1 2 3 10 11 b 1 2 3 10 11".split())
        self.assertTrue(outputs[0].endswith("\n6 passed, 4 failed\n"))
        self.assertEqual((self.scratch / "1").read_text(), (self.scratch / "4").read_text())

    def test_shards_are_even_and_share_nothing(self):
        for name, count in (("a", 1), ("b", 4), ("c", 2)):
            self.write(f"tests/{name}_test.lua",
                       "".join(PASSING.replace("fine", str(n)) for n in range(count)))
        shards = [self.riposte_test("--list", "--shard", f"{i}/3").stdout.splitlines()
                  for i in (1, 2, 3)]
        self.assertEqual([len(shard) for shard in shards], [3, 2, 2])
        self.assertEqual(sorted(sum(shards, [])), self.riposte_test("--list").stdout.splitlines())
        self.assertEqual(self.riposte_test("--shard", "8/8").returncode, 0)
        for wrong in ("0/2", "3/2", "1/0", "1", "1/2x", "-1/2"):
            self.assertEqual(self.riposte_test("--shard=" + wrong).returncode, 2, wrong)

    def test_a_filter_may_have_part_of_a_path_and_part_of_a_name(self):
        for name in "ab":
            self.write(f"tests/{name}_test.lua",
                       "".join(PASSING.replace("fine", n) for n in ("fine", "fine: day", "wet")))
        for text, wanted in (("tests/a_test.lua: fine", ["a fine"]),
                             ("tests/a_test.lua: fin", ["a fine", "a fine: day"]),
                             ("b_test: fine: d", ["b fine: day"]),
                             ("ne: day", ["a fine: day", "b fine: day"]),
                             ("c_test: fine", [])):
            listed = self.riposte_test("--list", "--filter", text).stdout
            self.assertEqual(re.sub(r"tests/|_test.lua:", "", listed).splitlines(), wanted, text)

    def test_a_test_that_loops_or_errs_fails_alone(self):
        bodies = ["while true do end", "while true do pcall(t.step, t) end",
                  "while true do t:step(0) end", "while true do t:hash() end", "error({})",
                  "local function f() return 1 + f() end f()", "t:step()"]
        self.write("tests/a_test.lua", "".join(
            f'test("{n}", function(t) {body} end) {PASSING}' for n, body in enumerate(bodies, 1)))
        result = self.riposte_test("--timeout", 1)
        self.assertTrue(result.stdout.endswith("\n7 passed, 7 failed\n"), result.stdout)
        for line in (1, 2, 3, 4):
            self.assertRegex(result.stdout, f"a_test.lua:{line}: .*endless loop")
        self.assertIn("the test checks nothing", result.stdout)

    def test_a_crash_fails_one_test(self):
        self.write("tests/a_test.lua", PASSING + 'test("doomed", function(t) log("now") '
                   "while true do t:hash() end end)\n" + PASSING)
        process = self.start("test", self.game, "--jobs", 1)
        process.wait_for("now")
        pid = process.popen.pid
        worker = subprocess.check_output(["ps", "-o", "pid=", "--ppid", str(pid)])
        os.kill(int(worker), signal.SIGKILL)
        process.wait_for("FAIL tests/a_test.lua: doomed")
        process.wait_for("crashed (Killed)")
        process.wait_for("2 passed, 1 failed")

    def test_a_broken_file_hides_no_other_and_each_fault_is_told_once(self):
        self.write("tests/helper.lua", "\nnowhere()")
        for name in "ab":
            self.write(f"tests/{name}_test.lua", 'require "tests.helper"')
        self.write("tests/c_test.lua", PASSING)
        (self.game / "tests/d_test.lua").write_text(PASSING, encoding="utf-16")
        result = self.riposte_test()
        self.assertEqual((result.returncode, result.stdout), (1, "1 passed, 3 failed\n"))
        self.assertEqual([line.split(": ")[0] for line in result.stderr.splitlines()],
                         ["tests/d_test.lua:1", "tests/helper.lua:2"])
        self.write("scripts/broken.lua", "local")
        self.assertEqual(self.riposte_test().stderr.count("scripts/broken.lua:1"), 1)

    def test_any_name_survives_xml_and_a_shell(self):
        self.game = self.game.rename(self.scratch / "it's a $game")
        names = [r"""<a & \"b\"> ]]> 'c' $(exit) `d` !e 한""", r"--x\n\0\27\255\u{fffe}", "-"]
        self.write("tests/a_test.lua", "".join(
            f'test("{name}", function(t) log("{name}") error("{name}") end)\n' for name in names))
        self.write("tests/b_test.lua", "test(")
        report = self.scratch / "reports/junit.xml"
        result = run("test", self.game, "--junit", report, errors="replace")
        root = xml.parse(report).getroot()
        self.assertEqual([root.get(key) for key in ("tests", "failures", "errors")], list("431"))
        self.assertEqual([case.get("name") for case in root.iter("testcase")],
                         ["""<a & "b"> ]]> 'c' $(exit) `d` !e 한""",
                          r"--x\n\x00\x1b\xff\xef\xbf\xbe", "-", "(loading)"])
        commands = re.findall(r"rerun: (.*)", result.stdout)
        self.assertEqual(len(commands), 3)
        for command, failure in zip(commands, self.failures(result)):
            again = subprocess.run(command, shell=True, capture_output=True, errors="replace")
            self.assertEqual((self.failures(again), again.stderr), ([failure], ""))

    def test_cases_are_named_for_their_values(self):
        self.write("tests/a_test.lua", 'local function body() end\n'
                   'test("{1} up {kind}", { { 44, kind = "steps" } }, body)\n'
                   'test("plain", { "sword", 2.5, { name = "odd" }, { 1, 2 } }, body)')
        self.assertEqual(re.findall(r"lua: (.*)", self.riposte_test("--list").stdout),
                         ["44 up steps", "plain: sword", "plain: 2.5", "plain: odd",
                          "plain: { 1, 2 }"])

    def test_coverage_counts_lines_and_lists_those_never_run(self):
        self.write("scripts/lib/sign.lua", "local function sign(x)\n"
                   "  if x < 0 then\n"
                   "    return function()\n"
                   "      return -1.5, 'never'\n"
                   "    end\n"
                   "  end\n" + "  -- nothing\n" * 200 +
                   "  return 1\n"
                   "end\n"
                   "return sign\n")
        self.write("tests/a_test.lua", 'test("a", function(t) for x = 1, 3 do\n'
                   't:ok(coroutine.wrap(require "lib.sign")(x)) end end)')
        self.riposte_test("--coverage", self.scratch / "lcov.info")
        text = (self.scratch / "lcov.info").read_text()
        path = (self.game / "scripts/lib/sign.lua").resolve()
        self.assertIn(f"SF:{path}\nDA:2,3\nDA:4,0\nDA:5,0\nDA:207,3\nDA:208,1\nDA:209,1\n"
                      "LF:6\nLH:4\nend_of_record\n", text)
        self.assertRegex(text, r"effects/guns.lua\nDA:\d+,1\n")

    def test_a_test_that_is_run_again_is_counted_once(self):
        self.write("scripts/lib/same.lua", "return function(x)\n  return x\nend\n")
        self.write("tests/a_test.lua", 'test("a", function(t) local same = require "lib.same"\n'
                   't:ok(same(1)) t:screenshot("a") t:ok(same(2)) log("once") end)')
        result = self.riposte_test("--verify", "--coverage", self.scratch / "lcov.info")
        self.assertEqual((result.returncode, result.stdout.count("once")), (0, 1))
        self.assertIn("same.lua\nDA:2,2\n", (self.scratch / "lcov.info").read_text())

    def on_a_terminal(self, **environment):
        ours, theirs = pty.openpty()
        with open(ours, "rb", buffering=0) as screen:
            subprocess.run([RIPOSTE, "test", self.game], stdout=theirs,
                           env={"TERM": "xterm", **environment})
            os.close(theirs)
            shown = b""
            while not re.search(rb"failed\S*\r\n", shown):
                shown += screen.read(4096)
        return shown.decode()

    def test_colour_and_progress_are_for_terminals(self):
        self.write("tests/a_test.lua", PASSING)
        self.assertEqual(self.riposte_test().stdout, "1 passed, 0 failed\n")
        self.assertIn("\x1b[1;32m1 passed, 0 failed", self.on_a_terminal())
        plain = self.on_a_terminal(NO_COLOR="1")
        self.assertIn("file 1 of 1", plain)
        self.assertNotRegex(plain, r"\x1b\[[\d;]*m")

    def test_watch_runs_again_on_a_save_even_from_a_broken_game(self):
        self.write("tests/a_test.lua", PASSING)
        self.write("content/extra.json", "{")
        process = self.start("test", self.game, "--watch")
        process.wait_for("content/extra.json:1")
        self.write("content/extra.json", "{}")
        process.wait_for("1 passed, 0 failed")
        self.write("tests/b_test.lua", PASSING)
        process.wait_for("2 passed, 0 failed")

    def test_a_test_that_looks_late_sees_a_camera_that_has_followed_and_logs_once(self):
        self.write("scripts/effects/zoom.lua", '''local Zoom = Effects("Zoom")
          function Zoom:update_camera(camera)
            camera.field_of_view, camera.blend = hud.time() > 0.2 and 40 or 80, 1
          end
          return Zoom''')
        self.write("tests/a_test.lua", '''test("a", function(t)
            world.spawn("hero")
            log("before")
            t:wait(0.5)
            local angle = t:camera().field_of_view
            log("gliding", angle > 41 and angle < 79)
            t:screenshot("a")
            log("after")
            t:equal(t:camera().field_of_view, angle)
          end)''')
        self.assertEqual(self.riposte_test().stdout,
                         "before\ngliding\ttrue\nafter\n1 passed, 0 failed\n")

    def test_screenshots_are_of_their_tick_and_stay_in_their_folder(self):
        self.write("tests/a_test.lua", '''test("a", function(t)
            log("once")
            local hero = world.spawn("hero")
            t:screenshot("start")
            hero.input:tap("jump")
            t:step(20)
            t:screenshot("up/high.png")
            t:raises(function() t:screenshot("../out") end, "within screenshots/")
          end)''')
        self.assertEqual(self.riposte_test().stdout, "once\n1 passed, 0 failed\n")
        pictures = {Path(self.game, "screenshots", name).read_bytes()
                    for name in ("start.png", "up/high.png")}
        self.assertEqual([picture[1:4] for picture in pictures], [b"PNG", b"PNG"])
