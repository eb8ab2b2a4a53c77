"""A game with model files of its own, and scenario tests that are run in it."""
import models
from harness import GameTest, run

BASIC = {"idle": "Idle", "run": "Run"}

PLAY = """
local Play = State("Play")
function Play:enter(_, _, args) self:play(args.montage) end
local function play(t, character, montage, ticks)
  local actor = world.spawn(character, { position = vec3(0, 1000 * #world.actors(), 0) })
  local start = actor.position
  actor:change_state("Play", { montage = montage })
  t:step(ticks)
  return actor, actor.position - start
end
"""


class ImportTest(GameTest):
    def save(self, name: str, data: bytes) -> None:
        file = self.game / "content/models" / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(data)

    def character(self, name: str, model: models.Model, **keys: object) -> None:
        self.save(f"{name}.glb", model.glb())
        self.content(f"characters/{name}", {
            "extends": "hero", "model": {"file": f"models/{name}.glb", "clips": BASIC, **keys}})

    def montage(self, name: str, clip: str, **keys: object) -> None:
        self.content(f"montages/{name}", {"sections": [{"clip": clip, "frames": 30, **keys}]})

    def passes(self, *bodies: str) -> None:
        tests = "".join(f'test("case {i}", function(t)\n{body}\nend)\n'
                        for i, body in enumerate(bodies))
        self.write("tests/import_test.lua", PLAY + tests)
        result = run("test", self.game, "--filter", "import_test")
        self.assertIn(f"{len(bodies)} passed, 0 failed", result.stdout,
                      result.stdout + result.stderr)

    def check(self, status: int) -> str:
        return self.assert_exits(run("check", self.game), status)

    def level(self, *solids: dict) -> None:
        floor = {"center": [0, 0, -50], "size": [9000, 9000, 100]}
        self.content("levels/arena", {"solids": [floor, *solids]})
