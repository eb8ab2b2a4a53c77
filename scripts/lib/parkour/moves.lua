-- A function for each `type` in content/parkour.json. It is given the actor, the row and the
-- probes, and returns a route, or nil and the reason why not.
local ledges = require("lib.parkour.ledges")
local routes = require("lib.parkour.routes")

---@class ParkourRoute
---@field yaw number the way to face
---@field landing Vec3 where the montage ends
---@field via? table<string, Vec3> where its earlier sections end
---@field instead? table<string, string> sections to play in place of others
---@field capsule_height? number with this it keeps to the ground, lowered; without, it flies
---@field standing? Vec3[] where a lowered capsule has room to stand up
---@field pace? number scales the row's play_rate
---@field row? ParkourRow filled in by parkour.find
---@field objects? Object[] likewise

---@type table<string, fun(actor: Actor, row: ParkourRow, probes: Probes): ParkourRoute?, string?>
local moves = {}

-- These match the montages, which keeps the hands on the edge whatever its height.
local CLIMB_HANG = 140 -- the rise of the climb's section "Pull"
local VAULT_HANG = 50 -- the rise of the vault's section "Lift"
local SLIDE_LENGTH = 400

---A limit itself is allowed, in spite of rounding.
---@param value number
---@param least number
---@param most number
---@return boolean
local function within(value, least, most)
  return value >= least - 1e-5 and value <= most + 1e-5
end

---@param row ParkourRow
---@param face Face
---@return string? reason
local function out_of_line(row, face)
  if not within(face.angle, 0, row.max_angle) then
    return "angle"
  elseif not within(face.distance, row.min_distance, row.max_distance) then
    return "distance"
  end
end

---The checks that every move on a wall makes, in order. `plan` tries one edge of the right height.
---@param actor Actor
---@param row ParkourRow
---@param probes Probes
---@param tall boolean whether the head probe must hit, or must not
---@param plan fun(wall: Face, edge: Vec3): ParkourRoute?
---@return ParkourRoute?, string?
local function at_wall(actor, row, probes, tall, plan)
  local wall = probes.wall
  if not wall then
    return nil, "no_obstacle"
  elseif not (probes.left.blocked and probes.right.blocked) then
    return nil, "narrow"
  end
  local reason = out_of_line(row, wall)
  if reason or probes.head.blocked ~= tall then
    return nil, reason or "height"
  end
  local wanted = actor.position.z + (row.height or tall and 200 or 100)
  for index = #wall.ledges, 1, -1 do
    local edge = wall.ledges[index]
    if within(edge.z, wanted - row.tolerance, wanted + row.tolerance) then
      local route = plan(wall, edge)
      if route then
        return route
      end
      reason = "no_room"
    end
  end
  return nil, reason or "height"
end

function moves.climb(actor, row, probes)
  return at_wall(actor, row, probes, true, function(wall, edge)
    local way = routes.onto(actor, wall, edge, CLIMB_HANG)
    return way and {
      yaw = wall.inward:yaw(),
      via = { Climb = way.grab, Pull = way.top },
      landing = way.landing,
    }
  end)
end

function moves.vault(actor, row, probes)
  return at_wall(actor, row, probes, false, function(wall, edge)
    local depth = ledges.depth(edge, wall.inward, row.max_depth or 80)
    local way
    if depth then
      way = routes.over(actor, wall, edge, VAULT_HANG, depth)
    else
      way = routes.onto(actor, wall, edge, VAULT_HANG)
    end
    -- The capsule's round end rolls over both edges, so the vault never stops going forward.
    local roll = wall.inward * (actor.capsule_radius / 2)
    return way and {
      yaw = wall.inward:yaw(),
      via = {
        Vault = way.grab,
        Lift = way.top + roll,
        Over = depth and edge + wall.inward * depth + roll or way.landing,
      },
      landing = way.landing,
      instead = not depth and { Over = "Onto" } or nil,
    }
  end)
end

function moves.slide(actor, row, probes)
  local bar = probes.bar
  local reason = bar and out_of_line(row, bar)
  if reason or not bar then
    return nil, reason or "no_obstacle"
  end
  local height = math.min(row.capsule_height or 70, actor.capsule_height)
  local standing = routes.under(actor, bar, height, row.max_depth or 1000, SLIDE_LENGTH)
  if not standing then
    return nil, "no_room"
  end
  local landing = standing[#standing]
  local length = (landing - actor.position):flat():length()
  return {
    yaw = bar.inward:yaw(),
    landing = landing,
    capsule_height = height,
    standing = standing,
    -- A longer slide takes longer, rather than going faster.
    pace = within(length, 0, SLIDE_LENGTH) and 1 or SLIDE_LENGTH / length,
  }
end

return moves
