-- Lets a state's own file say which button starts it, under the state's name:
--
--   moves.ground.Dash = { action = "dash" }
--   moves.air.Glide = { action = "jump", when = function(actor) return actor.velocity.z < 0 end }
--
-- Moves are tried by `order`, lowest first, and then by name. The starter's run from 10 to 60, so a
-- move with no `order` comes before them all, and may take over a button some of the time.
local moves = {}

---@class MoveStart
---@field action string from content/input.json
---@field order? number 0 by default
---@field when? fun(actor: Actor): any unless this holds, the press is left for other moves
---@field accept? fun(actor: Actor): boolean, table? answers a press: go or not, and `enter`'s args

---@type table<string, MoveStart> From Idle and Run.
moves.ground = {}

---@type table<string, MoveStart> From Jump.
moves.air = {}

---@param starts table<string, MoveStart>
---@return string[]
local function in_order(starts)
  local states = {}
  for state in pairs(starts) do -- by name, which the sort keeps among equals
    table.insert(states, state)
  end
  table.sort(states, function(a, b) return (starts[a].order or 0) < (starts[b].order or 0) end)
  return states
end

---The state that the input asks for, if any. Its press is used up, even if `accept` refuses it.
---@param starts table<string, MoveStart>
---@param actor Actor
---@param buffer number how many seconds old a press may be
---@return string? state
---@return table? args
function moves.wanted(starts, actor, buffer)
  if not actor.input:any_pressed(buffer) then
    return nil
  end
  for _, state in ipairs(in_order(starts)) do
    local start = starts[state]
    if (not start.when or start.when(actor)) and actor.input:consume(start.action, buffer) then
      if not start.accept then
        return state
      end
      local accepted, args = start.accept(actor)
      return accepted and state or nil, args
    end
  end
end

---For `riposte check`: whatever starts this state is an action that exists.
---@param state string
---@param report Report
function moves.validate(state, report)
  local actions = world.content("input").actions
  for _, place in ipairs({ "ground", "air" }) do
    local start = moves[place][state]
    if start then
      report:one_of("moves." .. place, start.action, actions, "action")
    end
  end
end

return moves
