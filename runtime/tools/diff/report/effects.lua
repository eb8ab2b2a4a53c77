-- Each way in which one window differs, as an effect that can be counted with its like.

---@class Window One that differs, as journals_compare gives it.
---@field from integer? Its start, if it began from the base's world.
---@field to integer
---@field values ValueDifference[]
---@field events_were SeenEvent[]
---@field events_now SeenEvent[]
---@field error_was { text: string, tick: integer }?
---@field error_now { text: string, tick: integer }?
---@field chance integer? When math.random had first been called more or less often.

---@class ValueDifference
---@field kind "field"|"data"|"file"
---@field who string?
---@field name string
---@field tick integer
---@field was any
---@field now any
---@field gap number The widest in the window.

---@class SeenEvent
---@field tick integer
---@field kind string
---@field who string?
---@field fields table<string, any>

---@class Effect
---@field group string Those with the same one are told of together.
---@field what string A field, an event's kind, "data" or "error".
---@field weight number How much a player would mind.
---@field tick integer
---@field who string?
---@field was string
---@field now string
---@field gap number?
---@field is_late boolean? Its tick is only the end of its window.
---@field tell fun(effects: Effect[]): string Words for a group of them.

---@type DiffHost, table
local _, words = ...

local effects = {}

local ERROR_WEIGHT, OWN_EVENT_WEIGHT, DATA_WEIGHT = 100, 8, 6

local PREPOSITIONS = { damage = " on ", state = " by ", shot = " by " }

local FIELD_WEIGHTS = {
  exists = 8, health = 7, max_health = 7, ammo = 6, reserve = 6, team = 6, weapons = 6, traits = 6,
  solid = 6, paused = 6, weapon = 5, position = 5, state = 4, projectile = 4,
}
local EVENT_WEIGHTS = {
  damage = 10, level_loaded = 10, spawned = 7, removed = 7, shot = 6.5, reload = 5, state = 4.5,
  weapon_changed = 4.5, trigger_enter = 4.5, trigger_leave = 3, trait_start = 5, trait_stop = 4,
  hit = 3, projectile_hit = 3, refused = 3, landed = 2, footstep = 1, montage_start = 2,
  montage_end = 2, notify = 2, window_open = 2, window_close = 2, section = 2,
}

---@param event SeenEvent
---@return string noun
local function noun_of(event)
  local kind, fields = event.kind, event.fields
  return kind == "damage" and "hit"
    or kind == "shot" and words.value(fields.weapon) .. " shot"
    or kind == "state" and "change(s) of state to " .. words.value(fields.to)
    or ('"%s" event'):format(kind)
end

---Its fields but for places and directions, which differ whenever anything has moved.
---@param event SeenEvent
---@return table<string, string>
local function plain_fields(event)
  local fields = {}
  for key, value in pairs(event.fields) do
    fields[key] = not words.is_vector(value) and key ~= "impacts" and words.value(value) or nil
  end
  return fields
end

---@param event SeenEvent?
---@param fields table? In place of its plain ones.
---@return string
local function describe(event, fields)
  return event and ("%s %s"):format(event.kind, words.exact(fields or plain_fields(event)))
    or "no such event"
end

---@param list Effect[]
---@return string[] kinds Characters and labels, each once.
local function kinds_in(list)
  local names, is_listed = {}, {}
  for _, effect in ipairs(list) do
    local name = effect.who and effect.who:gsub("#%d+$", "")
    names[#names + 1] = not is_listed[name or ""] and name or nil
    is_listed[name or ""] = true
  end
  return names
end

---@param list Effect[]
---@return string
local function whom(list)
  local names = kinds_in(list)
  return #names > 0 and (PREPOSITIONS[list[1].what] or " of ") .. words.list(names, 3) or ""
end

---@param event SeenEvent
---@param how string
---@param effect table
---@return Effect
local function of_event(event, how, effect)
  effect.group, effect.what = how .. " " .. noun_of(event), event.kind
  effect.tick, effect.who = effect.tick or event.tick, event.who
  effect.weight = (EVENT_WEIGHTS[event.kind] or OWN_EVENT_WEIGHT) * (effect.weight or 1)
  return effect
end

---@param found Effect[]
---@param was SeenEvent
---@param now SeenEvent
local function add_alterations(found, was, now)
  local old, new, keys = plain_fields(was), plain_fields(now), {}
  for _, side in ipairs({ old, new }) do
    for key in pairs(side) do
      keys[key] = old[key] ~= new[key] or nil
    end
  end
  for key in pairs(keys) do
    local is_amount = was.kind == "damage" and key == "amount"
    local pair = words.contrast(now.fields[key], was.fields[key])
    local is_number = type(was.fields[key]) == "number"
    table.insert(found, of_event(was, "altered " .. key .. (is_number and "" or pair), {
      was = describe(was), now = describe(now), pair = pair,
      weight = is_amount and 1.1 or was.kind == "damage" and 0.6 or 1,
      tell = function(list)
        local order, counts = {}, {}
        for _, effect in ipairs(list) do
          order[#order + 1] = not counts[effect.pair] and effect.pair or nil
          counts[effect.pair] = (counts[effect.pair] or 0) + 1
        end
        local verb, parts = is_amount and " dealt " or " had " .. key .. " ", {}
        for index = 1, #order <= 3 and #order or 0 do
          parts[index] = words.count(counts[order[index]], noun_of(was)) .. verb .. order[index]
        end
        return #parts > 0 and table.concat(parts, "; ")
          or words.count(#list, noun_of(was)) .. verb .. "other values, such as " .. order[1]
      end }))
  end
  if not next(keys) then
    local moved = words.exact(was.fields) ~= words.exact(now.fields)
    table.insert(found, of_event(was, moved and "moved" or "reordered", {
      was = describe(was, was.fields), weight = 0.1,
      now = moved and describe(now, now.fields) or "in another order",
      tell = function(list)
        return words.count(#list, noun_of(was))
          .. (moved and " had another place or direction" or " came in another order")
      end }))
  end
end

---@param found Effect[]
---@param was SeenEvent
---@param now SeenEvent
local function add_retiming(found, was, now)
  local way = now.tick < was.tick and "earlier" or "later"
  table.insert(found, of_event(was, way, {
    tick = math.min(was.tick, now.tick), gap = math.abs(now.tick - was.tick), weight = 0.7,
    was = describe(was) .. " at tick " .. was.tick, now = describe(now) .. " at tick " .. now.tick,
    tell = function(list)
      local least, most = math.huge, 0
      for _, effect in ipairs(list) do
        least, most = math.min(least, effect.gap), math.max(most, effect.gap)
      end
      return ("%s%s came %s%s %s"):format(words.count(#list, noun_of(was)), whom(list),
        least < most and "up to " or "", words.count(most, "tick"), way)
    end }))
end

---@param found Effect[]
---@param was SeenEvent?
---@param now SeenEvent?
local function add_unpaired(found, was, now)
  local event = was or now --[[@as SeenEvent]]
  table.insert(found, of_event(event, was and "lost" or "gained", {
    was = describe(was), now = describe(now),
    tell = function(list)
      return words.count(#list, (was and "" or "new ") .. noun_of(event)) .. whom(list)
        .. (was and " did not happen" or " happened")
    end }))
end

---Takes out of both lists those that have the same mark, and gives each pair to `add`.
---@param found Effect[]
---@param lists SeenEvent[][] The old, and the new.
---@param mark fun(event: SeenEvent): string
---@param add fun(found: Effect[], was: SeenEvent, now: SeenEvent)
local function pair_off(found, lists, mark, add)
  local waiting, is_paired, rest = {}, {}, { {}, {} }
  for index = #lists[2], 1, -1 do
    local key = mark(lists[2][index])
    waiting[key] = waiting[key] or {}
    table.insert(waiting[key], lists[2][index])
  end
  for _, was in ipairs(lists[1]) do
    local now = table.remove(waiting[mark(was)] or {})
    if now then
      add(found, was, now)
      is_paired[now] = true
    else
      table.insert(rest[1], was)
    end
  end
  for _, now in ipairs(lists[2]) do
    rest[2][#rest[2] + 1] = not is_paired[now] and now or nil
  end
  lists[1], lists[2] = rest[1], rest[2]
end

---@param found Effect[]
---@param window Window
local function add_events(found, window)
  local function sort_of(event)
    return noun_of(event) .. "/" .. (event.who or "")
  end
  local lists, shifted = { window.events_were, window.events_now }, {}
  pair_off(shifted, lists, words.exact, add_alterations)
  local has_others = #lists[1] + #lists[2] > 0
  -- One event more or less shifts the others of its tick, which is no news.
  table.move(shifted, 1, has_others and 0 or #shifted, #found + 1, found)
  pair_off(found, lists, function(event)
    return event.tick .. describe(event) .. (event.who or "")
  end, add_alterations)
  pair_off(found, lists, function(event)
    return event.tick .. sort_of(event)
  end, add_alterations)
  pair_off(found, lists, sort_of, add_retiming)
  for _, was in ipairs(lists[1]) do
    add_unpaired(found, was, nil)
  end
  for _, now in ipairs(lists[2]) do
    add_unpaired(found, nil, now)
  end
end

---@param value ValueDifference
---@return string
local function subject_of(value)
  return value.kind == "file" and value.name .. (value.who and " in " .. value.who or "")
    or value.who and value.who .. "'s " .. value.name or value.name
end

---@param list Effect[]
---@return Effect
local function widest_of(list)
  local widest = list[1]
  for _, effect in ipairs(list) do
    widest = math.abs(effect.gap) > math.abs(widest.gap) and effect or widest
  end
  return widest
end

---@param value ValueDifference
---@param list Effect[]
---@return string
local function tell_value(value, list)
  local widest = widest_of(list)
  if value.kind == "field" and value.name == "exists" then
    return value.who .. (value.now and " was there, and had not been" or " was not there")
  elseif value.kind == "field" and value.name == "position" then
    return ("%s strayed up to %s cm from the old path"):format(words.list(kinds_in(list), 3),
      words.size(widest.gap))
  elseif value.name == "projectile" and not value.who then
    return widest.gap == 0 and "other projectiles were in flight"
      or ("projectiles strayed up to %s cm from the old path"):format(words.size(widest.gap))
  end
  local text = subject_of(value) .. " was " .. words.contrast(value.now, value.was)
  local grows = type(value.was) == "number" and type(value.now) == "number"
    and math.abs(widest.gap) > math.abs(value.now - value.was) + 1e-6
  return grows and ("%s, and differed by up to %s"):format(text, words.size(widest.gap)) or text
end

---What is inside one field is told of together: "data.turn" for "data.turn.ends".
---@param name string
---@return string
local function family_of(name)
  return name:match("^world%.%w+%.[^.[]*") or name:match("^[^.[]*%.?[^.[]*")
end

---@param value ValueDifference
---@return Effect
local function of_value(value)
  local is_field = value.kind == "field"
  local name = is_field and value.name or subject_of(value)
  return {
    group = is_field and value.name or "data " .. family_of(value.name),
    what = is_field and value.name or "data",
    weight = is_field and (FIELD_WEIGHTS[value.name] or 2) or value.who and value.kind == "data"
      and not value.name:find("^data") and 2.5 or DATA_WEIGHT,
    tick = value.tick, gap = value.gap, is_late = value.kind == "file",
    who = value.kind ~= "file" and value.who or nil,
    was = name .. " " .. words.value(value.was), now = name .. " " .. words.value(value.now),
    tell = function(list)
      return tell_value(value, list)
    end,
  }
end

---@param window Window
---@return Effect
local function of_error(window)
  local was, now = window.error_was, window.error_now
  local is_new = now and not (was and was.tick < now.tick)
  local fault = is_new and now or was --[[@as table]]
  local text = words.first_line(fault.text)
  return {
    group = "error " .. text, what = "error", tick = fault.tick, is_raised = is_new or nil,
    weight = is_new and ERROR_WEIGHT or OWN_EVENT_WEIGHT,
    was = is_new and "no error" or text, now = is_new and text or "no error",
    tell = function()
      return (is_new and "raises an error: " or "no longer raises the error ") .. text
    end,
  }
end

---@param window Window
---@param is_edit fun(value: ValueDifference): boolean Whether it only repeats what was edited.
---@return Effect[]
function effects.of_window(window, is_edit)
  local found = { (window.error_was or window.error_now) and of_error(window) or nil }
  add_events(found, window)
  for _, value in ipairs(window.values) do
    found[#found + 1] = not is_edit(value) and of_value(value) or nil
  end
  return found
end

return effects
