-- Where actors were on the ticks between their rows of position, so that a change of path is
-- reported when it begins. That is too dense for the test, and goes in a file beside it.
--
-- A leg is the way to one row, in millimetres: its end, and then the move of each tick that led
-- there. "1000,0,0: 0,0,0*50 100,0,0*10" stands for 50 ticks, and then goes a metre along X.

---@type table<string, function>, table<string, function>, table<string, function>
local host, compare, rows = ...

---@alias Legs table<string, table<integer, string>> By actor's name, and by the tick of the row.

---@class Trail An actor's leg so far.
---@field place integer[]
---@field moves string[]
---@field count integer How often the last move has been made.

---@class Paths
---@field file string
---@field wanted Legs? Nil if the file is not there.
---@field tick integer? The last that was noted.
---@field trails table<integer, Trail> By id.
---@field legs table<integer, table<integer, string>> By tick and by id.

-- In centimetres: a row's own tolerance and what rounding may add; and that rounding alone.
local TOLERANCE, ROUNDING = 1.2, 0.2
local LONGEST_LEG = 60

local paths = {}

---@param file any
---@return Paths
function paths.begin(file)
  local chunk = host.beside(file, true)
  local wanted = chunk and (chunk() or false)
  if chunk and type(wanted) ~= "table" then
    error(file .. " holds no paths; delete it, and `riposte test --update` writes it again", 0)
  end
  return { file = file, wanted = wanted, trails = {}, legs = {} }
end

---@param trail Trail
local function end_run(trail)
  if trail.count > 1 then
    trail.moves[#trail.moves] = trail.moves[#trail.moves] .. "*" .. trail.count
  end
  trail.count = 0
end

---@param trail Trail
---@param position Vec3
local function extend(trail, position)
  local place, moves = trail.place, trail.moves
  local x = math.floor(position.x * 10 + 0.5)
  local y, z = math.floor(position.y * 10 + 0.5), math.floor(position.z * 10 + 0.5)
  if place[1] then
    local move = x - place[1] .. "," .. y - place[2] .. "," .. z - place[3]
    if move ~= moves[#moves] then
      end_run(trail)
      moves[#moves + 1] = move
    end
    trail.count = trail.count + 1
  end
  place[1], place[2], place[3] = x, y, z
end

---@param noted Paths
---@param ends_legs boolean
function paths.note(noted, ends_legs)
  local actors, trails, tick = world.actors(), noted.trails, world.tick
  for _, actor in ipairs(noted.tick ~= tick and actors or {}) do
    local id = actor.id
    trails[id] = trails[id] or { place = {}, moves = {}, count = 0 }
    extend(trails[id], actor.position)
  end
  noted.tick = tick
  if ends_legs and not noted.legs[tick] then
    noted.legs[tick], noted.trails = {}, {}
    for _, actor in ipairs(actors) do
      local trail = trails[actor.id]
      end_run(trail)
      noted.legs[tick][actor.id] = table.concat(trail.place, ",") .. ": "
        .. table.concat(trail.moves, " ")
      noted.trails[actor.id] = { place = trail.place, moves = {}, count = 0 }
    end
  end
end

---@param leg any
---@return Vec3[]? points From the leg's end back to its start. Nil if it is damaged.
local function read_leg(leg)
  local words = {}
  for word in tostring(leg):gmatch("[^ :]+") do
    table.insert(words, math.min(#words, 1) + 1, word)
  end
  local points = {}
  for index, word in ipairs(words) do
    local x, y, z, count = word:match("^(-?%d+),(-?%d+),(-?%d+)%*?(%d*)$")
    local times = tonumber(count or "") or 1
    if not x or #points + times > LONGEST_LEG + 1 then
      return nil
    end
    local step = vec3(tonumber(x), tonumber(y), tonumber(z)) / 10
    for _ = 1, times do
      points[#points + 1] = index == 1 and step or points[#points] - step
    end
  end
  return points[1] and points
end

---@param noted Paths
---@param names table<integer, string>
---@return fun(row: Happening): string?
local function leg_finder(noted, names)
  local ids = {}
  for id, name in pairs(names) do
    ids[name] = id
  end
  return function(row)
    return row.kind == "position" and (noted.legs[row.tick] or {})[ids[row.who]] or nil
  end
end

---A leg that does not end where its row says is of another play, as after the row was edited.
---@param noted Paths
---@param row Happening
---@param leg string
---@return Mismatch?
local function compare_leg(noted, row, leg)
  local of_actor = noted.wanted[row.who]
  local kept = type(of_actor) == "table" and of_actor[row.tick]
  if not kept or kept == leg then
    return nil
  end
  local got, want = assert(read_leg(leg)), read_leg(kept)
  if not want then
    error(("%s is damaged at tick %d of %s; delete it, and `riposte test --update` writes it again")
      :format(noted.file, row.tick, compare.show(row.who)), 0)
  end
  for back = want[1]:distance(row.value) <= ROUNDING and math.min(#got, #want) or 0, 1, -1 do
    if got[back]:distance(want[back]) > TOLERANCE then
      local tick = row.tick - back + 1
      return { tick = tick,
        got = { tick = tick, who = row.who, kind = row.kind, value = got[back] },
        want = { tick = tick, who = row.who, kind = row.kind, value = want[back] } }
    end
  end
end

---The earlier of `found` and the first tick on which someone strays on the way to a row.
---@param noted Paths
---@param names table<integer, string>
---@param wanted Happening[]
---@param found Mismatch?
---@return Mismatch?
function paths.mismatch(noted, names, wanted, found)
  local leg_of = leg_finder(noted, names)
  for _, row in ipairs(noted.wanted and wanted or {}) do
    local leg = not (found and row.tick - LONGEST_LEG >= found.tick) and leg_of(row)
    local stray = leg and compare_leg(noted, row, leg)
    found = stray and not (found and found.tick <= stray.tick) and stray or found
  end
  return found
end

---@param noted Paths
---@param names table<integer, string>
---@param chosen Happening[]
function paths.write(noted, names, chosen)
  local leg_of, by_actor, parts = leg_finder(noted, names), {}, { "return {\n" }
  for _, row in ipairs(chosen) do
    local leg = leg_of(row)
    if leg then
      by_actor[row.who] = by_actor[row.who] or {}
      table.insert(by_actor[row.who], ('    [%d] = "%s",\n'):format(row.tick, leg))
    end
  end
  for who, lines in pairs(by_actor) do
    table.insert(parts, ("  [%s] = {\n%s  },\n"):format(rows.literal(who), table.concat(lines)))
  end
  host.accept_paths(noted.file, table.concat(parts) .. "}\n")
end

return paths
