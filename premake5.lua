-- Describes the build. The Makefile runs it; see docs/internals/development.md.
if not workspace then
  dofile("tools/premake4_shim.lua")
end

newoption({ trigger = "prefix", value = "TEXT", description = "Starts each build folder's name" })
local PREFIX = _OPTIONS["prefix"] or ""
local CONFIGS = { "release", "debug", "sanitize", "fuzz" }

-- Each layer includes only those after it, which is also the order that the linker needs.
local LAYERS = {
  "tools", "view", "net", "timeline", "script", "sim", "content", "navigation", "recast",
  "collision", "platform", "base",
}
local PACKAGES = "sdl2 SDL2_ttf SDL2_mixer epoxy fontconfig fribidi harfbuzz"
  .. " libcjson sleef libxxhash libzstd assimp"

-- Lua is linked statically so that its calls to these reach base/maths/, whose results are the same
-- on every processor.
local REPEATABLE = {
  "sin", "cos", "tan", "asin", "acos", "atan2", "exp", "log", "log2", "log10", "pow",
  "snprintf", "__snprintf_chk",
}

-- Only platform/ and the tests see more of the C library than ISO C11 has.
local function describe(name, project_kind, sources)
  project(name)
  if name == "platform" or sources[1]:find("^tests/") then
    defines({ "_GNU_SOURCE" })
  end
  kind(project_kind)
  local is_c = not sources[1]:find("%.cpp$")
  language(is_c and "C" or "C++")
  buildoptions({ is_c and "-std=c11" or "-std=c++17 -fno-exceptions -fno-rtti" })
  files(sources)
end

local function program(name, sources, libraries)
  describe(name, "ConsoleApp", sources)
  links(libraries)
  links(LAYERS)
  links({ "embedded" })
  links({ ":liblua5.4.a", ":libstb.a", "SDL2", "SDL2_ttf", "SDL2_mixer", "epoxy" })
  links({ "fontconfig", "harfbuzz", "fribidi", "enet", "sodium", "cjson", "sleef" })
  links({ "xxhash", "zstd", "utf8proc", "Recast", "stdc++", "m", "dl", "pthread" })
  linkoptions({ "-Wl,--as-needed" })
  for _, routine in ipairs(REPEATABLE) do
    linkoptions({ "-Wl,--wrap=" .. routine })
  end
end

workspace("riposte")
configurations(CONFIGS)
location("build/" .. PREFIX .. "make")
includedirs({ "runtime", "tests" })
buildoptions({ "-Wall -Wextra -Werror -Wshadow -ffp-contract=off -fno-math-errno" })
local package_flags = os.outputof("pkg-config --cflags lua5.4 " .. PACKAGES)
for folder in package_flags:gmatch("%-I(%S+)") do
  buildoptions({ "-isystem" .. folder })
end
-- Assimp's headers do not say which version they are, and the program checks the one that it loads.
defines({ "ASSIMP_VERSION=" .. os.outputof("pkg-config --modversion assimp"):match("[%d.]+") })
symbols("On")

for _, name in ipairs(CONFIGS) do
  filter("configurations:" .. name)
  targetdir("build/" .. PREFIX .. name)
  objdir("build/" .. PREFIX .. name .. "/objects")
end
filter("configurations:release")
optimize("On")
for name, checks in pairs({ sanitize = "address,undefined", fuzz = "address,undefined,fuzzer" }) do
  filter("configurations:" .. name)
  buildoptions({ "-O1 -fno-omit-frame-pointer -fno-sanitize-recover=all -fsanitize=" .. checks })
  linkoptions({ "-fsanitize=" .. checks })
end
filter("configurations:fuzz")
defines({ "WITH_LIBFUZZER" })
filter({})

program("riposte", { "runtime/app/**.c" }, { "argtable2" })

for _, layer in ipairs(LAYERS) do
  local sources = layer == "recast" and "navigation/**.cpp" or layer .. "/**.c"
  describe(layer, "StaticLib", { "runtime/" .. sources })
end
describe("embedded", "StaticLib", { "build/embedded_files.c" })

-- Each file here is a program of its own; tests/support holds what they share.
describe("support", "StaticLib", { "tests/support/**.c" })
describe("detour_peer", "StaticLib", { "tests/bench/*.cpp" })
local PEERS = { bench_navigation = { "detour_peer", "Detour" } }
for _, folder in ipairs({ "unit", "bench" }) do
  for _, source in ipairs(os.matchfiles("tests/" .. folder .. "/*.c")) do
    local name = path.getbasename(source)
    local sources = { source, folder == "unit" and "tests/support/keep_fault_handler.c" or nil }
    program(name, sources, { "support", "cmocka", PEERS[name] })
  end
end
for _, source in ipairs(os.matchfiles("tests/fuzz/fuzz_*.c")) do
  program(path.getbasename(source), { source, "tests/fuzz/seeded_pass.c" }, {})
end
