"""The folders in examples/, laid over a new game as docs/learning/recipes.md says."""
import shutil

from harness import ROOT, StarterTest, files_under, run

EXAMPLES = sorted((ROOT / "examples").iterdir())
GAMES = [example for example in EXAMPLES if (example / "leave_out.txt").exists()]
RECIPES = [example for example in EXAMPLES if example not in GAMES]

FORBID_A_DOUBLE_JUMP = ["a jump pressed 7 ticks after leaving a ledge does not count",
                        "a jump pressed 7 ticks before landing does not count",
                        "there is no second jump in the air"]


def files_of(folder):
    return {str(path.relative_to(folder)): data for path, data in files_under(folder).items()}


class Examples(StarterTest):
    def new(self, example):
        game = self.scratch / example.name
        self.assert_exits(run("new", game, "--example", example.name), 0)
        return game

    def test_each_is_the_starter_less_what_it_leaves_out_with_its_own_files_on_top(self):
        for example in EXAMPLES:
            with self.subTest(example.name):
                wanted, own = files_of(self.game), files_of(example)
                for line in own.pop("leave_out.txt", b"").decode().splitlines():
                    if line and not line.startswith("#"):
                        gone = [path for path in wanted if path.startswith(line)]
                        self.assertTrue(gone, f"the starter has no {line}")
                        wanted = {path: wanted[path] for path in wanted if path not in gone}
                written = files_of(self.new(example))
                self.assertEqual(sorted(written), sorted(wanted | own))
                self.assertTrue(written == wanted | own)

    def test_a_wrong_name_lists_the_right_ones_and_writes_nothing(self):
        for name in ("parr", "parry/scripts"):
            result = run("new", self.scratch / "none", "--example", name)
            self.assert_exits(result, 2, *(example.name for example in EXAMPLES))
            self.assertFalse((self.scratch / "none").exists())

    def test_each_recipe_passes_its_own_tests_alone(self):
        for example in RECIPES:
            with self.subTest(example.name):
                game = self.new(example)
                for starter_test in game.glob("tests/scenarios/*_test.lua"):
                    starter_test.unlink()
                self.assert_exits(run("test", game), 0)

    def test_each_game_passes_its_checks_and_every_test_that_it_comes_with(self):
        for example in GAMES:
            with self.subTest(example.name):
                game = self.new(example)
                self.assert_exits(run("check", game, "--strict"), 0)
                self.assert_exits(run("test", game), 0)

    def test_recipes_together_replace_nothing_and_break_only_what_the_page_says(self):
        for example in RECIPES:
            for file in example.rglob("*.*"):
                self.assertFalse((self.game / file.relative_to(example)).exists(), file)
            shutil.copytree(example, self.game, dirs_exist_ok=True)
        self.assert_exits(run("check", self.game, "--strict"), 0)
        lines = run("test", self.game).stdout.splitlines()
        self.assertEqual([line.split(": ")[1] for line in lines if line.startswith("FAIL")],
                         FORBID_A_DOUBLE_JUMP)
        self.assert_exits(run("monkey", self.game, "--ticks", 10000), 0)
