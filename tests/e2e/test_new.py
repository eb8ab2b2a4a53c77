"""What riposte new writes for an editor, and what it leaves alone."""
import json

from harness import ROOT, StarterTest, run


class New(StarterTest):
    def test_every_kind_of_content_has_its_schema(self):
        schemas = json.loads((self.game / ".vscode/settings.json").read_text())["json.schemas"]
        covered = set()
        for entry in schemas:
            self.assertEqual(json.loads((self.game / entry["url"]).read_text())["type"], "object")
            covered |= set(self.game.glob(entry["fileMatch"][0]))
        self.assertEqual(set(self.game.glob("content/**/*.json")) - covered,
                         {self.game / "content/parkour.json"})

    def test_launch_settings_use_only_what_the_extension_declares(self):
        extension = json.loads((ROOT / "editors/vscode/package.json").read_text())
        debugger = extension["contributes"]["debuggers"][0]
        entries = json.loads((self.game / ".vscode/launch.json").read_text())["configurations"]
        self.assertEqual({entry["request"] for entry in entries}, {"launch", "attach"})
        for entry in entries:
            known = debugger["configurationAttributes"][entry["request"]]["properties"]
            self.assertEqual(entry["type"], debugger["type"])
            self.assertEqual(set(entry) - set(known), {"name", "type", "request"})

    def test_the_starters_tests_pass_with_another_player(self):
        self.edit("content/game.json", '"hero"', '"grunt"')
        for file in ("camera_and_menu_test", "network_test"):
            self.assert_exits(run("test", self.game, "--filter", file), 0)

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
