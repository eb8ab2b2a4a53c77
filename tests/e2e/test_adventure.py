"""examples/adventure as a playtester and the monkey meet it. test_examples.py runs its tests."""
import json
import time

from display import DisplayTest
from harness import PATIENCE, GameTest, run

FIRST_BUTTON, FOCUSED = (110, 394), (0xff, 0xb8, 0x4d)
HEALTH_BAR, RED = (100, 43), (0xe0, 0x48, 0x3c)


class AdventureTest(GameTest):
    def make_game(self):
        self.assert_exits(run("new", self.game, "--example", "adventure"), 0)


class Monkey(AdventureTest):
    def test_it_finds_nothing_from_the_title_or_in_the_tower(self):
        for flags in ([], ["--level", "tower"]):
            self.assert_exits(run("monkey", self.game, "--ticks", 1500, *flags), 0)


class Exported(AdventureTest, DisplayTest):
    def wait_until(self, condition, pressing=None):
        deadline = time.monotonic() + PATIENCE
        while not condition():
            self.assertLess(time.monotonic(), deadline)
            if pressing:
                self.xdotool("key", pressing)
            time.sleep(0.1)

    def progress(self):
        [file] = (self.scratch / "data").rglob("save.json")
        return json.loads(file.read_text())["progress"]

    def choose_the_first_button(self):
        game = self.start(program=self.scratch / "out/play",
                          env=self.env)
        self.wait_until(lambda: self.pixel(*FIRST_BUTTON) == FOCUSED)
        self.xdotool("key", "Return")
        self.wait_until(lambda: self.pixel(*HEALTH_BAR) == RED)
        return game

    def test_it_saves_at_a_shrine_and_the_next_run_continues_from_there(self):
        self.assert_exits(run("export", self.game, self.scratch / "out"), 0)
        game = self.choose_the_first_button()
        self.assertEqual(self.progress(), {"level": "ward"})
        self.xdotool("keydown", "s")  # the camp is behind the start, against a wall
        self.wait_until(lambda: self.progress().get("start") == "camp", pressing="e")
        self.xdotool("keyup", "s")
        game.stop()
        saved = self.progress()

        self.wait_until(lambda: self.pixel(*HEALTH_BAR) != RED)
        self.choose_the_first_button()
        self.assertEqual(self.progress(), saved)
        # Only a hero who is at the shrine already can rest with no step taken.
        self.wait_until(lambda: self.progress() != saved, pressing="e")
        self.assertEqual(self.progress()["start"], "camp")
        self.assertGreater(self.progress()["tally"]["seconds"], saved["tally"]["seconds"])
