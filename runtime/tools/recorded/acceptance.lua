-- What `test --update` would accept, by kind of thing: "damage from hero to grunt", "hero's state
-- Roll". Actors of one character count as one, since which of them it was is the first to change.

---@type table<string, function>, table<string, function>
local observer, rows = ...

local MOST_LINES = 20

-- What is told first.
local RANKS = { progress = 1, shared = 1, damage = 2, event = 3 }

---@class Tally
---@field count integer
---@field total number Of damage.
---@field values string[]
---@field times string[]

local acceptance = {}

---@param name string|false|nil
---@return string
local function character_of(name)
  return (tostring(name):gsub("#%d+$", ""))
end

---@param happening Happening
---@return string
local function label_of(happening)
  local kind, who, name = happening.kind, character_of(happening.who), happening.name
  if kind == "damage" then
    return ("damage%s to %s"):format(name and " from " .. character_of(name) or "", who)
  elseif kind == "event" then
    return ("%s's event %s"):format(who, name)
  elseif kind == "progress" or kind == "shared" then
    return ("world.%s.%s"):format(kind, name)
  elseif kind == "ammo" or kind == "spent" then
    return ("%s's %s %s"):format(who, name, kind == "ammo" and "ammunition" or "firing")
  end
  return ("%s's %s %s"):format(who, kind, name or "none")
end

---@param happenings Happening[]
---@param labels table Gains those that it lacks: in a list, and as keys of their ranks.
---@return table<string, Tally>
local function tally(happenings, labels)
  local tallies = {}
  for _, happening in ipairs(happenings) do
    if happening.kind ~= "position" and happening.kind ~= "health" then
      local label = label_of(happening)
      labels[#labels + 1] = not labels[label] and label or nil
      labels[label] = RANKS[happening.kind] or math.huge
      local sum = tallies[label] or { count = 0, total = 0, values = {}, times = {} }
      tallies[label], sum.count = sum, sum.count + 1
      sum.total = sum.total + (happening.kind == "damage" and happening.value or 0)
      sum.values[sum.count] = rows.literal(happening.value == nil and {} or happening.value)
      sum.times[sum.count] = ("%d %s %s"):format(happening.tick, happening.who, happening.lasts)
    end
  end
  return tallies
end

---@param sum Tally?
---@return string
local function how_often(sum)
  local times = not sum and "never" or sum.count == 1 and "once" or sum.count .. " times"
  return sum and sum.total ~= 0 and times .. " for " .. rows.number(sum.total, 2) or times
end

---@param old Tally?
---@param now Tally?
---@return string?
local function change_of(old, now)
  if not (old and now) or how_often(old) ~= how_often(now) then
    return how_often(now) .. ", was " .. how_often(old)
  end
  for index, value in ipairs(now.values) do
    if value ~= old.values[index] then
      return value .. ", was " .. old.values[index]
    end
  end
end

---@param old Happening[]
---@param now Happening[]
---@param lines string[]
local function add_places(old, now, lines)
  local before, furthest = {}, { distance = 1 }
  for _, happening in ipairs(old) do
    before[observer.track(happening) .. happening.tick] = happening.value
  end
  for _, happening in ipairs(now) do
    local was, who = before[observer.track(happening) .. happening.tick], happening.who
    local is = was and rows.literal(happening.value)
    if was and happening.kind == "health" and is ~= rows.literal(was) then
      lines[#lines + 1] = ("%s's health: %s, was %s"):format(who, is, rows.literal(was))
    elseif was and happening.kind == "position" then
      local distance = was:distance(happening.value)
      furthest = distance > furthest.distance and { who = who, distance = distance } or furthest
    end
  end
  lines[#lines + 1] = furthest.who
    and ("positions: up to %.0f cm away, for %s"):format(furthest.distance, furthest.who)
end

---@param old Happening[]
---@param now Happening[]
---@return string summary A line for each change, each after a line's end.
---@return string[] lost The kinds of thing that are no longer there at all.
function acceptance.review(old, now)
  local labels, lines, lost, moved = {}, {}, {}, 0
  local before, after = tally(old, labels), tally(now, labels)
  table.sort(labels, function(a, b)
    return labels[a] < labels[b]
  end)
  for _, label in ipairs(labels) do
    local was, is = before[label], after[label]
    local change = change_of(was, is)
    lost[#lost + 1] = not is and label or nil
    if change then
      table.insert(lines, is and #lines + 1 or #lost, label .. ": " .. change)
    elseif table.concat(was.times, ",") ~= table.concat(is.times, ",") then
      moved = moved + 1
    end
  end
  add_places(old, now, lines)
  local shown = { "", table.unpack(lines, 1, math.min(#lines, MOST_LINES)) }
  shown[#shown + 1] = #lines > MOST_LINES and ("and %d more"):format(#lines - MOST_LINES) or nil
  shown[#shown + 1] = moved > 0 and ("kinds of thing that only moved in time: %d"):format(moved)
    or nil
  return table.concat(shown, "\n  "), lost
end

return acceptance
