-- Leads a comparison, and gives diff.c what is to be printed, written or shown.

---@class DiffHost What diff.c lends: the options, `changes`, `test_files`, and a few functions.
---@field changes Change[]
---@field [string] any

---@class DiffReport
---@field old string
---@field scope string What was compared.
---@field windows integer
---@field findings Finding[]
---@field unexplained BrokenTest[]
---@field doubts string[]
---@field verdict string
---@field passes boolean

---@type DiffHost
local host = ...
local words = host.import("tools/diff/report/words")
local jobs = host.import("tools/diff/jobs/jobs")
local causes = host.import("tools/diff/causes", jobs)
local account = host.import("tools/diff/report/account", words)
local tests = host.import("tools/diff/tests", jobs, words)
local trials = host.import("tools/diff/trials", jobs, causes, account, words)
local findings = host.import("tools/diff/report/findings", jobs, causes, words)

local NO_PLAY = "There is no play to compare: the game has no recorded test, and no --recording "
  .. "was given. F9 in the window saves one.\n"

---@param list Cause[]
---@param address string
---@return Cause[]
local function named_by(list, address)
  local named = {}
  for _, cause in ipairs(list) do
    local is_named = false
    for _, number in ipairs(cause.changes) do
      is_named = is_named or causes.is_named(address, host.changes[number])
    end
    named[#named + 1] = is_named and cause or nil
  end
  return named
end

---A cause is accepted only if all of its changes are.
---@param list Cause[]
---@return string? warnings
local function accept(list)
  local warnings = {}
  for _, cause in ipairs(list) do
    cause.is_accepted = true
    for _, number in ipairs(cause.changes) do
      local is_named = false
      for _, address in ipairs(host.accepted) do
        is_named = is_named or causes.is_named(address, host.changes[number])
      end
      cause.is_accepted = cause.is_accepted and is_named
    end
  end
  for _, address in ipairs(host.accepted) do
    warnings[#warnings + 1] = not named_by(list, address)[1]
      and ("warning: --accept %s names nothing that has changed\n"):format(address) or nil
  end
  return warnings[1] and table.concat(warnings)
end

---Whether a cause takes away the error on which the old game stops.
---@param report DiffReport
---@param play Play
---@return boolean
local function is_mended(report, play)
  for _, finding in ipairs(report.findings) do
    for _, comparison in ipairs(finding.cause.comparisons) do
      local last = comparison.windows[#comparison.windows]
      if comparison.play == play and last and last.error_was and not last.error_now then
        return true
      end
    end
  end
  return false
end

---Tells of each play that was not compared in full.
---@param report DiffReport
---@param plays Play[]
---@param wholes table[]
---@return boolean is_sound There was play, and none that was asked for is missing.
local function review_plays(report, plays, wholes)
  local count, ticks, is_sound = 0, 0, true
  for index, whole in ipairs(wholes) do
    local play = plays[index]
    local function doubt(condition, text, ...)
      report.doubts[#report.doubts + 1] = condition and text:format(play.name, ...) or nil
    end
    doubt(whole.problem, "%s was not compared, as it cannot be played in the old game: %s",
      words.first_line(whole.problem or ""))
    doubt(whole.damage, "Only the sound part of %s was compared: %s", whole.damage)
    doubt(whole.stop or whole.cut, "%s was compared only to tick %d, where the old game fails: %s",
      whole.stop_tick or whole.end_tick or 0, words.first_line(whole.stop or whole.cut or ""))
    doubt(whole.stale_tick, "The old game does not play %s as it was recorded, from tick %d on. So "
      .. "it may no longer try what it was meant to.", whole.stale_tick)
    doubt(whole.is_inexact, "The test %s does more than replay input, and only that was compared.")
    doubt(whole.is_partial, "In %s, some script data is too large or too deep to be compared.")
    local is_cut = whole.cut or whole.stop and whole.stop_tick < whole.end_tick
    is_sound = is_sound and not (whole.crashed or whole.damage or whole.problem and not play.index)
      and (not is_cut or is_mended(report, play))
    if not whole.problem then
      count, report.windows = count + 1, report.windows + whole.windows
      ticks = ticks + (whole.stop_tick or whole.end_tick) - whole.start_tick
    end
  end
  report.scope = ("%s of play in %s, as %s"):format(words.duration(ticks),
    words.count(count, host.recordings[1] and "recording" or "recorded test"),
    words.count(report.windows, "window"))
  return is_sound and count > 0
end

---@param report DiffReport
---@param is_sound boolean
local function conclude(report, is_sound)
  local counts = { error = 0, changes = 0, untested = 0, ["not compared"] = 0 }
  local unaccepted = 0
  for _, finding in ipairs(report.findings) do
    counts[finding.verdict] = counts[finding.verdict] + 1
    unaccepted = unaccepted + (finding.first and not finding.is_accepted and 1 or 0)
  end
  local changing = counts.error + counts.changes
  local parts = { ("%d changed play"):format(changing)
    .. (changing > 0 and (" (%d not accepted)"):format(unaccepted) or "") }
  for _, verdict in ipairs({ "untested", "not compared" }) do
    parts[#parts + 1] = counts[verdict] > 0 and counts[verdict] .. " " .. verdict or nil
  end
  report.verdict = #report.findings == 0 and "No script, content key or asset has changed."
    or ("%s: %s."):format(words.count(#report.findings, "cause"), table.concat(parts, ", "))
  report.verdict = report.verdict .. (is_sound and "" or " Some play could not be compared.")
  report.passes = is_sound and unaccepted == 0
end

---@param plays Play[]
---@param list Cause[]
---@return table
local function find_shown(plays, list)
  local named = named_by(list, host.shown)
  if #named == 1 and not trials.glance(plays, named[1]) or #named > 1 then
    named = named_by(trials.run(plays, list, {}), host.shown)
  end
  local cause = named[1]
  if not (cause and cause.account.first) then
    local text = cause and "%s changes no play, so there is no moment to show.\n"
      or "--show %s names nothing that has changed.\n"
    return { complaint = text:format(host.shown) }
  end
  local moment, finding = account.moment(cause), findings.of(cause)
  moment.title = finding.title .. ": " .. finding.summary
  return { moment = moment, text = ("%s\nShowing %s, with the old play as the ghost.\n"):format(
    moment.title, moment.play.name) }
end

---@param report DiffReport
---@return table
local function as_json(report)
  local json = { format = 1, windows = report.windows, causes = {}, doubts = report.doubts,
    broken_together = report.unexplained, passes = report.passes }
  for index, finding in ipairs(report.findings) do
    json.causes[index] = findings.as_json(finding)
  end
  return json
end

local everything = {}
for number in ipairs(host.changes) do
  everything[number] = number
end
for index, problem in ipairs(jobs.load({ {}, everything })) do
  if problem then
    return { complaint = ("The %s game does not load:\n%s\n"):format(index == 1 and "old" or "new",
      problem) }
  end
end

local report = { old = host.printable(host.old), windows = 0, findings = {}, doubts = {} }
local plays, suspects = {}, {}
if not (host.shown and host.recordings[1]) then
  plays, suspects = tests.survey(everything, report.doubts)
end
plays = host.recordings[1] and {} or plays
for index, path in ipairs(host.recordings) do
  plays[index] = { name = host.printable((path:match("[^/]*$"):gsub("%.rec$", ""))), path = path }
end
if not plays[1] then
  return { complaint = NO_PLAY }
elseif host.shown then
  return find_shown(plays, causes.find())
end

local list, wholes = trials.run(plays, causes.find(), report.doubts)
local warnings = accept(list)
report.unexplained = tests.blame(list, suspects)
for index, cause in ipairs(list) do
  report.findings[index] = findings.of(cause)
end
conclude(report, review_plays(report, plays, wholes))
return {
  passes = report.passes,
  complaint = warnings,
  json = as_json(report),
  text = host.import("tools/diff/report/text", words)(report),
  page = host.wants_page and host.import("tools/diff/report/page", jobs, account, words)(report)
    or nil,
}
