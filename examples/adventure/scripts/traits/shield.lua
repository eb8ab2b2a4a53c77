-- Why a guard cannot simply be hacked down. While it waits, its buckler stops a light blow from the
-- front, and once its own swing is `committed`, it does not flinch. So parry it, get behind it,
-- punish a miss, or finish a whole combo.
local HEAVY_BLOW = 20
local HIT_STOP = 0.08

---@class Shield: Trait
local Shield = Trait("Shield")

function Shield:on_damage(actor, damage)
  actor.data.poise = actor.montage ~= nil and actor.montage:in_window("committed")
  local is_waiting = actor.state == "Idle" or actor.state == "Run"
  if is_waiting and damage.kind == "melee" and damage.amount < HEAVY_BLOW
    and damage.direction:dot(actor.forward) < 0 then
    damage.source:hit_stop(HIT_STOP)
    actor:emit("blocked", { point = damage.point })
    return "blocked"
  end
end

return Shield
