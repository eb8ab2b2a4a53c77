-- Notes where each thing is declared, while the files run. outline.h has the marks that call it.
--
-- A slot is a holder and a key: a table's field, a function's upvalue, or the one value of a local.
-- A declaration gives a thing a slot as its name, but only in the statement that made the thing, so
-- `local mode = MODES.easy` names no table.

---@type Native
local native = ...
local debug = native.debug

---@class Declaration
---@field holder any
---@field key any
---@field thing any Nil if a library's __newindex took it; it is then the statement's function.
---@field label string As a designer would write it: "Dash.speed".
---@field path string
---@field line integer
---@field statement integer? The serial at which its statement began; nil if any may have made it.

---@class Declarations Those of one load.
---@field list Declaration[] In the order that they were made.
---@field cells table<lightuserdata, function> See `cell_of`.
---@field starts integer[] The serial at which each stretch of running began,
---@field statements integer[] and the statement that it was a part of.
---@field statement integer The one that is running.

local declarations = {
  FILES = {}, -- holds every file's locals
  VALUE = {}, -- the key of a local's value
}

---@return Declarations
function declarations.begin()
  local serial = native.serial()
  return { list = {}, cells = {}, starts = { serial }, statements = { serial }, statement = serial }
end

-- What is made from now on belongs to `statement`, or to a new one.
---@param self Declarations
---@param statement integer?
function declarations.enter(self, statement)
  local serial, count = native.serial(), #self.starts + 1
  self.statement = statement or serial
  self.starts[count], self.statements[count] = serial, self.statement
end

---@param self Declarations
---@param thing any Of this load.
---@return integer
function declarations.statement_of(self, thing)
  local serial, low, high = native.serial(thing), 1, #self.starts
  while low < high do
    local middle = (low + high + 1) // 2
    if self.starts[middle] < serial then
      low = middle
    else
      high = middle - 1
    end
  end
  return self.statements[low]
end

-- A cell is a local that outlives its file's run. It stands as a function that gives its value.
---@param self Declarations
---@param holder function
---@param index integer
---@return function
function declarations.cell_of(self, holder, index)
  local id = debug.upvalueid(holder, index)
  if not self.cells[id] then
    self.cells[id] = function() return id end
    debug.upvaluejoin(self.cells[id], 1, holder, index)
  end
  return self.cells[id]
end

---@param self Declarations
---@param declaration Declaration
function declarations.add(self, declaration)
  self.list[#self.list + 1] = declaration
end

---@param self Declarations
---@param capture function Has the locals as its upvalues.
local function add_locals(self, path, line, capture)
  for index = 1, math.maxinteger do
    local name, value = debug.getupvalue(capture, index)
    if not name then
      break
    end
    local cell = declarations.cell_of(self, capture, index)
    declarations.add(self, { holder = declarations.FILES, key = path .. " " .. name, thing = cell,
      label = name, path = path, line = line })
    declarations.add(self, { holder = cell, key = declarations.VALUE, thing = value,
      label = name, path = path, line = line, statement = self.statement })
  end
end

---@param self Declarations
---@param capture function Has the path's first name as its upvalue.
---@param ... string The rest of the path.
local function add_assignment(self, path, line, capture, ...)
  local name, value = debug.getupvalue(capture, 1)
  if not name or name == "_ENV" then
    return
  end
  ---@type any, any
  local holder, key = declarations.cell_of(self, capture, 1), declarations.VALUE
  for _, field in ipairs({ ... }) do
    if type(value) ~= "table" then
      return
    end
    holder, key, value = value, field, rawget(value, field)
  end
  local label = table.concat({ name, ... }, ".")
  declarations.add(self, { holder = holder, key = key, thing = value,
    label = label, path = path, line = line, statement = self.statement })
end

-- Ends a statement.
---@param self Declarations
---@param path string
---@param line integer
---@param capture function?
function declarations.mark(self, path, line, capture, ...)
  if capture and ... == true then
    add_locals(self, path, line, capture)
  elseif capture then
    add_assignment(self, path, line, capture, ...)
  end
  declarations.enter(self)
end

return declarations
