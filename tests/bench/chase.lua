-- Laid over the crowd. One character in eleven keeps its routine, and each of the others runs after
-- the nearest of those by the starter's own route.lua.
local motion = require("lib.motion")
local route = require("lib.enemy.route")

local Chaser = Brain("Chaser", "Routine")

local function is_prey(actor)
  return actor.id % 11 == 0
end

local function nearest_prey(actor)
  local best, nearest = nil, math.huge
  for id = 11, #world.actors(), 11 do
    local other = world.actor(id)
    if other.position:distance(actor.position) < nearest then
      best, nearest = other, other.position:distance(actor.position)
    end
  end
  return best
end

function Chaser:update(actor)
  if self.route then
    route.follow(self.route, actor)
  elseif is_prey(actor) then
    Chaser.super.update(self, actor)
  elseif world.tick > actor.id % 60 then -- so that their plans do not all fall due together
    self.route = route.new({ target = nearest_prey(actor) })
    actor:change_state("Chase")
  end
end

local Chase = State("Chase")

function Chase:update(actor)
  motion.steer(actor)
  if actor.input:pressed("jump") and actor.on_ground then
    actor:jump()
  end
end

-- Says how well they chase, so that speed cannot be bought by chasing worse.
local Gaps = Rules("Gaps", "Tally")

---The median distance from a chaser to its prey, in metres.
local function median_gap()
  local gaps = {}
  for _, actor in ipairs(world.actors()) do
    local way = actor.brain.route
    gaps[#gaps + 1] = way and actor.position:distance(way.target.position) / 100
  end
  table.sort(gaps)
  return gaps[#gaps // 2]
end

function Gaps:update()
  if world.tick == 60 then
    self.first_gap = median_gap()
  elseif world.tick == 301 then
    log(("the median gap closes from %.1f m to %.1f m"):format(self.first_gap, median_gap()))
  end
  Gaps.super.update(self)
end
