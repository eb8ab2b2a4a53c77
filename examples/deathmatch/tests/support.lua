-- What the tests share.
local support = {}

---A fighter with no brain and its rifle drawn.
---@param t Test
---@param x number
---@param y number?
---@return Actor
function support.fighter(t, x, y)
  local actor = world.spawn("fighter", { position = vec3(x, y or 0, 0) })
  t:wait_until(function() return actor.equipped and actor.state == "Ready" end)
  return actor
end

---A level that is a floor and these solids.
---@param t Test
---@param ... table
function support.floor_with(t, ...)
  t:level({ solids = { { center = { 0, 0, -50 }, size = { 3000, 3000, 100 } }, ... } })
end

---Changes some of match.json's numbers, for this test.
---@param t Test
---@param changes table
function support.change_match(t, changes)
  local match = {}
  for key, value in pairs(world.content("match")) do
    match[key] = type(value) == "number" and value or table.move(value, 1, #value, 1, {})
  end
  for key, value in pairs(changes) do
    match[key] = value
  end
  t:reload({ ["content/match.json"] = match })
end

---Kills someone, shield or no shield.
---@param victim Actor
---@param killer Actor
function support.kill(victim, killer)
  victim:remove_trait("Shielded")
  victim:damage({ amount = victim.health, source = killer, kind = "grenade" })
end

---Whether the HUD shows this text.
---@param t Test
---@param text string
---@return boolean
function support.shows(t, text)
  for _, shape in ipairs(t:hud()) do
    if shape.text == text then
      return true
    end
  end
  return false
end

return support
