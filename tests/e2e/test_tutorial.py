"""Follows the tutorial, taking every file, edit, command and output from the page itself.

A lua, json or diff block is for the last file that the text before it names. A text block is lines
that the last command, or else the running game, has printed. What the page promises in words is in
PROMISES, as scenario tests that are run at the end of each section.
"""
import re
import shlex
from typing import Iterator

from harness import FLAT_OUT, ROOT, StarterTest, run

PAGE = (ROOT / "docs/learning/tutorial.md").read_text(encoding="utf-8")

DASH = """
local hero = world.spawn("hero")
hero.input:tap("dash")
t:step()
t:equal({ hero.state, hero:damage({ amount = 1 }) }, { "Dash", false, "invulnerable" })
support.wait_for_state(t, hero, "Idle")
t:near(hero.position.x, %d, 26)
t:wait(0.5)
t:equal({ hero.velocity:length(), hero.invulnerable }, { 0, false })
"""

PROMISES = {
    "1. A new state": DASH % 300,
    "2. A reload while playing": DASH % 600,
    "3. A new weapon": """
local hero, dummy = world.spawn("hero"), support.dummy(140)
local function jump_height()
  hero.input:tap("jump")
  t:step()
  t:wait_until(function() return hero.velocity.z <= 0 end)
  local height = hero.position.z
  support.wait_for_state(t, hero, "Idle")
  return height
end
t:equal({ world.content("input").actions.slot_10[1], #hero.weapons }, { "0", 10 })
hero.input:tap("slot_10")
t:wait(1)
t:near(jump_height(), 200, 5)
for _ = 1, 2 do
  hero.input:tap("attack")
  t:step(10)
end
t:wait(2)
t:equal(support.each(t:events("damage", dummy), "amount"), { 12, 30 })
hero:unequip()
t:near(jump_height(), 90, 1)
""",
    "4. A fire effect": """
local hero = world.spawn("hero")
hero.input:tap("slot_7")
t:wait(1)
for round, view in ipairs({ "third", "first" }) do
  t:view(hero, view)
  hero.input:tap("attack")
  t:wait(0.5)
  local embers, flashes = t:effects("particles"), t:effects("flash")
  t:equal({ embers[#embers].count, #t:effects("shell") }, { 40, round })
  t:equal(embers[#embers].position, flashes[#flashes].position)
end
""",
}

# Stands in for the reader, who presses F after each save.
DASHER = """
local Dasher = Brain("Dasher")
function Dasher:start() log("Playing") end
function Dasher:update(actor)
  if world.content("input").actions.dash then actor.input:tap("dash") end
  if actor.state == "Idle" then actor.position = vec3(-1200, 0, 0) end
end
"""


def blocks(section: str) -> Iterator[tuple[str, str, str]]:
    """The language, the file that is meant, and the text of each."""
    for before, language, text in re.findall(r"(.*?)^```(\w+)\n(.*?)^```", section, re.M | re.S):
        paths = re.findall(r"`(\S+\.(?:lua|json))`", before)
        yield language, paths[-1] if paths else "", text


def side_of(diff: str, marks: str) -> str:
    return "".join(line[1:] for line in diff.splitlines(True) if line[0] in marks)


class Tutorial(StarterTest):
    def setUp(self):
        super().setUp()
        self.game, self.playing, self.result = self.scratch, None, None

    def command(self, words: list[str]) -> None:
        if words[0] == "cd":
            self.game /= words[1]
            return
        self.assertEqual(words[0], "riposte")
        self.assert_last_command_succeeded()
        if words[1:] == ["play"]:
            self.playing = self.start("play", self.game, "--headless", "--level", self.add_dasher())
            self.playing.wait_for("Playing")
            return
        if words[1] == "play":
            self.playing.stop()
            self.playing = None
            words += [*FLAT_OUT, "--bot", "1", "--ticks", "1800"]
        self.result = run(*words[1:], cwd=self.game)

    def add_dasher(self) -> str:
        self.write("scripts/dasher.lua", DASHER)
        self.write("content/levels/practice.json", """{ "extends": "arena", "actors": [
            { "character": "hero", "brain": "Dasher", "position": [-1200, 0, 0] }] }""")
        return "practice"

    def assert_last_command_succeeded(self) -> None:
        if self.result:
            self.assert_exits(self.result, 0)
        self.result = None

    def expect(self, lines: list[str]) -> None:
        """A command whose output the page shows may fail."""
        for line in lines:
            if self.result:
                self.assertIn(line, self.result.stdout.splitlines())
            else:
                self.playing.wait_for(line)
        self.result = None

    def follow(self, language: str, path: str, text: str) -> None:
        if language == "sh":
            for line in text.splitlines():
                self.command(shlex.split(line))
        elif language == "text":
            self.expect(text.splitlines())
        else:
            if language == "diff":
                self.edit(path, side_of(text, " -"), side_of(text, " +"))
            else:
                self.write(path, text)
            if self.playing:
                self.assertEqual(self.playing.wait_for("eloaded")[:9], "Reloaded.",
                                 self.playing.seen)

    def keep_promise(self, body: str) -> None:
        self.write("tests/promise_test.lua", 'local support = require("tests.scenarios.support")\n'
                   f'test("promise", function(t){body}end)')
        self.command(["riposte", "test", "--filter", "promise_test"])
        self.assert_last_command_succeeded()
        (self.game / "tests/promise_test.lua").unlink()

    def test_the_page_is_true(self):
        sections = dict(part.split("\n", 1) for part in PAGE.split("\n## "))
        self.assertLessEqual(PROMISES.keys(), sections.keys())
        for title, section in sections.items():
            for block in blocks(section):
                self.follow(*block)
            if title in PROMISES:
                self.keep_promise(PROMISES[title])
        self.assert_last_command_succeeded()
