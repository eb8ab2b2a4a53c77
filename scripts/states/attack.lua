-- Runs the action of the weapon in hand, or the character's `unarmed_action`.
local moves = require("lib.moves")
local weapons = require("lib.weapons")

---@class Attack: State
local Attack = State("Attack", "Base")

moves.ground.Attack = {
  action = "attack",
  order = 40,
  when = function(actor) return not weapons.holds_gun(actor) end, -- a gun reads its own trigger
}

function Attack:enter(actor)
  self:override("can_move", false)
  self:override("locomotion", "idle")
  if not self:start_action() then
    actor:change_state("Idle")
  end
end

function Attack:on_action_end(actor)
  actor:change_state("Idle")
end

function Attack:exit(actor)
  actor.input:clear("attack") -- no press carries over into the next attack
end

return Attack
