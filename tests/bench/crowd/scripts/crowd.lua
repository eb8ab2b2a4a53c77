-- A brain sets an intent from a four-second routine, and four states act on it.
local RANGE = 5000

local counts = { transitions = 0, jumps = 0, shots = 0, hits = 0 }

local function change(actor, state)
  counts.transitions = counts.transitions + 1
  actor:change_state(state)
end

local Routine = Brain("Routine")

function Routine:start(actor)
  self.offset = 37 * (actor.id - 1) - 1
  self.yaw = actor.yaw
  actor.data.heading = vec3.from_yaw(self.yaw)
end

function Routine:update(actor)
  local phase, data = (world.tick + self.offset) % 240, actor.data
  if phase < 30 then
    data.intent = "rest"
  elseif phase < 210 then
    if phase == 30 then
      self.yaw = self.yaw + 137.5
      data.heading = vec3.from_yaw(self.yaw)
    end
    data.intent = phase >= 150 and phase < 156 and "jump" or "move"
  else
    data.intent = "attack"
  end
end

local Idle = State("Idle")

function Idle:enter(actor)
  actor.velocity = vec3(0, 0, actor.velocity.z)
end

function Idle:update(actor)
  local intent = actor.data.intent
  if intent == "attack" then
    change(actor, "Attack")
  elseif intent ~= "rest" then
    change(actor, "Run")
  end
end

local Run = State("Run")

function Run:update(actor)
  local data = actor.data
  actor:move(data.heading)
  if data.intent == "jump" and actor.on_ground then
    change(actor, "Jump")
  elseif data.intent == "attack" then
    change(actor, "Attack")
  elseif data.intent == "rest" then
    change(actor, "Idle")
  end
end

local Jump = State("Jump")

function Jump:enter(actor)
  counts.jumps = counts.jumps + 1
  actor:jump()
end

function Jump:update(actor)
  local data = actor.data
  actor:move(data.heading)
  if data.intent == "attack" then
    change(actor, "Attack")
  elseif actor.on_ground then
    change(actor, "Run")
  end
end

local Attack = State("Attack", "Idle")

function Attack:enter(actor)
  Attack.super.enter(self, actor)
  self.age = 0
end

function Attack:update(actor)
  local data = actor.data
  if data.intent ~= "attack" then
    change(actor, "Idle")
    return
  end
  if self.age % 6 == 0 then
    local center = actor.center
    counts.shots = counts.shots + 1
    if world.trace(center, center + data.heading * RANGE, { ignore = actor }).blocked then
      counts.hits = counts.hits + 1
    end
  end
  self.age = self.age + 1
end

-- Counts the work of the ticks that are timed.
local Tally = Rules("Tally")

function Tally:update()
  if world.tick == 61 then
    counts.transitions, counts.jumps, counts.shots, counts.hits = 0, 0, 0, 0
  elseif world.tick == 301 then
    local below_floor, riding = 0, 0
    for _, actor in ipairs(world.actors()) do
      below_floor = below_floor + (actor.position.z < -8 and 1 or 0)
      riding = riding + (actor.floor and 1 or 0)
    end
    log(("transitions %d, jumps %d, shots %d, hits %d, below_floor %d, riding %d"):format(
      counts.transitions, counts.jumps, counts.shots, counts.hits, below_floor, riding))
  end
end
