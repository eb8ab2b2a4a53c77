"""Runs the built tests side by side, shows the output of those that fail, and adds up the rest."""
import argparse
import os
import re
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Callable, NamedTuple

ROOT = Path(__file__).resolve().parents[1]
TIME_LIMIT = 600
NEED_OTHER_BUILDS = ("test_one_hash", "test_wrong_arguments")


class Counts(NamedTuple):
    passed: int
    failed: int


class Suite(NamedTuple):
    name: str
    command: list[str]
    count: Callable[[str], Counts]


def number(pattern: str, output: str) -> int:
    return sum(map(int, re.findall(pattern, output, re.MULTILINE)))


def count_cmocka(output: str) -> Counts:
    passed = number(r"^\[  PASSED  \] (\d+) test", output)
    return Counts(passed, number(r"(\d+) test\(s\) run", output) - passed)


def count_scenarios(output: str) -> Counts:
    return Counts(number(r"^(\d+) passed,", output), number(r" passed, (\d+) failed$", output))


def count_unittest(output: str) -> Counts:
    failed = number(r"(?:failures|errors|skipped)=(\d+)", output)
    return Counts(max(0, number(r"^Ran (\d+) test", output) - failed), failed)


def scenarios(name: str, program: str, *arguments: str) -> Suite:
    return Suite(name, [program, "test", *arguments], count_scenarios)


def end_to_end(name: str, stem: str) -> Suite:
    command = [sys.executable, "-B", "-m", "unittest", "discover", "tests/e2e", f"{stem}.py"]
    return Suite(name, command, count_unittest)


def stems(pattern: str) -> list[str]:
    return sorted(file.stem for file in ROOT.glob(pattern))


def release_suites() -> list[Suite]:
    program = "build/release/riposte"
    return [scenarios("fixture (release)", program, "fixture"),
            scenarios("starter (release)", program),
            scenarios("verify (starter)", program, "--verify", "--reload-every", "13",
                      "--filter", "tests/scenarios/"),
            *(end_to_end(f"e2e/{stem}", stem) for stem in stems("tests/e2e/test_*.py")
              if stem not in NEED_OTHER_BUILDS),
            *(Suite(f"unit/{stem}", [f"build/release/{stem}"], count_cmocka)
              for stem in stems("tests/unit/*.c"))]


def variant_suites() -> list[Suite]:
    return [scenarios("fixture (sanitize)", "build/sanitize/riposte", "fixture"),
            scenarios("starter (sanitize)", "build/sanitize/riposte"),
            *(end_to_end(f"e2e/{stem}", stem) for stem in NEED_OTHER_BUILDS),
            *(Suite(f"sanitize/{stem}", [f"build/sanitize/{stem}"], count_cmocka)
              for stem in stems("tests/unit/*.c")),
            *(Suite(f"fuzz/{stem}", [f"build/sanitize/{stem}"], count_scenarios)
              for stem in stems("tests/fuzz/fuzz_*.c"))]


def arm64_suites() -> list[Suite]:
    """tools/test_arm64.sh names the emulated program in RIPOSTE."""
    return [end_to_end("pinned hash (arm64)", "test_pinned_hash"),
            end_to_end("pinned import (arm64)", "test_pinned_import"),
            scenarios("determinism (arm64)", os.environ["RIPOSTE"], "fixture", "--timeout", "0",
                      "--filter", "tests/determinism_test.lua"),
            scenarios("navigation (arm64)", os.environ["RIPOSTE"], "fixture", "--timeout", "0",
                      "--filter", "tests/navigation_pinned_test.lua")]


GROUPS = {"release": release_suites, "variants": variant_suites, "arm64": arm64_suites}


def run(suite: Suite) -> Counts:
    start = time.monotonic()
    with tempfile.TemporaryDirectory() as data, subprocess.Popen(
            ["timeout", str(TIME_LIMIT), *suite.command], cwd=ROOT, errors="replace",
            env={**os.environ, "XDG_DATA_HOME": data},
            stdout=subprocess.PIPE, stderr=subprocess.STDOUT) as process:
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    passed, failed = suite.count(output)
    if status != 0 or passed == 0:
        failed = max(failed, 1)
    line = (f"{'FAIL' if failed else 'ok  '} {suite.name}: {passed} in "
            f"{time.monotonic() - start:.1f} s ({usage.ru_utime + usage.ru_stime:.1f} s of work)")
    print(line + ("\n" + output if failed else ""), flush=True)
    return Counts(passed, failed)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--group", choices=GROUPS, help="default: release and variants")
    parser.add_argument("words", nargs="*", help="only the suites with all of these in their names")
    given = parser.parse_args()
    suites = GROUPS[given.group]() if given.group else release_suites() + variant_suites()
    wanted = [suite for suite in suites if all(word in suite.name for word in given.words)]
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        results = list(pool.map(run, wanted))
    failed = sum(counts.failed for counts in results)
    print(f"{sum(counts.passed for counts in results)} passed, {failed} failed")
    return 1 if failed or not results else 0


if __name__ == "__main__":
    sys.exit(main())
