-- What is written for a thing, as hashes that can be compared between two loads. It tells apart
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

---@alias Spelling any[] The results of `written.spell`.

---@param self Survey
---@param fn function
---@return integer lines, integer itself Which tells apart those that are written on one line.
local function spell_code(self, fn)
  local hashes = (self.code[fn] or written.code(self.texts, fn)).hashes
  return native.digest(table.concat(hashes, " ")), hashes[2] and native.compiled(fn) or 0
end

---@param self Survey
---@param root any
---@return integer whole A hash of all that is written,
---@return integer shape of the same without the numbers and booleans in tables,
---@return integer|false strings and of the table's own strings, if it has any.
---@return boolean has_code
function written.spell(self, root)
  return native.spell(self, root, spell_code)
end

return written
