-- What tools/bench_world.py adds to the crowd.

local Sensor = Object("Sensor")

function Sensor:on_enter()
  self.visits = (self.visits or 0) + 1
end

local Platform = Object("Platform")

function Platform:start(object)
  self:on_arrive(object)
end

function Platform:on_arrive(object)
  self.out = not self.out
  object:move_to(object.home + (self.out and vec3(30, 0, 40) or vec3.zero), 1, { turn = 45 })
end

-- It runs in tight circles, so as to stay on its platform.
local Circling = Brain("Circling", "Routine")

local HEADINGS = {}
for index = 0, 17 do
  HEADINGS[index] = vec3.from_yaw(20 * index)
end

function Circling:update(actor)
  Circling.super.update(self, actor)
  actor.data.heading = HEADINGS[(world.tick + self.offset) % 18]
end
