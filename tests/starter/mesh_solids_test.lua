-- Movement and parkour on meshes, against the same course made of boxes and ramps.
local meshed = require("tests.starter.meshed")
local support = require("tests.scenarios.support")
local yard = require("tests.starter.yard")

local COURSES = {
  ["stairs and a ramp"] = {
    yard.block(100, 400, 0, 30), yard.block(140, 360, 30, 60), yard.ramp(500, 200, 0, 60, 180),
  },
  ["a wall to climb"] = { yard.block(100, 400, 0, 200) },
  ["a rail to vault"] = { yard.block(100, 30, 0, 100) },
  ["a ledge under a thick roof"] = { yard.block(100, 400, 0, 150), yard.block(40, 600, 250, 900) },
  ["a bar to slide under"] = { yard.block(150, 60, 110, 400) },
}

---Runs at the course pressing parkour. Returns where the hero went, and the moves that it made.
local function cross(t, solids, yaw)
  t:level({ solids = solids })
  local hero = world.spawn("hero", { yaw = yaw })
  hero.input:set_axis("move_forward", 1)
  local path = {}
  for i = 1, 30 do
    hero.input:tap("parkour")
    t:step(5)
    path[i] = hero.position
  end
  hero:remove()
  return path, support.each(t:events("parkour", hero), "type")
end

for name, course in pairs(COURSES) do
  test("on meshes as on boxes: " .. name, function(t)
    local solids = { yard.FLOOR, table.unpack(course) }
    local meshes = meshed.solids(t, solids, 3)
    for _, yaw in ipairs({ 0, 8 }) do
      local wanted_path, wanted_moves = cross(t, solids, yaw)
      local path, moves = cross(t, meshes, yaw)
      t:equal(moves, wanted_moves)
      t:ok(#moves > 0 or name:find("stairs") or name:find("roof"), "a move was made")
      for i, place in ipairs(path) do
        t:near(place, wanted_path[i], 0.01)
      end
    end
  end)
end

for _, case in ipairs({
  { depth = 400, height = 250, event = "parkour", z = 250 },
  { depth = 400, height = 251, event = "refused", z = 0 },
  { depth = 20, height = 200, event = "parkour", z = 200 },
  { depth = 20, height = 100, event = "parkour", z = 0 },
  { depth = 400, height = 100, event = "parkour", z = 100 },
}) do
  test("a mesh " .. case.height .. " high and " .. case.depth .. " deep is as a box", function(t)
    local wall = meshed.solids(t, { yard.block(100, case.depth, 0, case.height) }, 1)
    support.level(t, wall)
    local hero = world.spawn("hero", { yaw = 5 })
    hero.input:tap("parkour")
    t:wait(2)
    t:equal(#t:events(case.event, hero), 1)
    t:near(hero.position.z, case.z, 0.01)
  end)
end
