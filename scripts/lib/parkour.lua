-- Picks the move that suits what is ahead, from the rows of content/parkour.json.
-- To see why one is refused, run `riposte play --debug parkour`.
local moves = require("lib.parkour.moves")
local probe = require("lib.parkour.probe")

local parkour = {}

-- How far a move got before it was refused. Any other reason counts as further still.
local PROGRESS = { no_obstacle = 1, narrow = 2, angle = 3, distance = 4, height = 5, no_room = 6 }

local REPORT = "%s: obstacle %s, height %.1f, distance %.1f, angle %.1f"

---A row of content/parkour.json, with every default filled in.
---@class ParkourRow
---@field type string
---@field montage string
---@field section? string
---@field play_rate number
---@field max_angle number
---@field min_distance number
---@field max_distance number
---@field height? number
---@field tolerance number
---@field max_depth? number
---@field capsule_height? number
---@field fixed_camera boolean

---@param file table
---@param index integer
---@return ParkourRow
local function read_row(file, index)
  local written = file.moves[index]
  local place = "content/parkour.json: moves[" .. index - 1 .. "]."
  if not moves[written.type] then
    local types = {}
    for name in pairs(moves) do
      table.insert(types, name)
    end
    local problem = '%stype: no move "%s"; scripts/lib/parkour/moves.lua has %s'
    error(problem:format(place, written.type, table.concat(types, ", ")))
  end
  local row = {
    montage = written.type,
    play_rate = 1,
    max_angle = file.max_angle or 15,
    min_distance = 30,
    max_distance = 150,
    tolerance = 10,
    fixed_camera = false,
  }
  for key, value in pairs(written) do
    if row[key] ~= nil and type(value) ~= type(row[key]) then
      error(place .. key .. ": must be a " .. type(row[key]))
    end
    row[key] = value
  end
  return row
end

---@param probes Probes
---@param outcome string
local function report(probes, outcome)
  local face = probes.wall or probes.bar
  if not face then
    world.debug_text("parkour", probes.center.location, outcome, { seconds = 1.5 })
    return
  end
  -- The values go apart from the text, so nothing is formatted while the channel is off.
  world.debug_text("parkour", face.point, REPORT, { seconds = 1.5 },
    outcome, face.name, face.height, face.distance, face.angle)
end

---The objects that a route depends on: what the probes struck, and what it lands on.
---@param route ParkourRoute
---@param probes Probes
---@return Object[]
local function objects_on(route, probes)
  local objects, landing = {}, route.landing
  local floor = world.trace(landing + vec3.up, landing - vec3.up * 20, { actors = false })
  for _, hit in ipairs({ probes.center, probes.head, floor }) do
    objects[#objects + 1] = hit.object
  end
  return objects
end

---A route's places are fixed in the world, so it holds only while its objects keep still.
---@param route ParkourRoute
---@return boolean
function parkour.holds(route)
  for _, object in ipairs(route.objects or {}) do
    if not object.valid or object.moving then
      return false
    end
  end
  return true
end

---The first move that fits. If there is none, logs why.
---@param actor Actor
---@return ParkourRoute?
function parkour.find(actor)
  local file = world.content("parkour")
  local probes = probe(actor, file.probes or {})
  local furthest = "no_obstacle"
  for index = 1, #(file.moves or {}) do
    local row = read_row(file, index)
    local route, reason = moves[row.type](actor, row, probes)
    if route then
      route.row, route.objects = row, objects_on(route, probes)
      if parkour.holds(route) then
        report(probes, row.type)
        return route
      end
      reason = "moving"
    end
    if reason and (PROGRESS[reason] or math.huge) > (PROGRESS[furthest] or math.huge) then
      furthest = reason
    end
  end
  report(probes, furthest)
  actor:emit("refused", { what = "parkour", reason = furthest })
end

---For `riposte check`: each row names a move, a montage and a section that exist, and its
---measures are numbers.
---@param checker Report
function parkour.validate(checker)
  local file = world.content("parkour")
  local measures = { "max_angle", "min_distance", "max_distance", "height", "tolerance",
    "max_depth", "capsule_height" }
  checker:number("max_angle", file.max_angle or 0)
  for name, size in pairs(file.probes or {}) do
    checker:number("probes." .. name, size)
  end
  for index, row in ipairs(file.moves or {}) do
    local key, montage = "moves[" .. index - 1 .. "].", row.montage or row.type
    checker:one_of(key .. "type", row.type, moves, "move")
    if checker:montage(key .. "montage", montage) and row.section then
      checker:section(key .. "section", montage, row.section)
    end
    checker:number(key .. "play_rate", row.play_rate or 1, 0.001, 1000)
    for _, name in ipairs(measures) do
      checker:number(key .. name, row[name] or 0)
    end
  end
end

return parkour
