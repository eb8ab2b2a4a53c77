-- Folds a finished load into the live one.

---@type Native, table
local native, declarations = ...
local survey = native.import("script/reload/survey", declarations)
local written = native.import("script/reload/written", survey)

local reload = {}

---@type Survey? Of all that is live.
local known

-- A game that is never reloaded has no need of these.
local match, merge, report

---@param load Declarations
---@param roots { modules: table, classes: table, globals: table }
---@param texts table<string, string|false>
---@return Note[]
function reload.finish(load, roots, texts)
  local new, old = survey.take(load, roots), known
  new.texts = texts
  if not old then
    known, new.things, new.declarations = new, nil, nil
    return {}
  end
  match = match or native.import("script/reload/matching", declarations, survey, written)
  merge = merge or native.import("script/reload/merge", survey, written)
  report = report or native.import("script/reload/report", declarations, survey, written)
  local matching, old_texts = match(new, old), old.texts
  local replacements = merge(matching)
  local notes = report.edits(matching)
  old.texts, old.functions = texts, {}
  survey.absorb(old, new, matching.old_of)
  report.replace(old, old_texts, replacements, notes)
  written.forget()
  native.collect_eagerly(false)
  return notes
end

-- Takes in a file that play has required, as though it had run with the others.
---@param load Declarations
---@param roots { modules: table, classes: table, globals: table }
function reload.add_late(load, roots)
  if not known then
    return
  end
  local new = survey.take(load, roots)
  survey.absorb(known, new, {})
  for holder, places in native.any_next, new.lines do
    local is_root = rawequal(holder, roots.modules) or rawequal(known.holder[holder], roots.classes)
    for key in native.any_next, is_root and places or {} do
      known.start[holder][key] = holder[key]
    end
  end
end

function reload.restart()
  native.import("script/reload/restart", survey)(known)
end

return reload
