"""Saves that reach a running game through the disk."""
import os

from harness import GameTest

PATH = "scripts/rules/arena.lua"
RULES = """local Arena = Rules("Arena")
function Arena:update()
  %s
end
"""

METRONOME = """Brain("Dummy").update = function(_, actor)
  if actor.id == 1 and world.tick % 6 == 0 then log("beat") end
end
"""


def saying(word):
    return RULES % f'if self.said ~= "{word}" then self.said = "{word}"; log("said {word}") end'


class Saving(GameTest):
    def play(self, *more):
        return self.start("play", self.game, "--headless", *more)

    def test_play_waits_on_a_broken_file_and_starts_once_it_is_fixed(self):
        self.write(PATH, RULES % "oh no")
        process = self.play()
        process.wait_for(f"{PATH}:3: ")
        process.wait_for("3 | oh no")
        self.write(PATH, saying("fixed"))
        process.wait_for("said fixed")

    def test_a_fix_carries_on_from_the_tick_that_failed(self):
        counting = "self.n = (self.n or 0) + 1\n  if world.tick == 9 then %s end"
        for mistake in ("self.nothing.here = 1", "while true do end"):
            self.write(PATH, RULES % counting % mistake)
            process = self.play()
            process.wait_for(f"{PATH}:4: ")
            process.wait_for(f"4 | if world.tick == 9 then {mistake} end")
            process.wait_for("Play is paused")
            self.write(PATH, RULES % counting % 'log("counted " .. self.n)')
            self.assertEqual(process.wait_for("counted"), "counted 9")
            process.stop()

    def test_however_a_file_is_saved_its_final_text_loads(self):
        file = self.game / PATH
        self.write(PATH, saying("start"))
        self.write("scripts/brains/dummy.lua", METRONOME)
        process = self.play()
        process.wait_for("said start")
        for litter in (".arena.lua.swp", "arena.lua~", "#arena.lua#", ".#arena.lua", "4913"):
            self.write(f"scripts/rules/{litter}", "not Lua")

        self.write(PATH + ".tmp", saying("renamed"))
        os.replace(self.game / (PATH + ".tmp"), file)
        process.wait_for("said renamed")

        file.unlink()
        self.write(PATH, saying("created"))
        process.wait_for("said created")

        with file.open("w") as stream:
            stream.write(saying("halves")[:40])
            stream.flush()
            self.write("scripts/other.lua", "return 1")
            for _ in range(5):  # time for a mistaken reload
                process.wait_for("beat")
            stream.write(saying("halves")[40:])
        process.wait_for("said halves")

        for word in ("first", "again"):
            self.write(PATH, saying(word))
            os.utime(file, (1, 1))
        process.wait_for("said again")
        self.assertEqual([line for line in process.seen if "Not reloaded" in line], [])

    def test_files_and_folders_come_and_go(self):
        self.write(PATH, saying("start"))
        process = self.play()
        process.wait_for("said start")
        self.write("scripts/new/folder/word.lua", 'log("loaded the new file")')
        process.wait_for("loaded the new file")
        kept = (self.game / "content/characters/dummy.json").read_text()
        (self.game / "content/characters/dummy.json").unlink()
        process.wait_for('no character "dummy"')
        process.wait_for("Not reloaded")
        self.write("content/characters/dummy.json", kept)
        process.wait_for("Reloaded.")


HUNDRED = """
local calls = 0
local Counted = Equipment("Counted")
function Counted:on_shot() calls = calls + 1 end
test("a hundred reloads", function(t)
  local gun = '{ "extends": "pistol", "equipment": { "class": "Counted" } }'
  t:reload({ ["content/weapons/counted.json"] = gun,
             ["content/characters/gunner.json"] = { extends = "hero", weapons = { "counted" } } })
  local hero, heard = world.spawn("gunner"), 0
  world.on("shot", function() heard = heard + 1 end)
  for round = 1, %d do
    t:reload({ ["scripts/edited.lua"] = "return " .. round })
    t:step()
  end
  hero:equip("counted")
  t:wait_until(function() return hero.equipped and hero.state == "Idle" end)
  hero.input:tap("attack")
  t:step(3)
  t:equal({ calls, heard, #t:effects("tracer") }, { 1, 1, 1 })
end)
"""


class ManyReloads(GameTest):
    def peak_megabytes(self, reloads):
        self.write("tests/hundred_test.lua", HUNDRED % reloads)
        process = self.start("test", self.game, "--filter", "hundred_test")
        process.wait_for("1 passed, 0 failed")
        return process.peak_megabytes()

    def test_a_hundred_leave_one_of_everything_and_flat_memory(self):
        self.assertLess(self.peak_megabytes(100) - self.peak_megabytes(20), 2)
