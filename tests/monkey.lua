-- What must be true after every tick, whatever the player does. `riposte monkey` plays at random and
-- checks these; so does any test that calls t:monitor().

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
      t:ok(actor.can_move and actor.solid and not actor.look_locked, actor)
      t:ok(actor.movement_mode ~= "flying", actor)
    end
  end
end

---@type MonkeySettings
return { invariants = invariants }
