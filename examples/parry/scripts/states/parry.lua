-- `avoid` while standing still. A melee blow from the front, within the montage's window, does no
-- harm and staggers whoever struck it.
local motion = require("lib.motion")
local moves = require("lib.moves")

local HIT_STOP = 0.12

---@class Parry: Move
---@field montage Montage
local Parry = State("Parry", "Move")

moves.ground.Parry = {
  action = "avoid",
  when = function(actor) return not motion.wants_to_move(actor) end,
}

function Parry:enter()
  self:override("can_move", false)
  self.montage = self:play("parry")
end

function Parry:on_damage(actor, damage)
  local attacker = damage.kind == "melee" and damage.source
  if attacker and self.montage:in_window("parry") and damage.direction:dot(actor.forward) < 0 then
    attacker:change_state("Stagger")
    attacker:hit_stop(HIT_STOP)
    actor:hit_stop(HIT_STOP)
    actor:emit("parried", { point = damage.point })
    return "parried"
  end
end

return Parry
