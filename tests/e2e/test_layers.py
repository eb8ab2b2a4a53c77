"""Includes point one way, and each library is seen only by its own layer."""
import re
import unittest

from harness import ROOT

RANKS = {"base": 0, "collision": 1, "content": 2, "sim": 3, "script": 4, "timeline": 5,
         "view": 6, "net": 6, "runner": 7, "app": 8}

# The content layer takes the numbers of keys and buttons from SDL's headers.
LIBRARIES = {r"lua\.h|lauxlib\.h|lualib\.h": {"script"}, r"epoxy/.*|cglm/.*": {"view"},
             r"SDL_(ttf|image|mixer)\.h": {"view"}, r"SDL.*": {"view", "content"},
             r"enet/.*": {"net"}, r"assimp/.*": {"content"}}


def faults(layer, text):
    for other in re.findall(r'^#include "(\w+)/', text, re.MULTILINE):
        if other != layer and RANKS[other] >= RANKS[layer]:
            yield other
    for header in re.findall(r"^#include <(?:SDL2/)?(.*)>", text, re.MULTILINE):
        if any(re.fullmatch(name, header) and layer not in users
               for name, users in LIBRARIES.items()):
            yield header


class Layers(unittest.TestCase):
    def test_every_include_is_allowed(self):
        files = sorted(ROOT.glob("runtime/*/**/*.[ch]"))
        self.assertGreater(len(files), 100)
        found = [f"{file.relative_to(ROOT)} includes {fault}" for file in files
                 for fault in faults(file.relative_to(ROOT).parts[1], file.read_text())]
        self.assertEqual(found, [])

    def test_the_check_can_fail(self):
        text = '#include "script/vm/vm.h"\n#include "base/text.h"\n#include <lua.h>\n'
        self.assertEqual(list(faults("sim", text)), ["script", "lua.h"])
