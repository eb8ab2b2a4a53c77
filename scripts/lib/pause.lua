-- The game's side of the pause menu, which scripts/effects/pause_menu.lua draws. Who has it open is
-- kept in `world.shared.menus`, so that it rewinds and replays with all else. The rules call both
-- of these.
local pause = {}

-- The world waits only for someone who plays alone.
function pause.update()
  local players, was_open, open = world.players(), world.shared.menus or {}, {}
  for _, player in ipairs(players) do
    local stays_open = was_open[player.id] == true
    open[player.id] = stays_open ~= player.input:pressed("pause") or nil
  end
  world.shared.menus = open
  local holds = #players == 1 and open[players[1].id] == true
  -- The menu ends only a pause that it began.
  if (holds and not world.paused) or (not holds and world.shared.menu_pauses) then
    world.paused, world.shared.menu_pauses = holds, holds
  end
end

---@param player Player
---@param name string
function pause.on_command(player, name)
  if name == "resume" and world.shared.menus then
    world.shared.menus[player.id] = nil
  end
end

return pause
