"""Every function and field in api/ gets wrong and extreme values, under the sanitizers. test_api.c
holds api/ against what is registered, so a new binding is covered as soon as it exists."""
import json
import re
import shutil

import models
from harness import ROOT, GameTest, run

KEEPER = {"extends": "hero", "initial_state": "Keeper", "brain": "Keeper", "weapons": ["rifle"],
          "unarmed_action": {"class": "Keeper"}}

# The types whose methods api/ declares on a local of another name.
OWNERS = {"ObjectHandle": "Object", "ObjectClass": "ObjectScript"}


def lua(value):
    if isinstance(value, dict):
        return "{" + ",".join(f"[{lua(key)}]={lua(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list):
        return "{" + ",".join(map(lua, value)) + "}"
    return "nil" if value is None else json.dumps(value)


def slots(tag, block):
    return [{"name": name, "type": kind, "optional": kind.endswith(("?", "|nil")) or kind == "any"}
            for name, kind in re.findall(rf"^---@{tag} (\w+|\.\.\.) (\S+)", block, re.MULTILINE)]


def read_api():
    """Leaves out hooks, which are the scripts' own, and what only a loading file may call."""
    api = {"game": [], "effects": [], "fields": {}}
    for file in sorted(ROOT.glob("api/*.lua")):
        for block in file.read_text(encoding="utf-8").split("\n\n"):
            for name, parent in re.findall(r"^---@class (\w+)(?:: (\w+))?", block, re.MULTILINE):
                api["fields"][name] = api["fields"].get(parent, []) + slots("field", block)
            function = re.search(r"^function (?:(\w+?)(?:Class)?([.:]))?(\w+)\(", block, re.M)
            if not function:
                continue
            owner, joint, key = function.groups()
            owner = OWNERS.get(block[function.start():].split()[1].split(":")[0], owner)
            entry = {"name": f"{owner or ''}{joint or ''}{key}", "owner": owner, "key": key,
                     "is_method": joint == ":", "parameters": slots("param", block)}
            is_hook = re.search(r"^function \w*(Class|Owner):\w+\((actor|object)\b", block, re.M)
            if owner in ("fx", "hud"):
                api["effects"].append(entry)
            elif not (is_hook or owner == "Rules" or file.stem in ("checks", "effects")
                      or key == "test"):
                api["game"].append(entry)
    return api


class WrongArguments(GameTest):
    def test_no_value_harms_the_runtime(self):
        api = read_api()
        api["sound"] = min(file.stem for file in (self.game / "content/sounds").iterdir())
        shutil.rmtree(self.game / "tests")
        self.write("scripts/lib/api.lua", "return " + lua(api))
        self.content("characters/keeper", KEEPER)
        (self.game / "content/images").mkdir(exist_ok=True)
        (self.game / "content/images/logo.png").write_bytes(models.picture([[(9, 9, 9, 255)]]))
        for name, path in (("abuse", "scripts/lib/abuse.lua"),
                           ("abuse_effects", "scripts/effects/abuse.lua"),
                           ("abuse_game", "tests/abuse_test.lua")):
            self.write(path, (ROOT / f"fixture/misuse/{name}.lua").read_text(encoding="utf-8"))
        result = run("test", self.game, "--jobs", 1, program=ROOT / "build/sanitize/riposte",
                     errors="replace")
        self.assert_exits(result, 0)
        passed = int(re.search(r"^(\d+) passed", result.stdout, re.MULTILINE)[1])
        self.assertGreater(passed, len(api["game"]) + len(api["effects"]))
        self.assertGreater(len(api["game"]), 80)
