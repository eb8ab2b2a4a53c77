-- Follows a route from lib/parkour.lua, by warping a montage's root motion to it. Gravity, the
-- capsule and the camera are only overridden, so they come back however the state ends.
local motion = require("lib.motion")
local moves = require("lib.moves")
local parkour = require("lib.parkour")
local room = require("lib.parkour.room")

---@class Parkour: State
---@field route? ParkourRoute
---@field targets table<string, Vec3>
---@field speed number how fast it came in
---@field full_height number
local Parkour = State("Parkour", "Base")

moves.ground.Parkour = {
  action = "parkour",
  order = 50,
  accept = function(actor)
    local route = parkour.find(actor)
    return route ~= nil, route
  end,
}

---The route's places for the sections that the montage has. Any that ends it takes the landing.
---@param route ParkourRoute
---@return table<string, Vec3>
local function warp_targets(route)
  local targets = {}
  for _, section in ipairs(world.content("montages/" .. route.row.montage).sections) do
    if not section.next then
      targets[section.name] = route.landing
    elseif route.via then
      targets[section.name] = route.via[section.name]
    end
  end
  return targets
end

---@param route? ParkourRoute without one, it looks for its own
function Parkour:enter(actor, _, route)
  route = route or parkour.find(actor)
  self.route = route
  if not route then
    actor:change_state("Idle")
    return
  end
  local row = route.row --[[@as ParkourRow]]
  self.speed, self.full_height = actor.velocity:flat():length(), actor.capsule_height
  self:override("use_control_rotation", false)
  if route.capsule_height then
    self:override("capsule_height", route.capsule_height)
  else
    self:override("movement_mode", "flying")
  end
  if row.fixed_camera then
    self:override("look_locked", true)
  end
  actor:emit("parkour", { type = row.type })
  self.targets = warp_targets(route)
  self:play(row.montage, {
    rate = row.play_rate * (route.pace or 1),
    section = row.section,
    warp_to = self.targets,
    warp_yaw = route.yaw,
  })
end

---It lets go of a lift that sets off, or a crate that breaks.
function Parkour:update(actor)
  if self.route and not parkour.holds(self.route) then
    actor:change_state("Idle")
  end
end

function Parkour:on_section(actor, name)
  local other = self.route.instead and self.route.instead[name]
  if other and self.targets[other] then
    actor.montage:jump(other)
  end
end

function Parkour:on_montage_end(actor, _, reason)
  if reason == "finished" and motion.wants_to_move(actor) then
    actor.velocity = motion.direction(actor) * self.speed
    actor:change_state("Run")
  else
    actor:change_state("Idle")
  end
end

---Cut short under a bar, it is put out at the nearer end rather than standing up inside.
function Parkour:exit(actor)
  local standing, here = self.route and self.route.standing, actor.position
  self.route = nil
  if standing and not room.at(actor, here, self.full_height) then
    table.sort(standing, function(a, b) return a:distance(here) < b:distance(here) end)
    actor.position = standing[1]
  end
end

function Parkour:validate(report)
  Parkour.super.validate(self, report)
  parkour.validate(report:file("parkour"))
end

return Parkour
