"""What a newcomer meets: the installed program, the editor's files and the references."""
import json
import os
import re
import subprocess
import sys

from harness import RIPOSTE, ROOT, GameTest, run


def output_of(*command):
    return subprocess.check_output(command, text=True, cwd=ROOT)


class Editors(GameTest):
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


class References(GameTest):
    def test_the_lua_reference_is_current(self):
        result = run("tools/lua_reference.py", "--check", program=sys.executable, cwd=ROOT)
        self.assertEqual((result.returncode, result.stdout + result.stderr), (0, ""))

    def test_each_table_of_options_has_the_keys_that_the_runtime_reads(self):
        """The runtime cannot list these, so they come from its source. test_api.c has the rest."""
        annotations = "\n".join(file.read_text() for file in ROOT.glob("api/*.lua"))
        classes = {name: (parent, set(re.findall(r"@field (\w+)", fields)))
                   for name, parent, fields in re.findall(
                       r"@class (\w+)(?:: (\w+))?.*\n((?:---@field.*\n)*)", annotations)}

        def keys(name):
            return classes[name][1] | keys(classes[name][0]) if name else set()

        bindings = "".join(file.read_text() for file in ROOT.glob("runtime/script/bind_*.c"))
        lists = re.findall(r'(?:keys\[\] = |check_options.*\[\]\))\{([^}]*)\}', bindings)
        self.assertCountEqual([set(re.findall(r'"(\w+)"', text)) for text in lists], map(keys, (
            "Damage", "PendingShot", "PlayOptions", "SpawnOptions", "TraceOptions", "DebugOptions",
            "ProjectileOptions")))
        includes = output_of("pkg-config", "--cflags", "lua5.4").split()
        tables = output_of("cc", "-E", "-P", "-Iruntime", *includes, "runtime/script/fx.c",
                           "runtime/script/hud.c")
        read = {call: set(re.findall(r'\.name = \(?"(\w+)"', text)) for call, text in re.findall(
            r'= \{"(\w+\.\w+)",(.*?)(?=\n *\[|\n\};)', tables, re.DOTALL)}
        self.assertEqual(read, {call: keys(name) for name, call in re.findall(
            r"@param options (\w+)\nfunction ((?:fx|hud)\.\w+)", annotations)})

    def test_the_commands_page_has_every_command_and_option_and_no_others(self):
        page = (ROOT / "docs/commands.md").read_text()
        documented = {name: set(re.findall(r"^\| `(--[\w-]+)", text, re.MULTILINE))
                      for name, text in re.findall(r"^## riposte (\w+)(.*?)(?=^## |\Z)", page,
                                                   re.MULTILINE | re.DOTALL)}
        real = {name: set(re.findall(r"^  (--[\w-]+)", run(name, "--help").stdout, re.MULTILINE))
                for name in re.findall(r"^  (\w+) ", run("--help").stdout, re.MULTILINE)}
        self.maxDiff = None
        self.assertEqual(documented, real)


class Installing(GameTest):
    def assert_works_alone(self, program):
        empty = self.scratch / "elsewhere"
        empty.mkdir()
        for command in (["new", "."], ["test", "--filter", "jump"],
                        ["play", "--ticks", "2", "--screenshot", "a.png"]):
            result = run(*command, program=program, cwd=empty, env={"HOME": str(empty)})
            self.assertEqual(result.returncode, 0, result.stderr)

    def test_make_install_stages_under_destdir(self):
        stage = self.scratch / "a stage"
        environment = {key: value for key, value in os.environ.items() if "MAKE" not in key}
        command = ["make", "-o", "build", f"DESTDIR={stage}", "PREFIX=/opt/games"]
        subprocess.run([*command, "install"], cwd=ROOT, env=environment, check=True,
                       capture_output=True)
        self.assertTrue((stage / "opt/games/share/doc/riposte/docs/commands.md").exists())
        self.assertEqual(run("--version", program=stage / "opt/games/bin/riposte").returncode, 0)
        subprocess.run([*command, "uninstall"], cwd=ROOT, env=environment, check=True,
                       capture_output=True)
        self.assertEqual([path for path in stage.rglob("*") if path.is_file()], [])

    def test_the_package_works_alone_and_depends_on_every_library_that_it_names(self):
        package = output_of("tools/package.sh", RIPOSTE, self.scratch).strip()
        output_of("dpkg-deb", "--extract", package, self.scratch / "root")
        program = self.scratch / "root/usr/bin/riposte"
        self.assert_works_alone(program)
        self.assertNotIn(str(ROOT).encode(), program.read_bytes())
        depends = re.findall(r"(?:^|, )([^ ,\n]+)", output_of("dpkg-deb", "-f", package, "Depends"))
        files = output_of("dpkg-query", "--listfiles", *depends)
        for library in set(re.findall(rb"lib[\w.+-]+\.so\.\d+", program.read_bytes())):
            self.assertTrue(f"/{library.decode()}\n" in files, library)
        self.assertIn("NotoSans-Regular", files)
