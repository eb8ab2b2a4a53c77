-- Format 2's t:expect: which happenings a test covers, and the first in which the play differs.
--
-- What is covered depends on the rows and never on how the play went. So someone who is drawn into
-- a fight differs on the tick of that blow, and not from the tick on which they were spawned.

---@type table<string, function>, table<string, function>, table<string, function>
local compare, observer, rows = ...
local kind_of, track = compare.kind_of, observer.track

local POSITION_TOLERANCE = 1
local AMOUNT_TOLERANCE = 0.01

-- A new test follows those whom the players fight, if there are no more than this.
local MOST_OPPONENTS = 2

local IS_PLACE = { position = true, health = true }
local IS_PERSONAL = { state = true, weapon = true, ammo = true, spent = true, position = true }

local outcome = {}

---The players' actors, and whoever the rows say more of than how they ended.
---@param observed Observed
---@param wanted Happening[]
---@return table<string, true>
local function find_followed(observed, wanted)
  local followed, last_tick = {}, observed.places[#observed.places].tick
  for name in pairs(observed.played) do
    followed[name] = true
  end
  for _, want in ipairs(wanted) do
    if IS_PERSONAL[want.kind] and not (want.kind == "position" and want.tick == last_tick) then
      followed[want.who] = true
    end
  end
  return followed
end

---@param happening Happening
---@param followed table<string, true>
---@return boolean?
local function is_covered(happening, followed)
  if happening.kind == "damage" then
    return followed[happening.who] or followed[happening.name]
  end
  return followed[happening.who] or not IS_PERSONAL[happening.kind]
end

---@param happenings Happening[]
---@return table<string, Happening[]>
local function by_track(happenings)
  local tracks = {}
  for _, happening in ipairs(happenings) do
    local key = track(happening)
    tracks[key] = tracks[key] or {}
    table.insert(tracks[key], happening)
  end
  return tracks
end

---Whoever hurt those who are followed, or was hurt by them.
---@param observed Observed
---@param followed table<string, true>
---@return table<string, true> names, integer count
local function find_opponents(observed, followed)
  local names, count = {}, 0
  for _, happening in ipairs(observed.happenings) do
    if happening.kind == "damage" and is_covered(happening, followed) then
      for _, name in ipairs({ happening.who, happening.name }) do
        if not followed[name] and not names[name] and not name:find("^object ") then
          names[name], count = true, count + 1
        end
      end
    end
  end
  return names, count
end

---@param observed Observed
---@param is_kept fun(place: Happening, is_last: boolean): any
---@param happenings Happening[]
local function add_places(observed, is_kept, happenings)
  for index, places in ipairs(observed.places) do
    for who, actor in pairs(places.actors) do
      for _, kind in ipairs({ "position", "health" }) do
        local place = { tick = places.tick, who = who, kind = kind, value = actor[kind] }
        happenings[#happenings + 1] = is_kept(place, index == #observed.places) and place or nil
      end
    end
  end
  table.sort(happenings, function(a, b)
    return a.tick < b.tick
  end)
end

---The rows that the test should have now. With `within`, it keeps to the things that it lists.
---@param observed Observed
---@param wanted Happening[]
---@param within integer?
---@param inspected integer The id of an actor to follow, or 0.
---@return Happening[]
function outcome.choose(observed, wanted, within, inspected)
  local followed, listed, chosen = find_followed(observed, wanted), by_track(wanted), {}
  if observed.names[inspected] then
    followed[observed.names[inspected]] = true
  end
  local opponents, count = find_opponents(observed, followed)
  for name in pairs(not wanted[1] and not within and count <= MOST_OPPONENTS and opponents or {}) do
    followed[name] = true
  end
  local function is_kept(happening, is_usual)
    return listed[track(happening)] and (within or not IS_PLACE[happening.kind])
      or is_usual and not (within and (wanted[1] or IS_PERSONAL[happening.kind]))
  end
  for _, happening in ipairs(observed.happenings) do
    chosen[#chosen + 1] = is_kept(happening, is_covered(happening, followed)) and happening or nil
  end
  add_places(observed, function(place, is_last)
    local is_listed = false
    for _, want in ipairs(within and listed[track(place)] or {}) do
      is_listed = is_listed or want.tick == place.tick
    end
    local is_usual = followed[place.who] and (is_last or place.kind == "position")
      or opponents[place.who] and is_last
    return is_listed or not (within and wanted[1]) and is_kept(place, is_usual)
  end, chosen)
  return chosen
end

---@param got any
---@param want any
---@param may_have_more boolean?
---@return boolean
local function same(got, want, may_have_more)
  local kind = kind_of(want)
  if kind_of(got) ~= kind then
    return false
  elseif kind == "number" then
    return got == want or math.abs(got + 0.0 - want) <= AMOUNT_TOLERANCE
      or (got ~= got and want ~= want)
  elseif kind == "vec3" then
    return got:distance(want) <= POSITION_TOLERANCE
  elseif kind ~= "table" then
    return got == want
  end
  for _, keys in ipairs({ want, not may_have_more and got or nil }) do
    for key in pairs(keys) do
      if not same(got[key], want[key]) then
        return false
      end
    end
  end
  return true
end

---@param got Happening
---@param want Happening
---@param within integer?
---@return boolean
local function has_value_of(got, want, within)
  local lasts = want.lasts or within and got.lasts or 1
  return (want.value == nil or same(got.value, want.value, want.kind == "event"))
    and math.abs((got.lasts or 1) - lasts) <= (within or 0)
end

---@class Mismatch
---@field tick integer
---@field got Happening?
---@field want Happening?
---@field later Happening? What the side that has nothing at that tick has next.

---@param got Happening[]
---@param want Happening[]
---@param within integer?
---@return Mismatch?
local function compare_track(got, want, within)
  for index = 1, math.max(#got, #want) do
    local a, b = got[index], want[index]
    if a and b and math.abs(a.tick - b.tick) <= (within or 0) then
      if not has_value_of(a, b, within) then
        local shorter = math.min(a.lasts or 1, b.lasts or 1) -- they are alike until one ends
        return { tick = a.tick + shorter - 1, got = a, want = b }
      end
    elseif a and not (b and b.tick < a.tick) then
      return { tick = a.tick, got = a, later = b }
    else
      return { tick = b.tick, want = b, later = a }
    end
  end
end

---@param observed Observed
---@param wanted Happening[]
---@param mismatches Mismatch[]
local function compare_places(observed, wanted, mismatches)
  local by_tick = {}
  for _, places in ipairs(observed.places) do
    by_tick[places.tick] = places.actors
  end
  for _, want in ipairs(wanted) do
    if IS_PLACE[want.kind] and not by_tick[want.tick] then
      error(("a %s is known only at every 60th tick and at the last, so not in %s")
        :format(want.kind, rows.one(want)), 0)
    end
    local actor = IS_PLACE[want.kind] and by_tick[want.tick][want.who]
    if IS_PLACE[want.kind] and not (actor and same(actor[want.kind], want.value)) then
      local got = actor
        and { tick = want.tick, who = want.who, kind = want.kind, value = actor[want.kind] }
      mismatches[#mismatches + 1] = { tick = want.tick, got = got, want = want }
    end
  end
end

---The earliest. If one state came in the place of another, say, that is one mismatch and not two.
---@param mismatches Mismatch[]
---@return Mismatch?
local function earliest(mismatches)
  table.sort(mismatches, function(a, b)
    return a.tick < b.tick
  end)
  local first = mismatches[1]
  for _, other in ipairs(mismatches) do
    local a, b = first.got or first.want, other.got or other.want
    if other.tick == first.tick and a and b and a.kind == b.kind
      and (a.who == b.who or a.name == b.name)
      and not (first.got and other.got) and not (first.want and other.want) then
      return { tick = first.tick, got = first.got or other.got, want = first.want or other.want }
    end
  end
  return first
end

---@param observed Observed
---@param wanted Happening[]
---@param within integer? With it, only the things that the rows list are checked.
---@return Mismatch?
function outcome.mismatch(observed, wanted, within)
  local followed, got, want = find_followed(observed, wanted), {}, by_track(wanted)
  local keys, mismatches = {}, {}
  for _, happening in ipairs(observed.happenings) do
    local key = track(happening)
    if want[key] or not within and is_covered(happening, followed) then
      keys[#keys + 1] = not got[key] and key or nil
      got[key] = got[key] or {}
      table.insert(got[key], happening)
    end
  end
  for key, list in pairs(want) do
    keys[#keys + 1] = not got[key] and not IS_PLACE[list[1].kind] and key or nil
  end
  for _, key in ipairs(keys) do
    mismatches[#mismatches + 1] = compare_track(got[key] or {}, want[key] or {}, within)
  end
  compare_places(observed, wanted, mismatches)
  return earliest(mismatches)
end

return outcome
