-- Carries a hero who steps to its middle to its other end, which is `data.rise` above or below.
-- With no rider, it comes to whichever end the hero is at.
---@class Lift: ObjectScript
---@field raised boolean?
local Lift = Object("Lift")

function Lift:start()
  self:every(1, "answer_call")
end

function Lift:on_enter(object, actor)
  if actor.player and not object.moving then
    self:go(object, not self.raised)
  end
end

---@param object Object
function Lift:answer_call(object)
  local player = world.players()[1]
  local hero = player and player.actor
  if hero and hero.on_ground and hero.floor ~= object and not object.moving then
    local is_above = hero.position.z > object.home.z + object.data.rise / 2
    if is_above ~= (self.raised or false) then
      self:go(object, is_above)
    end
  end
end

---@param object Object
---@param up boolean
function Lift:go(object, up)
  local data = object.data
  self.raised = up
  object:move_to(object.home + vec3.up * (up and data.rise or 0), data.seconds, { ease = "smooth" })
  object:emit("machine_started")
end

function Lift:on_blocked(object)
  self:go(object, not self.raised)
end

function Lift:on_arrive(object)
  object:emit("machine_stopped")
end

return Lift
