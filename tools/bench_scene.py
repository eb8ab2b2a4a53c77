"""Writes the scene that the trace and crowd benchmarks use: a city of boxes on a floor."""
import json
import math
import random
from pathlib import Path

BOXES = 10000
BLOCK = 800
SIDE = BLOCK * math.isqrt(BOXES)
QUERIES = 100000
SPAWNS = 10000
CLEARANCE = 100

Point = tuple[float, float]


class Plan:
    """Circles on the ground that nothing else may start in."""

    def __init__(self) -> None:
        self.cells: dict[tuple[int, int], list[tuple[Point, float]]] = {}

    def claim(self, point: Point, radius: float) -> None:
        cell = int(point[0] // BLOCK), int(point[1] // BLOCK)
        self.cells.setdefault(cell, []).append((point, radius))

    def free_point(self, rng: random.Random) -> Point:
        while True:
            point = rng.uniform(-SIDE / 2, SIDE / 2), rng.uniform(-SIDE / 2, SIDE / 2)
            x, y = int(point[0] // BLOCK), int(point[1] // BLOCK)
            near = (circle for i in (-1, 0, 1) for j in (-1, 0, 1)
                    for circle in self.cells.get((x + i, y + j), ()))
            if all(math.dist(point, center) >= radius + CLEARANCE for center, radius in near):
                return point


def level(rng: random.Random, plan: Plan) -> str:
    solids = [{"center": [0, 0, -50], "size": [SIDE + 10000, SIDE + 10000, 100], "yaw": 0}]
    for _ in range(BOXES):
        size = [rng.randint(50, 400) for _ in range(3)]
        x, y = (rng.randint(-SIDE // 2, SIDE // 2) for _ in range(2))
        solids.append({"center": [x, y, size[2] / 2], "size": size, "yaw": rng.randint(0, 359)})
        plan.claim((x, y), math.hypot(size[0], size[1]) / 2)
    return json.dumps({"solids": [{"shape": "box", **solid} for solid in solids]})


def query(rng: random.Random, plan: Plan, is_long: bool) -> str:
    start = (*plan.free_point(rng), rng.uniform(100, 300))
    length = rng.uniform(1000, 20000) if is_long else rng.uniform(50, 300)
    pitch = math.radians(rng.uniform(-3, 3)) if is_long else math.asin(rng.uniform(-1, 1))
    yaw = rng.uniform(0, math.tau)
    way = math.cos(pitch) * math.cos(yaw), math.cos(pitch) * math.sin(yaw), math.sin(pitch)
    end = [part + length * step for part, step in zip(start, way)]
    return " ".join(f"{number:.3f}" for number in (*start, *end)) + "\n"


def spawn(rng: random.Random, plan: Plan) -> str:
    point = plan.free_point(rng)
    plan.claim(point, 0)
    return f"{point[0]:.3f} {point[1]:.3f} {rng.uniform(0, 360):.3f}\n"


def write(folder: Path) -> None:
    rng, plan = random.Random(1), Plan()
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "level.json").write_text(level(rng, plan))
    (folder / "queries.txt").write_text("".join(query(rng, plan, index % 2 == 0)
                                                for index in range(QUERIES)))
    (folder / "spawns.txt").write_text("".join(spawn(rng, plan) for _ in range(SPAWNS)))
