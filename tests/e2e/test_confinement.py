"""No game reaches a file outside its folder."""
import shutil

from harness import GameTest, files_under, run

PICTURE_TEST = 'test("picture", function(t) t:ok(true) t:screenshot("%s") end)'


class Confinement(GameTest):
    def setUp(self):
        super().setUp()
        shutil.rmtree(self.game / "tests")
        self.outside = self.scratch / "game-outside"
        self.outside.mkdir()
        (self.outside / "secret.lua").write_text('log("escaped")')
        (self.outside / "secret.json").write_text("{}")
        (self.outside / "secret.obj").write_text("v 0 0 0\nv 99 0 0\nv 0 99 0\nf 1 2 3\n")

    def refused(self, command, words):
        before = files_under(self.outside)
        self.assertNotIn("escaped", self.assert_exits(run(command, self.game), 1, words))
        self.assertEqual(files_under(self.outside), before)

    def ways_out(self, name):
        return [f"../../game-outside/{name}", str(self.outside / name)]

    def test_require(self):
        for path in self.ways_out("secret"):
            self.write("scripts/reach.lua", f'require("{path}")')
            self.refused("check", "scripts/reach.lua:1: ")

    def test_extends(self):
        for path in self.ways_out("secret"):
            self.write("content/levels/reach.json", f'{{"extends": "{path}"}}')
            self.refused("check", "content/levels/reach.json: extends: ")

    def test_a_model(self):
        for path in self.ways_out("secret.obj"):
            self.write("content/levels/reach.json",
                       f'{{"solids": [{{"shape": "mesh", "file": "{path}"}}]}}')
            self.refused("check", "content/levels/reach.json: solids[0].file: ")

    def test_a_link_to_a_file_or_a_folder(self):
        for link, target in (("scripts/a.lua", "secret.lua"), ("content/a.json", "secret.json"),
                             ("content/a.obj", "secret.obj"), ("scripts/a", "")):
            (self.game / link).symlink_to(self.outside / target)
            self.refused("check", f"{link}: this link leaves the game's folder")

    def test_a_screenshot(self):
        self.write("tests/picture_test.lua", PICTURE_TEST % "../../shot")
        self.refused("test", "a short path within screenshots/")
        self.write("tests/picture_test.lua", PICTURE_TEST % "shot")
        (self.game / "screenshots").symlink_to(self.outside)
        self.refused("test", "a link leads this out of the game's folder")
