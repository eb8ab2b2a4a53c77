"""A new game in the type checker. `make lint` runs this, since `make test` needs only Debian."""
import json
import subprocess

from harness import ROOT, GameTest, run

TYPO = '''\
local Dash = State("Dash")
function Dash:enter(actor)
  actor:chnage_state("Idle")
  self:override("max_sped", world.tcik)
  log(os.time())
end
'''


class Editor(GameTest):
    """A whole game's classes replace some of the starter's, so it can be checked only here."""
    example = "adventure"

    def make_game(self):
        self.assert_exits(run("new", self.game, "--example", self.example), 0)

    def test_the_language_server_finds_planted_typos_and_nothing_else(self):
        self.write("scripts/dash.lua", TYPO)
        server = subprocess.check_output(ROOT / "tools/type_checker.sh", text=True).strip()
        report = self.scratch / "report.json"
        subprocess.run([server, f"--check={self.game}", "--checklevel=Warning",
                        f"--check_out_path={report}", f"--logpath={self.scratch}/log",
                        f"--metapath={self.scratch}/meta"], capture_output=True)
        found = [(file.split("/game/")[-1], note["range"]["start"]["line"] + 1, note["code"])
                 for file, notes in json.loads(report.read_text()).items() for note in notes]
        self.assertEqual(sorted(found), [("scripts/dash.lua", 3, "undefined-field"),
                                         ("scripts/dash.lua", 4, "param-type-mismatch"),
                                         ("scripts/dash.lua", 4, "undefined-field"),
                                         ("scripts/dash.lua", 5, "undefined-global")])


class EditorOnTheDeathmatch(Editor):
    example = "deathmatch"
