-- Deep comparison for tests, and showing values as a designer would write them.

---@type { kind_of: fun(value: any): string }
local host = ...
local kind_of = host.kind_of

local compare = { kind_of = kind_of }

local MOST_SHOWN = 24
local DEEPEST_SHOWN = 4

---@param key any
---@return boolean
local function is_identifier(key)
  return type(key) == "string" and key:find("^[%a_][%w_]*$") ~= nil
end

---@param value any
---@param depth? integer
---@return string
function compare.show(value, depth)
  depth = depth or 0
  if type(value) == "string" then
    return (string.format("%q", value):gsub("\\\n", "\\n"))
  elseif math.type(value) == "float" then
    local short = string.format("%.14g", value)
    return tonumber(short) == value and short or string.format("%.17g", value)
  elseif kind_of(value) ~= "table" then
    return tostring(value)
  elseif depth == DEEPEST_SHOWN then
    return "{...}"
  end
  local parts = {}
  for key, item in pairs(value) do
    if #parts == MOST_SHOWN then
      parts[#parts + 1] = "..."
      break
    end
    local label = ""
    if key ~= #parts + 1 then
      label = (is_identifier(key) and key or "[" .. compare.show(key, depth + 1) .. "]") .. " = "
    end
    parts[#parts + 1] = label .. compare.show(item, depth + 1)
  end
  return #parts == 0 and "{}" or "{ " .. table.concat(parts, ", ") .. " }"
end

---A note or an error as text: a string as it is, and a table by its contents unless it has a text.
---@param value any
---@return string
function compare.label(value)
  local metatable = type(value) == "table" and getmetatable(value)
  local has_text = type(metatable) == "table" and rawget(metatable, "__tostring")
  return (has_text or kind_of(value) ~= "table") and tostring(value) or compare.show(value)
end

---Raises if `ipairs` would pass over any item, as it does after a misspelt one that is nil.
---@param list any
---@param what string
function compare.check_list(list, what)
  local count = 0
  for _ in ipairs(list) do
    count = count + 1
  end
  for key in pairs(list) do
    if math.type(key) == "integer" and key > count then
      error(("%s have a gap: item %d is nil"):format(what, count + 1), 0)
    end
  end
end

---The first place where two values differ, such as `[2].name`, and what each has there.
---@param got any
---@param want any
---@param assumed? table<any, table<any, boolean>> pairs of tables under comparison, for cycles
---@return string? path nil if they are equal
---@return any got
---@return any want
function compare.difference(got, want, assumed)
  if got == want then
    return nil
  elseif kind_of(got) ~= "table" or kind_of(want) ~= "table" then
    return "", got, want
  end
  assumed = assumed or {}
  assumed[got] = assumed[got] or {}
  if assumed[got][want] then
    return nil
  end
  assumed[got][want] = true
  for _, keys in ipairs({ want, got }) do
    for key in pairs(keys) do
      local path, got_item, want_item = compare.difference(got[key], want[key], assumed)
      if path then
        local step = is_identifier(key) and "." .. key or "[" .. compare.show(key) .. "]"
        return step .. path, got_item, want_item
      end
    end
  end
  return nil
end

return compare
