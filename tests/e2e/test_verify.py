"""test --verify, and one hash in every process."""
from harness import FLAT_OUT, GameTest, run

LOOPS = """local Arena = Rules("Arena")
function Arena:update()
  local by_name, by_actor = {}, {}
  for _, actor in ipairs(world.actors()) do
    by_name["actor " .. actor.id], by_actor[actor] = actor, true
  end
  for _, actor in pairs(by_name) do actor:damage({ amount = math.random() }) end
  for actor in pairs(by_actor) do actor:damage({ amount = math.random() }) end
end
"""

# Deliberately unstable: where `#` finds the border of a table with holes depends on the addresses
# of its other keys, which differ in each process and each time that the file loads.
UNSTABLE = """local function borders()
  local found = {}
  for trial = 1, 1000 do
    local holes, keys = {}, {}
    for i = 1, 12 do
      keys[i] = {}
      holes[keys[i]] = true
    end
    for i = 1, 12 do
      holes[keys[i]], holes[i * 7 % 23 + 1] = nil, true
    end
    found[trial] = #holes
  end
  return table.concat(found, " ")
end
"""

IN_PLAY = """test("in play", function(t)
  local dummy = world.spawn("dummy")
  t:step(4)
  dummy.data.borders = borders()
  t:step(4)
  t:ok(true)
end)
"""

AT_LOAD = """State("Holed").borders = borders()
test("at load", function(t)
  t:step(2)
  t:ok(true)
end)
"""


class Verify(GameTest):
    def test_twenty_processes_give_one_hash(self):
        self.write("scripts/rules/arena.lua", LOOPS)
        results = {run("play", self.game, *FLAT_OUT, "--ticks", 30).stdout
                   for _ in range(20)}
        self.assertEqual(len(results), 1, results)
        self.assertRegex(results.pop(), r"^tick 30 hash \w{16}\n$")

    def assert_caught(self, test, message, *options):
        self.write("tests/unstable_test.lua", UNSTABLE + test)
        self.assertEqual(run("test", self.game, "--filter", "unstable").returncode, 0)
        result = run("test", self.game, "--filter", "unstable", "--verify", *options)
        self.assertEqual(result.returncode, 1)
        self.assertIn(message, result.stdout)

    def test_it_fails_a_test_that_differs_between_processes(self):
        self.assert_caught(IN_PLAY, "in a second process, the hash first differs at tick 5\n")

    def test_it_fails_a_test_that_a_reload_changes(self):
        self.assert_caught(AT_LOAD, "reload at every tick, the hash first differs at tick 1\n")

    def test_it_may_reload_less_often(self):
        self.assert_caught(AT_LOAD, "reload every 2 ticks, the hash first differs at tick 2\n",
                           "--reload-every", 2)
