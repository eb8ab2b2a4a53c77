-- Each function in a script's text, with the lines of it that have code. Lua tells those only for a
-- function that has been made, and one inside a function that never ran has not. So each is
-- compiled again by itself.

local tokens = ...

---@class FunctionLines
---@field first integer
---@field last integer
---@field name string Empty if it has none.
---@field has_code table<integer, true> Leaves out the functions inside it.

---@param list Token[]
---@param index integer Of the word `function`.
---@param open integer Of its bracket.
---@return string
local function name_of(list, index, open)
  local words = {}
  for at = index + 1, open - 1 do
    table.insert(words, list[at].text)
  end
  if #words == 0 and list[index - 1].text == "=" and list[index - 2].is_name then
    return list[index - 2].text
  end
  return table.concat(words)
end

---@param compiled function?
---@param first_line integer
---@return table<integer, true>
local function lines_of(compiled, first_line)
  local lines = {}
  for line in pairs(compiled and debug.getinfo(compiled, "L").activelines or {}) do
    lines[first_line + line - 1] = true
  end
  return lines
end

---Both results are empty if the text does not compile.
---@param text string
---@return FunctionLines[] functions Outer before inner.
---@return table<integer, true> has_code The lines outside them all.
return function(text)
  text = text:gsub("^#[^\n]*", "")
  local functions, file = {}, load(text, "=", "t")
  local list = file and tokens.split(text) or {}
  for index = 1, #list do
    if list[index].text == "function" then
      local open = index
      while list[open].text ~= "(" do
        open = open + 1
      end
      local close = list[tokens.partner(list, index)]
      local body = text:sub(list[open].at, close.at + #"end" - 1)
      table.insert(functions, {
        first = list[index].line,
        last = close.line,
        name = name_of(list, index, open),
        has_code = lines_of(load("return function" .. body, "=", "t")(), list[open].line),
      })
    end
  end
  return functions, lines_of(list[1] and file, 1)
end
