-- A blow or a bolt from the front, within the montage's window, does no harm. The rules then slow
-- time, and the hero may strike or parry again at once. Fire and grabs cannot be parried.
local moves = require("lib.moves")
local moveset = require("lib.moveset")

local HIT_STOP = 0.05
local BUFFER = 0.2

---@class Parry: Move
---@field montage Montage
---@field succeeded boolean
local Parry = State("Parry", "Move")

function Parry:enter(actor)
  self:override("can_move", false)
  moveset.square_up(actor)
  self.montage, self.succeeded = self:play("parry"), false
end

function Parry:update(actor)
  local state = self.succeeded and moves.wanted(moves.ground, actor, BUFFER)
  if state then
    actor:change_state(state)
  end
end

function Parry:on_damage(actor, damage)
  local can_be_parried = damage.kind == "melee" or damage.kind == "bolt"
  if not (can_be_parried and self.montage:in_window("parry"))
    or damage.direction:dot(actor.forward) >= 0 then
    return
  end
  self.succeeded = true
  actor:hit_stop(HIT_STOP)
  actor:emit("parried", { point = damage.point })
  if damage.kind == "melee" then
    damage.source:hit_stop(HIT_STOP)
    damage.source:add_trait("OffBalance")
  end
  return "parried"
end

return Parry
