-- What must be true after every tick, whatever the player does. `riposte monkey` plays at random
-- and checks these; so does any test that calls t:monitor().

---@type table<string, fun(t: Test)>
local invariants = {}

invariants["health is within its range, and only the dead have none"] = function(t)
  for _, actor in ipairs(world.actors()) do
    t:ok(actor.health <= actor.max_health, actor)
    t:equal(actor.health == 0, actor.state == "Dead", actor)
  end
end

invariants["an idle actor has its body back"] = function(t)
  for _, actor in ipairs(world.actors()) do
    if actor.state == "Idle" then
      t:ok(actor.can_move and actor.solid, actor)
      t:ok(not actor.look_locked or actor:trait("LockOn"), actor)
      t:ok(actor.movement_mode ~= "flying" and not actor.invulnerable, actor)
      t:ok(actor.equipped or not actor.weapon, actor)
    end
  end
end

invariants["nobody is inside the level"] = function(t)
  for _, actor in ipairs(world.actors()) do
    local radius, half_height = actor.capsule_radius - 1, actor.capsule_height / 2 - 1
    local body = { radius = radius, half_height = half_height, actors = false }
    t:ok(not world.trace(actor.center, actor.center, body).started_inside, actor)
  end
end

---@type MonkeySettings
return { invariants = invariants }
