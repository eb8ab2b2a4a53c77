"""A minute of the fixture's brawl ends on one hash, in every release and on every processor.

Run this file as a program to pin it again: python3 tests/e2e/test_pinned_hash.py
"""
import re
import shutil
import sys
import tempfile
import unittest
from pathlib import Path

from harness import FIXTURE, FLAT_OUT, ROOT, run

PINNED_VERSION, PINNED_HASH = 2, "305e573f45730f98"

RECORDING = ROOT / "tests/e2e/pinned_minute.rec"
PLAY = ("play", FIXTURE, *FLAT_OUT, "--level", "brawl", "--bot", 7, "--ticks", 3600)
ADVICE = """

If the simulation was not meant to change, this is a bug; the first difference is named by
    build/release/riposte replay tests/e2e/pinned_minute.rec --as-recorded
If it was, or if the hash now covers other things, raise WORLD_HASH_VERSION in runtime/sim/.
After that, or after a change to the fixture's own files, build and then pin the minute again:
    python3 tests/e2e/test_pinned_hash.py
Commit the two files that it rewrites."""

# As fixture/scripts/states/counting.lua names them.
MUST_HAPPEN = {
    "state Attack", "state Equip", "state Hit", "state Jump", "state Roll", "state Skill",
    "hit punch", "hit sword_combo", "shot pistol", "shot rifle", "shot shotgun", "notify reload",
    "projectile_hit", "damage", "refused invulnerable", "hit-stop", "died", "flying", "falling",
    "landed", "footstep concrete", "footstep metal", "footstep wood", "footstep earth",
}


def hash_version() -> int:
    headers = "".join(file.read_text(encoding="utf-8") for file in ROOT.glob("runtime/sim/**/*.h"))
    (version,) = re.findall(r"WORLD_HASH_VERSION = (\d+)", headers)
    return int(version)


def last_hash(result) -> str:
    """Of a play or a replay that went well to its end; otherwise all that it printed."""
    found = re.search(r"^tick 3600 hash (\w{16})$", result.stdout, re.MULTILINE)
    return found[1] if found and result.returncode == 0 else result.stdout + result.stderr


def replay_frozen():
    return run("replay", RECORDING, "--as-recorded")


class PinnedHash(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.play = run(*PLAY)

    def test_the_minute_ends_on_the_hash_of_this_version(self):
        self.assertEqual((hash_version(), last_hash(self.play)), (PINNED_VERSION, PINNED_HASH),
                         ADVICE)

    def test_everything_happens_in_the_minute(self):
        happened = set(re.findall(r"([a-z][\w -]*): [1-9]\d*$", self.play.stdout, re.MULTILINE))
        self.assertEqual(MUST_HAPPEN - happened, set(), self.play.stdout + self.play.stderr)

    def test_the_frozen_recording_replays_with_no_difference(self):
        """On its own files and in its own version, a replay compares the hash of every tick."""
        self.assertEqual(last_hash(replay_frozen()), PINNED_HASH, ADVICE)

    def test_the_minute_as_the_first_release_played_it_replays_with_no_difference(self):
        """That file is never written again."""
        result = run("replay", ROOT / "tests/e2e/stored/format_1_brawl.rec", "--as-recorded")
        self.assertIn("No difference.", result.stdout)
        self.assertRegex(last_hash(result), r"^\w{16}$")


def pin_again() -> int:
    """The old recording holds the old fixture, so it tells a change of that from the runtime's."""
    old = replay_frozen()
    if hash_version() <= PINNED_VERSION and last_hash(old) != PINNED_HASH:
        print(f"{old.stdout}{old.stderr}Not pinned: the runtime plays the old minute differently, "
              f"and WORLD_HASH_VERSION is not above {PINNED_VERSION}.")
        return 1
    if old.returncode != 0:
        print(f"{old.stdout}{old.stderr}Warning: more than the hash has changed, so recordings "
              "that users have kept will differ too.")
    with tempfile.TemporaryDirectory() as scratch:
        new = run(*PLAY, "--record", Path(scratch, "minute.rec"), check=True)
        shutil.copy(Path(scratch, "minute.rec"), RECORDING)
    line = f'PINNED_VERSION, PINNED_HASH = {hash_version()}, "{last_hash(new)}"'
    source = Path(__file__).read_text(encoding="utf-8")
    Path(__file__).write_text(re.sub(r"(?m)^PINNED_VERSION.*", line, source), encoding="utf-8")
    print(line)
    return 0


if __name__ == "__main__":
    sys.exit(pin_again())
