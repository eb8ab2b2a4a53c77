-- What Idle and Run share: the ways out of them. Each move adds itself: see lib/moves.lua.
local moves = require("lib.moves")
local weapons = require("lib.weapons")

-- A press this many seconds early still counts, so that a move can follow another with no gap.
local BUFFER = 0.1

---@class Grounded: State
---@field had_ground boolean
local Grounded = State("Grounded", "Base")
Grounded.can_equip = true
Grounded.can_fire = true

---@param actor Actor
---@param had_ground boolean false if the last move ended in the air
---@return string? state
---@return table? args
local function next_state(actor, had_ground)
  if actor.on_ground then
    return moves.wanted(moves.ground, actor, BUFFER)
  elseif had_ground and actor.input:consume("jump", BUFFER) then
    return "Jump", { leap = true }
  end
  return "Jump", { off_ledge = had_ground and actor.velocity.z <= 0 }
end

function Grounded:enter(actor)
  self.had_ground = actor.on_ground
end

---Starts whatever the input asks for.
---@param actor Actor
---@return boolean leaving
function Grounded:try_moves(actor)
  if actor.on_ground then
    self.had_ground = true
    if not actor.input:any_pressed(BUFFER) then
      return false -- a move that begins while a button is only held goes above this
    end
  end
  local state, args = next_state(actor, self.had_ground)
  if state then
    actor:change_state(state, args)
    return true
  end
  local weapon = weapons.wanted(actor, BUFFER)
  return weapon ~= nil and actor:equip(weapon)
end

return Grounded
