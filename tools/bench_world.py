"""The crowd of 1,000 beside itself with idle objects, on moving platforms, and with hurtboxes."""
import json
import re
import shutil
import statistics
import subprocess
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[1]
COUNT, IDLE_COUNT, ROUNDS = 1000, 5000, 15
LIMBS = {"upper_arm": 29, "forearm": 31, "thigh": 43, "shin": 42}

Json = dict[str, Any]


def idle_object(index: int, x: float, y: float) -> Json:
    if index % 2:
        return {"position": [x, y, 0], "solid": {"center": [0, 0, 50], "size": [80, 80, 100]}}
    return {"position": [x, y, 0], "class": "Sensor", "trigger": {"shape": "sphere", "radius": 150}}


def platform(x: float, y: float) -> Json:
    return {"position": [x, y, 1], "class": "Platform",
            "solid": {"center": [0, 0, 0], "size": [300, 300, 10]}}


def hurtboxes() -> list[Json]:
    trunk = [{"name": bone, "bone": bone, "radius": 16}
             for bone in ("head", "chest", "spine", "pelvis")]
    return trunk + [{"name": bone, "bone": f"{bone}_{side}", "to": [0, 0, -length], "radius": 8}
                    for bone, length in LIMBS.items() for side in "rl"]


def write_game(work: Path, name: str, objects: list[Json], character: Json) -> Path:
    game = work / "world" / name
    shutil.rmtree(game, ignore_errors=True)
    shutil.copytree(ROOT / "tests/bench/crowd", game)
    shutil.copy(ROOT / "tests/bench/world.lua", game / "scripts")
    for folder in ("skeletons", "clips"):
        shutil.copytree(ROOT / "content" / folder, game / "content" / folder)
    characters = game / "content/characters"
    (characters / "walker.json").rename(characters / "plain.json")
    (characters / "walker.json").write_text(json.dumps({"extends": "plain", **character}))
    level = json.loads((work / "level.json").read_text())
    (game / "level.json").write_text(json.dumps({**level, "objects": objects}))
    return game


def take_turns(program: Path, games: dict[str, list[object]], rounds: int) -> None:
    """Plays the games, each by its arguments, and prints each beside the first."""
    command = [str(word) for words in ([program], *games.values()) for word in words]
    said = [subprocess.check_output(command, text=True) for _ in range(rounds)]
    times = [list(map(float, re.findall(r"(\S+) ms a tick", text))) for text in said]
    counts = re.split(r".* ms a tick.*\n", said[0])
    for index, name in enumerate(games):
        ratios = sorted(row[index] / row[0] for row in times)
        print(f"{name}: {statistics.median(row[index] for row in times):.3f} ms a tick, "
              f"{statistics.median(ratios):.2f}x ({ratios[0]:.2f} to {ratios[-1]:.2f}); "
              + "; ".join(counts[index].splitlines()))


def compare(program: Path, work: Path) -> None:
    spawns = work / "spawns.txt"
    places = [(float(x), float(y)) for x, y, _ in map(str.split, spawns.read_text().splitlines())]
    idle = [idle_object(index, *place) for index, place in enumerate(places[COUNT:][:IDLE_COUNT])]
    games = [
        write_game(work, "alone", [], {}),
        write_game(work, "idle objects", idle, {}),
        write_game(work, "platforms", [platform(*place) for place in places[:COUNT]],
                   {"brain": "Circling"}),
        write_game(work, "hurtboxes", [],
                   {"model": {"skeleton": "mannequin"}, "hurtboxes": hurtboxes()})]
    take_turns(program, {game.name: [game / "level.json", spawns, COUNT, game] for game in games},
               ROUNDS)
