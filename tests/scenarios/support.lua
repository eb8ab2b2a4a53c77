-- Set-up that several test files share: `local support = require("tests.scenarios.support")`.
local support = {}

-- An actor at the origin, facing +X, with the weapon drawn and ready.
function support.armed(t, weapon, character)
  local actor = world.spawn(character or "hero", { position = vec3(0, 0, 0), brain = false })
  assert(actor:equip(weapon)) -- fails with the reason, such as "not_carried"
  t:wait_until(function() return actor.equipped and actor.state == "Idle" end)
  return actor
end

-- A dummy that faces the origin from this far ahead of it.
function support.dummy(distance)
  return world.spawn("dummy", { position = vec3(distance, 0, 0), yaw = 180 })
end

-- A wide floor, with these solids on it.
function support.level(t, solids)
  table.insert(solids, { center = { 0, 0, -50 }, size = { 20000, 20000, 100 } })
  t:level({ solids = solids })
end

-- One field of each event, as a list.
function support.each(events, field)
  local values = {}
  for index, event in ipairs(events) do
    values[index] = event[field]
  end
  return values
end

function support.wait_for_state(t, actor, state)
  t:wait_until(function() return actor.state == state end)
end

return support
