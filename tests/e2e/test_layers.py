"""Includes point one way, each library reaches only its own folders, and a type has one meaning."""
import re
import unittest
from collections import defaultdict
from pathlib import PurePosixPath

from harness import ROOT

# A folder may include itself and those on earlier lines. docs/architecture.md shows the same.
ORDER = """
    base/maths
    base
    base/sources
    platform
    platform/files platform/processes
    collision/trace
    collision/mover
    navigation/mesh
    navigation/bake
    content/formats
    content/import
    content/schema
    content/rig
    content/kinds
    sim/data
    sim/world
    sim/actor
    sim/movement sim/navigation
    sim/animation sim/objects
    sim/sight
    sim/combat
    sim/fields
    sim/play
    script/vm
    script/reload/bulk
    script/reload
    script/values
    script/bind script/presentation
    script/bind/entities script/console
    timeline/log
    timeline/game
    timeline/recording
    timeline/history
    net/shared
    net/transport
    net/server net/client view/stage
    view/gpu view/devices
    view/text view/render
    view/canvas view/effects
    view
    tools/check tools/inspect tools/test/network
    tools/panels tools/test
    tools/recorded
    tools/diff/versions tools/diff/journal
    tools/diff/jobs
    tools/runner tools/monkey tools/diff
    tools/session tools/sweep
    tools/live tools/playtest
    tools/debug
    app/options
    app/play
    app/commands
    app
"""
RANKS = {folder: rank for rank, line in enumerate(ORDER.splitlines()) for folder in line.split()}

# The folders, with those inside them, that must not reach these others at all.
APART = {"view": ("net", "timeline"), "collision": ("platform",), "sim": ("platform",),
         "navigation": ("platform",)}

ISO_C = (r"(assert|ctype|errno|float|inttypes|limits|locale|math|setjmp|stdalign|stdarg|stdatomic"
         r"|stdbool|stddef|stdint|stdio|stdlib|stdnoreturn|string|time|wchar)\.h")

# Where a header from outside may be reached, by however many includes. Any other is the system's.
LIBRARIES = {
    ISO_C: ("",),
    r"cjson/.*|xxhash\.h": ("",),
    r"sleef\.h|sanitizer/.*": ("base",),
    r"utf8proc\.h": ("base", "view/devices"),
    r"immintrin\.h": ("collision/trace",),
    r"assimp/.*": ("content/formats",),
    r"stb/.*": ("content/rig", "view/render"),
    r"lua\.h|lauxlib\.h|lualib\.h": ("script", "tools/check", "tools/test", "tools/sweep",
                                     "tools/diff", "tools/debug"),
    r"zstd\.h": ("timeline",),
    r"enet/.*": ("net/transport",),
    r"sodium\.h": ("net/transport", "content/formats", "tools/diff"),
    r"SDL_(scancode|keyboard|mouse|gamecontroller)\.h": ("content/kinds",),
    r"SDL.*": ("view/devices", "view/text", "view/canvas", "view/view", "tools/panels",
               "tools/live", "tools/playtest", "tools/debug/debugged_play", "app/play/play_"),
    r"fontconfig/.*|fribidi/.*|harfbuzz/.*": ("view/text",),
    r"epoxy/.*": ("view/gpu", "view/devices", "view/text", "view/render", "view/canvas",
                  "view/effects", "view/view"),
    r"argtable2\.h": ("app",),
}


def sources():
    runtime = ROOT / "runtime"
    return {file.relative_to(runtime).as_posix(): file.read_text()
            for file in sorted(runtime.glob("**/*.[ch]"))}


def folder_of(path):
    return str(PurePosixPath(path).parent)


def reached(path, includes):
    """Each header that the file includes, however indirectly, with the file that names it."""
    found, waiting = {}, [path]
    while waiting:
        via = waiting.pop()
        for header in includes.get(via, []):
            if header not in found:
                found[header] = via
                waiting.append(header)
    return found


def may_reach(path, header, is_ours):
    if not is_ours:
        homes = next((homes for name, homes in LIBRARIES.items() if re.fullmatch(name, header)),
                     ("platform",))
        return path.startswith(homes)
    folder, other = folder_of(path), folder_of(header)
    return (other == folder or RANKS[other] < RANKS[folder]) and not other.startswith(
        APART.get(folder.split("/")[0], ()))


def faults(files):
    includes = {path: re.findall(r'^\s*#\s*include ["<](.*)[">]', text, re.MULTILINE)
                for path, text in files.items()}
    return [f"{path} reaches {header}" + (f" through {via}" if via != path else "")
            for path in files for header, via in reached(path, includes).items()
            if not may_reach(path, header, header in files)]


def shared_type_names(files):
    places = defaultdict(set)
    for path, text in files.items():
        for pattern in (r"^\} (\w+);", r"^typedef .*\} (\w+);", r"^struct (\w+) \{",
                        r"^typedef (?!struct|enum|union)[^;{]*?(\w+);"):
            for name in re.findall(pattern, text, re.MULTILINE):
                places[name].add(path)
    return {name: sorted(paths) for name, paths in places.items() if len(paths) > 1}


def geometry_readers(files):
    return [path for path, text in files.items()
            if re.search(r"level(->|\.)geometry\b", text) and not path.startswith("content/")]


class Layers(unittest.TestCase):
    maxDiff = None

    def test_every_folder_has_its_place(self):
        self.assertEqual({folder_of(path) for path in sources()}, set(RANKS))

    def test_every_include_is_allowed(self):
        self.assertEqual(faults(sources()), [])

    def test_no_two_types_share_a_name(self):
        self.assertEqual(shared_type_names(sources()), {})

    def test_only_the_world_query_reads_the_levels_geometry(self):
        self.assertEqual(geometry_readers(sources()), ["sim/world/query.c"])

    def test_the_checks_can_fail(self):
        files = {"script/vm/a.h": "#include <lua.h>\ntypedef struct {\n} Slot;",
                 "view/stage/b.c": '#include "script/vm/a.h"\ntypedef enum { A } Slot;',
                 "sim/world/c.c": '#include "sim/play/d.h"\n#include <unistd.h>',
                 "sim/play/d.h": ""}
        self.assertEqual(faults(files), ["view/stage/b.c reaches lua.h through script/vm/a.h",
                                         "sim/world/c.c reaches sim/play/d.h",
                                         "sim/world/c.c reaches unistd.h"])
        self.assertEqual(shared_type_names(files), {"Slot": ["script/vm/a.h", "view/stage/b.c"]})
