"""riposte frames, against arithmetic and against play."""
import csv
import json

from harness import GameTest, run


class Frames(GameTest):
    def rows(self, *options, columns=slice(6)):
        result = run("frames", self.game, "--format", "json", *options)
        self.assertEqual(result.returncode, 0, result.stderr)
        return {(row.pop("source"), row.pop("attack")): list(row.values())[columns]
                for row in json.loads(result.stdout)}

    def add_whip(self, name="whip", section="Lash"):
        self.write("scripts/whip.lua", 'Action("Whip")')
        self.content(f"weapons/{name}", {
            "action": {"class": "Whip", "montage": "lash", "damage": 7.5, "play_rate": 2}})
        self.content("montages/lash", {"frame_rate": 20, "sections": [
            {"name": section, "frames": 10, "next": "Coil",
             "windows": [{"name": "hit", "from": 3, "to": 6, "sweep": "weapon"}]},
            {"name": "Coil", "frames": 4}]})

    def test_each_unit(self):
        self.add_whip()
        self.assertEqual(self.rows("--unit=frames")["whip", "Lash"], [3, 3, 8, 14, None, 7.5])
        self.assertEqual(self.rows("--unit=seconds")["whip", "Lash"],
                         [0.075, 0.075, 0.2, 0.35, None, 7.5])
        rows = self.rows()
        self.assertEqual(rows["whip", "Lash"], [5, 4, 12, 21, None, 7.5])
        self.assertEqual(rows["rifle", "shot"], [0, 0, 6, 6, None, 10])
        self.assertIn(("Skill", "Leap"), rows)

    def test_a_charge_counts_toward_the_startup(self):
        self.edit("content/weapons/bow.json", '"draw_time": 1,', '"draw_time": 1.5,')
        rows = self.rows()
        startup, active, recovery, total, _, _ = rows["bow", "snap shot"]
        self.assertEqual(rows["bow", "full draw"][:4], [startup + 90, active, recovery, total + 90])

    def test_ticks_are_those_of_play(self):
        self.edit("content/weapons/sword.json", '"play_rate": 1\n', '"play_rate": 1.3\n')
        startup, active, _, total, cancel, _ = self.rows()["sword", "Attack1"]
        self.write("tests/timing_test.lua", f'''
          local function swing(t, presses)
            local hero = world.spawn("hero")
            hero:equip("sword")
            t:wait(2)
            local start = world.tick
            for _ = 1, presses do
              hero.input:tap("attack")
              t:step(3)
            end
            t:wait(2)
            return function(kind) local all = t:events(kind) return all[#all].tick - start end
          end
          test("one swing", function(t)
            local at = swing(t, 1)
            t:equal({{ at("window_open"), at("window_close"), at("montage_end") }},
              {{ {startup}, {startup + active}, {total} }})
          end)
          test("a chain", function(t) t:equal(swing(t, 2)("section"), {cancel}) end)''')
        self.assertEqual(run("test", self.game, "--filter", "timing_test").stdout,
                         "2 passed, 0 failed\n")

    def add_giant(self):
        self.content("characters/giant", {"extends": "hero", "model": {"scale": 3}})

    def test_reach_and_height_follow_the_scale_and_root_motion(self):
        self.add_giant()
        self.write("scripts/butt.lua", 'State("Butt").frame_data = function()\n'
                   'return { { montage = "butt" } } end')
        self.content("montages/butt", {"sections": [
            {"name": "Back", "frames": 5, "root_motion": [-20, 0, 0], "next": "In"},
            {"name": "In", "frames": 10, "root_motion": [100, 0, 0], "windows": [
                {"name": "hit", "from": 2, "to": 6, "sweep": {"socket": "head", "radius": 10}}]}]})
        self.edit("content/characters/hero.json", '"health"', '"locomotion": false, "health"')
        # At rest, the socket is 1 forward and 164 up.
        reach = slice(6, None)
        self.assertEqual(self.rows(columns=reach)["Butt", "Back"], [51, 154, 174, "hero"])
        rows = self.rows("--character=giant", columns=reach)
        self.assertEqual(rows["Butt", "Back"], [73, 462, 522, "giant"])
        self.assertEqual(rows["rifle", "shot"], [None] * 4)
        self.assertRegex(run("frames", self.game).stdout,
                         r"(?s)reach differently:.*\nButt +Back +73 +462 +522 +giant\n")
        self.assert_exits(run("frames", self.game, "--character=gaint"), 1, 'mean "giant"?')

    def test_reach_and_height_are_those_of_play(self):
        self.add_giant()
        wanted = self.rows("--character=giant", columns=slice(6, 9))["sword", "Attack1"]
        self.write("tests/reach_test.lua", '''
          test("a swing", function(t)
            local giant = world.spawn("giant")
            giant:equip("sword")
            t:wait(2)
            t:debug("sweeps")
            giant.input:tap("attack")
            local reach, low, high = 0, math.huge, 0
            for _ = 1, 60 do
              t:step(1)
              for _, mark in ipairs(t:debug_marks()) do
                reach = math.max(reach, mark.from.x + mark.radius, mark.to.x + mark.radius)
                low = math.min(low, mark.from.z - mark.radius, mark.to.z - mark.radius)
                high = math.max(high, mark.from.z + mark.radius, mark.to.z + mark.radius)
              end
            end
            t:near(vec3(reach, low, high), vec3(%d, %d, %d), 3)
          end)''' % tuple(wanted))
        self.assertEqual(run("test", self.game, "--filter", "reach_test").stdout,
                         "1 passed, 0 failed\n")

    def test_names_stay_text_in_a_spreadsheet(self):
        self.add_whip("=1+1", '@a,"b"')
        rows = list(csv.reader(run("frames", self.game, "--format=csv").stdout.splitlines()))
        self.assertEqual(rows[0],
                         "source attack startup active recovery total cancel damage "
                         "reach low high character".split())
        self.assertIn(["'=1+1", '\'@a,"b"', "5", "4", "12", "21", "", "7.5"],
                      [row[:8] for row in rows])

    def test_a_name_that_is_no_text_is_refused(self):
        for name in ('"\\xff"', '("x"):rep(256)'):
            self.write("scripts/odd.lua", 'State("Odd").frame_data = function()\n'
                       'return { { montage = "roll", name = %s } } end' % name)
            result = run("frames", self.game, "--format=json")
            self.assertEqual((result.returncode, result.stdout), (1, ""))
            self.assertIn("must be UTF-8, and at most 255 bytes (for Odd)", result.stderr)

    def test_the_table_and_a_fault(self):
        self.assertRegex(run("frames", self.game).stdout,
                         r"\nsword +Attack1 +16 +10 +28 +54 +34 +10 +\d+ +\d+ +\d+ +hero\n")
        self.edit("content/weapons/sword.json", '"Attack"', '"Swing"')
        result = run("frames", self.game)
        self.assertEqual((result.returncode, result.stdout), (1, ""))
        self.assertRegex(result.stderr, 'no section "Swing1".*content/weapons/sword.json')
