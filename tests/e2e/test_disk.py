"""Every command that writes says so when it cannot and damages nothing."""
import os
import shutil
import subprocess

from display import DisplayTest
from harness import FLAT_OUT, RIPOSTE, StarterTest, file_limit, files_under, run

NOBODY = 65534


def on_a_full_disk(env):
    """Options for Popen."""
    return {"preexec_fn": file_limit(16), "env": {**env, "MESA_SHADER_CACHE_DISABLE": "true"}}


def locked_out(test):
    """Makes the game's folders read-only, and gives the options for a user who must respect it."""
    program = shutil.copy(RIPOSTE, test.scratch)
    test.scratch.chmod(0o755)
    for path in [test.game, *test.game.rglob("*")]:
        path.chmod(0o555 if path.is_dir() else 0o666)
    return {"program": program, "user": NOBODY if os.geteuid() == 0 else None}


class Writing(StarterTest):
    """On the starter, since `new` is among the commands, and writes only what is missing."""

    def setUp(self):
        super().setUp()
        shutil.rmtree(self.game / "tests")
        self.write("tests/plain_test.lua", 'test("plain", function(t) t:ok(true) end)')
        self.write("tests/picture_test.lua",
                   'test("picture", function(t) t:ok(true) t:screenshot("shot") end)')
        self.write("tests/monkey.lua",
                   "return { invariants = { no = function() return false end } }")
        (self.game / ".luarc.json").unlink()
        self.write("screenshots/shot.png", "precious")
        for name, opening in (("old.png", b"\x89PNG"), ("old.xml", b"<"), ("old.info", b"TN:")):
            (self.game / name).write_bytes(opening + b"precious")
        self.play = ["play", *FLAT_OUT, "--ticks", 30]
        for command in ([*self.play, "--record", "play.rec"],
                        ["replay", "play.rec", "--to-test", "tests/played_test.lua"]):
            self.assertEqual(run(*command, cwd=self.game).returncode, 0)
        self.edit("content/levels/arena.json", '"actors": [',
                  '"actors": [{"character": "hero", "position": [0, 0, 900]},')
        (self.game / "scripts/states/idle.lua").rename(self.game / "scripts/idle.lua")

    def check_each_command(self, cause, **how):
        commands = {
            "scripts/states/idle.lua": [["new", "."]],
            ".luarc.json": [["new", ".", "--editor"]],
            "tests/found/monkey_1_test.lua": [["monkey"]],
            "screenshots/shot.png": [["test", "--filter", "picture"]],
            "tests/played_test.lua": [["test", "--filter", "played", "--update"],
                                      ["replay", "play.rec", "--to-test", "tests/played_test.lua"]],
            "play.rec": [[*self.play, "--record", "play.rec"],
                         ["play", "--headless", "--host", 0, "--ticks", 1, "--record", "play.rec"],
                         ["serve", "--port", 0, "--ticks", 1, "--record", "play.rec"]],
            "new.rec": [[*self.play, "--record", "new.rec"]],
            "old.png": [["play", "--ticks", 1, "--screenshot", "old.png"]],
            "old.xml": [["test", "--filter", "plain", "--junit", "old.xml"]],
            "old.info": [["test", "--filter", "plain", "--coverage", "old.info"]],
        }
        before = files_under(self.game)
        for path, calls in commands.items():
            for call in calls:
                with self.subTest(call):
                    output = self.assert_exits(run(*call, cwd=self.game, **how), 1)
                    self.assertRegex(output, f"{path}.*{cause}")
                    self.assertEqual(files_under(self.game), before)

    def test_a_full_disk(self):
        self.check_each_command("File too large", **on_a_full_disk(os.environ))

    def test_a_read_only_folder(self):
        self.check_each_command("Permission denied", **locked_out(self))

    def test_the_monkey_prints_a_find_that_it_cannot_write(self):
        printed = run("monkey", self.game, **on_a_full_disk(os.environ)).stdout
        run("monkey", self.game)
        self.assertIn((self.game / "tests/found/monkey_1_test.lua").read_text(), printed)

    def test_output_that_cannot_be_written_is_a_failure(self):
        for call in (["frames"], ["check"], ["test", "--filter", "plain"], self.play, ["--help"]):
            with self.subTest(call), open("/dev/full", "w", encoding="utf-8") as full:
                result = subprocess.run([RIPOSTE, *map(str, call)], stdout=full, text=True,
                                        stderr=subprocess.PIPE, cwd=self.game)
                self.assertEqual(result.returncode, 1)
                self.assertIn("output could not be written", result.stderr)


class WritingFromTheWindow(DisplayTest):
    def setUp(self):
        super().setUp()
        self.write("scripts/rules/arena.lua",
                   'Rules("Arena").update = function() log("tick", world.tick) end')

    def check_f9(self, cause, **how):
        before = files_under(self.game)
        player = self.start("play", self.game, **how)
        player.wait_for("tick\t9")
        self.xdotool("key", "F9")
        self.assertIn(cause, player.wait_for("tests/scenarios/recorded_1_test.lua: "))
        player.wait_for("tick\t")
        self.assertEqual(files_under(self.game), before)

    def test_on_a_full_disk_f9_says_so_and_play_goes_on(self):
        self.check_f9("File too large", **on_a_full_disk(self.env))

    def test_in_a_read_only_folder_likewise(self):
        self.check_f9("Permission denied", env=self.env, **locked_out(self))
