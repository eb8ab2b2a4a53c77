"""The folders in examples/, laid over a new game as docs/learning/recipes.md says."""
import shutil

from harness import ROOT, StarterTest, run

EXAMPLES = sorted((ROOT / "examples").iterdir())

FORBID_A_DOUBLE_JUMP = ["a jump pressed 7 ticks after leaving a ledge does not count",
                        "a jump pressed 7 ticks before landing does not count",
                        "there is no second jump in the air"]


class Examples(StarterTest):
    def test_each_passes_its_own_tests_alone(self):
        for example in EXAMPLES:
            with self.subTest(example.name):
                game = shutil.copytree(self.game, self.scratch / example.name,
                                       ignore=shutil.ignore_patterns("*_test.lua"))
                shutil.copytree(example, game, dirs_exist_ok=True)
                self.assert_exits(run("test", game), 0)

    def test_together_they_replace_nothing_and_break_only_what_the_page_says(self):
        for example in EXAMPLES:
            for file in example.rglob("*.*"):
                self.assertFalse((self.game / file.relative_to(example)).exists(), file)
            shutil.copytree(example, self.game, dirs_exist_ok=True)
        self.assert_exits(run("check", self.game, "--strict"), 0)
        lines = run("test", self.game).stdout.splitlines()
        self.assertEqual([line.split(": ")[1] for line in lines if line.startswith("FAIL")],
                         FORBID_A_DOUBLE_JUMP)
        self.assert_exits(run("monkey", self.game, "--ticks", 10000), 0)
