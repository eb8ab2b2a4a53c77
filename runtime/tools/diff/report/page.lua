-- The report as one page, for a pull request.

---@type DiffHost, table, table, table
local host, jobs, account, words = ...
local html = host.import("tools/page/html")
local draw_paths = host.import("tools/diff/report/paths", html, words)
local tag = html.tag

local MOST_PHOTOGRAPHED, MOST_EDITED_LINES = 30, 40

-- A hit's sparks and numbers take a moment to show.
local TICKS_TO_SHOW = 4

local STYLE = [[
.badge { padding: .05rem .5rem; border: 1px solid; border-radius: 1rem; font-size: .8rem;
  font-weight: 600; white-space: nowrap; vertical-align: middle }
.bad { color: var(--red) } .good { color: var(--green) } .unsure { color: var(--amber) }
.summary { margin: 0 0 .5rem; font-size: 1.1rem } td:last-child, th { white-space: nowrap }
.facts td:last-child { white-space: normal } .facts th { width: 6rem; padding-left: 0 }
td > a { overflow-wrap: break-word }
ul { margin: 0; padding-left: 1.1rem } ins, del { display: block; text-decoration: none }
ins { background: #2fa35a26 } del { background: #e5484d26 }
.figures { display: grid; grid-template-columns: repeat(auto-fit, minmax(17rem, 1fr)); gap: .75rem;
  margin-top: .75rem }
figure { margin: 0 } figcaption { color: var(--faint); font-size: .85rem }
img, svg { display: block; width: 100%; border-radius: 6px } svg { background: var(--paper) }
.before { color: var(--violet) } .after { color: var(--blue) } .same { color: var(--faint) }
svg text { font-size: 13px; fill: var(--ink) }
]]

---@param finding Finding
---@return Markup
local function badge(finding)
  local is_accepted = finding.first and finding.is_accepted
  local class = is_accepted and "good" or finding.first and "bad" or "unsure"
  return tag("span", { class = "badge " .. class }, is_accepted and "accepted"
    or finding.verdict == "changes" and "changes play" or finding.verdict)
end

---@param items HtmlPart[]
---@return Markup|false
local function list(items)
  local rows = {}
  for index, item in ipairs(items) do
    rows[index] = tag("li", {}, item)
  end
  return #items == 1 and tag("div", {}, items[1]) or #items > 0 and tag("ul", {}, rows)
end

---@param broken BrokenTest[]
---@return Markup|false
local function list_tests(broken)
  local items = {}
  for index, test in ipairs(broken) do
    items[index] = { test.name, tag("br", {}),
      tag("code", { class = "faint" }, test.failure or test.file) }
  end
  return list(items)
end

---@param finding Finding
---@return Markup|false
local function list_edits(finding)
  local items = {}
  for index, edit in ipairs(finding.edits) do
    local lines, all = {}, edit.lines or {}
    for at = 1, math.min(#all, MOST_EDITED_LINES) do
      local line = all[at]
      lines[at] = tag(line.is_new and "ins" or "del", {},
        ("%4d %s %s"):format(line.number, line.is_new and "+" or "-", line.text))
    end
    lines[#lines + 1] = #all > #lines and "and " .. words.count(#all - #lines, "more line") or nil
    items[index] = { #finding.edits > 1 and edit.name .. ": ", edit.text,
      #lines > 0 and tag("pre", {}, lines) }
  end
  return list(items)
end

---@param side Photograph?
---@param caption string
---@return Markup
local function picture(side, caption)
  local reason = side and side.no_picture or "the play does not get this far"
  return tag("figure", {}, side and side.picture
    and tag("img", { alt = caption, src = "data:image/jpeg;base64," .. side.picture })
    or tag("p", { class = "unsure" }, "There is no picture: ", reason),
    tag("figcaption", {}, caption))
end

---@param shots table?
---@param moment Moment?
---@return Markup|false
local function figures(shots, moment)
  if not (shots and moment) then
    return false
  elseif shots.problem then
    return tag("p", { class = "unsure" }, "There are no pictures: ", shots.problem)
  end
  return tag("div", { class = "figures" },
    picture(shots.before, ("Before: %s, tick %d"):format(moment.play.name, moment.tick)),
    picture(shots.after, "After"),
    draw_paths(shots.before.paths, shots.after.paths, moment))
end

---@param finding Finding
---@param number integer
---@param report DiffReport
---@param shown Markup|false
---@return Markup
local function section(finding, number, report, shown)
  local first, rows = finding.first, {}
  local function row(heading, content)
    if content then
      table.insert(rows, tag("tr", {}, tag("th", {}, heading), tag("td", {}, content)))
    end
  end
  row("Change", list_edits(finding))
  row("Play", first and ("differs in %d of %s"):format(finding.cause.account.windows,
    words.count(report.windows, "window")))
  row("Also", list(finding.direct))
  row("Then", list(finding.following))
  row("First", first and { ("%s, tick %d"):format(first.play, first.tick),
    first.actor and ", " .. first.actor or false,
    tag("pre", {}, tag("del", {}, "was ", first.was), tag("ins", {}, "now ", first.now)) })
  row("Breaks", list_tests(finding.cause.broken_tests))
  row("Note", list(finding.notes))
  row("See it", finding.show and tag("code", {}, finding.show))
  row("Meant?", finding.accept and tag("code", {}, finding.accept))
  return tag("section", { id = "cause-" .. number },
    tag("h2", {}, finding.title, " ", badge(finding)),
    tag("p", { class = "summary" }, finding.summary), shown,
    tag("table", { class = "facts" }, rows))
end

---@param report DiffReport
---@return Markup|false
local function overview(report)
  local rows = { tag("tr", {}, tag("th", {}), tag("th", {}, "Cause"), tag("th", {}, "What it did"),
    tag("th", {}, "Windows")) }
  for number, finding in ipairs(report.findings) do
    local broken = #finding.cause.broken_tests
    rows[number + 1] = tag("tr", {}, tag("td", {}, badge(finding)),
      tag("td", {}, tag("a", { href = "#cause-" .. number }, finding.title)),
      tag("td", {}, finding.summary,
        broken > 0 and tag("span", { class = "bad" }, "; breaks ", words.count(broken, "test"))),
      tag("td", {}, finding.cause.account.windows, " of ", report.windows))
  end
  return #rows > 1 and tag("section", {}, tag("table", {}, rows))
end

---@param report DiffReport
---@return string
return function(report)
  local moments, sections = {}, {}
  for number, finding in ipairs(report.findings) do
    local moment = finding.first and number <= MOST_PHOTOGRAPHED and account.moment(finding.cause)
    if moment then
      moments[number] = moment
      local delay = finding.verdict == "error" and 0 or TICKS_TO_SHOW
      moment.tick = math.min(moment.tick + delay, moment.to)
    end
  end
  local shots = jobs.photograph(moments)
  for number, finding in ipairs(report.findings) do
    sections[number] = section(finding, number, report, figures(shots[number], moments[number]))
  end
  local title = "What changed since " .. report.old
  return html.page(title, STYLE, {
    tag("h1", {}, title),
    tag("p", {}, tag("strong", { class = report.passes and "good" or "bad" }, report.verdict),
      " Compared over ", report.scope, "."),
    #report.doubts > 0 and tag("section", {}, tag("h2", {}, "Not sure"), list(report.doubts)),
    overview(report),
    #report.unexplained > 0 and tag("section", {},
      tag("h2", {}, "Tests that only the changes together break"), list_tests(report.unexplained)),
    sections,
  })
end
