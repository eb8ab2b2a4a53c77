-- Lets a state's own file say which button starts it, under the state's name:
--
--   moves.ground.Dash = { action = "dash" }
--   moves.air.Glide = { action = "jump", when = function(actor) return actor.velocity.z < 0 end }
--
-- These are tried first, in order of name, so one may take over a button some of the time.
local moves = {}

---@class MoveStart
---@field action string from content/input.json
---@field when? fun(actor: Actor): any

---@type table<string, MoveStart> From Idle and Run.
moves.ground = {}

---@type table<string, MoveStart> From Jump.
moves.air = {}

---The state that the input asks for, if any. Its press is used up.
---@param starts table<string, MoveStart>
---@param actor Actor
---@param buffer number how many seconds old a press may be
---@return string?
function moves.wanted(starts, actor, buffer)
  if not actor.input:any_pressed(buffer) then
    return nil
  end
  for state, start in pairs(starts) do
    if (not start.when or start.when(actor)) and actor.input:consume(start.action, buffer) then
      return state
    end
  end
end

return moves
