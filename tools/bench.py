"""Runs the built benchmarks, one at a time. Usage: bench.py [WORD]..., for those with each WORD."""
import os
import re
import resource
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path
from typing import Callable

import bench_debugger
import bench_scene
import bench_world

ROOT = Path(__file__).resolve().parents[1]
PROGRAMS = ROOT / "build/release"
WORK = ROOT / "build/bench"
LEVEL, QUERIES, SPAWNS = (WORK / name for name in ("level.json", "queries.txt", "spawns.txt"))
CROWD = ROOT / "tests/bench/crowd"
CHASE_ROUNDS = 7

ARGUMENTS: dict[str, list[list[object]]] = {
    "bench_network": [[], ["rounds"], ["enemies"]],
    "bench_traces": [[LEVEL, QUERIES]],
    "bench_crowd": [[LEVEL, SPAWNS, count, CROWD] for count in (1000, 10000)],
    "bench_navigation": [[], *([model] for model in os.environ.get("MODELS", "").split())],
}

TWO_SECOND_TESTS = """
for index = 1, %d do
  test("the hero runs for two seconds " .. index, function(t)
    local hero = world.spawn("hero")
    hero.input:set_axis("move_forward", 1)
    t:wait(2)
    t:ok(hero.position.x > 1000)
  end)
end
"""

TICKLESS_TEST = """
test("a run with no ticks", function(t)
  t:measure("health", world.spawn("hero").health * math.random())
end)
"""

# The number after each of these is raised. All five change play.
FIVE_CAUSES = {
    "scripts/states/run.lua": r"(RUN_SPEED = )",
    "scripts/rules/arena.lua": r"(RETURN_DELAY = )",
    "scripts/brains/grunt.lua": r"(STRIKE_DISTANCE = )",
    "content/weapons/rifle.json": r'("damage": )',
    "content/characters/hero.json": r'("health": )',
}


def median_seconds(rounds: int, *arguments: object) -> float:
    """The wall time of `riposte`, from its start to its exit."""
    times = []
    for _ in range(rounds):
        start = time.perf_counter()
        subprocess.run([PROGRAMS / "riposte", *map(str, arguments)], check=True,
                       stdout=subprocess.DEVNULL)
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def game_with_tests(count: int) -> Path:
    game = WORK / "game"
    shutil.rmtree(game, ignore_errors=True)
    subprocess.run([PROGRAMS / "riposte", "new", game], check=True, stdout=subprocess.DEVNULL)
    shutil.rmtree(game / "tests")
    (game / "tests").mkdir()
    (game / "tests/run_test.lua").write_text(TWO_SECOND_TESTS % count)
    return game


def bench_tests() -> None:
    one = median_seconds(41, "test", game_with_tests(1))
    many = median_seconds(5, "test", game_with_tests(1000), "--jobs", 1)
    print(f"one test, whole process: {one * 1000:.1f} ms; 1000 in one run: {many:.3f} ms each")


def bench_arena() -> None:
    seconds = median_seconds(5, "play", ROOT, "--headless", "--speed", "max", "--bot", 1,
                             "--ticks", 36000)
    print(f"ten minutes of --bot play: {seconds:.3f} s, which is {600 / seconds:.0f}x real time")


def processor_seconds(*arguments: object) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    median_seconds(1, *arguments)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def bench_sweep() -> None:
    game = game_with_tests(0)
    (game / "tests/run_test.lua").write_text(TICKLESS_TEST)
    values = "weapons/rifle.fire.damage=" + ",".join(map(str, range(1, 22)))
    one, seeds, settings = (min(processor_seconds("sweep", game, *more) for _ in range(3))
                            for more in (("--seeds", 1), ("--seeds", 10001),
                                         ("--seeds", 1, "--set", values)))
    print(f"a sweep of one run: {one * 1000:.0f} ms; each further run, beyond its ticks: "
          f"{(seeds - one) / 10:.3f} ms; each setting: {(settings - one) * 1000 / 21:.0f} ms")


def bench_growth() -> None:
    game = game_with_tests(0)
    shutil.copy(ROOT / "tests/bench/growth.lua", game / "tests/run_test.lua")
    listed = subprocess.check_output([PROGRAMS / "riposte", "test", game, "--list"], text=True)
    names = [line.split(": ", 1)[1] for line in listed.splitlines() if ": " in line]
    for sizes in zip(names[::3], names[1::3], names[2::3]):
        idle, usual, large = (min(processor_seconds("test", game, "--filter", name)
                                  for _ in range(rounds))
                              for name, rounds in zip(sizes, (15, 15, 5)))
        print(f"{sizes[1]}: {(usual - idle) * 1000:.0f} ms; ten times as many: "
              f"{(large - idle) * 1000:.0f} ms, {(large - idle) / (usual - idle):.1f}x", flush=True)


def bench_diff() -> None:
    old, new, play = game_with_tests(0), WORK / "changed", WORK / "ten_minutes.rec"
    (old / "tests/run_test.lua").unlink()
    median_seconds(1, "play", old, "--headless", "--speed", "max", "--bot", 1, "--ticks", 36000,
                   "--record", play)
    shutil.rmtree(new, ignore_errors=True)
    shutil.copytree(old, new)
    for path, pattern in FIVE_CAUSES.items():
        text, count = re.subn(pattern + r"(\d+)", lambda found: found[1] + str(int(found[2]) + 2),
                              (new / path).read_text(), count=1)
        assert count, path
        (new / path).write_text(text)
    accepted = ("--accept", "content", "--accept", "scripts")
    seconds = processor_seconds("diff", old, new, "--recording", play, "--jobs", 1, *accepted)
    print(f"diff of ten minutes of --bot play, with five causes: {seconds:.1f} s of processor time")


def bench_chase() -> None:
    game = WORK / "chase"
    shutil.rmtree(game, ignore_errors=True)
    shutil.copytree(CROWD, game)
    shutil.copytree(ROOT / "scripts/lib/enemy", game / "scripts/lib/enemy")
    shutil.copy(ROOT / "scripts/lib/motion.lua", game / "scripts/lib")
    shutil.copy(ROOT / "content/input.json", game / "content")
    shutil.copy(ROOT / "tests/bench/chase.lua", game / "scripts")
    for path, old, new in ((game / "content/characters/walker.json", '"Routine"', '"Chaser"'),
                           (game / "content/game.json", '"Tally"', '"Gaps"')):
        path.write_text(path.read_text().replace(old, new))
    bench_world.take_turns(PROGRAMS / "bench_crowd", {
        "the plain crowd of 1,000": [LEVEL, SPAWNS, 1000, CROWD],
        "1,000 chasing 100 more": [LEVEL, SPAWNS, 1100, game]}, CHASE_ROUNDS)


def bench_program(name: str) -> None:
    for arguments in ARGUMENTS.get(name, [[]]):
        subprocess.run([PROGRAMS / name, *map(str, arguments)], check=True, cwd=ROOT)


def main() -> None:
    benchmarks: dict[str, Callable[[], None]] = {
        "tests": bench_tests, "arena": bench_arena, "growth": bench_growth, "sweep": bench_sweep,
        "diff": bench_diff,
        "chase": bench_chase,
        "debugger": partial(bench_debugger.measure, PROGRAMS / "riposte", ROOT),
        "world": partial(bench_world.compare, PROGRAMS / "bench_crowd", WORK)}
    for source in sorted(ROOT.glob("tests/bench/*.c")):
        benchmarks[source.stem] = partial(bench_program, source.stem)
    if not SPAWNS.exists():
        bench_scene.write(WORK)
    for name, benchmark in benchmarks.items():
        if all(word in name for word in sys.argv[1:]):
            print(f"== {name}", flush=True)
            with tempfile.TemporaryDirectory() as data:
                os.environ["XDG_DATA_HOME"] = data
                benchmark()
            sys.stdout.flush()


if __name__ == "__main__":
    main()
