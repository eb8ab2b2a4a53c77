"""An exported game, its reports, and what `replay` makes of them."""
import ctypes
import os
import re
import shutil
import subprocess
import time

from display import DisplayTest
from harness import FLAT_OUT, GameTest, files_under, output_of, run

FAILING = """
local Failing = Rules("Failing")
function Failing:start()
  self:after(0.5, function() error("the bridge is out") end)
end
"""
WALKING = """
local Walking = Rules("Walking", "Arena")
function Walking:start()
  Walking.super.start(self)
  log("has a path", world.path(vec3(-500, 0, 0), vec3(500, 0, 0)).complete)
end
"""
FLOOR = "v -9 0 -9\nv -9 0 9\nv 9 0 9\nv 9 0 -9\nf 1 2 3 4\n"


class Exporting(GameTest):
    def export(self, out=None):
        self.out = out or self.scratch / "out"
        result = run("export", self.game, self.out)
        self.assertEqual((result.returncode, result.stderr), (0, ""))

    def fail_soon(self):
        self.write("scripts/rules/failing.lua", FAILING)
        self.edit("content/game.json", '"Arena"', '"Failing"')


class Export(Exporting):
    def test_it_plays_the_same_with_only_glibc_and_a_model_is_read_there(self):
        if subprocess.run(["unshare", "--map-root-user", "true"]).returncode:
            self.skipTest("this user may not make a root of its own")
        self.write("content/models/floor.obj", FLOOR)
        self.content("levels/arena", {"solids": [
            {"shape": "mesh", "file": "models/floor.obj", "scale": 2}]})
        self.write("scripts/rules/walking.lua", WALKING)
        self.edit("content/game.json", '"Arena"', '"Walking"')
        root = self.scratch / "root"
        self.export(root / "a: game")
        for file in output_of("dpkg-query", "--listfiles", "libc6").split():
            if re.search(r"\.so\.\d$", file):
                (root / file[1:]).parent.mkdir(parents=True, exist_ok=True)
                shutil.copy(file, root / file[1:])
        flags = [*FLAT_OUT, "--bot", 1, "--ticks", 200]
        there = run("--map-root-user", f"--root={root}", "/a: game/play", *flags, program="unshare")
        self.assert_exits(there, 0, run("play", self.game, *flags).stdout, "has a path\ttrue")
        [recording] = (self.out / "recordings").iterdir()
        self.assert_exits(run("replay", recording, self.game), 0, "No difference.", "tick 200 ")

        names = {path.name for path in self.out.rglob("*")}
        self.assertLessEqual({"NotoSans-Regular.ttf", "fonts-noto-core.txt", "libassimp5.txt",
                              "liblua5.4-dev.txt", "libsdl2-2.0-0.txt", "LGPL-2.1"}, names)
        self.assertEqual([name for name in names if re.match(r"libE?GL|libc\.|.*_dri", name)], [])
        # Here the system has the libraries that its drivers use.
        loaded = run("--help", program=self.out / "play", env={"LD_DEBUG": "libs"}).stderr
        own = re.findall(r"calling init: .*/a: game/runtime/(.*)", loaded)
        self.assertIn("libraries/libsleef.so.3", own)
        self.assertIn("libraries/libRecast.so.1", own)
        self.assertEqual([path for path in own if not path.startswith("libraries/")], [])

    def test_an_error_saves_a_report_that_replays_and_gives_back_the_game(self):
        self.fail_soon()
        self.export()
        old = [self.out / f"recordings/recording-2001-01-{day}-120000.rec" for day in range(10, 22)]
        old[0].parent.mkdir()
        for file in old:
            file.write_text("old")
        self.assert_exits(run("--level", "x", program=self.out / "play"), 2, "invalid option")
        self.assert_exits(run(*FLAT_OUT, program=self.out / "play"), 1, "Saved the report")
        self.assertEqual([file.exists() for file in old], [False] * 3 + [True] * 9)
        [report] = (self.out / "reports").iterdir()
        shown = run("replay", report, cwd=self.scratch).stdout
        self.assertRegex(shown, "Reported at tick 29, .*\nError: scripts/rules/failing.lua:4: the")
        self.assertNotIn("difference is", shown)

        back = self.scratch / "back"
        self.assert_exits(run("replay", report, "--extract", back), 0)
        self.assertIn("the bridge is out", (back / "report/note.txt").read_text())
        shutil.rmtree(back / "report")
        shutil.rmtree(self.game / "tests")
        self.assertEqual(output_of("diff", "-r", back / "scripts", self.game / "scripts"), "")
        self.assertEqual(output_of("diff", "-r", back, self.out / "game"), "")
        report.write_bytes(report.read_bytes()[:-1])
        self.assert_exits(run("replay", report, self.game), 1, "damaged")

    def test_a_game_that_saves_is_told_to_take_a_title(self):
        self.write("scripts/keep.lua", "return function() world.save_progress() end")
        self.content("game", {"start_level": "arena", "player": "hero"})
        self.assert_exits(run("export", self.game, self.scratch / "out"), 0, "shares one save file")

    def test_exporting_again_takes_away_only_its_own_files(self):
        self.write("scripts/lib/old.lua", "return {}")
        self.export()
        (self.game / "scripts/lib/old.lua").unlink()
        kept = [self.out / path for path in ("reports/a.rec", "hello.txt", "licences/music.txt")]
        for file in kept:
            file.parent.mkdir(exist_ok=True)
            file.write_text("mine")
        self.export()
        self.assertFalse((self.out / "game/scripts/lib/old.lua").exists())
        self.assertEqual([file.read_text() for file in kept], ["mine"] * 3)
        for path in ("README.txt", "game/scripts/new.lua"):
            (self.out / path).write_text("mine")
        before = files_under(self.out)
        self.assert_exits(run("export", self.game, self.out), 1, "README.txt: this is not as",
                          "new.lua: this is not as")
        self.assertTrue(files_under(self.out) == before)

    def test_it_writes_nothing_in_a_wrong_place_or_for_a_broken_game(self):
        before = files_under(self.game)
        self.assert_exits(run("export", self.game, self.game), 1, "is not an export")
        self.assert_exits(run("export", self.game, self.game / "content/out"), 1, "part of the")
        self.assertTrue(files_under(self.game) == before)
        self.write("scripts/effects/bad.lua", "not Lua")
        self.assert_exits(run("export", self.game, self.scratch / "out"), 1, "bad.lua:1:")
        self.assertFalse((self.scratch / "out").exists())


class Window(Exporting, DisplayTest):
    def test_one_key_saves_a_note_and_a_picture_and_the_tools_keys_do_nothing(self):
        self.content("levels/arena", {})
        self.write("scripts/effects/flag.lua", """
Effects("Flag").draw_hud = function(_, screen)
  if screen.exported and not screen.debug then
    hud.rect({ x = 0, y = 0, width = 1280, height = 720, color = "#00ff00" })
  end
end""")
        self.export()
        game = self.start(program=self.out / "play", env=self.env)
        self.wait_until(lambda: self.pixel(640, 315) == (0, 255, 0))
        self.xdotool("key", "F3", "F5", "F8")
        self.wait_until(lambda: self.pixel(640, 315)[1] < 60)
        self.assertEqual(self.pixel(640, 200), (0, 255, 0))
        self.xdotool("type", "too dark")
        self.xdotool("key", "Return")
        game.wait_for("Saved the report")
        self.assertEqual([line for line in game.seen if "Paused" in line], [])
        [report] = (self.out / "reports").iterdir()
        self.assert_exits(run("replay", report), 0, "Note: too dark\n", "No difference.")
        run("replay", report, "--extract", self.scratch / "back")
        self.assertEqual((self.scratch / "back/report/screenshot.jpg").read_bytes()[6:10], b"JFIF")

    def wait_until(self, condition):
        deadline = time.monotonic() + 60
        while not condition():
            self.assertLess(time.monotonic(), deadline)
            time.sleep(0.05)


class Recordings(GameTest):
    def record(self, ticks):
        self.recording = self.scratch / "play.rec"
        self.assert_exits(run("play", self.game, *FLAT_OUT, "--ticks", ticks, "--record",
                              self.recording), 0)

    def rename_within(self, old, new):
        """The opening block, which holds the files, is the only one that is kept."""
        zstd = ctypes.CDLL("libzstd.so.1")
        title, frames = self.recording.read_bytes().split(b"\n", 1)
        room, packed = (ctypes.create_string_buffer(1 << 22) for _ in range(2))
        size = ctypes.c_size_t
        first = zstd.ZSTD_findFrameCompressedSize(frames, size(len(frames)))
        length = zstd.ZSTD_decompress(room, size(len(room)), frames, size(first))
        self.assertIn(old, room.raw[:length])
        length = zstd.ZSTD_compress(packed, size(len(packed)), room.raw.replace(old, new),
                                    size(length), 1)
        (self.scratch / "odd.rec").write_bytes(title + b"\n" + packed.raw[:length])
        return self.scratch / "odd.rec"

    def test_extracting_stays_in_its_folder_and_replaces_nothing(self):
        name = "scripts/lib/" + "z" * 200 + ".lua"
        self.write(name, "return {}")
        self.record(1)
        into = self.scratch / "a/b/into"
        for path in ("scripts/../../", "../", f"{self.scratch}/", "content/../../", ".git/"):
            odd_name = path + name[len(path):].replace("/", "z")
            odd = self.rename_within(name.encode(), odd_name.encode())
            before = files_under(self.scratch)
            self.assert_exits(run("replay", odd, "--extract", into), 1)
            self.assertTrue(files_under(self.scratch) == before, path)
        sound = self.rename_within(name.encode(), name.replace("z.", "y.").encode())
        run("replay", sound, "--extract", into)
        self.assertTrue((into / name.replace("z.", "y.")).exists())
        self.assert_exits(run("replay", self.recording, "--extract", into), 1, "not an empty")
        self.assertFalse((into / name).exists())

    def test_a_film_has_a_frame_for_each_tick_and_needs_ffmpeg(self):
        self.content("levels/arena", {})
        self.record(200)
        film = self.scratch / "a.mp4"
        command = ["replay", self.recording, self.game, "--video", film, "--first-tick", 198]
        environment = dict(os.environ, PATH=str(self.scratch))
        self.assert_exits(run(*command, env=environment), 1, "needs the program ffmpeg")
        (self.scratch / "ffmpeg").write_text(
            '#!/bin/sh\nfor last; do :; done\n/usr/bin/wc -c >"${last#file:}"\n')
        (self.scratch / "ffmpeg").chmod(0o755)
        self.assert_exits(run(*command, env=environment), 0, "3 frames, of ticks 198 to 200")
        self.assertEqual(int(film.read_text()), 3 * 1280 * 720 * 3)
        self.assert_exits(run(*command, env=environment), 1, "is there already")
