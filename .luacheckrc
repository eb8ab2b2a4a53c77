std = "lua54"
max_line_length = 100
self = false
exclude_files = { "build" }

local shared = { "vec3", "log" }
local game = { "State", "Equipment", "Action", "Brain", "Rules", "Trait", "Object",
  "wait", "wait_until" }
game.world = {
  other_fields = true,
  fields = {
    paused = { read_only = false },
    time_scale = { read_only = false },
    shared = { read_only = false, other_fields = true },
    progress = { read_only = false, other_fields = true },
  },
}

stds.shared = { read_globals = shared }
stds.game = { read_globals = game }
stds.effects = { read_globals = { "Effects", "fx", "hud" } }
stds.tests = { read_globals = { "test" } }

files["scripts"] = { std = "lua54+shared+game" }
files["examples"] = { std = "lua54+shared+game+effects+tests" }
files["runtime/tools/recorded"] = { std = "lua54+shared+game" }
files["runtime/tools/test/monitor.lua"] = { std = "lua54+shared+game" }
files["runtime/tools/test/menus.lua"] = { std = "lua54+shared+game" }
files["runtime/script/reload/restart.lua"] = { std = "lua54+shared" }
files["runtime/tools/debug/look.lua"] = { std = "lua54+shared+game" }
files["runtime/tools/test/driving.lua"] = { std = "lua54+shared+game" }
files["runtime/tools/check/check_classes.lua"] = { std = "lua54+shared+game" }
files["runtime/tools/check/check_slips.lua"] = { std = "lua54+shared+game" }
files["fixture/scripts"] = { std = "lua54+shared+game" }
files["fixture/scripts/effects"] = { std = "lua54+shared+effects" }
files["fixture/tests"] = { std = "lua54+shared+game+tests" }
files["scripts/effects"] = { std = "lua54+shared+effects" }
files["fixture/lab"] = { std = "lua54+shared+game+tests" }
files["fixture/misuse"] = { std = "lua54+shared+game+tests" }
files["fixture/misuse/abuse_effects.lua"] = { std = "lua54+shared+effects" }
files["tests"] = { std = "lua54+shared+game+tests" }

-- These declare the API for editors: every global is theirs to set, and no argument is used.
files["api"] = { allow_defined_top = true, ignore = { "121", "122", "131", "21.", "241" } }

files["premake5.lua"] = {
  globals = { "os", "_OPTIONS" },
  read_globals = {
    "buildoptions", "configurations", "defines", "files", "filter", "includedirs", "kind",
    "language", "linkoptions", "links", "location", "newoption", "objdir", "optimize", "path",
    "project", "symbols", "targetdir", "workspace",
  },
}
files["tools/premake4_shim.lua"] = {
  globals = { "filter", "optimize", "os", "symbols", "workspace" },
  read_globals = { "configuration", "flags", "solution" },
}
