-- What is written for a thing, as text that can be compared between two loads. It tells apart
-- things that have no name, such as a list's items, and it tells old code from new.

---@type Native, table
local native, survey = ...

---@class Code
---@field path string
---@field line integer
---@field hashes integer[] Of each function on just those lines; empty if there is none.

---@class FunctionOutline
---@field by_lines table<integer, { line: integer, hash: integer }[]> By their last line.
---@field has table<integer, true>

local written = {}

---@type table<string, FunctionOutline> By a file's text, for one reload.
local outlines = {}

function written.forget()
  outlines = {}
end

---@param text string|false|nil
---@return FunctionOutline
local function outline_of(text)
  text = text or ""
  if not outlines[text] then
    local outline, list = { by_lines = {}, has = {} }, native.functions(text)
    for index = 1, #list, 3 do
      local hashes = survey.inner_table(outline.by_lines, list[index + 1])
      hashes[#hashes + 1] = { line = list[index], hash = list[index + 2] }
      outline.has[list[index + 2]] = true
    end
    outlines[text] = outline
  end
  return outlines[text]
end

-- Lua may count a function's first line from its bracket, so only the last is sure.
---@param texts table<string, string|false> The files that it came from.
---@param fn function
---@return Code
function written.code(texts, fn)
  local path, first, last = native.origin(fn)
  local hashes, best = {}, 0
  for _, candidate in ipairs(outline_of(texts[path]).by_lines[last] or {}) do
    if candidate.line <= first and candidate.line >= best then
      hashes = candidate.line > best and {} or hashes
      hashes[#hashes + 1], best = candidate.hash, candidate.line
    end
  end
  return { path = path, line = first, hashes = hashes }
end

---@param code Code
---@param texts table<string, string|false>
---@return boolean
function written.is_current(code, texts)
  local has = outline_of(texts[code.path]).has
  for _, hash in ipairs(code.hashes) do
    if not has[hash] then
      return false
    end
  end
  return code.hashes[1] ~= nil
end

---@class Spelling Hashes.
---@field whole integer Of all that is written.
---@field shape integer Of the same without the numbers and booleans in tables.
---@field strings integer? Of the table's own strings, if it has any.
---@field has_code boolean

-- Beyond these, things are spelt alike. A shared one may lead to all the rest.
local DEEPEST, DEEPEST_SHARED = 6, 2

---@param self Survey
---@param key any
---@return string
local function spell_plain(self, key)
  local kind = type(key)
  if kind == "table" or kind == "function" or kind == "thread" then
    return self.place[key] and self.place[key].label or kind
  end
  return kind == "userdata" and tostring(key) or ("%q"):format(key)
end

---@param self Survey
---@param root any
---@return Spelling
function written.spell(self, root)
  local whole, shape, strings, has_code, seen = {}, {}, {}, false, {}
  local function add(text, is_shape)
    whole[#whole + 1], shape[#shape + 1] = text, is_shape and text or nil
  end
  local function spell(thing, depth)
    seen[thing] = true
    local kind = self.kind[thing]
    if kind == "function" then
      local hashes = (self.code[thing] or written.code(self.texts, thing)).hashes
      add(table.concat(hashes, " "), true)
      add(hashes[2] and native.compiled(thing) or "")
      has_code = true
    end
    add(self.folds[thing] and self.folds[thing].image or "")
    add(kind == "other" and spell_plain(self, thing) or "{", true)
    for key, value in pairs(self.start[thing]) do
      local place = self.place[value]
      add(spell_plain(self, key), true)
      local is_inner = self.start[value] and self.kind[value] ~= "other"
        and (not place or rawequal(place.holder, thing))
      local deepest = self.shared[value] and not kind and DEEPEST_SHARED or DEEPEST
      if seen[value] then
        add("again", true)
      elseif is_inner and depth < deepest then
        spell(value, depth + 1)
      else
        add(spell_plain(self, value), kind or type(value) == "string" or self.start[value])
      end
      if depth == 0 and not kind and type(value) == "string" then
        strings[#strings + 1] = spell_plain(self, key) .. ("%q"):format(value)
      end
    end
    add("}", true)
  end
  spell(root, 0)
  return {
    whole = native.digest(table.concat(whole, " ")),
    shape = native.digest(table.concat(shape, " ")),
    strings = strings[1] and native.digest(table.concat(strings, " ")),
    has_code = has_code,
  }
end

return written
