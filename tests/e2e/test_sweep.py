"""Tests under many seeds, and `riposte sweep`."""
import csv
import json
import math
import os
import pty
import re
import shlex
import statistics
import subprocess
from html.parser import HTMLParser

from harness import RIPOSTE, GameTest, run

DICE = """
test("dice", function(t)
  local rule = world.content("dice")
  t:measure("roll", math.random(rule.sides) + rule.bonus[2])
  t:measure("even", t.seed % 2 == 0)
  t:measure("seed", t.seed)
end)
test("no measuring here", function(t) t:ok(false) end)
"""


def first_draw(seed, count):
    """What math.random(count) first gives under a seed, by SplitMix64."""
    bits = (seed + 0x9e3779b97f4a7c15) % 2**64
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9 % 2**64
    bits = (bits ^ bits >> 27) * 0x94d049bb133111eb % 2**64
    return ((bits ^ bits >> 31) * count >> 64) + 1


class Page(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(text)

    def handle_starttag(self, tag, attrs):
        self.tags.append(tag)

    def handle_data(self, data):
        self.text += data


class BareGameTest(GameTest):
    def make_game(self):
        self.write("scripts/arena.lua", 'Rules("Arena") State("Idle") State("Equip")')
        self.content("game", {"start_level": "void", "player": "hero", "rules": "Arena"})
        self.content("levels/void", {})
        self.content("characters/hero", {})


class Seeds(BareGameTest):
    def test_a_failure_names_its_seeds_and_its_rerun_fails_alike(self):
        self.write("tests/a_test.lua", 'test("no six", function(t) t:ok(math.random(6) < 6) end)\n'
                                       'test("fine", function(t) t:ok(true) end)')
        sixes = [seed for seed in range(1, 31) if first_draw(seed, 6) == 6]
        report = self.scratch / "report.xml"
        output = self.assert_exits(
            run("test", self.game, "--seeds", 30, "--jobs", 3, "--junit", report), 1,
            f"fails under {len(sixes)} of 30 seeds: {', '.join(map(str, sixes))}\n",
            "60 runs", "1 passed, 1 failed")
        self.assertEqual(report.read_text().count("<testcase"), 2)
        rerun = shlex.split(re.search(r"rerun: (.*)", output)[1])[1:]
        self.assertEqual(rerun[-2:], ["--seed", str(sixes[0])])
        self.assert_exits(run(*rerun), 1, "0 passed, 1 failed")
        self.assert_exits(run("test", self.game, "--seed", sixes[0] - 1, "--verify"), 0)

    def test_the_seed_reaches_named_streams_and_not_a_replay_that_has_its_own(self):
        self.write("tests/a_test.lua", """
test("own", function(t) t:measure("draw", world.random("loot")) end)
test("recorded", function(t)
  t:replay({ format = 1, seed = 5, ticks = 0 })
  t:measure("draw", world.random("loot") + math.random())
end)""")
        output = self.assert_exits(run("sweep", self.game, "--seeds", 5), 0)
        bounds = {line.split()[0]: line.split()[-2:] for line in output.splitlines()[1:3]}
        self.assertNotEqual(*bounds["own"])
        self.assertEqual(*bounds["recorded"])


class Sweep(BareGameTest):
    def setUp(self):
        super().setUp()
        self.content("die", {"sides": 6, "bonus": [0, 0], "name": "plain", "fair": True})
        self.content("dice", {"extends": "die"})
        self.write("tests/dice_test.lua", DICE)
        self.table, self.page = self.scratch / "out.csv", self.scratch / "out.html"

    def sweep(self, *arguments, status=0):
        output = self.assert_exits(run("sweep", *arguments, "--csv", self.table,
                                       "--html", self.page), status)
        return output, self.table.read_text(), self.page.read_text()

    def rows(self):
        return list(csv.DictReader(self.table.read_text().splitlines()))

    def test_the_means_and_their_bounds_are_those_of_arithmetic(self):
        for seeds, student in (4, 3.182446), (21, 2.085963):
            self.sweep(self.game, "--seeds", seeds, "--set", "dice.sides=4,20",
                       "--set", "dice.bonus[1]=-1,0.5")
            rolls = [row for row in self.rows() if row["measure"] == "roll"]
            self.assertEqual(list(rolls[0]), ["test", "dice.sides", "dice.bonus[1]", "measure",
                                              "runs", "mean", "low", "high"])
            grid = [(4, -1), (4, 0.5), (20, -1), (20, 0.5)]
            for row, (sides, bonus) in zip(rolls, grid, strict=True):
                values = [first_draw(seed, sides) + bonus for seed in range(1, seeds + 1)]
                mean = statistics.mean(values)
                reach = student * statistics.stdev(values) / math.sqrt(seeds)
                for got, want in zip(list(row.values())[1:3] + list(row.values())[4:],
                                     (sides, bonus, seeds, mean, mean - reach, mean + reach)):
                    self.assertAlmostEqual(float(got), want, 4)

    def test_a_share_has_wilsons_bounds_and_one_number_has_none(self):
        self.sweep(self.game, "--seeds", 10)
        self.assertAlmostEqual(float(self.rows()[0]["low"]), 0.2366, 4)
        self.sweep(self.game, "--seed", 8)
        self.assertEqual(list(self.rows()[2].values()), ["dice", "seed", "1", "8", "", ""])

    def test_jobs_and_shards_under_parallel_change_no_byte(self):
        self.write("tests/b_test.lua", 'test("dice", function(t)\n'
                   't:measure("x", math.random() * 1e9) t:ok(t.seed % 5 > 0) end)')
        plan = [str(self.game), "--seeds", "11", "--set", "dice.sides=4,20"]
        whole = self.sweep(*plan, "--jobs", 1, status=1)
        self.assertIn("fails under 2 of the seeds", whole[0])
        self.assertIn("tests/b_test.lua: dice,4,x,9,", whole[1])
        self.assertEqual(self.sweep(*plan, "--jobs", 3, status=1), whole)
        subprocess.run(["parallel", "--plain", "--quote", RIPOSTE, "sweep", *plan, "--jobs", "1",
                        "--shard", "{}/3", "--csv", "part{}.csv", ":::", "1", "2", "3"],
                       cwd=self.scratch, capture_output=True, env={
                           **os.environ, "PARALLEL_HOME": str(self.scratch)})
        parts = [self.scratch / f"part{number}.csv" for number in (3, 1, 2)]
        self.assertEqual(self.sweep("--merge", *parts, status=1), whole)
        self.assert_exits(run("sweep", "--merge", *parts[:2]), 1, "lacks 2/3")
        self.assert_exits(run("sweep", "--merge", *parts, parts[0]), 1, "is shard 3/3, and so is")
        self.assert_exits(run("sweep", "--merge", self.table), 1, "out.csv: is not the whole of")
        self.content("dice", {"extends": "die", "fair": False})
        run("sweep", *plan, "--shard", "2/3", "--csv", parts[2])
        self.assert_exits(run("sweep", "--merge", *parts), 1, "part2.csv: was run with other files")

    def test_a_shard_with_no_runs_merges(self):
        whole = self.sweep(self.game, "--seeds", 1)
        parts = [self.scratch / f"{number}.csv" for number in (1, 2)]
        for part in parts:
            run("sweep", self.game, "--seeds", 1, "--shard", f"{part.stem}/2", "--csv", part)
        self.assertEqual(self.sweep("--merge", *parts), whole)

    def test_a_wrong_setting_is_refused_by_name_before_anything_runs(self):
        self.write("tests/dice_test.lua", 'test("a", function(t) t:screenshot("ran") '
                                          't:measure("x", 1) end)')
        for setting, text in (
                ("characters/heor.health=1", 'did you mean "characters/hero"?'),
                ("characters/hero.movement.max_sped=1", 'did you mean "max_speed"?'),
                ("dice.sides=4,many", 'dice.sides: a value must be a number, not "many"'),
                ("dice.fair=ture", 'must be true or false, not "ture"'),
                ("dice.bonus[2]=1", "a list of 2"),
                ("dice.sides=4,4.0", "4.0 is given twice"),
                ("dice.sides=.5 ,0.5", "0.5 is given twice"),
                ("game.title=a ,a", "a is given twice"),
                ('game.title="a,b', "whole JSON"),
                ("dice.sides", "give a path and values"),
                ("characters/hero.health=5,-1", "health=-1': the game does not load"),
                ("game.rules=Arena,Nobody", "Nobody")):
            self.assert_exits(run("sweep", self.game, "--set", setting), 2, text)
        self.assertFalse((self.game / "screenshots").exists())

    def test_a_helper_that_measures_under_few_seeds_is_found(self):
        self.write("tests/help.lua", """return {
  rare = function(t) if t.seed == 3 then t:measure("x", 1) t:measure("x", 4) end t:ok(true) end,
  other = function(t) t:ok(false) end }""")
        self.write("tests/dice_test.lua", """local help = require("tests.help")
test("a", { "rare" }, function(t, name) help[name](t) end)
test("b", function(t) help.other(t) end)
test("c", function(t) require("tests.late")(t) end)""")
        self.write("tests/late.lua", 'return function(t) t:measure("y", 1) end')
        output = self.sweep(self.game, "--seeds", 4, "--set", "dice.sides=1,2")[0]
        self.assertIn("dice.sides made no difference", output)
        self.assertEqual(list(self.rows()[0].values()), ["a: rare", "1", "x", "1", "2.5", "", ""])
        self.assertEqual({row["test"] for row in self.rows()}, {"a: rare", "c"})
        self.assert_exits(run("sweep", self.game, "--filter", "tests/dice_test.lua: b"), 1,
                          "calls t:measure")

    def test_users_text_stays_text(self):
        name = '=1+1,"<script>alert(1)</script>&amp;'
        self.write("tests/dice_test.lua", f"test({json.dumps(name)}, function(t) "
                                          "t:measure('@<b>', 1) end)")
        self.sweep(self.game, "--seeds", 2, "--set", "dice.name=<i>,-2+3")
        self.assertEqual([list(row.values())[:3] for row in self.rows()],
                         [["'" + name, value, "'@<b>"] for value in ("<i>", "'-2+3")])
        page = Page(self.page.read_text())
        self.assertIn(name, page.text)
        self.assertEqual({"svg", "script", "b", "i"} & set(page.tags), {"svg"})

    def test_only_a_terminal_gets_the_bar(self):
        ours, theirs = pty.openpty()
        self.addCleanup(os.close, ours)
        self.addCleanup(os.close, theirs)
        subprocess.run([RIPOSTE, "sweep", self.game, "--seeds", "7"], stderr=theirs, check=True,
                       stdout=subprocess.DEVNULL, env={**os.environ, "TERM": "xterm"})
        self.assertIn(b"] 0 of 7 runs", os.read(ours, 4096))
        self.assertEqual(run("sweep", self.game, "--seeds", 7).stderr, "")
