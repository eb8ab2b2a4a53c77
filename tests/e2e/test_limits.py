"""Each limit that no script can catch is refused by name, under a cap on memory and time."""
import os
import resource

from harness import FLAT_OUT, GameTest, run

ADDRESSES = 2 << 30  # of which the two script states reserve 768 MB
SECONDS = 20


def cap():
    resource.setrlimit(resource.RLIMIT_AS, (ADDRESSES, ADDRESSES))
    resource.setrlimit(resource.RLIMIT_CPU, (SECONDS, SECONDS))


class Limits(GameTest):
    def refused(self, *words):
        result = run("play", self.game, *FLAT_OUT, "--ticks", 300, preexec_fn=cap)
        self.assertEqual(result.returncode, 1, result.stderr)
        for word in words:
            self.assertIn(word, result.stderr)

    def refused_in_update(self, code, words):
        """The code runs inside a pcall, which must not help."""
        self.write("scripts/rules/greedy.lua", f'Rules("Greedy").update = function()\n'
                                               f"  pcall(function() {code} end)\nend")
        self.edit("content/game.json", '"Arena"', '"Greedy"')
        self.refused("scripts/rules/greedy.lua:2: ", words)

    def test_time(self):
        self.refused_in_update("while true do end", "more than 2 seconds")

    def test_script_memory(self):
        self.refused_in_update("local kept, block = {}, ('x'):rep(1 << 20) "
                               "for i = 1, 600 do kept[i] = block .. i end", "script memory")

    def test_events_that_scripts_emit(self):
        self.refused_in_update("local big = { ('x'):rep(1 << 20) } "
                               "while true do world.emit('big', big) end", "limit of 128 MB")

    def test_events_that_the_simulation_emits(self):
        self.refused_in_update("local hero = world.players()[1].actor "
                               "while true do hero:jump() end", "limit of 128 MB")

    def test_names(self):
        self.refused_in_update("for i = 1, 999 do world.actor(1).team = world.tick .. '/' .. i end",
                               "limit of 100000 different teams")

    def test_levels_that_a_test_makes(self):
        self.write("tests/hoard_test.lua", """test("hoard", function(t)
  local level = { signs = { { text = ("x"):rep(1 << 24) } } }
  while true do t:level(level) t:step() end
end)""")
        result = run("test", self.game, "--filter", "hoard", preexec_fn=cap)
        self.assertIn("levels have used their limit of 512 MB", result.stdout)

    def test_a_log_line_is_cut_between_characters(self):
        self.write("scripts/talk.lua", "log(('한'):rep(1 << 20))")
        result = run("play", self.game, "--headless", "--ticks", 0, preexec_fn=cap)
        self.assertEqual(result.stdout.splitlines()[0], "한" * (65536 // 3) + " ...")

    def test_solids(self):
        self.content("levels/arena", {"solids": [{}] * 200_001})
        self.refused("content/levels/arena.json: solids: ", "200000")

    def test_placed_actors(self):
        self.content("levels/arena", {"actors": [{"character": "dummy"}] * 16_385})
        self.refused("content/levels/arena.json: actors: ", "16384")

    def test_coordinates(self):
        self.write("content/levels/arena.json", '{"solids": [{"center": [0, 1000001, 0]}]}')
        self.refused("content/levels/arena.json: solids[0].center", "1000000")

    def test_a_file_is_refused_before_it_is_read(self):
        os.truncate(self.game / "content/levels/arena.json", 2 * ADDRESSES)
        self.refused("content/levels/arena.json: ", "limit of 64 MB")

    def test_the_densest_file_within_the_limit(self):
        self.write("content/levels/arena.json", '{"solids": [' + "0," * (32 * 2**20 - 20) + "0]}")
        self.refused("content/levels/arena.json:1: ", "limit of 4000000 values")

    def test_copies_of_a_base(self):
        self.content("big", {"text": "x" * 2**24})
        for index in range(200):
            self.write(f"content/big_{index:03}.json", '{"extends": "big"}')
        self.refused("content/big_031.json: extends: ", "limit of 512 MB")

    def test_the_files_of_a_game(self):
        self.write("content/many/0.png", "")
        for index in range(1, 30_000):
            os.link(self.game / "content/many/0.png", self.game / f"content/many/{index}.png")
        self.refused("content/many/", "limit of 30000 files")

    def test_the_bytes_of_a_game(self):
        for index in range(40):
            self.write(f"content/{index:02}.bin", "")
            os.truncate(self.game / f"content/{index:02}.bin", 250 << 20)
        self.refused("content/04.bin: ", "limit of 1 GB")

    def test_nesting(self):
        self.write("content/deep.json", "[" * 1_000_000)
        self.refused("content/deep.json:1: ", "deeper than the limit of 100")

    def test_level_triangles(self):
        self.write("content/heap.obj", "v 0 0 0\nv 99 0 0\nv 0 99 0\n" + "f 1 2 3\n" * 10_000)
        self.content("levels/arena", {"solids": [{"shape": "mesh", "file": "heap.obj"}] * 201})
        self.refused("content/levels/arena.json: solids", "2000000")
