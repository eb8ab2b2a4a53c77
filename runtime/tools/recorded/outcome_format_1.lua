-- Format 1's t:expect, which has a row for each event. It tells only of the players' actors and of
-- those who hurt them or were hurt by them. What passes and what is written must never change.

---@type table<string, function>, table<string, function>, table<string, function>
local host, compare, observer = ...
local show = compare.show

local POSITION_TOLERANCE = 1
local AMOUNT_TOLERANCE = 0.01
local ROW_KEYS = { "state", "weapon", "damage", "from", "position", "health" }
local EVENT_KEYS = { state = true, weapon = true, damage = true, from = true }
local PLACE_KEYS = { position = true, health = true }

---@class Gathered
---@field rows table[] In order of tick.
---@field places table<integer, table<string, Sample>> By tick and name, for every actor.

local outcome = {}

---@param actor Actor?
---@return integer
local function id_of(actor)
  return actor and host.id_of(actor) or 0
end

---Whom an event is about. A damage to an object has no actor.
---@param event Event
---@return integer
local function subject_of(event)
  return event.kind == "damage" and not event.actor and event.object and event.object.id
    or id_of(event.actor)
end

---@param t Test
---@param cast table<integer, boolean>
---@param names table<integer, string>
local function name_objects(t, cast, names)
  local counts = {}
  for _, event in ipairs(t:events("damage")) do
    local id = subject_of(event)
    if cast[id] and not names[id] and event.object then
      local name = "object " .. host.label_of(event.object)
      counts[name] = (counts[name] or 0) + 1
      names[id] = name .. (counts[name] > 1 and "#" .. counts[name] or "")
    end
  end
end

---@param t Test
---@param samples Samples
---@return table<integer, boolean>
local function find_cast(t, samples)
  local played, cast = {}, {}
  for _, sample in ipairs(samples) do
    for id, actor in pairs(sample.actors) do
      played[id] = played[id] or actor.played
      cast[id] = played[id]
    end
  end
  for _, event in ipairs(t:events("damage")) do
    local target, source = subject_of(event), id_of(event.source)
    if played[target] or played[source] then
      cast[target], cast[source] = true, source ~= 0
    end
  end
  return cast
end

---@param event Event
---@param names table<integer, string>
---@return table?
local function event_row(event, names)
  local row = { event.tick, names[subject_of(event)] }
  if event.kind == "state" then
    row.state = event.to or false
  elseif event.kind == "weapon_changed" then
    row.weapon = event.to or false
  elseif event.kind == "damage" then
    row.damage, row.from = event.amount, names[id_of(event.source)]
  else
    return nil
  end
  return row
end

---@param rows table[]
---@param sample table
---@param name string
---@param actor Sample
---@param shown table<string, Vec3> Where each actor was in its last row.
local function add_place(rows, sample, name, actor, shown)
  local moved = not shown[name] or shown[name]:distance(actor.position) > POSITION_TOLERANCE
  if moved or sample.last then
    shown[name] = actor.position
    local health = sample.last and actor.health or nil
    rows[#rows + 1] = { sample.tick, name, position = actor.position, health = health }
  end
end

---@param t Test
---@param samples Samples
---@return Gathered
function outcome.gather(t, samples)
  local names, cast = observer.name_actors(t), find_cast(t, samples)
  name_objects(t, cast, names)
  local rows, places, shown = {}, {}, {}
  for _, event in ipairs(t:events()) do
    if event.tick <= samples[#samples].tick and cast[subject_of(event)] then
      rows[#rows + 1] = event_row(event, names)
    end
  end
  for _, sample in ipairs(samples) do
    places[sample.tick] = {}
    for id, actor in pairs(sample.actors) do
      places[sample.tick][names[id]] = actor
      if cast[id] then
        add_place(rows, sample, names[id], actor, shown)
      end
    end
  end
  table.sort(rows, function(a, b)
    return a[1] < b[1]
  end)
  return { rows = rows, places = places }
end

---@param number number
---@param decimals integer
---@return string
local function rounded(number, decimals)
  local text = ("%." .. decimals .. "f"):format(number):gsub("%.?0*$", "")
  return text == "-0" and "0" or text
end

---@param row table
---@return string
local function row_text(row)
  local parts = { show(row[1]), show(row[2]) }
  for _, key in ipairs(ROW_KEYS) do
    local value = row[key]
    if key == "position" and value then
      local x, y, z = rounded(value.x, 1), rounded(value.y, 1), rounded(value.z, 1)
      parts[#parts + 1] = ("position = vec3(%s, %s, %s)"):format(x, y, z)
    elseif value ~= nil then
      local text = type(value) == "number" and rounded(value, 3) or show(value)
      parts[#parts + 1] = key .. " = " .. text
    end
  end
  return "{ " .. table.concat(parts, ", ") .. " }"
end

---A row to a line.
---@param got Gathered
---@return string
function outcome.text(got)
  local lines = {}
  for index, row in ipairs(got.rows) do
    lines[index] = row_text(row) .. ",\n"
  end
  return table.concat(lines)
end

---@param got any
---@param want any
---@return boolean
local function same(got, want)
  if type(got) == "number" and type(want) == "number" then
    return math.abs(got - want) <= AMOUNT_TOLERANCE
  end
  return got == want
end

---@param row table
---@return boolean
local function is_place(row)
  return (row.position or row.health) and true or false
end

---@param rows table[]
---@return table[]
local function events_among(rows)
  local events = {}
  for _, row in ipairs(rows) do
    if type(row) ~= "table" or math.type(row[1]) ~= "integer" or type(row[2]) ~= "string" then
      local text = 'a row starts with a tick and a name, as in { 12, "hero", state = "Run" }, not '
      error(text .. show(row), 0)
    end
    for key in pairs(row) do
      if key ~= 1 and key ~= 2 and not (is_place(row) and PLACE_KEYS or EVENT_KEYS)[key] then
        local text = "%s would not be checked in %s; a row has a state, a weapon, a damage and "
          .. "whom it is from, or a position and a health"
        error(text:format(show(key), show(row)), 0)
      end
    end
    events[#events + 1] = not is_place(row) and row or nil
  end
  return events
end

---@param got table[]
---@param want table[]
---@return number tick, table? got, table? want
local function first_other_event(got, want)
  for index = 1, math.max(#got, #want) do
    local a, b = got[index], want[index]
    local alike = a and b and a[1] == b[1] and a[2] == b[2]
    for _, key in ipairs(ROW_KEYS) do
      alike = alike and same(a[key], b[key])
    end
    if not alike then
      return math.min(a and a[1] or math.huge, b and b[1] or math.huge), a, b
    end
  end
  return math.huge
end

---Those who are in only one list are there because of a blow, which is the difference to report.
---Their states from before it are not.
---@param events table[]
---@param others table[]
---@return table[]
local function without_strangers(events, others)
  local known, kept = {}, {}
  for _, row in ipairs(others) do
    known[row[2]] = true
  end
  for _, row in ipairs(events) do
    kept[#kept + 1] = (known[row[2]] or row.damage) and row or nil
  end
  return kept
end

---@param got Gathered
---@param row table
---@return boolean alike, table? got
local function compare_place(got, row)
  local actor = (got.places[row[1]] or {})[row[2]]
  if not actor then
    return false
  end
  local near = not row.position or actor.position:distance(row.position) <= POSITION_TOLERANCE
  return near and (not row.health or same(actor.health, row.health)), {
    row[1],
    row[2],
    position = row.position and actor.position,
    health = row.health and actor.health,
  }
end

---The earliest difference, or nil. Every event must have its row; a place is checked if it has one.
---@param got Gathered
---@param rows table[]
---@return string?
function outcome.difference(got, rows)
  local ours, theirs = events_among(got.rows), events_among(rows)
  local tick, found, wanted =
    first_other_event(without_strangers(ours, rows), without_strangers(theirs, got.rows))
  if tick == math.huge then
    tick, found, wanted = first_other_event(ours, theirs)
  end
  for _, row in ipairs(rows) do
    if row[1] < tick and is_place(row) then
      local alike, place = compare_place(got, row)
      if not alike then
        tick, found, wanted = row[1], place, row
      end
    end
  end
  if tick == math.huge and #rows == 0 then -- or nothing at all would have been compared
    tick, found = got.rows[1][1], got.rows[1]
  elseif tick == math.huge then
    return nil
  end
  return ("the play differs at tick %d\n  got  %s\n  want %s"):format(
    tick,
    found and row_text(found) or "nothing",
    wanted and row_text(wanted) or "nothing"
  )
end

return outcome
