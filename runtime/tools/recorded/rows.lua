-- Between the rows of a t:expect and the happenings that they stand for. One row holds every time
-- that one thing happened to one actor. Format 1's rows are among these.

---@type table<string, function>, table<string, function>
local compare, observer = ...
local show, kind_of = compare.show, compare.kind_of

-- A row is of each kind that it has as a key. These are the keys for its name and its value.
---@type { kind: HappeningKind, name: string?, value: string?, type: string? }[]
local KINDS = {
  { kind = "state", name = "state" },
  { kind = "weapon", name = "weapon" },
  { kind = "damage", name = "from", value = "damage", type = "number" },
  { kind = "event", name = "event", value = "fields" },
  { kind = "ammo", name = "gun", value = "ammo" },
  { kind = "spent", name = "gun", value = "spent", type = "number" },
  { kind = "progress", name = "progress", value = "value" },
  { kind = "shared", name = "shared", value = "value" },
  { kind = "position", value = "position", type = "vec3" },
  { kind = "health", value = "health", type = "number" },
}
local BY_KIND = {}
for _, keys in ipairs(KINDS) do
  BY_KIND[keys.kind] = keys
end

local WIDTH = 96

-- With more lines than this, a row no longer has one to itself.
local MOST_ROOMY_LINES = 180

local KEYWORDS = " and break do else elseif end false for function goto if in local nil not or "
  .. "repeat return then true until while "

local rows = {}

---@param row table
---@return table[]
local function kinds_of(row)
  local kinds, known = {}, { true, true, again = true, lasts = true }
  for _, keys in ipairs(KINDS) do
    if row[keys.kind] ~= nil and (not kinds[1] or keys.kind == "health" and not kinds[1].name) then
      kinds[#kinds + 1] = keys
      known[keys.name or 1], known[keys.value or 1] = true, true
    end
  end
  for key in pairs(row) do
    if not known[key] then
      error(("%s would not be checked in %s"):format(show(key), show(row)), 0)
    end
  end
  if not kinds[1] or kinds[2] and row.again then
    error("a row must say one thing that happened, not " .. show(row), 0)
  end
  return kinds
end

---@param happenings Happening[]
---@param row table
---@param keys table
local function add_row(happenings, row, keys)
  local value, again = row[keys.value], row.again or {}
  if type(again) ~= "table" or math.type(row.lasts or 1) ~= "integer" then
    error("`again` must be a list, and `lasts` a number of ticks, in " .. show(row), 0)
  end
  compare.check_list(again, "the ticks of `again`")
  for index = 0, #again do
    local tick = again[index] or row[1]
    if type(tick) == "table" and #tick == 2 and keys.value then
      tick, value = tick[1], tick[2]
    end
    if math.type(tick) ~= "integer" or keys.type and kind_of(value) ~= keys.type then
      error(("%s is not a tick, or not a value of this row's kind, in %s")
        :format(show(again[index] or value), show(row)), 0)
    end
    happenings[#happenings + 1] = {
      tick = tick, who = row[2], kind = keys.kind, name = row[keys.name], value = value,
      lasts = row.lasts,
    }
  end
end

---@param list table[]
---@return Happening[] happenings In order of tick.
function rows.read(list)
  local happenings = {}
  for _, row in ipairs(list) do
    if type(row) ~= "table" or math.type(row[1]) ~= "integer" or type(row[2]) ~= "string" then
      local text = 'a row starts with a tick and a name, as in { 12, "hero", state = "Run" }, not '
      error(text .. show(row), 0)
    end
    for _, keys in ipairs(kinds_of(row)) do
      add_row(happenings, row, keys)
    end
  end
  table.sort(happenings, function(a, b)
    return a.tick < b.tick
  end)
  return happenings
end

---@param number number
---@param decimals integer
---@return string
function rows.number(number, decimals)
  if number ~= number or math.abs(number) == math.huge then
    return number > 0 and "math.huge" or number < 0 and "-math.huge" or "0 / 0"
  elseif math.type(number) == "integer" then
    return tostring(number)
  end
  local text = ("%." .. decimals .. "f"):format(number):gsub("%.?0*$", "")
  return text == "-0" and "0" or text
end

---The value in Lua, whole, and in UTF-8 whatever its text holds.
---@param value any
---@return string
local function literal(value)
  local kind = kind_of(value)
  if kind == "number" then
    return rows.number(value, 3)
  elseif kind == "vec3" then
    return ("vec3(%s, %s, %s)"):format(
      rows.number(value.x, 1), rows.number(value.y, 1), rows.number(value.z, 1))
  elseif kind == "string" and not utf8.len(value) then
    return (show(value):gsub("[\128-\255]", function(byte) return "\\" .. byte:byte() end))
  elseif kind ~= "table" then
    return show(value)
  end
  local parts = {}
  for key, item in pairs(value) do
    local is_bare = type(key) == "string" and key:find("^[%a_][%w_]*$")
      and not KEYWORDS:find(" " .. key .. " ", 1, true)
    local label = (is_bare and key or "[" .. literal(key) .. "]") .. " = "
    parts[#parts + 1] = (key == #parts + 1 and "" or label) .. literal(item)
  end
  return parts[1] and "{ " .. table.concat(parts, ", ") .. " }" or "{}"
end
rows.literal = literal

---@param happening Happening
---@return string
local function opening(happening)
  local keys, value = BY_KIND[happening.kind], happening.value
  local parts = { happening.tick, literal(happening.who) }
  if keys.name and happening.name ~= nil then
    parts[3] = keys.name .. " = " .. literal(happening.name)
  end
  if value ~= nil and not (keys.kind == "event" and literal(value) == "{}") then
    table.insert(parts, keys.kind == "damage" and 3 or #parts + 1,
      keys.value .. " = " .. literal(value))
  end
  parts[#parts + 1] = happening.lasts and "lasts = " .. happening.lasts
  return "{ " .. table.concat(parts, ", ")
end

---@param happening Happening
---@return string
function rows.one(happening)
  return opening(happening) .. " }"
end

---@param group Happening[]
---@param lines string[]
local function add_lines(group, lines)
  local line, value = opening(group[1]), literal(group[1].value)
  for index = 2, #group do
    local own = literal(group[index].value)
    local piece = own == value and tostring(group[index].tick)
      or ("{ %d, %s }"):format(group[index].tick, own)
    line, value = line .. (index == 2 and ", again = {" or ","), own
    if #line + #piece + #"  } }," > WIDTH then
      lines[#lines + 1], line = line .. "\n", " "
    end
    line = line .. " " .. piece
  end
  lines[#lines + 1] = line .. (group[2] and " } },\n" or " },\n")
end

---Puts short rows side by side.
---@param lines string[]
---@return string[]
local function close_up(lines)
  local closed = {}
  for _, line in ipairs(lines) do
    local last = closed[#closed]
    if last and last:find("^%b{},") and line:find("^%b{},") and #last + #line <= WIDTH + 1 then
      closed[#closed] = last:sub(1, -2) .. " " .. line
    else
      closed[#closed + 1] = line
    end
  end
  return closed
end

---The rows as the lines of a file. A line that goes on with a row starts with a space.
---@param happenings Happening[]
---@return string
function rows.text(happenings)
  local groups, by_key, lines = {}, {}, {}
  for _, happening in ipairs(happenings) do
    local key = observer.track(happening) .. "\n" .. tostring(happening.lasts)
    if not by_key[key] then
      by_key[key] = {}
      groups[#groups + 1] = by_key[key]
    end
    table.insert(by_key[key], happening)
  end
  table.sort(groups, function(a, b) -- where everyone went is the least worth reading
    return b[1].kind == "position" and a[1].kind ~= "position"
  end)
  for _, group in ipairs(groups) do
    add_lines(group, lines)
  end
  return table.concat(#lines > MOST_ROOMY_LINES and close_up(lines) or lines)
end

return rows
