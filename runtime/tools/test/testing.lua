-- `test` and the `t` that a test is given; api/tests.lua describes them. Errors are raised with no
-- place of their own, so they take that of the test's line.

---@type table<string, function>, table<string, function>, function, function
local host, compare, open_replay, start_network = ...
local show, kind_of = compare.show, host.kind_of

local DEFAULT_PATIENCE = 5
local DEFAULT_TOLERANCE = 1e-6

local library = { names = {} }
local bodies = {}
local checks = 0

---@type table?, fun()?
local monitor, after_each_tick

---@type table<string, function>
local Test = {}

---@param message string
---@param note? any
local function fail(message, note)
  error(note == nil and message or tostring(note) .. ": " .. message, 0)
end

---@param problem string? The runner's answer to a request.
local function heed(problem)
  if problem then
    fail(problem)
  end
end

function Test:step(ticks)
  if not (after_each_tick and type(ticks) == "number" and ticks % 1 == 0 and ticks > 1) then
    heed(host.step(ticks or 1))
    return after_each_tick and after_each_tick()
  end
  for _ = 1, ticks do
    heed(host.step(1))
    after_each_tick()
  end
end

function Test:monitor()
  checks = checks + 1
  monitor = monitor or host.open_monitor(host)
  after_each_tick = monitor.begin(self)
end

function Test:not_stuck()
  checks = checks + 1
  monitor = monitor or host.open_monitor(host)
  monitor.not_stuck(self)
end

function Test:wait(seconds)
  self:step(host.ticks_for(seconds))
end

function Test:wait_until(condition, seconds)
  if type(condition) ~= "function" then
    fail("wait_until needs a function, not " .. show(condition))
  end
  checks = checks + 1
  seconds = seconds or DEFAULT_PATIENCE
  for _ = 1, host.ticks_for(seconds) do
    if condition() then
      return
    end
    self:step(1)
  end
  if not condition() then
    fail("the condition was still not true after " .. show(seconds) .. " s")
  end
end

function Test:equal(got, want, note)
  checks = checks + 1
  local path, got_item, want_item = compare.difference(got, want)
  if path == "" then
    fail("got " .. show(got) .. ", want " .. show(want), note)
  elseif path then
    local where = "at " .. path .. ", got " .. show(got_item) .. ", want " .. show(want_item)
    fail(where .. "\n  got  " .. show(got) .. "\n  want " .. show(want), note)
  end
end

function Test:near(got, want, tolerance, note)
  checks = checks + 1
  tolerance = tolerance or DEFAULT_TOLERANCE
  local kind = kind_of(want)
  if (kind ~= "number" and kind ~= "vec3") or type(tolerance) ~= "number" then
    fail("near takes two numbers or two vec3s, and a tolerance", note)
  end
  local gap = math.huge
  if kind_of(got) == kind then
    gap = kind == "number" and math.abs(got - want) or (got - want):length()
  end
  local close = gap <= tolerance -- false for NaN too
  if not close then
    fail("got " .. show(got) .. ", want " .. show(want) .. " within " .. show(tolerance), note)
  end
end

function Test:ok(value, note)
  checks = checks + 1
  if not value then
    fail("got " .. show(value) .. ", want a true value", note)
  end
end

function Test:raises(action, text)
  if type(action) ~= "function" then
    fail("raises needs a function, not " .. show(action))
  end
  checks = checks + 1
  local succeeded, problem = pcall(action)
  local wanted = text and "an error with " .. show(text) or "an error"
  if succeeded then
    fail("got no error, want " .. wanted)
  elseif text and not tostring(problem):find(text, 1, true) then
    fail("got the error " .. show(problem) .. ", want " .. wanted)
  end
  return problem
end

function Test:reload(files)
  heed(host.write(files or {}))
end

function Test:screenshot(name)
  heed(host.screenshot(name))
end

local replay = open_replay(compare)

function Test:replay(play)
  return replay.play(self, play)
end

function Test:expect(rows)
  checks = checks + 1
  replay.expect(self, rows)
end

function Test:hash()
  return host.hash()
end

for _, name in ipairs({ "level", "events", "view", "effects", "hud", "debug", "debug_marks" }) do
  Test[name] = function(_, ...)
    return host[name](...)
  end
end

function Test:network(options)
  return start_network(self, options or {})
end

function Test:start_rules()
  host.rules()
end

---@param name string
---@param body fun(t: Test)
local function declare(name, body)
  table.insert(library.names, name)
  table.insert(bodies, body)
end

---@param value any
---@return string
local function label(value)
  return type(value) == "string" and value or show(value)
end

-- Fills each `{key}` in the name from the case. With none to fill, the case goes at the end.
---@param name string
---@param case any
---@return string
local function name_of_case(name, case)
  if kind_of(case) ~= "table" then
    return name .. ": " .. label(case)
  end
  local filled = name:gsub("{([%w_]+)}", function(key)
    local value = case[math.tointeger(tonumber(key)) or key]
    return value ~= nil and label(value)
  end)
  return filled ~= name and filled or name .. ": " .. label(case.name or case)
end

---@param name string
---@param cases any[]|fun(t: Test)
---@param body? fun(t: Test, case: any)
function library.test(name, cases, body)
  local plain = type(cases) == "function" and body == nil
  if type(name) ~= "string" or not (plain or type(body) == "function") then
    fail('test takes a name and a function, as in test("it jumps", function(t) ... end)')
  elseif not host.loading() then
    fail("a test cannot be declared inside another")
  elseif plain then
    return declare(name, cases --[[@as function]])
  elseif kind_of(cases) ~= "table" or #cases == 0 then
    fail("the cases must be a list with something in it, not " .. show(cases))
  end
  for _, case in ipairs(cases --[[@as any[] ]]) do
    declare(name_of_case(name, case), function(t)
      (body --[[@as function]])(t, case)
    end)
  end
end

function library.forget()
  library.names, bodies = {}, {}
end

---@param index integer
function library.run(index)
  local t = {}
  for name, method in pairs(Test) do
    t[name] = function(self, ...)
      if self ~= t then
        fail("write t:" .. name .. "(...), with a colon")
      end
      return method(self, ...)
    end
  end
  bodies[index](t)
  if checks == 0 then
    fail("the test checks nothing; use t:equal, t:near, t:ok, t:raises or t:wait_until")
  end
end

return library
