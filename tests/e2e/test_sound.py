"""Sound, heard through SDL's driver that writes to a file."""
import array
import os
import subprocess

from firing_range import RangeTest
from harness import ROOT, run

SHOOT = 'gunner.input:tap("attack")'


class SoundTest(RangeTest):
    def play(self, action: str, driver: str = "disk") -> subprocess.CompletedProcess:
        self.set_up_range(action)
        (self.game / "scripts/effects/body.lua").unlink()  # drawing the rifle makes a sound too
        environment = dict(os.environ, SDL_VIDEODRIVER="offscreen", SDL_AUDIODRIVER=driver,
                           SDL_DISKAUDIOFILE=str(self.scratch / "heard.raw"))
        result = run("play", self.game, "--ticks", 100, env=environment)
        self.assertEqual(result.returncode, 0, result.stderr)
        return result

    def peaks(self) -> tuple[int, int]:
        """The loudest sample in the left ear, and in the right."""
        samples = array.array("h", (self.scratch / "heard.raw").read_bytes())
        self.assertGreater(len(samples), 44100)
        return max(map(abs, samples[0::2])), max(map(abs, samples[1::2]))

    def test_a_shot_to_the_right_is_heard_there(self):
        self.play(SHOOT)
        left, right = self.peaks()
        self.assertGreater(left, 3000)
        self.assertGreater(right, 1.3 * left)

    def test_music_and_a_loop_on_an_actor_to_the_right_are_heard(self):
        self.write("scripts/effects/band.lua", """
local Band = Effects("Band")
function Band:draw_hud() fx.music({ name = "rifle", volume = 0.2, fade = 0 }) end
function Band:hum(event) fx.sound({ name = "rifle", loop = true, actor = event.actor }) end""")
        self.play('gunner:emit("hum")')
        samples = array.array("h", (self.scratch / "heard.raw").read_bytes())
        first = next(i for i, sample in enumerate(samples) if sample) // 2 * 2
        music = samples[first:first + 8000]
        self.assertEqual(music[0::2], music[1::2])
        left, right = self.peaks()
        self.assertGreater(right, 1.2 * left)

    def test_without_a_shot_there_is_silence(self):
        self.play("")
        self.assertEqual(self.peaks(), (0, 0))

    def test_no_device_means_one_notice(self):
        result = self.play(SHOOT, driver="absent")
        self.assertEqual(result.stderr.count("no audio device"), 1)

    def test_a_bad_file_is_named_once(self):
        self.write("content/sounds/rifle.wav", "not a sound")
        result = self.play('gunner.input:press("attack")')
        self.assertEqual(result.stderr.count("content/sounds/rifle.wav: not a playable"), 1)

    def test_the_starters_sounds_are_the_generators(self):
        made = self.scratch / "sounds"
        made.mkdir()
        subprocess.run(["lua5.4", ROOT / "tools/make_sounds.lua", made], check=True)
        kept = {file.name: file.read_bytes() for file in (ROOT / "content/sounds").iterdir()}
        self.assertEqual(sorted(kept), sorted(file.name for file in made.iterdir()))
        for name, content in kept.items():
            self.assertTrue(content == (made / name).read_bytes(), name)
        self.assertLess(sum(map(len, kept.values())), 500_000)
