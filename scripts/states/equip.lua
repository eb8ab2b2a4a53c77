-- Owns the drawing of a weapon: plays its montage and passes the notifies on. If anything ends this
-- state early, the runtime puts the weapon away again.
local motion = require("lib.motion")

---@class Equip: State
local Equip = State("Equip", "Base")

function Equip:enter(actor)
  local params = actor.equipment and actor.equipment.params
  if not params or not params.montage or actor.equipped then
    self:finish_draw(actor)
    return
  end
  if not params.can_move then
    self:override("can_move", false)
  end
  self:set_gait(actor)
  self:play(params.montage, { rate = params.play_rate })
end

---@param actor Actor
function Equip:set_gait(actor)
  self:override("locomotion", motion.wants_to_move(actor) and "run" or "idle")
end

---@param actor Actor
function Equip:finish_draw(actor)
  actor:change_state("Idle")
  actor:end_equip()
end

function Equip:update(actor)
  self:set_gait(actor)
  motion.steer(actor)
  if not actor.weapon then
    actor:change_state("Idle")
  end
end

function Equip:on_notify(actor, name)
  if name == "begin_equip" then
    actor:begin_equip()
  elseif name == "end_equip" then
    self:finish_draw(actor)
  end
end

function Equip:on_montage_end(actor)
  self:finish_draw(actor)
end

return Equip
