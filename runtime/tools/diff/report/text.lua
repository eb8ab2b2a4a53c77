-- The report for a terminal.

---@type DiffHost, table
local _, words = ...

local MOST_TESTS = 8

---@param lines string[]
---@param heading string
---@param items string[]
local function add_items(lines, heading, items)
  for index, item in ipairs(items) do
    table.insert(lines, ("  %-8s %s"):format(index == 1 and heading or "", item))
  end
end

---@param broken BrokenTest[]
---@return string[]
local function name_tests(broken)
  local names = {}
  for index = 1, math.min(#broken, MOST_TESTS) do
    names[index] = broken[index].file .. ": " .. broken[index].name
  end
  names[#names + 1] = #broken > #names and ("and %d more"):format(#broken - #names) or nil
  return names
end

---@param lines string[]
---@param finding Finding
---@param windows integer
local function add_finding(lines, finding, windows)
  local first, edits = finding.first, {}
  table.insert(lines, ("\n%s: %s%s"):format(finding.title, finding.summary,
    first and finding.is_accepted and " [accepted]" or ""))
  for index, edit in ipairs(finding.edits) do
    edits[index] = (#finding.edits > 1 and edit.name .. ": " or "") .. edit.text
  end
  add_items(lines, "Change", edits)
  if first then
    add_items(lines, "Play", { ("differs in %d of %s"):format(finding.cause.account.windows,
      words.count(windows, "window")) })
  end
  if first and not finding.is_accepted then
    add_items(lines, "Also", finding.direct)
    add_items(lines, "Then", finding.following)
    add_items(lines, "First", {
      ("%s, tick %d%s"):format(first.play, first.tick, first.actor and ", " .. first.actor or ""),
      "was " .. first.was, "now " .. first.now })
  end
  add_items(lines, "Breaks", name_tests(finding.cause.broken_tests))
  add_items(lines, "Note", finding.notes)
  add_items(lines, "See it", { finding.show })
  add_items(lines, "Meant?", { finding.accept })
end

---@param report DiffReport
---@return string
return function(report)
  local lines = { ("Compared with %s, over %s."):format(report.old, report.scope) }
  for _, finding in ipairs(report.findings) do
    add_finding(lines, finding, report.windows)
  end
  lines[#lines + 1] = report.unexplained[1] and "\nThe changes together, and no one alone:" or nil
  add_items(lines, "Break", name_tests(report.unexplained))
  lines[#lines + 1] = report.doubts[1] and "\nNot sure:" or nil
  for _, doubt in ipairs(report.doubts) do
    table.insert(lines, "  " .. doubt)
  end
  table.insert(lines, "\n" .. report.verdict .. "\n")
  return table.concat(lines, "\n")
end
