-- Whether a test can call t:measure. Running it would not tell, since it may measure under only
-- some seeds, or fail first. So this follows the body's upvalues to its helpers, and within a table
-- only those fields that something on the way has named.

---@type function, fun(body: function): string, any[]
local body, take_apart = ...

-- As compiled code holds it, after a byte for its length.
local CALL = "\x88measure"

---@type string, table<any, true>, { key: string, value: any }[]
local named, seen, fields = "", {}, {}

---@param value any
local function follow(value)
  if value == nil or value ~= value or seen[value] then
    return
  end
  seen[value] = true
  if type(value) == "string" then
    named = named .. value
  elseif type(value) == "function" then
    local code, upvalues = take_apart(value)
    named = named .. code
    follow(upvalues)
  elseif type(value) == "table" then
    follow(getmetatable(value))
    for key, item in next, value do
      if type(key) == "string" and not key:find("^__") then
        fields[#fields + 1] = { key = key, value = item }
      else
        follow(item)
      end
    end
  end
end

follow(body)
repeat
  local size = #named
  for module in named:gmatch("tests[./][%w_./-]+") do -- which a body may require as it runs
    follow((select(2, pcall(require, module))))
  end
  for _, field in ipairs(fields) do
    if named:find(field.key, 1, true) then
      follow(field.value)
    end
  end
until #named == size

return named:find(CALL, 1, true) ~= nil
