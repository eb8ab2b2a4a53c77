-- Writes a program as Lua files. A reference to what is out of sight there is written as 0.

local LIBRARIES = {
  -- Keeps its methods in inner tables, and hands them down.
  copying = [[
local function spread(class, name, method)
  class.all[name] = method
  for child in pairs(class.children) do
    if child.own[name] == nil then spread(child, name, method) end
  end
end
local function declare(class, name, method) class.own[name] = method spread(class, name, method) end
return function(parent)
  local all = {}
  for name, method in pairs(parent and parent.all or {}) do all[name] = method end
  all.__index = all
  local class = { parent = parent, all = all, own = {}, children = {} }
  if parent then parent.children[class] = true end
  return setmetatable(class, { __newindex = declare, __index = function(_, k) return all[k] end })
end]],
  -- Makes each class the metatable of the next.
  extending = [[
local Object = {}
Object.__index = Object
function Object:extend()
  local class = { super = self, __eq = error, __tostring = error }
  class.__index = class
  return setmetatable(class, self)
end
return Object]],
}

local PRELUDE = [[
local function counter(step) local n = 0 return function() n = n + step return n end end
local function bulk(n, held)
  local all = {} for i = 1, 60 do all[i] = { n = n, held = held, at = { i, -i } } end return all
end
]]

local function add(file, ...)
  table.move({ ... }, 1, select("#", ...), #file + 1, file)
end

local function reference(file, id)
  local seen = file.seen[id]
  if seen and seen.file == file.number then
    return seen.is_local and seen.name or file.module .. "." .. seen.name
  end
  return seen and seen.form ~= "local" and ("require('f%d').%s"):format(seen.file, seen.name) or "0"
end

-- From its bracket on. Given a value, it puts that in the local that it uses.
local function add_body(file, value, parameters)
  local used, gap = reference(file, value.uses), value.is_tall and "\n  " or " "
  used = used:gsub("^require%((.-)%)", "select(2, pcall(require, %1))") -- the file may go
  local tag = ("%d.%d"):format(value.id, value.version)
  local line = select(2, table.concat(file):gsub("\n", "")) + 1
  file.functions[value.id] = { version = value.version, place = file.path .. ":" .. line .. ":" }
  add(file, "(", parameters, ")", gap)
  if used:find("^v%d+$") then
    add(file, "if put ~= nil then ", used, " = put end", gap)
  end
  add(file, "return 'f", tag, "', ", used, ", function() return 'c", tag, "' end", gap, "end")
end

local function add_value(file, value)
  local kind = value.kind
  if kind == "function" then
    add(file, "function")
    add_body(file, value, "_, put")
  elseif kind == "reference" then
    add(file, reference(file, value.to))
  elseif kind == "bulk" then
    add(file, "bulk(", value.number, ", ", reference(file, value.to), ")")
  elseif kind == "number" or kind == "string" or kind == "counter" then
    local formats = { number = "%d", string = "'s%d'", counter = "counter(%d)" }
    add(file, formats[kind]:format(value.number))
  else
    add(file, "{ ")
    for _, item in ipairs(value) do
      add(file, kind == "record" and item.key .. " = " or kind == "set" and "[" or "")
      add_value(file, item)
      add(file, kind == "set" and "] = true, " or ", ")
    end
    add(file, "}")
  end
end

local function class_expression(file, statement)
  local class = statement.value
  local seen, parent = file.seen[class.parent], reference(file, class.parent)
  parent = parent ~= "0" and seen.style == class.style and parent or nil
  if class.style == "State" then
    return ("State('S%d', %s)"):format(statement.id, parent and "'S" .. class.parent .. "'")
  elseif class.style == "copying" then
    return ("require('lib.copying')(%s)"):format(parent)
  elseif class.style == "extending" then
    return (parent or "require('lib.extending')") .. ":extend()"
  end
  return ("setmetatable({}, %s)"):format(parent)
end

local function add_members(file, class, name)
  add(file, class.style == "plain" and ("%s.__index = %s\n"):format(name, name) or "")
  add(file, "function ", name, ":title")
  add_body(file, class.title, "put")
  for _, member in ipairs(class) do
    add(file, "\n", name, ".", member.key, " = ")
    add_value(file, member)
  end
  add(file, "\n")
end

local function add_statement(file, statement)
  local form, value, field = statement.form, statement.value, file.module .. "." .. statement.name
  local is_field = form == "field" or form == "branch"
  local name = is_field and field or statement.name
  add(file, form == "block" and "do " or form == "branch" and "if true then " or "")
  add(file, is_field and "" or "local ")
  if value.kind == "function" then
    add(file, "function ", name)
    add_body(file, value, "_, put")
  elseif value.kind == "class" then
    add(file, name, " = ", class_expression(file, statement), "\n")
    add_members(file, value, name)
  else
    add(file, name, " = ")
    add_value(file, value)
  end
  add(file, (form == "both" or form == "block") and (" %s = %s"):format(field, name) or "")
  add(file, (form == "block" or form == "branch") and " end\n" or "\n")
  file.seen[statement.id] = { file = file.number, name = statement.name, form = form,
    is_local = form == "local" or form == "both", style = value.style }
end

-- Gives the files by path, and each function's version and place by its id.
return function(program)
  local files, functions, seen = {}, {}, {}
  for number = 1, 3 do
    local path, module = ("scripts/f%d.lua"):format(number), program.module or "M"
    local file = { "", "local ", module, " = {}\n",
      number = number, path = path, module = module, seen = seen, functions = functions }
    for _, statement in ipairs(program) do
      if statement.file == number then
        add_statement(file, statement)
        files[path] = true
      end
    end
    if files[path] then
      local text = table.concat(file)
      local prelude = (text:find("counter") or text:find("bulk")) and PRELUDE:gsub("\n", " ")
      files[path] = (prelude or "") .. text .. "return " .. module .. "\n"
      for name, library in pairs(LIBRARIES) do
        local library_path = "scripts/lib/" .. name .. ".lua"
        files[library_path] = text:find("lib." .. name) and library or files[library_path]
      end
    end
  end
  return files, functions
end
