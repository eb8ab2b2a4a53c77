"""Runs the built tests side by side, shows the output of those that fail, and adds up the rest."""
import os
import re
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Callable, NamedTuple

ROOT = Path(__file__).resolve().parents[1]
TIME_LIMIT = 600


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


def suites() -> list[Suite]:
    found = [Suite(f"{name} ({config})", [f"build/{config}/riposte", "test", game], count_scenarios)
             for config in ("sanitize", "release")
             for name, game in (("fixture", "fixture"), ("starter", "."))]
    verify = ["build/release/riposte", "test", "--verify", "--filter", "tests/scenarios/"]
    found.append(Suite("verify (starter)", verify, count_scenarios))
    for file in sorted(ROOT.glob("tests/e2e/test_*.py")):
        command = [sys.executable, "-B", "-m", "unittest", "discover", "tests/e2e", file.name]
        found.append(Suite(f"e2e/{file.stem}", command, count_unittest))
    for file in sorted(ROOT.glob("tests/unit/*.c")):
        found.append(Suite(f"unit/{file.stem}", [f"build/release/{file.stem}"], count_cmocka))
    for file in sorted(ROOT.glob("tests/fuzz/fuzz_*.c")):
        found.append(Suite(f"fuzz/{file.stem}", [f"build/sanitize/{file.stem}"], count_scenarios))
    return found


def run(suite: Suite) -> Counts:
    start = time.monotonic()
    result = subprocess.run(["timeout", str(TIME_LIMIT), *suite.command], cwd=ROOT,
                            stdout=subprocess.PIPE, stderr=subprocess.STDOUT, errors="replace")
    passed, failed = suite.count(result.stdout)
    if result.returncode != 0 or passed == 0:
        failed = max(failed, 1)
    seconds = time.monotonic() - start
    line = f"{'FAIL' if failed else 'ok  '} {suite.name}: {passed} in {seconds:.1f} s"
    print(line + ("\n" + result.stdout if failed else ""), flush=True)
    return Counts(passed, failed)


def main() -> int:
    wanted = [suite for suite in suites() if all(word in suite.name for word in sys.argv[1:])]
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        results = list(pool.map(run, wanted))
    failed = sum(counts.failed for counts in results)
    print(f"{sum(counts.passed for counts in results)} passed, {failed} failed")
    return 1 if failed or not results else 0


if __name__ == "__main__":
    sys.exit(main())
