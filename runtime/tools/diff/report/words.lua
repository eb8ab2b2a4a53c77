-- Values and counts as a designer would write them.

local words = {}

local LONGEST_VALUE = 100

---@param count integer
---@param noun string With "(s)" where its plural ending goes, if that is not the end.
---@return string
function words.count(count, noun)
  noun = noun:find("(s)", 1, true) and noun or noun .. "(s)"
  return count .. " " .. noun:gsub("%(s%)", count == 1 and "" or "s", 1)
end

---"a, b and c", or "a, b and 3 more".
---@param items string[]
---@param most integer
---@return string
function words.list(items, most)
  local shown = table.move(items, 1, math.min(#items, most), 1, {})
  local last = #items > most and #items - most .. " more" or table.remove(shown)
  return (#shown > 0 and table.concat(shown, ", ") .. " and " or "") .. last
end

---@param value any
---@return boolean
function words.is_vector(value)
  return type(value) == "table" and type(value.x) == "number" and value.y ~= nil and value.z ~= nil
end

---In full, so that two values are equal if their texts are.
---@param value any
---@return string
function words.exact(value)
  if type(value) == "number" then
    return ("%.12g"):format(value)
  elseif type(value) ~= "table" then
    return value == nil and "nothing" or value == "" and '""' or tostring(value)
  elseif words.is_vector(value) then
    return ("(%s, %s, %s)"):format(words.exact(value.x), words.exact(value.y), words.exact(value.z))
  end
  local items = {}
  for key, item in pairs(value) do
    table.insert(items, (type(key) == "string" and key .. " = " or "") .. words.exact(item))
  end
  return (value[1] ~= nil and "[%s]" or "{%s}"):format(table.concat(items, ", "))
end

---@param value any
---@return string
function words.value(value)
  local text = words.exact(value)
  local cut = utf8.offset(text, LONGEST_VALUE)
  return cut and cut < #text and text:sub(1, cut - 1) .. "..." or text
end

---"12, not 10", with no more figures than tell the two apart.
---@param now any
---@param was any
---@return string
function words.contrast(now, was)
  for figures = 4, type(now) == "number" and type(was) == "number" and 11 or 0 do
    local form = "%." .. figures .. "g"
    local first, second = form:format(now), form:format(was)
    if first ~= second and not (first .. second):find("e") then
      return first .. ", not " .. second
    end
  end
  return words.value(now) .. ", not " .. words.value(was)
end

---To three figures, for a size.
---@param number number
---@return string
function words.size(number)
  return (math.abs(number) >= 100 and "%.0f" or "%.3g"):format(math.abs(number))
end

---@param ticks integer
---@return string
function words.duration(ticks)
  local seconds = (ticks + 59) // 60
  return seconds < 60 and seconds .. " s" or ("%d min %d s"):format(seconds // 60, seconds % 60)
end

---@param text string
---@return string
function words.first_line(text)
  return (text:match("^[^\n]*"))
end

return words
