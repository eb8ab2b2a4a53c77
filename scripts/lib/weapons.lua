-- What an actor holds, and choosing something else.
local weapons = {}

---@param actor Actor
---@return boolean
function weapons.holds_gun(actor)
  return actor.ammo ~= nil
end

---@param actor Actor
---@return boolean
function weapons.holds_melee(actor)
  return actor.equipped and actor.weapon_tag:find("^weapon%.melee") ~= nil
end

---The weapon so many places along from the one in hand, going round.
---@param actor Actor
---@param step integer
---@return string?
local function neighbour(actor, step)
  local carried = actor.weapons
  for index, name in ipairs(carried) do
    if name == actor.weapon then
      return carried[(index - 1 + step) % #carried + 1]
    end
  end
  return carried[step > 0 and 1 or #carried]
end

---The weapon that the input asks for, if any.
---@param actor Actor
---@param buffer number how many seconds old a press may be
---@return string?
function weapons.wanted(actor, buffer)
  local input = actor.input
  if not input:any_pressed(buffer) then
    return nil
  end
  local actions = world.content("input").actions
  for index, name in ipairs(actor.weapons) do
    local slot = "slot_" .. index
    if actions[slot] and input:consume(slot, buffer) then
      return name
    end
  end
  if input:consume("next_weapon", buffer) then
    return neighbour(actor, 1)
  elseif input:consume("previous_weapon", buffer) then
    return neighbour(actor, -1)
  end
end

return weapons
