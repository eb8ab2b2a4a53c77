-- Follows a replay, and says what happened in it. Actors go by names that do not move when others
-- are added: "dummy", "dummy#2".

---@type table<string, function>, table<string, function>
local host, compare = ...

---@alias HappeningKind
---| "state" | "weapon" | "damage" | "event" | "ammo" | "spent" | "progress" | "shared"
---| "position" | "health"

---@class Happening
---@field tick integer
---@field who string An actor's name, "object door", or "world".
---@field kind HappeningKind
---@field name string|false|nil Which state, weapon, event, gun or key; or whom a damage is from.
---@field value any
---@field lasts integer? Ticks, for something that happened on each of them.

---@alias Sample { position: Vec3, health: number, played: boolean? }
---@alias Samples { tick: integer, last: boolean, actors: table<integer, Sample> }[]

---@class Notes What leaves no event, and so is noted as the replay goes.
---@field samples Samples
---@field played table<integer, true> By id.
---@field changes? Happening[] With ids for `who`. Format 1 has none.
---@field rounds table<string, integer[]> By actor and gun.
---@field paths Paths? If the replay names a file of them.
---@field tables table<string, { leaves: table<string, any>, period: integer }>

---@class Observed
---@field happenings Happening[] In order of tick. They have no positions or healths.
---@field places { tick: integer, actors: table<string, Sample> }[]
---@field played table<string, true>
---@field names table<integer, string> By id.

local SAMPLE_TICKS = 60
local SHORTEST_STREAK = 10
local DEEPEST = 8

-- A table with more values than this is looked at less often.
local LEAVES_A_TICK = 200

-- The events that are not the game's own. Tests that are stored depend on this list as it is.
local RUNTIME_EVENTS = {}
for kind in ([[spawned removed player_joined player_left refused hit shot reload projectile_hit
  jumped landed footstep trigger_enter trigger_leave montage_start montage_end section notify
  window_open window_close]]):gmatch("%S+") do
  RUNTIME_EVENTS[kind] = true
end

local observer = {}

---@param leaves table<string, any>
---@param path string
---@param value any
---@param open table<table, true?> The tables on the way here.
---@return integer count
local function add_leaves(leaves, path, value, open)
  if type(value) ~= "table" then
    leaves[path] = value
    return 1
  elseif open[value] then
    return 0
  end
  local count = 0
  open[value] = true
  for key, item in pairs(value) do
    local step = type(key) == "string" and (path == "" and key or "." .. key)
    count = count + add_leaves(leaves, path .. (step or "[" .. tostring(key) .. "]"), item, open)
  end
  open[value] = nil
  return count
end

---A value that has gone is noted as an empty table.
---@param notes Notes
---@param kind "progress"|"shared"
---@param is_last boolean
local function note_table(notes, kind, is_last)
  local before, leaves = notes.tables[kind], {}
  if world.tick % before.period ~= 0 and not is_last then
    return
  end
  local count = add_leaves(leaves, "", world[kind], {})
  notes.tables[kind] = { leaves = leaves, period = count // LEAVES_A_TICK + 1 }
  local function note(name, value)
    table.insert(notes.changes, { tick = world.tick, kind = kind, name = name, value = value })
  end
  for name, value in pairs(leaves) do
    local old = before.leaves[name]
    if value ~= old and (value == value or old == old) then
      note(name, value)
    end
  end
  for name in pairs(before.leaves) do
    if leaves[name] == nil then
      note(name, {})
    end
  end
end

---@param notes Notes
---@param actor Actor
local function note_rounds(notes, actor)
  local key, ammo, reserve = actor.id .. " " .. actor.weapon, actor.ammo, actor.reserve
  local old = notes.rounds[key]
  if old and old[1] == ammo and old[2] == reserve then
    return
  end
  notes.rounds[key] = { ammo, reserve }
  local is_spent = old and old[1] > ammo and old[2] == reserve
  table.insert(notes.changes, {
    tick = world.tick, who = actor.id, kind = is_spent and "spent" or "ammo", name = actor.weapon,
    value = is_spent and old[1] - ammo or notes.rounds[key],
  })
end

---@param notes Notes
---@param is_last boolean
local function note_places(notes, is_last)
  local actors, samples = {}, notes.samples
  for _, actor in ipairs(world.actors()) do
    actors[actor.id] = { position = actor.position, health = actor.health }
  end
  for _, player in ipairs(world.players()) do
    if player.actor then
      actors[player.actor.id].played = true
    end
  end
  local again = samples[1] and samples[#samples].tick == world.tick
  samples[#samples + (again and 0 or 1)] = { tick = world.tick, last = is_last, actors = actors }
end

---@param format integer
---@param progress table? What the play starts with, which is no change.
---@return Notes
function observer.begin(format, progress)
  local tables = { progress = { leaves = {}, period = 1 }, shared = { leaves = {}, period = 1 } }
  add_leaves(tables.progress.leaves, "", progress or {}, {})
  local changes = format > 1 and {} or nil
  return { samples = {}, played = {}, rounds = {}, tables = tables, changes = changes }
end

---At the start, after each tick, and once more at the end.
---@param notes Notes
---@param is_last boolean
function observer.note(notes, is_last)
  if world.tick % SAMPLE_TICKS == 0 or is_last then
    note_places(notes, is_last)
  end
  if not notes.changes then
    return
  end
  for _, player in ipairs(world.players()) do
    if player.actor then
      notes.played[player.actor.id] = true
    end
  end
  for _, actor in ipairs(world.actors()) do
    if actor.ammo then
      note_rounds(notes, actor)
    end
  end
  note_table(notes, "progress", is_last)
  note_table(notes, "shared", is_last)
end

---@param t Test
---@return table<integer, string> names By id.
function observer.name_actors(t)
  local names, counts = {}, {}
  for _, event in ipairs(t:events("spawned")) do
    local count = (counts[event.character] or 0) + 1
    counts[event.character] = count
    names[host.id_of(event.actor)] = event.character .. (count > 1 and "#" .. count or "")
  end
  return names
end

---A value as a row can hold it. A vector inside a table is left out: it is nearly always a place,
---which any change of speed would move.
---@param value any
---@param names table<integer, string>
---@param depth integer
---@return any
local function plain(value, names, depth)
  local kind = compare.kind_of(value)
  if kind == "table" then
    local copy = {}
    for key, item in pairs(depth < DEEPEST and value or {}) do
      copy[key] = plain(item, names, depth + 1)
    end
    return copy
  elseif kind == "vec3" then
    return depth == 0 and value or nil
  elseif kind == "number" or kind == "string" or kind == "boolean" then
    return value
  end
  local is_actor, id = pcall(host.id_of, value)
  local is_object, label = pcall(host.label_of, value)
  return is_actor and names[id] or is_object and "object " .. label or kind
end

---@param event Event
---@param names table<integer, string>
---@return Happening?
local function from_event(event, names)
  local is_of_object = not event.actor and pcall(host.label_of, event.object)
  local subject, kind = event.actor or is_of_object and event.object, event.kind
  local happening = { tick = event.tick, who = subject and plain(subject, names, 1) or "world" }
  if kind == "state" or kind == "weapon_changed" then
    happening.kind, happening.name = kind == "state" and kind or "weapon", event.to or false
  elseif kind == "damage" then
    happening.kind, happening.value = kind, event.amount
    happening.name = event.source and plain(event.source, names, 1)
  elseif not RUNTIME_EVENTS[kind] then
    local fields = plain(event, names, 0)
    fields.tick, fields.kind, fields.actor = nil, nil, nil
    fields.object = not is_of_object and fields.object or nil
    happening.kind, happening.name, happening.value = "event", kind, fields
  end
  return happening.kind and happening
end

---Happenings with the same track are the same thing, at other times or with other values.
---@param happening Happening
---@return string
function observer.track(happening)
  return happening.who .. "\n" .. happening.kind .. "\n" .. tostring(happening.name)
end

---What happens on every tick for a while becomes one happening, with the last of its values or
---the sum of its damage.
---@param happenings Happening[]
---@return Happening[]
local function fold_streaks(happenings)
  local open, streaks, folded = {}, {}, {}
  for index, happening in ipairs(happenings) do
    local track = observer.track(happening)
    local streak = open[track]
    if not streak or happening.tick > streak.last.tick + 1 or happening.kind == "spent" then
      streak = { first = happening, sum = 0 }
    end
    streak.sum = streak.sum + (happening.kind == "damage" and tonumber(happening.value) or 0)
    open[track], streaks[index], streak.last = streak, streak, happening
  end
  for index, happening in ipairs(happenings) do
    local streak = streaks[index]
    local lasts = streak.last.tick - streak.first.tick + 1
    if lasts >= SHORTEST_STREAK and happening == streak.first then
      happening.lasts = lasts
      happening.value = happening.kind == "damage" and streak.sum or streak.last.value
    end
    folded[#folded + 1] = (lasts < SHORTEST_STREAK or happening.lasts) and happening or nil
  end
  return folded
end

---@param t Test
---@param notes Notes
---@return Observed
function observer.gather(t, notes)
  local names, last_tick = observer.name_actors(t), notes.samples[#notes.samples].tick
  local happenings, places, played = {}, {}, {}
  for _, event in ipairs(t:events()) do
    happenings[#happenings + 1] = event.tick <= last_tick and from_event(event, names) or nil
  end
  for _, change in ipairs(notes.changes) do
    happenings[#happenings + 1] = {
      tick = change.tick, who = names[change.who] or "world", kind = change.kind,
      name = change.name, value = plain(change.value, names, 0),
    }
  end
  table.sort(happenings, function(a, b)
    return a.tick < b.tick
  end)
  for index, sample in ipairs(notes.samples) do
    places[index] = { tick = sample.tick, actors = {} }
    for id, actor in pairs(sample.actors) do
      places[index].actors[names[id]] = actor
    end
  end
  for id in pairs(notes.played) do
    played[names[id]] = true
  end
  return { happenings = fold_streaks(happenings), places = places, played = played, names = names }
end

return observer
