"""What riposte new writes for an editor, and what it leaves alone."""
import json

from harness import StarterTest, run


class New(StarterTest):
    def test_every_kind_of_content_has_its_schema(self):
        schemas = json.loads((self.game / ".vscode/settings.json").read_text())["json.schemas"]
        covered = set()
        for entry in schemas:
            self.assertEqual(json.loads((self.game / entry["url"]).read_text())["type"], "object")
            covered |= set(self.game.glob(entry["fileMatch"][0]))
        self.assertEqual(set(self.game.glob("content/**/*.json")) - covered,
                         {self.game / "content/parkour.json"})

    def test_new_overwrites_nothing(self):
        mine = (".luarc.json", ".vscode/settings.json", "api/actor.lua", "content/game.json")
        for path in mine:
            self.write(path, "mine")
        for path in ("api/world.lua", "scripts/states/roll.lua"):
            (self.game / path).unlink()
        self.assertIn("Wrote 1 file", run("new", self.game, "--editor").stdout)
        self.assertTrue((self.game / "api/world.lua").exists())
        self.assertIn("Wrote 1 file", run("new", self.game).stdout)
        self.assertEqual([(self.game / path).read_text() for path in mine], ["mine"] * 4)
