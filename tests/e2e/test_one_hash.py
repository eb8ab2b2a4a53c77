"""A minute of random play ends on one hash, however the program was built or run."""
import re

from harness import FIXTURE, ROOT, GameTest, run

MINUTE = 3600
BUILDS = ["release", "debug", "sanitize", "clang-release", "clang-debug"]


class OneHash(GameTest):
    def hash_of(self, *options, build="release", bot=7):
        result = run("play", self.game, "--bot", bot, "--ticks", MINUTE, "--speed", "max", *options,
                     "--level", "brawl", program=ROOT / "build" / build / "riposte")
        self.assertEqual((result.returncode, result.stderr), (0, ""))
        return re.fullmatch(rf"tick {MINUTE} hash (\w{{16}})", result.stdout.splitlines()[-1])[1]

    def test_from_gcc_and_clang_at_any_optimisation(self):
        for bot in (7, 8):
            hashes = {build: self.hash_of("--headless", build=build, bot=bot) for build in BUILDS}
            self.assertEqual(len(set(hashes.values())), 1, hashes)

    def test_other_input_or_another_seed_gives_another(self):
        hashes = {self.hash_of("--headless"), self.hash_of("--headless", bot=8),
                  self.hash_of("--headless", "--seed", 2)}
        self.assertEqual(len(hashes), 3)

    def test_hooks_that_do_random_things_end_on_one_hash(self):
        outputs = [run("test", FIXTURE, "--filter", "no promise, from seed: 1",
                       program=ROOT / "build" / build / "riposte").stdout
                   for build in ("release", "clang-release")]
        self.assertRegex(outputs[0], r"^[0-9a-f]{16}\n")
        self.assertEqual(outputs[0], outputs[1])
