"""What the end-to-end tests share: a game in a temporary folder, and a running `riposte`."""
import json
import os
import queue
import resource
import shutil
import subprocess
import tempfile
import threading
import time
import unittest
from pathlib import Path
from unittest import mock

ROOT = Path(__file__).resolve().parents[2]
RIPOSTE = str(ROOT / os.environ.get("RIPOSTE", "build/release/riposte"))
FIXTURE = ROOT / "fixture"
PATIENCE = 60
FLAT_OUT = ("--headless", "--speed", "max")


def run(*arguments, program=RIPOSTE, **options):
    """Runs the program to its end, and returns the CompletedProcess."""
    return subprocess.run([program, *map(str, arguments)], capture_output=True, text=True,
                          timeout=options.pop("timeout", 300), **options)


def output_of(*command):
    """Of a tool that is run at the repository's root, and must succeed."""
    return subprocess.check_output(command, text=True, cwd=ROOT)


def files_under(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def file_limit(size):
    """A `preexec_fn` that stands in for a disk with room for only `size` bytes in each file."""
    return lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))


class Process:
    """A running program, with its standard output and error as one stream of lines."""

    def __init__(self, *arguments, program=RIPOSTE, **options):
        self.popen = subprocess.Popen([program, *map(str, arguments)], stdout=subprocess.PIPE,
                                      stderr=subprocess.STDOUT, text=True, **options)
        self.seen = []
        self._lines = queue.Queue()
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    def _read(self):
        for line in self.popen.stdout:
            self._lines.put(line.rstrip("\n"))
        self._lines.put(None)

    def wait_for(self, wanted, patience=PATIENCE):
        """The next line that holds the text `wanted`, or for which that function is true."""
        deadline = time.monotonic() + patience
        while True:
            try:
                line = self._lines.get(timeout=max(0, deadline - time.monotonic()))
            except queue.Empty:
                line = None
            if line is None or time.monotonic() > deadline:
                recent = "\n".join(self.seen[-30:])
                raise AssertionError(f"no line with {wanted!r} after:\n{recent}")
            self.seen.append(line)
            if wanted(line) if callable(wanted) else wanted in line:
                return line

    def peak_megabytes(self):
        """Waits for the end, which must be a success, and gives the most memory that it held."""
        _, status, usage = os.wait4(self.popen.pid, 0)
        self.popen.returncode = os.waitstatus_to_exitcode(status)
        assert self.popen.returncode == 0, f"the status was {self.popen.returncode}"
        return usage.ru_maxrss / 1024

    def stop(self):
        self.popen.kill()
        self.popen.wait()
        self._reader.join()
        self.popen.stdout.close()


class GameTest(unittest.TestCase):
    """Gives each test a copy of the fixture game, with no scenario tests, in `self.game`. What it
    runs keeps saves and settings in `self.data`, and never in the user's own folder."""

    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.scratch = Path(folder.name)
        self.game = self.scratch / "game"
        self.data = self.scratch / "data"
        environment = mock.patch.dict(os.environ, XDG_DATA_HOME=str(self.data))
        environment.start()
        self.addCleanup(environment.stop)
        self.make_game()

    def make_game(self):
        shutil.copytree(FIXTURE, self.game, ignore=shutil.ignore_patterns("tests"))
        self.write("tests/monkey.lua", (FIXTURE / "tests/monkey.lua").read_text(encoding="utf-8"))

    def write(self, path, text):
        file = self.game / path
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text, encoding="utf-8")

    def content(self, name, value):
        self.write(f"content/{name}.json", json.dumps(value))

    def edit(self, path, old, new):
        text = (self.game / path).read_text(encoding="utf-8")
        self.assertIn(old, text)
        self.write(path, text.replace(old, new, 1))

    def assert_exits(self, result, status, *texts):
        """Checks the status and that each text was printed, and returns all that was."""
        output = result.stdout + result.stderr
        self.assertEqual(result.returncode, status, output)
        for text in texts:
            self.assertIn(text, output)
        return output

    def start(self, *arguments, **options):
        """Starts the program, and ends it when the test does."""
        process = Process(*arguments, **options)
        self.addCleanup(process.stop)
        return process


class StarterTest(GameTest):
    """For tests about the starter itself: `self.game` is what `riposte new` writes."""

    def make_game(self):
        self.assertEqual(run("new", self.game).returncode, 0)
