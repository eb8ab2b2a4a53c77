"""riposte diff, on a small game whose every number is known, and on a deathmatch."""
import base64
import json
import re
import shlex
import shutil
import subprocess
from html.parser import HTMLParser
from pathlib import Path

import deathmatch
from display import DisplayTest, without_display
from harness import FIXTURE, FLAT_OUT, ROOT, GameTest, run

# The hero runs along X at 100 cm/s for as long as the axis is held, and "attack" deals its damage.
FILES = {
    "content/game.json": '{"format": 1, "start_level": "yard", "player": "hero", "rules": "Duel"}',
    "content/levels/yard.json": """{
      "solids": [{"center": [0, 0, -50], "size": [9000, 9000, 100]}],
      "actors": [{"character": "dummy", "position": [0, 500, 0]}]}""",
    "content/characters/hero.json": '{"initial_state": "Idle", "data": {"spare": 1}}',
    "content/characters/dummy.json": '{"initial_state": "Idle", "health": 1000}',
    "content/tuning.json": '{"blow": {"damage": 10, "unused": 1}, "pace": 100} // A comment.',
    "scripts/lib/tools.lua": "local tools = {}\nreturn tools\n",
    "scripts/idle.lua": """\
local tools = require("lib.tools")
local Idle = State("Idle")
function Idle:update(actor)
  local tuning = world.content("tuning")
  actor.position = actor.position + vec3(actor.input:axis("move_forward") * tuning.pace / 60, 0, 0)
  if actor.input:pressed("attack") then
    world.actors()[1]:damage({ amount = tuning.blow.damage, source = actor })
  end
  if actor.input:pressed("jump") then
    actor:emit("hop")
  end
end
""",
    "scripts/duel.lua": """\
local blows = 0
local Duel = Rules("Duel")
function Duel:start()
  self.score = 0
  self:on("damage", "count")
  self:run(function()
    wait(5)
    world.actors()[1]:emit("bell", { round = 1 })
  end)
end
function Duel:count()
  self.score = self.score + 1
  blows = blows + 1
end
""",
    # Six seconds, and so three windows. The blows are in the first and the last.
    "tests/fight_test.lua": """\
test("fight", function(t)
  t:replay({ format = 1, level = "yard", seed = 1, ticks = 360, inputs = {
    { 66, tap = "attack" }, { 130, axes = { move_forward = 1 } },
    { 190, axes = { move_forward = 0 } }, { 250, tap = "attack" }, { 260, tap = "attack" } } })
  t:equal(world.tick, 360)
end)
""",
}


class SmallGame:
    def make_game(self):
        for path, text in FILES.items():
            self.write(path, text)
        shutil.copy(FIXTURE / "content/input.json", self.game / "content")
        self.old = self.scratch / "old"
        shutil.copytree(self.game, self.old)

    def diff(self, status, *options, old=None):
        result = run("diff", old or self.old, self.game, "--format", "json", *options,
                     *(() if "--jobs" in options else ("--jobs", 1)))
        self.assert_exits(result, status)
        return json.loads(result.stdout)

    def causes(self, status, *options):
        """By their files and key."""
        return {" ".join(cause["files"] + [cause["key"] or ""]).strip(): cause
                for cause in self.diff(status, *options)["causes"]}


class Causes(SmallGame, GameTest):
    def test_each_key_is_a_cause_with_its_own_account(self):
        self.content("tuning", {"blow": {"damage": 12, "unused": 2}, "pace": 150, "more": 1})
        self.edit("content/characters/hero.json", '"spare": 1', '"spare": 2')
        self.write("tests/hand_test.lua", """
            test("pace", function(t) t:equal(world.content("tuning").pace, 100) end)
            test("updated", function(t) t:equal(world.content("tuning").blow.damage, 12) end)
            test("never passed", function(t) t:ok(false) end)""")
        report = self.diff(1)
        self.assertEqual((report["windows"], report["doubts"]), (3, []))
        damage, pace, *untested = report["causes"]
        self.assertEqual((damage["files"], damage["key"], damage["windows"]),
                         (["content/tuning.json"], "blow.damage", 2))
        self.assertEqual(damage["differences"], {"damage": 2, "health": 2})
        self.assertEqual(damage["summary"], "3 hits dealt 12, not 10")
        self.assertEqual([damage["first"][key] for key in ("play", "tick", "actor")],
                         ["fight", 66, "dummy"])
        self.assertEqual(pace["summary"], "hero strayed up to 50 cm from the old path")
        self.assertEqual([[test["name"] for test in cause["broken_tests"]]
                          for cause in (damage, pace)], [[], ["pace"]])
        self.assertEqual([(cause["key"], cause["windows"], cause["differences"], cause["first"])
                          for cause in untested],
                         [(key, 0, {}, None) for key in ("data.spare", "blow.unused", "more")])
        self.assertEqual(self.diff(1, "--accept", "content/tuning", "--jobs", 5), report)
        self.diff(1, "--accept", "content/tuning.json:blow")
        self.diff(0, "--accept", self.game / "content/tuning.json")

    def test_each_edit_to_a_list_of_objects_is_a_cause(self):
        def place(*dummies):
            self.content("levels/yard", {
                "solids": [{"center": [0, 0, -50], "size": [9000, 9000, 100]}],
                "actors": [{"character": "dummy", "position": [0, y, 0], "yaw": yaw}
                           for y, yaw in dummies]})

        place((500, 0), (900, 0), (1300, 0), (1700, 0), (2100, 0))
        shutil.copytree(self.game, self.old, dirs_exist_ok=True)
        place((530, 0), (900, 0), (1100, 5), (1300, 0), (2100, 0))
        causes = {cause["key"]: cause for cause in self.diff(1)["causes"]}
        self.assertCountEqual(causes, ["actors[0].position", "actors[2]", "actors[old:3]"])
        self.assertEqual(causes["actors[0].position"]["summary"],
                         "dummy strayed up to 30 cm from the old path")
        for key, last in (("actors[2]", "#6"), ("actors[old:3]", "#5")):  # the later ones shift
            self.assertEqual(causes[key]["first"]["actor"], "dummy" + last)
            self.assertIn("dummy strayed up to 400 cm", " ".join(causes[key]["effects"]))
        self.diff(1, "--accept", "content/levels/yard.json:actors[0]")
        self.diff(0, "--accept", "content/levels/yard.json:actors")
        place((900, 0), (500, 0), (1300, 0), (1700, 0), (2100, 0))
        self.assertEqual([cause["key"] for cause in self.diff(1)["causes"]], ["actors"])

    def test_no_change_and_a_harmless_one_pass(self):
        self.assertEqual(self.diff(0)["causes"], [])
        self.write("scripts/duel.lua", "-- Tidied.\n" + FILES["scripts/duel.lua"].replace(
            "blows", "hits"))
        self.edit("scripts/idle.lua", '"hop"', '"leap"')
        self.edit("content/tuning.json", "A comment", "Another")
        result = run("diff", self.old, self.game)
        self.assert_exits(result, 0, "No play ran line 10 of scripts/idle.lua",
                          "2 causes: 0 changed play, 2 untested")

    def test_script_data_is_compared_wherever_it_is_kept(self):
        for name, was in (("Duel.score", "self.score + 1"), ("blows in ", "blows + 1")):
            with self.subTest(name):
                self.write("scripts/duel.lua", FILES["scripts/duel.lua"].replace(was, was + "0"))
                cause, = self.diff(1)["causes"]
                self.assertEqual((cause["differences"], cause["first"]["tick"]), ({"data": 2}, 66))
                self.assertRegex(cause["summary"], name + ".*was 10, not 1")

    def test_a_task_that_no_reload_reaches_is_compared(self):
        self.edit("scripts/duel.lua", "round = 1", "round = 2")
        cause, = self.diff(1)["causes"]
        self.assertEqual((cause["summary"], cause["first"]["tick"]),
                         ('1 "bell" event had round 2, not 1', 300))

    def test_an_error_comes_first_and_is_not_cured_by_steering_past_it(self):
        self.edit("scripts/duel.lua", "blows = blows + 1", "blows = blows + nil")
        self.edit("scripts/idle.lua", '"attack"', '"skill"')
        error, other = self.diff(1, "--accept", "scripts/idle.lua")["causes"]
        self.assertEqual((error["files"], error["verdict"]), (["scripts/duel.lua"], "error"))
        self.assertIn("scripts/duel.lua:13: attempt to perform arithmetic", error["summary"])
        self.assertEqual(other["summary"], "3 hits on dummy did not happen")

    def test_changes_that_need_each_other_are_one_cause(self):
        (self.game / "content/characters/dummy.json").unlink()
        self.content("characters/doll", {"initial_state": "Idle", "health": 500})
        self.edit("content/levels/yard.json", "dummy", "doll")
        self.edit("scripts/lib/tools.lua", "return", "function tools.rest() end\nreturn")
        self.edit("scripts/idle.lua", "  local tuning", "  tools.rest()\n  local tuning")
        (self.game / "scripts/duel.lua").rename(self.game / "scripts/rules.lua")
        shutil.copytree(FIXTURE / "content/sounds", self.game / "content/sounds")
        causes = self.causes(1, "--accept", "content/levels")
        self.assertEqual({name: cause["verdict"] for name, cause in causes.items()}, {
            "content/characters/doll.json content/characters/dummy.json content/levels/yard.json":
                "changes",
            "scripts/idle.lua scripts/lib/tools.lua": "untested",
            "scripts/duel.lua scripts/rules.lua": "untested",
            "content/sounds/rifle.wav": "not compared"})

    def test_a_change_that_only_acts_beside_another_is_found(self):
        self.edit("scripts/idle.lua", "tuning.blow.damage", "tuning.bonus or tuning.blow.damage")
        self.edit("content/tuning.json", '"pace"', '"bonus": 30, "pace"')
        self.assertEqual(self.causes(1)["content/tuning.json scripts/idle.lua"]["summary"],
                         "3 hits dealt 30, not 10")
        self.edit("scripts/idle.lua", "/ 60", "/ 30")
        causes = self.causes(1, "--accept", "scripts")
        self.assertEqual(causes["content/tuning.json bonus"]["summary"], "3 hits dealt 30, not 10")

    def test_a_model_and_an_object_are_compared(self):
        slab = "v -99 -99 {0}\nv 99 -99 {0}\nv 99 99 {0}\nv -99 99 {0}\nf 1 2 3 4\n"
        self.write("scripts/door.lua", 'local Door = Object("Door")\n'
                   "function Door:start(door) door:move_to(vec3(0, -900, 60), 1) end")
        self.write("content/models/slab.obj", "v -900 0 -900\nv 900 0 -900\nv 900 0 900\n"
                   "v -900 0 900\nf 4 3 2 1\n")
        self.content("levels/yard", {
            "solids": [{"shape": "mesh", "file": "models/slab.obj"}],
            "actors": [{"character": "dummy", "position": [0, 500, 0]}],
            "objects": [{"name": "gate", "class": "Door", "position": [0, -900, 0]}]})
        shutil.copytree(self.game, self.old, dirs_exist_ok=True)
        self.write("content/models/slab.obj", slab.format(-50))
        self.edit("scripts/door.lua", "60", "90")
        causes = self.causes(1)
        self.assertIn("position", causes["content/models/slab.obj"]["differences"])
        self.assertEqual(causes["scripts/door.lua"]["summary"],
                         "gate strayed up to 30 cm from the old path")


class Plays(SmallGame, GameTest):
    def test_play_goes_on_through_commands_console_lines_and_a_level_load(self):
        self.edit("scripts/duel.lua", "function Duel:count()", """\
function Duel:on_command(_, _, order)
  world.progress.coins = order.coins + 1
  world.load_level("yard")
end
function Duel:count()
  world.shared.purse = world.progress.coins""")
        self.edit("tests/fight_test.lua", "{ 250,", """
            { 200, command = "go", fields = { coins = 4 } },
            { 240, console = "world.actors()[1].health = 500" }, { 250,""")
        shutil.copytree(self.game, self.old, dirs_exist_ok=True)
        self.edit("scripts/duel.lua", "order.coins + 1", "order.coins + 2")
        self.edit("content/tuning.json", '"damage": 10', '"damage": 300')
        report = self.diff(1)
        damage, coins = report["causes"]
        self.assertEqual(report["doubts"], [])
        self.assertEqual(damage["summary"], "3 hits dealt 300, not 10")
        self.assertIn("differed by up to 480", damage["effects"][0])
        self.assertEqual((coins["first"]["tick"], coins["first"]["now"], coins["effects"]), (
            201, "world.progress.coins 6", ["world.shared.purse was 6, not 5 (1 window)"]))

    def test_a_play_may_begin_at_a_level_load(self):
        self.edit("tests/fight_test.lua", "seed = 1,", "seed = 1, from = { tick = 60 },")
        self.edit("content/tuning.json", '"damage": 10', '"damage": 12')
        report = self.diff(1, "--window", 1)
        self.assertEqual((report["windows"], report["doubts"]), (5, []))
        self.assertEqual(report["causes"][0]["first"]["tick"], 66)

    def test_what_could_not_be_compared_is_said(self):
        self.write("content/levels/new.json", FILES["content/levels/yard.json"])
        self.write("tests/new_test.lua", FILES["tests/fight_test.lua"].replace("yard", "new"))
        (self.old / "scripts/duel.lua").write_text(
            FILES["scripts/duel.lua"].replace("wait(5)", "wait(3) error('old')"))
        *_, stopped, unplayable = self.diff(1)["doubts"]
        self.assertIn("compared only to tick 180", stopped)
        self.assertIn("cannot be played in the old game", unplayable)
        self.diff(0, "--accept", "scripts")
        shutil.copy(self.old / "scripts/duel.lua", self.game / "scripts")
        self.diff(1, "--accept", "scripts")

    def test_play_that_the_old_game_no_longer_follows_is_named(self):
        play = self.scratch / "idle.rec"
        self.assert_exits(run("play", self.game, *FLAT_OUT, "--ticks", 310, "--record", play), 0)
        self.assertEqual(self.diff(0, "--recording", play)["doubts"], [])
        self.edit("tests/fight_test.lua", "format = 1", "format = 2")
        self.edit("tests/fight_test.lua", "t:equal(world.tick, 360)",
                  't:expect({ { 300, "dummy", event = "bell" } }, { within = 0 })')
        (self.old / "scripts/duel.lua").write_text(
            FILES["scripts/duel.lua"].replace("wait(5)", "wait(4)"))
        doubt, = self.diff(1, "--recording", play)["doubts"]
        self.assertIn("does not play idle as it was recorded, from tick 240", doubt)
        self.assertEqual(self.diff(1)["doubts"], [])  # the test is up to date with the new game
        shutil.copy(self.old / "scripts/duel.lua", self.game / "scripts")
        doubt, = self.diff(0)["doubts"]
        self.assertIn("does not play fight as it was recorded, from tick 240", doubt)

    def test_wrong_calls_and_broken_games_are_refused(self):
        self.assert_exits(run("diff", "nowhere", self.game), 2, "neither a folder nor a revision")
        self.assert_exits(run("diff", self.old, self.game, "--window", "0"), 2, "--window")
        notes = self.game / "content/game.json"
        self.assert_exits(run("diff", self.old, self.game, "--html", notes), 1, "not replaced")
        self.assert_exits(run("diff", self.old, self.game, "--recording", notes), 1, "not compared")
        (self.game / "tests/fight_test.lua").unlink()
        self.assert_exits(run("diff", self.old, self.game), 1, "There is no play to compare")
        self.write("scripts/idle.lua", "oops(")
        self.assert_exits(run("diff", self.old, self.game), 1, "The new game does not load")

    def test_the_manuals_recipe_compares_with_the_main_branch(self):
        def git(*words, folder=self.scratch):
            subprocess.run(["git", "-c", "user.name=T", "-c", "user.email=t@example.com", *words],
                           cwd=folder, check=True, capture_output=True)

        shutil.rmtree(self.old)
        git("init", "-b", "main")
        git("add", "game")
        git("commit", "-m", "Begin")
        git("remote", "add", "origin", self.scratch)
        git("checkout", "-b", "tuning")
        self.edit("content/tuning.json", '"damage": 10', '"damage": 12')
        self.write("content/untracked.json", "{}")
        self.assertEqual([(cause["files"], cause["windows"])
                          for cause in self.diff(1, old="main")["causes"]],
                         [(["content/tuning.json"], 2), (["content/untracked.json"], 0)])
        git("commit", "-am", "Tune\n\nAccept: content/tuning.json:blow.damage")
        page = (ROOT / "docs/guides/comparing.md").read_text()
        recipe = re.search(r"```sh\n(git fetch.*?)```", page, re.S)[1]
        program = shlex.quote(run("--version").args[0])
        result = run("-ec", recipe.replace("riposte", program).replace("--html diff.html", ""),
                     program="sh", cwd=self.game)
        self.assert_exits(result, 0, "3 hits dealt 12, not 10 [accepted]")


class Tags(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(text)

    def handle_starttag(self, tag, attrs):
        self.tags.append((tag, dict(attrs)))

    def handle_data(self, data):
        self.text += data


class Page(SmallGame, GameTest):
    def test_it_has_pictures_and_paths_and_users_text_stays_text(self):
        markup = "</pre><script>alert('&amp;')</script>"
        self.edit("tests/fight_test.lua", '"fight"', f'"{markup}"')
        self.edit("scripts/idle.lua", "/ 60, 0, 0)", f"/ 20, 0, 0) -- {markup}")
        path = self.scratch / "diff.html"
        result = run("diff", self.old, self.game, "--html", path, env=without_display())
        self.assert_exits(result, 1)
        page = Tags(path.read_text())
        self.assertNotIn("script", [tag for tag, _ in page.tags])
        self.assertIn(f"Before: {markup}", page.text)
        self.assertIn(f"-- {markup}", page.text)
        before, after = (base64.b64decode(attributes["src"].removeprefix("data:image/jpeg;base64,"))
                         for tag, attributes in page.tags if tag == "img")
        self.assertEqual((before[:2], after[:2]), (b"\xff\xd8", b"\xff\xd8"))
        self.assertNotEqual(before, after)
        spans = [abs(float(points[-1].split(",")[0]) - float(points[0].split(",")[0]))
                 for points in (attributes["points"].split() for tag, attributes in page.tags
                                if tag == "polyline")]
        self.assertAlmostEqual(spans[1] / spans[0], 3, delta=0.02)


class Window(SmallGame, DisplayTest):
    def test_the_printed_command_shows_the_moment(self):
        self.edit("content/tuning.json", '"damage": 10', '"damage": 12')
        command = shlex.split(self.diff(1)["causes"][0]["show"])
        window = self.start(*command[1:], env=self.env)
        window.wait_for("At tick 66 of")
        window.wait_for("Inspecting dummy")


class Trial(GameTest):
    def test_a_broken_rule_is_found_among_tuning_and_chance(self):
        deathmatch.lay_over(self.game)
        for seed in range(1, 11):
            play = self.scratch / "play.rec"
            self.assert_exits(run("play", self.game, *FLAT_OUT, "--bot", seed, "--seed", seed,
                                  "--ticks", 180, "--record", play), 0)
            self.assert_exits(run("replay", play, self.game, "--to-test",
                                  self.game / f"tests/play_{seed}_test.lua"), 0)
        old = self.scratch / "old"
        shutil.copytree(self.game, old)
        self.edit("scripts/states/run.lua", "RUN_SPEED = 600", "RUN_SPEED = 630")
        self.edit("scripts/states/attack.lua", ":enter(actor)", ":enter(actor)\n  math.random()")
        self.edit("scripts/rules/arena.lua", "self.scores[killer.character] = (",
                  "self.scores[fallen.character] = (")
        meant = ("--accept", "scripts/states/run.lua", "--accept", "scripts/states/attack.lua")

        alone, shared = (run("diff", old, self.game, *meant, "--format", "json", "--jobs", jobs)
                         for jobs in (1, 3))
        self.assert_exits(alone, 1)
        self.assertEqual(alone.stdout, shared.stdout)
        report = json.loads(alone.stdout)
        self.assertEqual((report["windows"], report["doubts"]), (20, []))
        causes = {Path(*cause["files"]).stem: cause for cause in report["causes"]}
        self.assertEqual({name: cause["accepted"] for name, cause in causes.items()},
                         {"run": True, "attack": True, "arena": False})
        self.assertIn("strayed", causes["run"]["summary"])
        self.assertIn("math.random", causes["attack"]["summary"])
        self.assertIn("Arena.scores", causes["arena"]["summary"])
        self.assertEqual(list(causes["arena"]["differences"]), ["data"])
        self.assertFalse(report["passes"])
