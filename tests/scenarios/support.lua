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

local function copy(content)
  if type(content) ~= "userdata" then
    return content
  end
  local result = {}
  for key, value in pairs(content) do
    result[key] = copy(value)
  end
  return result
end

-- Makes the hero the player of the game that this test starts, whichever content/game.json names.
function support.play_as_hero(t)
  local game = copy(world.content("game"))
  game.player = "hero"
  t:reload({ ["content/game.json"] = game })
end

support.FLOOR = { center = { 0, 0, -50 }, size = { 20000, 20000, 100 } }

-- A box from x to x + depth, and from `bottom` up to `top`.
function support.block(x, depth, bottom, top, width, y)
  return {
    center = { x + depth / 2, y or 0, (bottom + top) / 2 },
    size = { depth, width or 800, top - bottom },
  }
end

-- A wide floor, with these solids on it.
function support.level(t, solids)
  t:level({ solids = { support.FLOOR, table.unpack(solids) } })
end

-- One field of each item, such as an event, as a list.
function support.each(items, field)
  local values = {}
  for index, item in ipairs(items) do
    values[index] = item[field]
  end
  return values
end

function support.wait_for_state(t, actor, state)
  t:wait_until(function() return actor.state == state end)
end

return support
