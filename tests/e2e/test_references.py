"""The annotations and the reference pages say what the program does."""
import re
import sys

from harness import ROOT, GameTest, output_of, run

LIST_EFFECTS = """
for name in pairs(fx) do log("fx." .. name) end
for name in pairs(hud) do log("hud." .. name) end
"""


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

        bindings = "".join(file.read_text() for file in ROOT.glob("runtime/script/bind/**/*.c"))
        lists = re.findall(r'(?:(?:keys|_OPTIONS)\[\] = |check_options.*\[\]\))\{([^}]*)\}',
                           bindings)
        self.assertCountEqual([set(re.findall(r'"(\w+)"', text)) for text in lists], map(keys, (
            "Damage", "PendingShot", "PlayOptions", "SpawnOptions", "TraceOptions", "DebugOptions",
            "ProjectileOptions", "CarryOptions", "MoveOptions", "PathOptions", "WalkerOptions",
            "LoadOptions")))
        includes = output_of("pkg-config", "--cflags", "lua5.4").split()
        tables = output_of("cc", "-E", "-P", "-Iruntime", *includes,
                           "runtime/script/presentation/fx.c", "runtime/script/presentation/hud.c")
        read = {call: set(re.findall(r'(?:\.name = \(?|\{)"(\w+)"', text))
                for call, text in re.findall(r'= \{"(\w+\.\w+)",(.*?)(?=\n *\[|\n\};)', tables,
                                             re.DOTALL)}
        self.assertEqual(read, {call: keys(name) for name, call in re.findall(
            r"@param options (\w+)\n(?:---@return.*\n)*function ((?:fx|hud)\.\w+)", annotations)})

    def test_the_commands_page_has_every_command_and_option_and_no_others(self):
        page = (ROOT / "docs/reference/commands.md").read_text()
        documented = {name: set(re.findall(r"^\| `(--[\w-]+)", text, re.MULTILINE))
                      for name, text in re.findall(r"^## riposte (\w+)(.*?)(?=^## |\Z)", page,
                                                   re.MULTILINE | re.DOTALL)}
        real = {name: set(re.findall(r"^  (--[\w-]+)", run(name, "--help").stdout, re.MULTILINE))
                for name in re.findall(r"^  (\w+) ", run("--help").stdout, re.MULTILINE)}
        self.maxDiff = None
        self.assertEqual(documented, real)

    def test_the_annotations_and_the_page_name_every_function_for_effects(self):
        self.write("scripts/effects/list.lua", LIST_EFFECTS)
        offered = set(run("play", self.game, "--headless", "--ticks", 0).stdout.splitlines()[:-1])
        annotations = (ROOT / "api/effects.lua").read_text()
        self.assertEqual(set(re.findall(r"function ((?:fx|hud)\.\w+)", annotations)), offered)
        manual = (ROOT / "docs/guides/effects.md").read_text()
        self.assertEqual([name for name in offered if "`" + name not in manual], [])
