-- Tries each cause against the plays, and joins those that turn out not to work apart.

---@type DiffHost, table, table, table, table
local host, jobs, causes, account, words = ...

local trials = {}

---Gives each cause its comparisons and its account.
---@param plays Play[]
---@param base ChangeSet
---@param list Cause[]
---@param newest ChangeSet?
---@return table[] wholes
local function try(plays, base, list, newest)
  local sets = {}
  for index, cause in ipairs(list) do
    sets[index] = cause.changes
  end
  local by_set, wholes = jobs.compare(plays, base, sets, nil, newest)
  for index, cause in ipairs(list) do
    cause.comparisons = by_set[index]
    cause.account = account.of(cause)
  end
  return wholes
end

---@param set ChangeSet
---@param path string
---@return boolean
local function changes_file(set, path)
  for _, number in ipairs(set) do
    if causes.paths(host.changes[number])[1] == path then
      return true
    end
  end
  return false
end

---The others without which a cause raises its error, as a call does without the function that it
---calls. The line at fault must still run, or a change that steers play past it would be taken for
---the cure.
---@param cause Cause
---@param others Cause[]
---@return Cause[]?
local function find_cure(cause, others)
  local moment, fault = account.moment(cause), cause.account.error --[[@as Sighting]]
  local path, line = fault.effect.now:match("^(.-%.lua):(%d+):")
  moment.to = fault.window.to
  local answer
  local function cures(set)
    answer = jobs.probe(moment, jobs.union(set, cause.changes))
    return not answer.problem and not answer.error and (not path or changes_file(set, path)
      or (jobs.line_counts(answer.lines, path)[tonumber(line)] or 0) > 0)
  end
  if others[1] and cures(causes.changes_of(others)) then
    return causes.narrow(others, cures)
  elseif #others < 2 or words.first_line(answer.error or "") == fault.effect.now then
    return nil
  end
  for _, other in ipairs(others) do
    if cures(other.changes) then
      return { other }
    end
  end
end

---@param plays Play[]
---@param list Cause[]
---@return Cause[]
local function join_cures(plays, list)
  local is_joined = {}
  for _, cause in ipairs(list) do
    while not is_joined[cause] and cause.account.error do
      local cure = find_cure(cause, causes.without(list, { cause }))
      if not cure then
        break
      end
      for _, other in ipairs(cure) do
        is_joined[other] = true
      end
      list = causes.join(list, cause, cure,
        "These changes only work together. Apart, they raise: " .. cause.account.error.effect.now)
      try(plays, {}, { cause })
    end
  end
  return list
end

---@param doubts string[]
---@param wholes table[]
local function doubt_if_cut_short(doubts, wholes)
  for _, whole in ipairs(wholes) do
    local reason = whole.problem or whole.stop
    if reason then
      table.insert(doubts, "Causes that changed nothing alone could not be tried to the end beside "
        .. "the others: " .. words.first_line(reason))
      return
    end
  end
end

---@param cause Cause
---@return string
local function first_mark(cause)
  local first = cause.account.first --[[@as Sighting]]
  return words.exact({ first.comparison.play, first.effect.tick, first.effect.group })
end

---A cause that does nothing to the old game may still do something to the new one.
---@param plays Play[]
---@param list Cause[]
---@param doubts string[]
---@return Cause[]
local function try_quiet_ones(plays, list, doubts)
  local quiet, loud, failing = {}, {}, {}
  for _, cause in ipairs(list) do
    local kind = cause.account.error and failing or cause.account.first and loud or quiet
    table.insert(kind, cause)
  end
  local together = { changes = causes.changes_of(quiet) }
  if #quiet == 0 or #quiet + #loud < 2 then
    return list
  end
  doubt_if_cut_short(doubts, try(plays, causes.changes_of(loud), { together }))
  if together.account.windows == 0 then
    return list
  end
  local found = {}
  for _, cause in ipairs(quiet) do
    local others = causes.changes_of(causes.without(quiet, { cause }))
    try(plays, jobs.union(others, causes.changes_of(loud)), { cause })
    local twin = cause.account.first and found[first_mark(cause)]
    if twin then
      list = causes.join(list, twin, { cause }, "These changes only act together.")
    elseif cause.account.first then
      found[first_mark(cause)] = cause
      cause.notes = { "Alone it changes nothing, so it was tried on top of the other changes." }
    end
  end
  for _, cause in pairs(found) do
    if #cause.changes > 1 then
      local others = causes.without(causes.without(list, failing), { cause })
      try(plays, causes.changes_of(others), { cause })
    end
  end
  if next(found) then
    return list
  end
  quiet[1].comparisons, quiet[1].account = together.comparisons, together.account
  return causes.join(list, quiet[1], causes.without(quiet, { quiet[1] }),
    "Together these change play, though none was seen to do so by itself.")
end

---Files' data is looked at only as a window ends, so that window is played again.
---@param cause Cause
local function find_exact_tick(cause)
  local first = cause.account.first
  if not (first and first.effect.is_late) then
    return
  end
  local comparison = first.comparison
  local again = { changes = cause.changes, comparisons =
    jobs.compare({ comparison.play }, comparison.base, { cause.changes }, first.window.to)[1] }
  first.effect = (account.of(again).first or first).effect
end

---@param plays Play[]
---@param list Cause[]
---@param doubts string[]
---@return Cause[] causes, table[] wholes
function trials.run(plays, list, doubts)
  local tried = {}
  for _, cause in ipairs(list) do
    cause.account = account.of(cause)
    tried[#tried + 1] = not causes.is_presentation(cause) and cause or nil
  end
  local wholes, sound = try(plays, {}, tried, causes.changes_of(list)), {}
  for index, play in ipairs(plays) do
    sound[#sound + 1] = not wholes[index].problem and play or nil
  end
  list = try_quiet_ones(sound, join_cures(sound, list), doubts)
  for _, cause in ipairs(list) do
    find_exact_tick(cause)
  end
  table.sort(list, account.is_larger)
  return list, wholes
end

---One cause alone, if that is enough to find its first difference.
---@param plays Play[]
---@param cause Cause
---@return boolean
function trials.glance(plays, cause)
  try(plays, {}, { cause })
  find_exact_tick(cause)
  return cause.account.first ~= nil and not cause.account.error
end

return trials
