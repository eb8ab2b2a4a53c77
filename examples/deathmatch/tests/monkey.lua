-- What must be true after every tick, whatever the player does. `riposte monkey` checks these.

---@type table<string, fun(t: Test)>
local invariants = {}

invariants["only the dead have no health"] = function(t)
  for _, actor in ipairs(world.actors()) do
    t:equal(actor.health == 0, actor.state == "Dead", actor)
  end
end

invariants["nobody has too few grenades, or too many"] = function(t)
  for _, actor in ipairs(world.actors()) do
    local grenades = actor.data.grenades
    t:ok(grenades >= 0 and grenades <= world.content("grenade").most_carried, actor)
  end
end

invariants["every actor is a contestant's, and no kill is counted twice"] = function(t)
  local roster, balance = world.shared.roster, 0
  for _, contestant in ipairs(roster) do
    t:ok(contestant.actor.valid, contestant.name)
    balance = balance + contestant.kills - contestant.deaths
  end
  t:equal(#world.actors(), #roster)
  t:ok(balance <= 0, balance)
end

---@type MonkeySettings
return { invariants = invariants }
