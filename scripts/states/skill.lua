-- A spin that throws back everyone near, whatever is in hand.
local melee = require("lib.melee")
local moves = require("lib.moves")

local COOLDOWN = 4
local RADIUS = 180
local BLOW = { damage = 15, knockback = 650, hit_stop = 0.08 }

---@class Skill: Move
local Skill = State("Skill", "Move")

moves.ground.Skill = {
  action = "skill",
  order = 60,
  accept = function(actor)
    local ready = world.time >= (actor.data.skill_ready_time or 0)
    if not ready then
      actor:emit("refused", { what = "skill", reason = "cooldown" })
    end
    return ready
  end,
}

function Skill:enter(actor)
  actor.data.skill_ready_time = world.time + COOLDOWN
  self:override("can_move", false)
  self:play("skill")
end

function Skill:on_window_open(actor)
  actor:emit("slam", { position = actor.position, radius = RADIUS })
  for _, hit in ipairs(melee.within_reach(actor, actor.center, RADIUS)) do
    if hit.target.valid then -- breaking one thing may have removed another
      melee.strike(actor, hit, BLOW)
    end
  end
end

function Skill:frame_data()
  return { { montage = "skill", window = "hit", damage = BLOW.damage } }
end

return Skill
