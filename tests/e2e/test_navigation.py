"""What `check` says of places that paths cannot use, and that rewinding restores paths."""
import json

from harness import GameTest, run

FLOOR = {"center": [0, 0, -50], "size": [3000, 3000, 100]}

# A gate rises by stages and comes down, and every answer becomes part of the hash.
GATEKEEPER = """
local Gatekeeper = Object("Gatekeeper")
function Gatekeeper:start(object)
  self.lengths = {}
  self:every(0.2, function()
    object:move_to(object.home + vec3.up * 100 * (world.tick // 12 % 5), 0.1)
  end)
end
function Gatekeeper:update()
  local path = world.path(vec3(-600, 0, 0), vec3(600, 0, 0))
  self.lengths[path.complete] = (self.lengths[path.complete] or 0) + path.length
end
"""

WAIT = """
test("the gate is both open and shut", function(t)
  t:level("maze")
  t:wait(3)
  t:ok(#t:events("refused") > 20 and #t:events("refused") < 160, #t:events("refused"))
end)
"""


class Navigation(GameTest):
    def write_level(self, **keys):
        self.write("content/levels/maze.json",
                   json.dumps({"player_start": {"position": [-900, 0, 0]}, **keys}))

    def test_check_warns_of_what_is_off_the_ground_only_if_paths_are_used(self):
        self.write_level(
            solids=[FLOOR],
            actors=[{"character": "dummy", "position": position}
                    for position in ([0, 0, 0], [2000, 0, 0])],
            markers=[{"name": "edge", "position": [1490, 0, 0]},
                     {"name": "sky", "position": [0, 0, 900]}],
            links=[{"from": [0, 0, 0], "to": [0, 0, 500], "move": "ladder"}])
        self.assert_exits(run("check", self.game, "--strict"), 0)
        self.write("scripts/uses.lua", "return function(a, b) return world.path(a, b) end")
        lines = [line for line in run("check", self.game).stderr.splitlines() if "maze" in line]
        self.assertEqual(len(lines), 3, lines)
        for place in ("actors[1].position", '"sky"', "links[0].to"):
            self.assertTrue(any(place in line for line in lines), lines)

    def test_paths_are_the_same_after_a_rewind(self):
        self.write("scripts/gatekeeper.lua", GATEKEEPER)
        self.write_level(
            solids=[FLOOR, *({"center": [0, y, 150], "size": [20, 1400, 300]}
                             for y in (-800, 800))],
            objects=[{"class": "Gatekeeper", "position": [0, 0, 150],
                      "solid": {"size": [20, 200, 300]}}])
        self.write("tests/gate_test.lua", WAIT)
        self.assert_exits(run("test", self.game, "--filter", "gate_test", "--verify"), 0)
