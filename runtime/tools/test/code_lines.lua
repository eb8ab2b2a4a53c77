-- The lines of a file that have code, for coverage.

local function_lines = ...

---@param text string
---@return table<integer, true> lines Empty if the file does not compile.
return function(text)
  local functions, lines = function_lines(text)
  for _, found in ipairs(functions) do
    for line in pairs(found.has_code) do
      lines[line] = true
    end
  end
  return lines
end
