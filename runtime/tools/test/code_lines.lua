-- The lines of a file that have code. Lua tells them only for a function that has been made, and
-- one inside a function that never ran has not. So each is compiled again by itself.

local tokens = ...

---@param lines table<integer, true>
---@param compiled function
---@param first_line integer
local function add_lines(lines, compiled, first_line)
  for line in pairs(debug.getinfo(compiled, "L").activelines) do
    lines[first_line + line - 1] = true
  end
end

---@param text string
---@return table<integer, true> lines Empty if the file does not compile.
return function(text)
  text = text:gsub("^#[^\n]*", "")
  local lines, file = {}, load(text, "=", "t")
  if not file then
    return lines
  end
  local list = tokens.split(text)
  if #list > 0 then
    add_lines(lines, file, 1)
  end
  for index = 1, #list do
    if list[index].text == "function" then
      local open = index
      while list[open].text ~= "(" do
        open = open + 1
      end
      local body = text:sub(list[open].at, list[tokens.partner(list, index)].at + #"end" - 1)
      add_lines(lines, load("return function" .. body, "=", "t")(), list[open].line)
    end
  end
  return lines
end
