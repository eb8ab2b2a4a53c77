-- The orders that job.h carries out, and their answers. Any answer may have a `problem` instead.

---@alias ChangeSet integer[] Numbers of the host's changes.

---@class Play A recording; or, with `index`, a recorded test.
---@field name string
---@field path string
---@field index integer?

---@class Comparison One play under some base files, against the same under a cause.
---@field play Play
---@field base ChangeSet
---@field whole table Of the play: `windows`, `start_tick`, `end_tick`, and what went wrong with it.
---@field windows Window[] Those that differ.
---@field lines string? Those of its scripts that ran, for lcov, if its world never differed.
---@field left WindowNote? A reload left some of the change out.
---@field refused WindowNote? A window was not compared, as when a reload is refused.

---@alias WindowNote { windows: integer, text: string }

---@class Moment A play under `base`, with `changes` in its place from the tick `from` or the start.
---@field play Play
---@field base ChangeSet
---@field changes ChangeSet
---@field from integer?
---@field first integer The stretch that is of interest.
---@field to integer
---@field tick integer The one to look at.
---@field who string?

---@class TestResult
---@field name string
---@field index integer
---@field is_play boolean
---@field failure string?

---@type DiffHost
local host = ...

-- Each has a game of its own until it differs, so this bounds the memory of a job.
local MOST_CAUSES_AT_ONCE = 8

local jobs = {}

---@param kind string
---@param orders table[]
---@return table[]
local function run(kind, orders)
  for _, order in ipairs(orders) do
    order.job = kind
  end
  return host.run(orders)
end

---@param ... ChangeSet
---@return ChangeSet
function jobs.union(...)
  local has, set = {}, {}
  for _, part in ipairs({ ... }) do
    for _, number in ipairs(part) do
      set[#set + 1] = not has[number] and number or nil
      has[number] = true
    end
  end
  table.sort(set)
  return set
end

---For each set, why the old game does not load with it; or false.
---@param sets ChangeSet[]
---@return (string|false)[]
function jobs.load(sets)
  local orders, problems = {}, {}
  for index, set in ipairs(sets) do
    orders[index] = { changes = set }
  end
  for index, answer in ipairs(run("load", orders)) do
    problems[index] = answer.problem or false
  end
  return problems
end

---@param orders { file: string, changes: ChangeSet, only: string[]?, begins: boolean? }[]
---With `begins`, a test is run no further than its first tick.
---@return { tests: TestResult[]?, problem: string? }[]
function jobs.tests(orders)
  return run("tests", orders)
end

---What a comparison finds does not depend on the others that share its job.
---@param plays Play[]
---@param base ChangeSet
---@param sets ChangeSet[] Each is added to `base`.
---@param closely_until? integer Ends there, and finds the exact ticks in the last window.
---@param newest? ChangeSet All the changes. With it, each play is also held against its record.
---@return Comparison[][] by_set, table[] wholes One for each play.
function jobs.compare(plays, base, sets, closely_until, newest)
  local size = math.max(1, math.min(MOST_CAUSES_AT_ONCE, math.ceil(#sets * #plays / host.jobs)))
  local orders, by_set, wholes = {}, {}, {}
  for number, play in ipairs(plays) do
    for first = 1, math.max(#sets, 1), size do
      local causes = {}
      for index = first, math.min(first + size - 1, #sets) do
        table.insert(causes, jobs.union(base, sets[index]))
      end
      table.insert(orders, { play = play, base = base, causes = causes, window = host.window,
        closely_until = closely_until, number = number, first = first,
        newest = first == 1 and newest or nil })
    end
  end
  for index = 1, #sets do
    by_set[index] = {}
  end
  for index, answer in ipairs(run("compare", orders)) do
    local order = orders[index]
    local whole = wholes[order.number] or answer
    wholes[order.number] = whole
    whole.problem, whole.crashed = whole.problem or answer.problem, whole.crashed or answer.crashed
    whole.is_partial = whole.is_partial or answer.is_partial
    for offset, comparison in ipairs(not answer.problem and answer.causes or {}) do
      comparison.play, comparison.base, comparison.whole = order.play, base, answer
      table.insert(by_set[order.first + offset - 1], comparison)
    end
  end
  return by_set, wholes
end

---Plays a moment under other changes.
---@param moment Moment
---@param changes ChangeSet
---@return { error: string?, lines: string?, problem: string? }
function jobs.probe(moment, changes)
  return run("probe", { { play = moment.play, base = moment.base, changes = changes,
    from = moment.from, first = moment.first, to = moment.to } })[1]
end

---@class Photograph
---@field picture string? A JPEG, in base64.
---@field no_picture string? Why there is none.
---@field paths table<string, number[][]> By actor: points of x, y, z and tick.

---@param moments Moment[]
---@return { before: Photograph?, after: Photograph?, problem: string? }[]
function jobs.photograph(moments)
  return run("photograph", moments)
end

---How often each line of a file ran; lines with no code are left out.
---@param lcov string?
---@param path string
---@return table<integer, integer>
function jobs.line_counts(lcov, path)
  local counts = {}
  local _, start = (lcov or ""):find("SF:/" .. path .. "\n", 1, true)
  local record = start and (lcov --[[@as string]]):match("^(.-)end_of_record", start) or ""
  for line, count in record:gmatch("DA:(%d+),(%d+)") do
    counts[tonumber(line)] = tonumber(count)
  end
  return counts
end

return jobs
