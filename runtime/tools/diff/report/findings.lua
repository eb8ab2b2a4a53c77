-- A cause as it is reported, in words that the text, the JSON and the page share.

---@class Finding
---@field title string
---@field verdict "error"|"changes"|"untested"|"not compared"
---@field is_accepted boolean
---@field summary string
---@field edits { name: string, text: string, lines: EditedLine[]? }[]
---@field direct string[]
---@field following string[]
---@field notes string[]
---@field first { play: string, tick: integer, actor: string?, was: string, now: string }?
---@field accept string? The options that accept it, if that is a thing to suggest.
---@field show string? The command that shows it.
---@field cause Cause

---@type DiffHost, table, table, table
local host, jobs, causes, words = ...
local edits = host.import("tools/diff/report/edits", words)

local MOST_LINES = 4

local UNTESTED = "untested, since no play came out differently"
local CHANCE = "calls math.random more or less often, which shifts all later chance"
local CHANCE_ADVICE = 'To leave other chance alone, draw from world.random("NAME").'

local findings = {}

---@param lines AccountLine[]
---@param first integer
---@return string[]
local function tell(lines, first)
  local told, rest, is_told = {}, {}, {}
  for index, line in ipairs(lines) do
    if index >= first and #told < MOST_LINES and not (line.is_minor and index > 1) then
      table.insert(told, ("%s (%s)"):format(line.text, words.count(line.windows, "window")))
    elseif index >= first and not is_told[line.what] then
      table.insert(rest, line.what)
    end
    is_told[line.what] = true
  end
  told[#told + 1] = rest[1] and "differences in " .. words.list(rest, 6) or nil
  return told
end

---Only a cause that was played from start to end can say so of its lines.
---@param cause Cause
---@param change Change
---@return integer[]
local function lines_never_run(cause, change)
  local counts, never = {}, {}
  for _, comparison in ipairs(cause.comparisons) do
    if not comparison.lines then
      return {}
    end
    for line, count in pairs(jobs.line_counts(comparison.lines, change.new.path)) do
      counts[line] = (counts[line] or 0) + count
    end
  end
  for _, line in ipairs(edits.lines(change)) do
    never[#never + 1] = line.is_new and counts[line.number] == 0 and line.number or nil
  end
  return never
end

---@param notes string[]
---@param cause Cause
---@param key "left"|"refused"
---@param text string
local function add_window_note(notes, cause, key, text)
  local count, example = 0, nil
  for _, comparison in ipairs(cause.comparisons) do
    local note = comparison[key]
    count, example = count + (note and note.windows or 0), example or note and note.text
  end
  notes[#notes + 1] = example and text:format(words.count(count, "window"), example) or nil
end

---@param cause Cause
---@return string[]
local function notes_of(cause)
  local notes = { table.unpack(cause.notes) }
  notes[#notes + 1] = cause.account.shifts_chance and CHANCE_ADVICE or nil
  for _, number in ipairs(cause.changes) do
    local change = host.changes[number]
    local never = change.new and change.new.text and lines_never_run(cause, change) or {}
    notes[#notes + 1] = never[1]
      and ("No play ran %s of %s."):format(edits.ranges(never), change.new.path) or nil
  end
  add_window_note(notes, cause, "left",
    "It may do more than is counted: in %s a reload could not apply all of it (%s).")
  add_window_note(notes, cause, "refused",
    "It may do more than is counted: %s could not be compared (%s).")
  return notes
end

---@param cause Cause
---@return Finding
function findings.of(cause)
  local account, names, options = cause.account, {}, {}
  local finding = { cause = cause, edits = {}, is_accepted = cause.is_accepted }
  for index, number in ipairs(cause.changes) do
    local change = host.changes[number]
    names[index] = host.printable((causes.address(change):gsub("%.json:", ".json ", 1)))
    options[index] = "--accept " .. host.for_shell(causes.address(change))
    finding.edits[index] = { name = names[index], text = host.printable(edits.describe(change)),
      lines = (change.old or change.new).text and edits.lines(change) }
  end
  finding.title = words.list(names, 3)
  finding.accept = account.first and not (account.error or cause.is_accepted)
    and table.concat(options, " ") or nil
  finding.verdict = account.error and "error" or account.first and "changes"
    or causes.is_presentation(cause) and "not compared" or "untested"
  local by_chance = account.shifts_chance and not account.error
  local lead = account.direct[1] and account.direct or account.following
  finding.summary = by_chance and CHANCE or lead[1] and lead[1].text
    or finding.verdict == "untested" and UNTESTED
      .. (cause.broken_tests[1] and ", though it breaks tests" or "")
    or "not compared, since effects and sounds are no part of play"
  finding.direct = tell(account.direct, lead == account.direct and not by_chance and 2 or 1)
  finding.following = tell(account.following, lead == account.following and 2 or 1)
  finding.notes = notes_of(cause)
  if account.error and account.error.effect ~= account.first.effect then
    table.insert(finding.notes, 1, ("The error first comes in %s, at tick %d."):format(
      account.error.comparison.play.name, account.error.effect.tick))
  end
  if account.first then
    local effect = account.first.effect
    finding.first = { play = account.first.comparison.play.name, tick = effect.tick,
      actor = effect.who, was = effect.was, now = effect.now }
    finding.show = host.command .. " --show "
      .. host.for_shell(causes.address(host.changes[cause.seed]))
  end
  return finding
end

---@param finding Finding
---@return table
function findings.as_json(finding)
  local cause, files, is_listed, changes = finding.cause, {}, {}, {}
  for index, number in ipairs(cause.changes) do
    local change = host.changes[number]
    for _, path in ipairs(causes.paths(change)) do
      files[#files + 1], is_listed[path] = not is_listed[path] and path or nil, true
    end
    changes[index] = { file = causes.paths(change)[1], key = change.key,
      edit = finding.edits[index].text }
  end
  table.sort(files)
  local effects = { table.unpack(finding.direct) }
  table.move(finding.following, 1, #finding.following, #effects + 1, effects)
  return {
    files = files, key = #changes == 1 and changes[1].key or nil, changes = changes,
    windows = cause.account.windows, differences = cause.account.differences,
    first = finding.first, verdict = finding.verdict, accepted = finding.is_accepted,
    summary = finding.summary, effects = effects, notes = finding.notes,
    broken_tests = cause.broken_tests, show = finding.show,
  }
end

return findings
