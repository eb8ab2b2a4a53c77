-- In the Warden's fist. Enough presses of attack break its grip before it throws.
local PRESSES = 6

---@class Held: State
local Held = State("Held", "Base")
Held.priority = 20

function Held:enter(actor)
  self:override("use_control_rotation", false)
  self:override("locomotion", "fall")
  actor.data.struggle = 0 -- from 0 to 1, for the HUD
  self.presses = 0
end

function Held:update(actor)
  if not actor.carrier then
    actor:change_state("Idle")
  elseif actor.input:consume("attack") then
    self.presses = self.presses + 1
    actor.data.struggle = self.presses / PRESSES
    if self.presses == PRESSES then
      actor:emit("broke_free", { point = actor.center })
      actor.carrier:change_state("Stagger")
    end
  end
end

function Held:exit(actor)
  actor.data.struggle = nil
end

return Held
