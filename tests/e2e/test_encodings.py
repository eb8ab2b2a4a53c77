"""A game gives the same results however an editor has saved its files."""
import shutil

from harness import GameTest, run


class FilesAsPeopleSaveThem(GameTest):
    def setUp(self):
        super().setUp()
        self.write("scripts/상태/춤.lua", '-- 한국어 주석\nlocal Dance = State("춤", "Idle")\n'
                   'function Dance:exit(actor)\n  actor.data["이름"] = [[한\n글]]\nend\n')
        self.write("content/characters/영웅.json",
                   '// 주석\n{\n  "extends": "hero",\n  "initial_state": "춤"\n}\n')
        self.edit("content/game.json", '"hero"', '"영웅"')

    def saved_as(self, encoding, line_end, only=""):
        copy = self.scratch / "내 게임"
        shutil.rmtree(copy, ignore_errors=True)
        shutil.copytree(self.game, copy)
        for file in (*copy.rglob("*.lua"), *copy.rglob("*.json")):
            if only in file.name:
                text = file.read_text(encoding="utf-8")
                file.write_bytes(text.replace("\n", line_end).encode(encoding))
        return copy

    def outcomes(self, *command):
        forms = (("utf-8", "\n"), ("utf-8", "\r\n"), ("utf-8-sig", "\n"), ("utf-8-sig", "\r\n"))
        results = [run(command[0], self.saved_as(*form), *command[1:]) for form in forms]
        outcomes = {(result.returncode, result.stdout + result.stderr) for result in results}
        self.assertEqual(len(outcomes), 1, outcomes)
        return outcomes.pop()

    def test_line_ends_and_a_bom_change_no_hash(self):
        status, output = self.outcomes(*"play --headless --speed=max --bot=3 --ticks=300".split())
        self.assertEqual(status, 0, output)
        self.assertRegex(output, r"tick 300 hash [0-9a-f]{16}")

    def test_nor_any_line_number(self):
        self.edit("scripts/상태/춤.lua", "]]\nend", ']]\n  self:play("없음")\nend')
        self.edit("content/characters/영웅.json", '"춤"', '"춤" "')
        status, output = self.outcomes("check")
        self.assertEqual(status, 1)
        self.assertIn('scripts/상태/춤.lua:6: no montage "없음"', output)
        self.assertIn("content/characters/영웅.json:4:", output)

    def test_utf16_is_refused_with_the_cure_and_nothing_else_is_blamed(self):
        for name, path in (("base.lua", "scripts/states/base.lua"),
                           ("영웅.json", "content/characters/영웅.json")):
            for command in ("check", "test"):
                result = run(command, self.saved_as("utf-16", "\r\n", name))
                self.assertEqual(result.returncode, 1)
                self.assertRegex(result.stderr, f"^{path}:1: .*save this file as UTF-8\n$")
