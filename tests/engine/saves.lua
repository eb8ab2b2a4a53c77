-- Edits of content files, as a designer would save them.
local saves = {}

---A plain table, from what world.content gives.
function saves.copy(value)
  local kind = type(value)
  if kind ~= "table" and kind ~= "userdata" then
    return value
  end
  local result = {}
  for key, item in pairs(value) do
    result[key] = saves.copy(item)
  end
  return next(result) and result or nil -- an empty table would be saved as a list
end

function saves.edit(t, name, change)
  local content = saves.copy(world.content(name))
  change(content)
  t:reload({ ["content/" .. name .. ".json"] = content })
end

return saves
