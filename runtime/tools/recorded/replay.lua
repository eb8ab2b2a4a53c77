-- t:replay, which starts the real game and plays rows of input as its players.

---@type table<string, function>, table<string, function>
local host, compare = ...
local show = compare.show

local expect = host.load("expect", host, compare)
local observer, paths = expect.observer, expect.paths

local FORMAT = 2
local PLAY_KEYS = { "format", "level", "seed", "players", "from", "ticks", "inputs", "paths" }
local FROM_KEYS = { "tick", "start", "progress", "names", "held", "last_id" }
local ROW_KEYS = {
  1, "player", "present", "driven", "press", "release", "tap", "axes", "aim", "console", "it",
  "command", "fields", "name", "look", "lag",
}

---@class Replaying
---@field t Test
---@field present integer A bit for each player.
---@field driven integer
---@field missing table<string, true> Controls that the game no longer has.
---@field notes Notes

local replay = {}

---@type Notes?
local latest_notes

---@param value any
---@param what string
---@param keys any[]
local function check_keys(value, what, keys)
  if type(value) ~= "table" then
    error(what .. " must be a table, not " .. show(value), 0)
  end
  local known = {}
  for _, key in ipairs(keys) do
    known[key] = true
  end
  for key in pairs(value) do
    if not known[key] then
      error(("%s has no key %s; it takes %s"):format(what, show(key), show(keys)), 0)
    end
  end
end

---@param value any
---@param what string
---@param least integer
---@param most integer
---@return integer
local function whole(value, what, least, most)
  local number = type(value) == "number" and math.tointeger(value)
  if not number or number < least or number > most then
    local text = "%s must be a whole number from %d to %d, not %s"
    error(text:format(what, least, most, show(value)), 0)
  end
  return number
end

---@param notes Notes
---@param is_last boolean
local function note(notes, is_last)
  observer.note(notes, is_last)
  if notes.paths then
    paths.note(notes.paths, notes.samples[1] and notes.samples[#notes.samples].tick == world.tick)
  end
end

---@param replaying Replaying
---@param tick integer
local function step_to(replaying, tick)
  while world.tick < tick do
    replaying.t:step()
    host.end_tick()
    note(replaying.notes, false)
  end
end

---@param replaying Replaying
---@param name string
---@param known boolean
local function note_control(replaying, name, known)
  if not known and not replaying.missing[name] then
    replaying.missing[name] = true
    log("content/input.json has no " .. show(name) .. ", so the replay leaves it out")
  end
end

---@param mask integer
---@param player integer
---@param value boolean?
---@return integer
local function with_bit(mask, player, value)
  local bit = 1 << (player - 1)
  return value == nil and mask or value and mask | bit or mask & ~bit
end

---@param replaying Replaying
---@param player integer
---@param actions string|string[]|nil
---@param pressed boolean
---@param held boolean
local function set_actions(replaying, player, actions, pressed, held)
  ---@type string[]
  local names = type(actions) == "table" and actions or { actions }
  for _, name in ipairs(names) do
    note_control(replaying, name, host.action(player, name, pressed, held))
  end
end

---@param replaying Replaying
---@param player integer
---@param row table
local function set_controls(replaying, player, row)
  for _, key in ipairs({ "axes", "aim", "look", "lag" }) do
    if row[key] ~= nil and type(row[key]) ~= "table" then
      error(("%s must be a table, in %s"):format(key, show(row)), 0)
    end
  end
  if row.lag then
    host.lag(player, row.lag[1], row.lag[2])
  end
  set_actions(replaying, player, row.release, false, false)
  set_actions(replaying, player, row.tap, true, false)
  set_actions(replaying, player, row.press, true, true)
  for name, value in pairs(row.axes or {}) do
    note_control(replaying, name, host.axis(player, name, value))
  end
  local aim = row.look or row.aim
  if row.look and row.aim then
    error("a row has either aim or look, not both as in " .. show(row), 0)
  elseif aim then
    host.aim(player, aim[1], aim[2], row.look ~= nil)
  end
end

---@param replaying Replaying
---@param player integer
---@param row table
local function play_between_ticks(replaying, player, row)
  if row.name then
    host.name(player, row.name)
  end
  if row.console then
    host.console(player, row.console, row.it or 0)()
  end
  if row.command then
    replaying.t:send(row.command, row.fields, player)
  end
end

---@param replaying Replaying
---@param level string|table
---@param from table? What a level load or a save file left to the game.
local function begin_play(replaying, level, from)
  local players = replaying.present
  host.masks(players, players)
  if not from then
    replaying.t:level(level)
    replaying.t:start_rules()
    return host.admit(players)
  end
  check_keys(from, "a replay's `from`", FROM_KEYS)
  for player, actions in pairs(from.held or {}) do
    set_actions(replaying, player, actions, false, true)
  end
  host.begin_from(level, players, from, from.names or {})
end

---@param replaying Replaying
---@param row table
---@param last_tick integer
local function play_row(replaying, row, last_tick)
  check_keys(row, "a row of inputs", ROW_KEYS)
  local player = whole(row.player or 1, "a row's player", 1, 16)
  if row.console or row.command or row.name then
    step_to(replaying, whole(row[1], "the tick of " .. show(row), world.tick, last_tick))
    return play_between_ticks(replaying, player, row)
  end
  step_to(replaying, whole(row[1], "the tick of " .. show(row), world.tick + 1, last_tick) - 1)
  replaying.present = with_bit(replaying.present, player, row.present)
  replaying.driven = with_bit(with_bit(replaying.driven, player, row.present), player, row.driven)
  host.masks(replaying.present, replaying.driven)
  set_controls(replaying, player, row)
end

---@param play any
local function check_format(play)
  if type(play) == "table" and whole(play.format, "the replay's format", 1, 1 << 30) > FORMAT then
    local text = "this replay has format %d, and this Riposte reads up to %d; use a newer one"
    error(text:format(play.format, FORMAT), 0)
  end
  check_keys(play, "a replay", PLAY_KEYS)
end

---@param inputs any
---@return table[]
local function read_inputs(inputs)
  local rows = type(inputs) == "string" and host.beside(inputs)() or inputs
  if type(rows) ~= "table" then
    error("the inputs must be a list, or a file that returns one, not " .. show(inputs), 0)
  end
  compare.check_list(rows, "the inputs")
  return rows
end

---@param t Test
---@param play table
---@return table<string, Actor>
function replay.play(t, play)
  check_format(play)
  local ticks, players = whole(play.ticks, "the replay's ticks", 0, 1 << 30), 0
  for _, player in ipairs(play.players or { 1 }) do
    players = with_bit(players, whole(player, "a player", 1, 16), true)
  end
  local inputs = read_inputs(play.inputs or {})
  host.begin(whole(play.seed or t.seed, "the seed", math.mininteger, math.maxinteger))
  local replaying = { t = t, present = players, driven = players, missing = {} }
  begin_play(replaying, play.level or world.content("game").start_level, play.from)
  whole(ticks, "the replay's ticks", world.tick, 1 << 30)
  local notes = observer.begin(play.format, play.from and play.from.progress)
  notes.paths = play.paths and notes.changes and paths.begin(play.paths)
  replaying.notes = notes
  note(notes, false)
  for _, row in ipairs(inputs) do
    play_row(replaying, row, ticks)
  end
  step_to(replaying, ticks)
  note(notes, true)
  host.masks(replaying.present, 0)
  latest_notes = notes
  local actors = {}
  for id, name in pairs(observer.name_actors(t)) do
    actors[name] = world.actor(id)
  end
  return actors
end

---@param t Test
---@param rows table[]
---@param options table?
---@param may_update boolean
function replay.expect(t, rows, options, may_update)
  if not latest_notes then
    error("t:expect checks what came of t:replay, which must come first", 0)
  end
  expect.check(t, latest_notes, rows, options, may_update)
end

return replay
