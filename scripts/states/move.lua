-- The parent of states that last as long as one montage.
---@class Move: State
local Move = State("Move", "Base")

function Move:on_montage_end(actor)
  actor:change_state("Idle")
end

return Move
