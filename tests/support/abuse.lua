-- Calls a function of the API correctly, and then with each argument and option spoilt in turn.
-- It runs in both Lua states. tests/e2e/test_wrong_arguments.py writes lib.api from api/.
local api = require("lib.api")

local abuse = {}

local NAN, INFINITY = 0 / 0, math.huge
local TRIES_FOR_A_GOOD_CALL, WILD_CALLS = 400, 12
local NAMES = {
  "hero", "Idle", "Dummy", "rifle", "sword_combo", "Attack1", "attack", "move_forward", "hand_r",
  "max_speed", "arena", "game", "run", "arrow", "#ff8000", api.sound,
}

local function raise()
  error("a metamethod ran")
end

local function pick(list)
  return list[math.random(#list)]
end

-- Each has a `value`. One that is `nan` must be refused wherever a number or a vector is wanted.
---@param handles any[] Further values, such as stale handles.
function abuse.spoilt_values(handles)
  local loop = {}
  loop[1], loop.loop = loop, loop
  local traps = { __index = raise, __newindex = raise, __len = raise, __tostring = raise }
  local values = {
    false, true, 0, -1, 1e-320, 1e6, -1e6, 1e9, 1e300, INFINITY, -INFINITY, math.mininteger,
    "", "a\0b", "%n%s%s\xff", ("long"):rep(300), "../..",
    vec3.zero, vec3(1e6, -1e6, 1e6), vec3(1e-170, 0, 0), vec3(1e300, 0, 0), vec3(0, 0, -INFINITY),
    {}, { NAN, [true] = {} }, loop, setmetatable({}, traps), raise, coroutine.create(raise),
    table.unpack(handles),
  }
  local spoilt = { {}, { value = NAN, nan = "number" }, { value = vec3(0, NAN, 0), nan = "Vec3" } }
  for _, value in ipairs(values) do
    table.insert(spoilt, { value = value })
  end
  return spoilt
end

-- `samples` has a function for each type that cannot be guessed.
local function good_value(kind, samples)
  if kind:find('^%(?"') then
    return kind:match('"(.-)"')
  end
  local name = kind:match("%w+")
  if samples[name] then
    return samples[name]()
  elseif api.fields[name] and name ~= "Vec3" then
    local options = {}
    for _, field in ipairs(api.fields[name]) do
      if not field.optional then
        options[field.name] = good_value(field.type, samples)
      end
    end
    return options
  end
  local callback = function() return 1 end
  local plain = {
    number = 1, integer = 1, any = 1, boolean = true, table = {}, Vec3 = vec3(1, 2, 3),
    fun = callback, Callback = callback,
  }
  return plain[name] or pick(NAMES)
end

local function copy(value)
  if type(value) ~= "table" then
    return value
  end
  local result = {}
  for key, item in pairs(value) do
    result[key] = copy(item)
  end
  return result
end

local function try(subject, arguments, what)
  local succeeded, problem = subject.call(table.unpack(arguments, 1, #subject.parameters))
  local is_clear = type(problem) == "string" and not problem:find("0x%x%x%x%x%x")
  assert(succeeded or is_clear, what .. " failed with no clear message")
  return succeeded, problem
end

local function good_arguments(subject)
  local succeeded, problem
  for attempt = 1, TRIES_FOR_A_GOOD_CALL do
    local arguments = {}
    for index, parameter in ipairs(subject.parameters) do
      if not parameter.optional or attempt < TRIES_FOR_A_GOOD_CALL / 2 then
        arguments[index] = good_value(parameter.type, subject.samples)
      end
    end
    succeeded, problem = try(subject, copy(arguments), subject.name)
    if succeeded or subject.lenient and attempt == TRIES_FOR_A_GOOD_CALL then
      return arguments
    end
  end
  error(("no call of %s succeeded; add to NAMES. The last: %s"):format(subject.name, problem))
end

-- `put` sets the slot in a fresh copy of the good arguments.
local function spoil(subject, good, slot, put)
  local what = subject.name .. "'s " .. slot.name
  for _, spoilt in ipairs(subject.spoilt) do
    local arguments = copy(good)
    put(arguments, spoilt.value)
    local accepted = try(subject, arguments, what)
    local must_refuse = spoilt.nan and slot.type:find(spoilt.nan) and slot.name ~= "..."
    assert(subject.lenient or not (accepted and must_refuse), what .. " took a NaN")
  end
end

-- `subject` has a `name`, `parameters`, `samples`, `spoilt` values, and `call`, which answers as
-- pcall does. A `lenient` one is no part of the simulation: it may take a NaN, and may need more
-- set up than it is given.
function abuse.run(subject)
  local good = good_arguments(subject)
  for index, parameter in ipairs(subject.parameters) do
    spoil(subject, good, parameter, function(arguments, value) arguments[index] = value end)
    local fields = type(good[index]) == "table" and api.fields[parameter.type:match("%w+")]
    for _, field in ipairs(fields or {}) do
      spoil(subject, good, field, function(arguments, value)
        arguments[index][field.name] = value
      end)
    end
  end
  for _ = 1, WILD_CALLS do
    local arguments = {}
    for index = 1, #subject.parameters do
      arguments[index] = pick(subject.spoilt).value
    end
    try(subject, arguments, subject.name)
  end
end

return abuse
