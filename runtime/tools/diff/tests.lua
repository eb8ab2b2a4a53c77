-- A game's tests: which are recorded play, and which of the others each cause breaks.

---@class BrokenTest
---@field file string
---@field name string
---@field failure string

---@type DiffHost, table, table
local host, jobs, words = ...

local tests = {}

---Runs some tests again. One whose file does not load has that for its failure.
---@param suspects BrokenTest[] By file.
---@param sets ChangeSet[]
---@return BrokenTest[][] failures For each set.
local function run_again(suspects, sets)
  local orders, failures = {}, {}
  for index, set in ipairs(sets) do
    failures[index] = {}
    for at, test in ipairs(suspects) do
      if at == 1 or suspects[at - 1].file ~= test.file then
        table.insert(orders, { file = test.file, changes = set, only = {}, set = index })
      end
      table.insert(orders[#orders].only, test.name)
    end
  end
  for index, answer in ipairs(jobs.tests(orders)) do
    local order, failure_of = orders[index], {}
    for _, test in ipairs(answer.tests or {}) do
      failure_of[test.name] = failure_of[test.name] or test.failure
    end
    for _, name in ipairs(order.only) do
      local failure = answer.problem or failure_of[name]
      failure = failure and { file = order.file, name = name, failure = words.first_line(failure) }
      local list = failures[order.set]
      list[#list + 1] = failure
    end
  end
  return failures
end

---@param answer { tests: TestResult[]?, problem: string? }
---@return string[]? names Nil for all of a file's.
local function failing_names(answer)
  local names = {}
  for _, test in ipairs(answer.tests or {}) do
    names[#names + 1] = test.failure and test.name or nil
  end
  return not answer.problem and names or nil
end

---Only a test that fails in the new game, and passes in the old, can have been broken.
---@param everything ChangeSet
---@param doubts string[]
---@return Play[] plays, BrokenTest[] suspects
function tests.survey(everything, doubts)
  local orders, plays, suspects, again = {}, {}, {}, {}
  for index, file in ipairs(host.test_files) do
    orders[index] = { file = file, changes = everything, begins = host.shown ~= nil }
  end
  local function add_plays(file, answer)
    for _, test in ipairs(answer.tests or {}) do
      if test.is_play then
        table.insert(plays, { name = test.name, path = file, index = test.index })
      end
    end
  end
  for index, answer in ipairs(jobs.tests(orders)) do
    local file, only = orders[index].file, failing_names(answer)
    add_plays(file, answer)
    again[#again + 1] = (not only or only[1]) and { file = file, changes = {}, only = only } or nil
  end
  for index, answer in ipairs(jobs.tests(again)) do
    local file = again[index].file
    add_plays(file, answer)
    if answer.problem then
      table.insert(doubts, ("The tests in %s could not be run in the old game: %s"):format(file,
        words.first_line(answer.problem)))
    end
    for _, test in ipairs(answer.tests or {}) do
      local passes = not test.is_play and not test.failure
      suspects[#suspects + 1] = passes and { file = file, name = test.name } or nil
    end
  end
  table.sort(plays, function(a, b)
    return a.path < b.path or a.path == b.path and a.index < b.index
  end)
  return plays, suspects
end

---Gives each cause its `broken_tests`.
---@param list Cause[]
---@param suspects BrokenTest[]
---@return BrokenTest[] unexplained Those that no one cause breaks.
function tests.blame(list, suspects)
  local sets, is_explained, unexplained = {}, {}, {}
  for index, cause in ipairs(list) do
    sets[index] = cause.changes
  end
  for index, failures in ipairs(run_again(suspects, sets)) do
    list[index].broken_tests = failures
    for _, test in ipairs(failures) do
      is_explained[test.file .. ": " .. test.name] = true
    end
  end
  for _, test in ipairs(suspects) do
    unexplained[#unexplained + 1] = not is_explained[test.file .. ": " .. test.name] and test or nil
  end
  return unexplained
end

return tests
