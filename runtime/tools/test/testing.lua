-- `test` and the `t` that a test is given; api/tests.lua describes them. Errors are raised with no
-- place of their own, so they take that of the test's line.

---@type table<string, function>, table<string, function>, function, function, table
local host, compare, open_replay, start_network, driving = ...
local show, label, kind_of = compare.show, compare.label, host.kind_of

local DEFAULT_PATIENCE = 5
local DEFAULT_TOLERANCE = 1e-6

-- An error that has passed through a hook may have been cut, but not to less than this.
local KEPT_OF_MESSAGE = 200

local library = { names = {} }
local bodies = {}
local checks = 0

-- The checks that have failed and that no t:raises expected. Catching the error of one, as pcall
-- or a coroutine does, does not take it from here.
---@type { message: string, report: string }[]
local failures = {}
local raises_depth = 0

---@type table?, fun()?
local monitor, look
local has_looked = false

---@type table<string, function>
local Test = {}

---For a call that is wrong, or that the runner refuses. A test may catch this.
---@param message string?
local function refuse(message)
  if message then
    error(message, 0)
  end
end

---For a check that does not hold.
---@param message string
---@param note? any
local function fail(message, note)
  message = note == nil and message or label(note) .. ": " .. message
  table.insert(failures, { message = message, report = host.blame(message) })
  error(message, 0)
end

---Runs a check that goes through other code. Whatever keeps it from its end is its failure.
---@param check function
---@param ... any
local function see_through(check, ...)
  local ended, problem = xpcall(check, function(problem)
    table.insert(failures, { message = label(problem), report = host.blame(label(problem)) })
    return problem
  end, ...)
  if not ended then
    error(problem, 0)
  end
end

local function after_tick()
  if look then
    has_looked = true
    see_through(look)
  end
end

function Test:step(ticks)
  if not (look and type(ticks) == "number" and ticks % 1 == 0 and ticks > 1) then
    refuse(host.step(ticks or 1))
    return after_tick()
  end
  for _ = 1, ticks do
    refuse(host.step(1))
    after_tick()
  end
end

function Test:monitor(options)
  monitor = monitor or host.open_monitor(host, compare)
  look = monitor.begin(self, options or {})
end

function Test:not_stuck()
  checks = checks + 1
  monitor = monitor or host.open_monitor(host, compare)
  see_through(monitor.not_stuck, self)
end

function Test:wait(seconds)
  self:step(host.ticks_for(seconds))
end

---@param t Test
---@param condition fun(): any
---@param seconds number
local function wait_until(t, condition, seconds)
  for _ = 1, host.ticks_for(seconds) do
    if condition() then
      return
    end
    t:step(1)
  end
  if not condition() then
    error("the condition was still not true after " .. show(seconds) .. " s", 0)
  end
end

function Test:wait_until(condition, seconds)
  if type(condition) ~= "function" then
    fail("wait_until needs a function, not " .. show(condition))
  end
  checks = checks + 1
  see_through(wait_until, self, condition, seconds or DEFAULT_PATIENCE)
end

function Test:walk_to(actor, point, seconds)
  checks = checks + 1
  see_through(driving.walk_to, self, actor, point, host.ticks_for(seconds or DEFAULT_PATIENCE))
end

Test.aim_at = driving.aim_at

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
  -- False for NaN too. Two integers are not subtracted as such, since that may wrap around.
  local close = kind_of(got) == kind
    and (kind == "number" and math.abs(got + 0.0 - want) or (got - want):length()) <= tolerance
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

---Forgets the failures since the `first` that this error tells of.
---@param problem string
---@param first integer
local function expect_failures(problem, first)
  for index = #failures, first, -1 do
    if problem:find(failures[index].message:sub(1, KEPT_OF_MESSAGE), 1, true) then
      table.remove(failures, index)
    end
  end
end

function Test:raises(action, text)
  if type(action) ~= "function" then
    fail("raises needs a function, not " .. show(action))
  end
  checks = checks + 1
  local first = #failures + 1
  raises_depth = raises_depth + 1
  local succeeded, problem = pcall(action)
  raises_depth = raises_depth - 1
  local wanted = text and "an error with " .. show(text) or "an error"
  if succeeded then
    fail("got no error, want " .. wanted)
  end
  expect_failures(label(problem), first)
  if text and not label(problem):find(text, 1, true) then
    fail("got the error " .. show(problem) .. ", want " .. wanted)
  end
  return problem
end

function Test:measure(name, value)
  host.measure(name, value)
  checks = checks + 1
end

function Test:reload(files)
  refuse(host.write(files or {}))
end

function Test:screenshot(name)
  refuse(host.screenshot(name))
end

-- Loaded only by the tests that use it.
local replay

function Test:replay(play)
  replay = replay or open_replay(compare)
  return replay.play(self, play)
end

function Test:expect(rows, options)
  replay = replay or open_replay(compare)
  checks = checks + 1
  see_through(replay.expect, self, rows, options, raises_depth == 0)
end

function Test:hash()
  return host.hash()
end

for _, name in ipairs({ "level", "events", "view", "effects", "camera", "debug", "debug_marks" }) do
  Test[name] = function(_, ...)
    return host[name](...)
  end
end

function Test:hud()
  return host.hud()
end

function Test:click(text, value)
  local problem = host.open_menus(host, compare).click(text, value)
  if problem then
    fail(problem)
  end
end

function Test:network(options)
  return start_network(self, options or {})
end

function Test:send(name, fields, player)
  host.send(name, fields, player)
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

-- Fills each `{key}` in the name from the case. With none to fill, the case goes at the end.
---@param name string
---@param case any
---@return string
local function name_of_case(name, case)
  ---@param value any
  ---@return string
  local function plain(value)
    return type(value) == "string" and value or show(value)
  end
  if kind_of(case) ~= "table" then
    return name .. ": " .. plain(case)
  end
  local filled = name:gsub("{([%w_]+)}", function(key)
    local value = case[math.tointeger(tonumber(key)) or key]
    return value ~= nil and plain(value)
  end)
  return filled ~= name and filled or name .. ": " .. plain(case.name or case)
end

---@param name string
---@param cases any[]|fun(t: Test)
---@param body? fun(t: Test, case: any)
function library.test(name, cases, body)
  local plain = type(cases) == "function" and body == nil
  if type(name) ~= "string" or not (plain or type(body) == "function") then
    refuse('test takes a name and a function, as in test("it jumps", function(t) ... end)')
  elseif not host.loading() then
    refuse("a test cannot be declared inside another")
  elseif plain then
    return declare(name, cases --[[@as function]])
  elseif kind_of(cases) ~= "table" or #cases == 0 then
    refuse("the cases must be a list with something in it, not " .. show(cases))
  end
  compare.check_list(cases, "the cases")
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
---@return function
function library.body(index)
  return bodies[index]
end

---@param index integer
---@param seed integer
function library.run(index, seed)
  ---@type table<string, any>
  local t = { seed = seed }
  for name, method in pairs(Test) do
    t[name] = function(self, ...)
      if self ~= t then
        fail("write t:" .. name .. "(...), with a colon")
      end
      return method(self, ...)
    end
  end
  bodies[index](t)
  if look and not has_looked then
    look()
  end
  if failures[1] then
    refuse(failures[1].report .. "\n  That error was caught; t:raises is the way to expect one.")
  elseif raises_depth > 0 then
    refuse("a t:raises never came to its end; is it in a coroutine or a task that still waits?")
  elseif checks == 0 and not has_looked then
    refuse("the test checks nothing; use t:equal, t:near, t:ok, t:raises or t:wait_until")
  end
end

return library
