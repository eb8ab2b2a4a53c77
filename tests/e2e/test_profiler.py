"""The profiler names each hook and counts its calls. Its times are real, so none is checked."""
from harness import FLAT_OUT, GameTest, run

RULES = """local Arena = Rules("Arena")
function Arena:update() end
function Arena:start()
  self:every(0.1, function() end)
  self:run("pace")
end
function Arena:pace()
  while true do wait(1 / 30) end
end
"""


class Profiler(GameTest):
    def test_it_lists_hooks_timers_and_tasks_and_changes_nothing(self):
        self.write("scripts/rules/arena.lua", RULES)
        play = ("play", self.game, *FLAT_OUT, "--ticks", 600)
        lines = run(*play, "--profile").stdout.splitlines()
        self.assertRegex(lines[0], r"^600 ticks of [\d.]+ ms each")
        rows = [line.split(maxsplit=3) for line in lines[2:-1]]
        calls = {row[3]: row[2] for row in rows if row[3].startswith("scripts/rules/")}
        self.assertEqual(calls, {"scripts/rules/arena.lua:2 Arena:update": "1.00",
                                 "scripts/rules/arena.lua:4": f"{1 / 6:.2f}",
                                 "scripts/rules/arena.lua:7 Arena:pace": "0.50"})
        costs = [float(row[0]) for row in rows]
        self.assertEqual(costs, sorted(costs, reverse=True))
        self.assertEqual(lines[-1:], run(*play).stdout.splitlines())
