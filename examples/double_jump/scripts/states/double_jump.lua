-- A second leap in the air. It is a Jump in all but name, and the name is what stops a third.
local moves = require("lib.moves")

-- A press this many seconds before landing is left for a jump from the ground: as in Jump, the
-- grace and one tick.
local LANDING = 7 / 60

---@class DoubleJump: Jump
local DoubleJump = State("DoubleJump", "Jump")

---@param actor Actor
---@return boolean
local function is_landing(actor)
  local drop = -actor.velocity.z * LANDING + actor.gravity * LANDING ^ 2 / 2
  local feet = actor.position - vec3(0, 0, drop)
  return actor.velocity.z < 0 and world.trace(actor.center, feet, { ignore = actor }).blocked
end

moves.air.DoubleJump = {
  action = "jump",
  when = function(actor) return actor.state == "Jump" and not is_landing(actor) end,
}

function DoubleJump:enter(actor, from)
  DoubleJump.super.enter(self, actor, from, { leap = true })
end

return DoubleJump
