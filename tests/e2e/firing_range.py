"""A game in which someone beside the player fires a rifle at a wall."""
from harness import GameTest

LEVEL = {"solids": [{"center": [0, 0, -50], "size": [6000, 6000, 100]},
                    {"center": [900, 0, 200], "size": [100, 3000, 400], "surface": "metal"}]}

RULES = """
local Range = Rules("Range")

function Range:start()
  local gunner = world.spawn("hero", { position = vec3(0, 300, 0) })
  gunner:equip("rifle")
  self:after(1, function() %s end)
end
"""


class RangeTest(GameTest):
    def set_up_range(self, action: str) -> None:
        """The gunner, who is to the player's right, does `action` after a second."""
        self.content("levels/arena", LEVEL)
        self.write("scripts/rules/range.lua", RULES % action)
        self.edit("content/game.json", '"Arena"', '"Range"')
        self.edit("content/weapons/rifle.json", '"magazine": 30', '"magazine": 20000')
        self.edit("content/weapons/rifle.json", '"spread": 0', '"spread": 3')
