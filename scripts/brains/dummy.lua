-- A brain plays through the same input as a player. This one presses nothing, so its actor stands
-- and takes hits. To practise against a guard or a counter, give it an `on_damage`.
---@class Dummy: Brain
local Dummy = Brain("Dummy")

return Dummy
