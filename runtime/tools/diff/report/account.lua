-- What one cause did, summed over every window of every play.

---@class Account
---@field windows integer Those that differ.
---@field differences table<string, integer> Windows, by what differed.
---@field direct AccountLine[] What came first in its windows, the weightiest first.
---@field following AccountLine[] What came of that.
---@field shifts_chance boolean Most of its windows began to differ in their random numbers.
---@field weight number
---@field first Sighting?
---@field error Sighting? The first error that it raises.

---@class AccountLine
---@field text string
---@field what string
---@field weight number
---@field windows integer
---@field is_minor boolean
---@field is_error boolean
---@field turn integer

---@class Sighting
---@field effect Effect
---@field window Window
---@field comparison Comparison

---@type DiffHost, table
local host, words = ...
local effects = host.import("tools/diff/report/effects", words)

local TICKS_AROUND, MINOR_WEIGHT = 60, 3

local account = {}

---An actor's `data` begins as a copy of its file's.
---@param cause Cause
---@return fun(value: ValueDifference): boolean
local function edit_finder(cause)
  local function part(value, path)
    for key in path:gmatch("[^.%[%]]+") do
      if type(value) ~= "table" then
        return nil
      end
      value = value[tonumber(key) or key]
    end
    return type(value) == "table" and "table" or value
  end
  return function(value)
    for _, number in ipairs(value.kind == "data" and value.who and cause.changes or {}) do
      local change = host.changes[number]
      local rest = change.key and value.name:sub(1, #change.key) == change.key
        and value.name:sub(#change.key + 1)
      local was, now = value.was, value.now
      if rest and not rest:find("^[%w_]") and part(change.old.value, rest) == was
        and part(change.new.value, rest) == now then
        return true
      end
    end
    return false
  end
end

---@param found Effect[]
---@return Effect
local function leader_of(found)
  local leader = found[1]
  for _, effect in ipairs(found) do
    local outweighs = effect.tick == leader.tick and effect.weight > leader.weight
    leader = (effect.tick < leader.tick or outweighs) and effect or leader
  end
  return leader
end

---@param groups table[] In the order in which they were met, and also by name.
---@param found Effect[]
---@param first_tick integer
local function add_to_groups(groups, found, first_tick)
  local counted, counted_first = {}, {}
  for _, effect in ipairs(found) do
    local group = groups[effect.group]
    if not group then
      group = { effects = {}, windows = 0, firsts = 0, turn = #groups + 1 }
      groups[effect.group], groups[group.turn] = group, group
    end
    local is_first = effect.tick == first_tick or effect.what == "error"
    table.insert(group.effects, effect)
    group.windows = group.windows + (counted[group] and 0 or 1)
    group.firsts = group.firsts + (is_first and not counted_first[group] and 1 or 0)
    counted[group], counted_first[group] = true, counted_first[group] or is_first
  end
end

---@param result Account
---@param groups table[]
local function write_lines(result, groups)
  for _, group in ipairs(groups) do
    local effect = group.effects[1]
    local is_direct = group.firsts * 3 >= group.windows
    table.insert(is_direct and result.direct or result.following, {
      text = effect.tell(group.effects), what = effect.what, windows = group.windows,
      weight = effect.weight * math.sqrt(is_direct and group.firsts or group.windows),
      is_error = effect.is_raised or false, is_minor = effect.weight <= MINOR_WEIGHT,
      turn = group.turn })
  end
  for _, lines in ipairs({ result.direct, result.following }) do
    table.sort(lines, function(a, b)
      if a.is_error ~= b.is_error then
        return a.is_error
      end
      return a.weight > b.weight or a.weight == b.weight and a.turn < b.turn
    end)
  end
end

---@param cause Cause
---@return Account
function account.of(cause)
  local result = { windows = 0, differences = {}, direct = {}, following = {}, weight = 0 }
  local groups, is_edit, by_chance = {}, edit_finder(cause), 0
  for _, comparison in ipairs(cause.comparisons) do
    for _, window in ipairs(comparison.windows) do
      local found, kinds, weight = effects.of_window(window, is_edit), {}, 0
      for _, effect in ipairs(found) do
        kinds[effect.what], weight = true, math.max(weight, effect.weight)
        if effect.is_raised and not result.error then
          result.error = { effect = effect, window = window, comparison = comparison }
        end
      end
      for what in pairs(kinds) do
        result.differences[what] = (result.differences[what] or 0) + 1
      end
      if found[1] then
        local leader = leader_of(found)
        result.windows, result.weight = result.windows + 1, result.weight + weight
        result.first = result.first or { effect = leader, window = window, comparison = comparison }
        by_chance = by_chance + (window.chance and window.chance < leader.tick and 1 or 0)
        add_to_groups(groups, found, leader.tick)
      end
    end
  end
  result.shifts_chance = by_chance * 2 > result.windows
  write_lines(result, groups)
  return result
end

---Errors first, and then by how much of the play differs.
---@param a Cause
---@param b Cause
---@return boolean
function account.is_larger(a, b)
  local first, second = a.account, b.account
  if (first.error ~= nil) ~= (second.error ~= nil) then
    return first.error ~= nil
  elseif first.windows ~= second.windows then
    return first.windows > second.windows
  end
  return first.weight > second.weight or first.weight == second.weight and a.seed < b.seed
end

---The one to look at: its error, or else its first difference. Two paths take a moment to part.
---@param cause Cause
---@return Moment
function account.moment(cause)
  local sighting = cause.account.error or cause.account.first --[[@as Sighting]]
  local effect, comparison = sighting.effect, sighting.comparison
  local whole, changes = comparison.whole, { table.unpack(comparison.base) }
  local is_motion = effect.what == "position" or effect.what == "velocity"
  local tick = effect.tick + (effect.what == "error" and -1 or is_motion and TICKS_AROUND // 2 or 0)
  table.move(cause.changes, 1, #cause.changes, #changes + 1, changes)
  return {
    play = comparison.play, base = comparison.base, changes = changes, from = sighting.window.from,
    first = math.max(effect.tick - TICKS_AROUND, sighting.window.from or whole.start_tick),
    to = math.min(effect.tick + 2 * TICKS_AROUND, whole.end_tick), who = effect.who,
    tick = math.max(math.min(tick, (whole.stop_tick or whole.end_tick + 1) - 1), whole.start_tick),
  }
end

return account
