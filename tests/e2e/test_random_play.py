"""The long form of tests/starter/random_play_test.lua, which is too slow to run in every build."""
from harness import ROOT, StarterTest, run

LEVELS = 20


class RandomPlayTest(StarterTest):
    def test_a_million_actor_ticks_keep_every_capsule_in_the_open(self):
        for path in ("tests/starter/yard.lua", "tests/starter/random_play_test.lua"):
            self.write(path, (ROOT / path).read_text(encoding="utf-8"))
        self.edit("tests/starter/random_play_test.lua",
                  "LEVELS = 1\nlocal ACTORS, TICKS = 25, 2000",
                  f"LEVELS = {LEVELS}\nlocal ACTORS, TICKS = 25, 2000")
        result = run("test", self.game, "--filter", "every capsule in the open")
        self.assertIn(f"{LEVELS} passed, 0 failed", result.stdout, result.stderr)
