"""A deathmatch with bots, random numbers and a score, laid over a copy of the fixture game."""
import json
from pathlib import Path

RULES = """\
local POINTS = 1

local Arena = Rules("Arena")

function Arena:start()
  self.scores = {}
  self:on("died", "judge")
end

function Arena:judge(death)
  local fallen, killer = death.actor, death.source
  if killer and killer.valid then
    self.scores[killer.character] = (self.scores[killer.character] or 0) + POINTS
  end
  if not fallen.player then
    self:after(0.5, function()
      world.spawn(fallen.character, { position = vec3(math.random(-500, 500), 500, 0) })
      fallen:remove()
    end)
  end
end
"""

LEVEL = {
    "player_start": {"position": [-300, 0, 0]},
    "solids": [{"center": [0, 0, -50], "size": [1400, 1400, 100], "surface": "concrete"}] + [
        {"center": [x, y, 400], "size": [50 if x else 1400, 50 if y else 1400, 800]}
        for x, y in [(700, 0), (-700, 0), (0, 700), (0, -700)]],
    "actors": [{"character": "grunt", "position": [100, 0, 0], "yaw": 180},
               {"character": "rival", "position": [0, 300, 0]},
               {"character": "rival", "position": [0, -300, 0]}],
}


def lay_over(game: Path) -> None:
    (game / "scripts/rules/arena.lua").write_text(RULES)
    (game / "content/levels/arena.json").write_text(json.dumps(LEVEL))
    edit(game / "content/characters/hero.json", '"health": 100', '"health": 30')
    edit(game / "content/characters/grunt.json", '"health": 60', '"health": 20')


def edit(file: Path, old: str, new: str) -> None:
    text = file.read_text()
    assert old in text, f"{file} has no {old}"
    file.write_text(text.replace(old, new, 1))
