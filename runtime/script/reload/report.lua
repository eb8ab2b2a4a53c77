-- Says what a save did, as a list of notes.

---@type Native, table, table, table
local native, declarations, survey, written = ...

---@class Note
---@field kind "applied"|"left"|"old code"
---@field path string
---@field line integer
---@field text string

local report = {}

-- Beyond this many steps from a declaration, a name would be no help.
local LONGEST_PATH = 8
local LONGEST_STRING = 40

---@param key any
---@return string
local function step_to(key)
  if rawequal(key, declarations.VALUE) then
    return ""
  elseif rawequal(key, survey.METATABLE) then
    return ".(metatable)"
  elseif type(key) == "string" and key:find("^[%a_][%w_]*$") then
    return "." .. key
  end
  return "[" .. report.show(key) .. "]"
end

-- Never `tostring` of a table, which would run a script and use up a label.
---@param value any
---@return string
function report.show(value)
  local kind = type(value)
  if kind == "string" then
    local cut = utf8.len(value) and utf8.offset(value, LONGEST_STRING + 1) or LONGEST_STRING + 1
    local text = ("%q"):format(value:sub(1, cut - 1)):gsub("\n", "n")
    return cut <= #value and text .. "..." or text
  elseif native.is_class(value) then
    return native.metatable(value).title
  elseif kind == "table" or kind == "function" or kind == "thread" then
    return "a " .. kind
  end
  return tostring(value)
end

-- The nearest declaration, and the path from it to a slot; or with no key, to the holder itself.
---@param of Survey
---@return Declaration?, string
local function name_slot(of, holder, key)
  local path = ""
  for _ = 1, LONGEST_PATH do
    local place = key ~= nil and (of.lines[holder] or {})[key]
    if place then
      return place, place.label .. path
    end
    path = (key == nil and "" or step_to(key)) .. path
    if of.place[holder] or not of.holder[holder] then
      return of.place[holder], of.place[holder] and of.place[holder].label .. path or path
    end
    holder, key = of.holder[holder], of.key[holder]
  end
  return nil, path
end

---@param of Survey
---@return string
local function show_named(of, value)
  local place = of.place[value]
  return place and place.label or report.show(value)
end

-- Functions, classes and files that come and go are code, and need no telling; nor do the tables
-- that a library keeps for itself.
---@param merge Merge
---@param edit Edit
---@return boolean
local function is_a_value(merge, edit)
  local new = merge.new
  local function is_code(value)
    return type(value) == "function" or native.is_class(value)
  end
  local comes_or_goes = (edit.old == nil and is_code(edit.new))
    or (edit.new == nil and is_code(edit.old))
    or (type(edit.old) == "function" and type(edit.new) == "function")
  return not comes_or_goes and not rawequal(edit.holder, new.modules) and not new.start[edit.key]
    and not merge.old.start[edit.key]
end

---@param merge Merge
---@param edit Edit
---@param name string
---@return string
local function describe_edit(merge, edit, name)
  if edit.is_left then
    return name .. " keeps the table that play put there"
  elseif edit.key == nil then
    return ("%s starts again, with %d item%s"):format(name, edit.new, edit.new == 1 and "" or "s")
  elseif edit.new == nil then
    return name .. " is gone"
  elseif edit.old == nil or rawequal(merge.old_of[edit.new], edit.old) then
    return ("%s = %s"):format(name, report.show(edit.new))
  end
  return ("%s = %s (was %s)")
    :format(name, show_named(merge.new, edit.new), show_named(merge.old, edit.old))
end

-- Call it before the old survey takes in the new.
---@param merge Merge
---@return Note[]
function report.edits(merge)
  local notes = {}
  for _, edit in ipairs(merge.edits) do
    native.renew_time()
    local place, name = name_slot(merge.new, edit.holder, edit.key)
    local is_private = name:find("%.__") or name:find(".(metatable).", 1, true)
    if place and (edit.is_left or is_a_value(merge, edit) and not is_private) then
      notes[#notes + 1] = { kind = edit.is_left and "left" or "applied", path = place.path,
        line = place.line, text = describe_edit(merge, edit, name) }
    end
  end
  return notes
end

---@param known Survey
---@param key any False if it has none.
---@return string
local function name_holder(known, holder, key)
  local kind = type(holder)
  if kind == "userdata" then
    return "a " .. native.metatable(holder).__name
  elseif kind == "thread" then
    return "a waiting task or coroutine"
  elseif kind == "function" then
    local path, line = native.origin(holder)
    return path and ('the local "%s" of the function at %s:%d'):format(key, path, line)
      or "the runtime"
  end
  local place, name = name_slot(known, holder, key or nil)
  if place then
    return name
  end
  local class = rawget(native.metatable(holder) or {}, "__metatable")
  local owner = native.is_class(class) and "a running " .. report.show(class) or "a table"
  return key and ("%s in %s"):format(step_to(key):gsub("^%.", "the field "), owner) or owner
end

---@type table<function, Code> What the functions that outlived the last save were made from.
local outlived = {}

---@param known Survey With the new load taken in.
---@param old_texts table<string, string|false>
---@param held any[] From native.replace.
---@param notes Note[]
local function add_old_code(known, old_texts, held, notes, earlier)
  local by_text = {}
  for index = 1, #held, 3 do
    native.renew_time()
    local fn = held[index]
    local path = native.origin(fn)
    local code = known.code[fn] or earlier[fn] or outlived[fn]
      or path and old_texts[path] ~= known.texts[path] and written.code(old_texts, fn)
    if code then
      outlived[fn] = code
    end
    -- One that the files no longer make is out of a save's reach, whatever its text.
    local is_cut_off = known.code[fn] and type(held[index + 1]) ~= "thread"
    if is_cut_off or code and not written.is_current(code, known.texts) then
      local text = "old code still runs in " .. name_holder(known, held[index + 1], held[index + 2])
      by_text[("%s:%9d:%s"):format(code.path, code.line, text)] =
        { kind = "old code", path = code.path, line = code.line, text = text }
    end
  end
  for _, note in pairs(by_text) do
    notes[#notes + 1] = note
  end
end

-- Replaces things throughout the heap, and notes each old function that is still held after that.
---@param known Survey
---@param old_texts table<string, string|false>
---@param replacements table
---@param notes Note[]
function report.replace(known, old_texts, replacements, notes)
  local earlier, fresh = outlived, {}
  outlived = {}
  for _, fn in ipairs(known.functions) do
    fresh[fn] = true
  end
  add_old_code(known, old_texts, native.replace(replacements, fresh, known), notes, earlier)
end

return report
