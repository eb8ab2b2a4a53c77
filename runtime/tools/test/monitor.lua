-- What the monkey looks for, as two calls that any test can make: t:monitor and t:not_stuck.

---@type table<string, function>, table<string, function>
local host, compare = ...

local monitor = {}

local SETTINGS_MODULE = "tests.monkey"
local SETTINGS_KEYS = { invariants = "table", floor = "number", patience = "number" }
local DEFAULT_PATIENCE = 10

-- How far an actor may be from the level's solids: below the lowest, and in any other direction.
local DEPTH, REACH = 1000, 10000

-- While it looks for a way out of a state, it holds each control for so long, and then lets go.
local HOLD_TICKS, PAUSE_TICKS = 30, 10

-- While it does so actors are shielded, which is not the game's doing, so invariants are not asked.
local probing = false

---@return MonkeySettings
local function read_settings()
  local found, settings = pcall(require, SETTINGS_MODULE)
  if not found and tostring(settings):find('no module "' .. SETTINGS_MODULE .. '"', 1, true) then
    return {}
  elseif not found then
    error(settings, 0)
  elseif type(settings) ~= "table" then
    error("tests/monkey.lua:1: this file must return a table", 0)
  end
  for key, value in pairs(settings) do
    if type(value) ~= SETTINGS_KEYS[key] then
      local text = 'tests/monkey.lua:1: "%s" is not understood; the table takes `invariants`'
        .. " (a table of functions), `floor` and `patience` (numbers)"
      error(text:format(key), 0)
    end
  end
  return settings
end

---@param actor Actor
---@return table
local function class_of_state(actor)
  return actor.state and host.state_class(actor.state) or { resting = true }
end

---@param floor number?
local function check_places(floor)
  local low, high = host.level_bounds()
  floor = floor or low.z - DEPTH
  for _, actor in ipairs(world.actors()) do
    local at = actor.position
    local away = math.max(low.x - at.x, at.x - high.x, low.y - at.y, at.y - high.y, at.z - high.z)
    if (at.z < floor or away > REACH) and not class_of_state(actor).final then
      local text = "a %s is out of the world\n  %s is at %s, in the state %s"
      error(text:format(actor.character, actor, at, actor.state), 0)
    end
  end
end

---Gives the function to call after each tick.
---@param t Test
---@param options { choices: table<integer, any>? }
---@return fun()
function monitor.begin(t, options)
  local settings, menus = read_settings(), host.open_menus(host, compare)
  local choices = options.choices or {}
  return function()
    if choices[world.tick] then
      menus.choose(choices[world.tick])
    end
    check_places(settings.floor)
    for name, invariant in pairs(not probing and settings.invariants or {}) do
      local ran, result = pcall(invariant, t)
      if not ran or result == false then
        local reason = ran and "" or "\n  " .. compare.label(result)
        error(('the invariant "%s" does not hold%s'):format(name, reason), 0)
      end
    end
  end
end

---@param actor Actor
---@return boolean
local function may_stay(actor)
  local class = class_of_state(actor)
  local initial_state = world.content("characters/" .. actor.character).initial_state
  return class.final or class.resting or actor.state == initial_state
end

---Steps until every suspect has left its state, and forgets each one that does.
---@param t Test
---@param suspects table<Actor, string>
---@param ticks integer
local function watch(t, suspects, ticks)
  for _ = 1, ticks do
    if not next(suspects) then
      return
    end
    t:step()
    for actor, state in pairs(suspects) do
      if not actor.valid or actor.state ~= state then
        suspects[actor] = nil
      end
    end
  end
end

---@param t Test
---@param suspects table<Actor, string>
---@param set fun(input: Input, amount: number)
---@param amount number
local function try_control(t, suspects, set, amount)
  for _, phase in ipairs({ { amount, HOLD_TICKS }, { 0, PAUSE_TICKS } }) do
    for actor in pairs(suspects) do
      set(actor.input, phase[1])
    end
    watch(t, suspects, phase[2])
  end
end

---@return { set: fun(input: Input, amount: number), amount: number }[]
local function all_controls()
  local controls, file = {}, world.content("input")
  for action in pairs(file.actions or {}) do
    local function set(input, amount)
      input[amount == 0 and "release" or "press"](input, action)
    end
    table.insert(controls, { set = set, amount = 1 })
  end
  for axis in pairs(file.axes or {}) do
    local function set(input, amount)
      input:set_axis(axis, amount)
    end
    table.insert(controls, { set = set, amount = 1 })
    table.insert(controls, { set = set, amount = -1 })
  end
  return controls
end

---@param t Test
function monitor.not_stuck(t)
  local patience = read_settings().patience or DEFAULT_PATIENCE
  local suspects, controls, shielded = {}, all_controls(), {}
  for _, actor in ipairs(world.actors()) do
    if not may_stay(actor) then
      -- Being knocked out of a state is no way to leave it.
      suspects[actor], shielded[actor] = actor.state, host.shield(actor, true)
      for _, control in ipairs(controls) do
        control.set(actor.input, 0)
      end
    end
  end
  local was_paused = world.paused
  probing, world.paused = true, false
  watch(t, suspects, host.ticks_for(patience))
  for _, control in ipairs(controls) do
    try_control(t, suspects, control.set, control.amount)
  end
  if world.paused then -- by rules that insist, and then no state could be left
    suspects = {}
  end
  probing, world.paused = false, was_paused or world.paused
  for actor, was_invulnerable in pairs(shielded) do
    if actor.valid then
      host.shield(actor, was_invulnerable)
    end
  end
  local actor, state = next(suspects)
  if actor then
    local text = "the state %s is never left\n  %s stayed in it for %g s with no input, and then"
      .. " under every control in turn.\n  If that is meant, set %s.resting = true."
    error(text:format(state, actor, patience, state), 0)
  end
end

return monitor
