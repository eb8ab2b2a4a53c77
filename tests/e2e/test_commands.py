"""The command line as a newcomer meets it."""
import signal
import struct

from harness import FLAT_OUT, PATIENCE, GameTest, run


class Calls(GameTest):
    def test_help_and_version(self):
        self.assertRegex(run("--version").stdout, r"^riposte \d+\.\d+\.\d+\n$")
        for command in ("new", "play", "test"):
            self.assertIn(f"  {command} ", run("--help").stdout)
            result = run(command, "--help")
            self.assertEqual(result.returncode, 0)
            self.assertIn(f"Usage: riposte {command}", result.stdout)

    def test_a_wrong_call_exits_with_2_and_names_the_mistake(self):
        for call, words in [((), "Usage"), (("paly",), 'did you mean "play"?'), (("new",), "DIR"),
                            (("play", "--tikcs", 3), "--tikcs"), (("play", "--ticks"), "--ticks"),
                            (("play", "--ticks", "-3"), '"-3"'), (("play", "--seed", "1x"), '"1x"'),
                            (("play", "--speed", "nan"), '"nan"'),
                            (("play", "--view", "top"), 'first or third, not "top"'),
                            (("test", "a", "b"), "option b"),
                            (("test", self.scratch / "absent"), "no folder")]:
            with self.subTest(call):
                result = run(*call)
                self.assertEqual((result.returncode, result.stdout), (2, ""))
                self.assertIn(words, result.stderr)


class Play(GameTest):
    def play(self, *options):
        return run("play", self.game, *FLAT_OUT, *options)

    def test_every_level_plays(self):
        for level in self.game.glob("content/levels/*.json"):
            result = self.play("--level", level.stem, "--bot", 1, "--ticks", 600)
            self.assertEqual((result.returncode, result.stderr), (0, ""), level.stem)

    def test_an_unknown_level_gets_the_nearest_name(self):
        result = self.play("--level", "arnea", "--ticks", 1)
        self.assertEqual(result.returncode, 1)
        self.assertIn('no level "arnea"; did you mean "arena"?', result.stderr)

    def test_with_ticks_an_error_ends_play(self):
        self.write("scripts/rules/arena.lua", 'local Arena = Rules("Arena")\n'
                   'function Arena:update() log("at", world.tick) assert(world.tick < 3) end\n')
        result = self.play("--ticks", 10)
        self.assertEqual((result.returncode, result.stdout), (1, "at\t1\nat\t2\nat\t3\n"))
        self.assertRegex(result.stderr, r"^scripts/rules/arena.lua:2: assertion failed")

    def test_ctrl_c_ends_play_with_its_profile_and_its_whole_recording(self):
        self.write("scripts/rules/arena.lua",
                   'Rules("Arena").update = function() log("at", world.tick) end')
        recording = self.scratch / "play.rec"
        player = self.start("play", self.game, "--headless", "--profile", "--record", recording)
        player.wait_for("at\t5")
        player.popen.send_signal(signal.SIGINT)
        ticks = player.wait_for(" ticks of ").split()[0]
        self.assertEqual(player.popen.wait(PATIENCE), 0)
        self.assertIn(f"\ntick {ticks} hash ", run("replay", recording, self.game).stdout)

    def test_a_missing_class_is_blamed_on_the_content_that_names_it(self):
        self.edit("content/weapons/sword.json", '"Combo"', '"Cmobo"')
        result = self.play("--ticks", 1)
        self.assertEqual(result.returncode, 1)
        self.assertIn('content/weapons/sword.json: action.class: no script defines Action("Cmobo");'
                      ' did you mean "Combo"?', result.stderr)

    def test_a_screenshot_needs_no_display(self):
        picture = self.scratch / "shot.png"
        result = run("play", self.game, "--ticks", 5, "--screenshot", picture, env={})
        self.assertEqual(result.returncode, 0, result.stderr)
        self.assertEqual(struct.unpack(">4sII", picture.read_bytes()[12:24]), (b"IHDR", 1280, 720))
