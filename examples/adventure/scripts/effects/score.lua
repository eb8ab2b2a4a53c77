-- The music follows how things stand, so it is right after a load, a rewind or an edit.
---@class Score: Effects
local Score = Effects("Score")

function Score:draw_hud()
  local shared, hero = hud.shared(), hud.viewer()
  local boss = hud.actor(shared.boss)
  if hero and hero.health == 0 or boss and boss.health == 0 then
    fx.music({ name = false, fade = 1.5 })
  elseif boss then
    fx.music({ name = boss.data.phase == 1 and "warden" or "fury", volume = 0.7, fade = 1 })
  elseif shared.menu then
    fx.music({ name = shared.menu == "ending" and "dawn" or "embers", volume = 0.7, fade = 2 })
  else
    fx.music({ name = shared.level == "tower" and "tower" or "embers", volume = 0.4, fade = 3 })
  end
end

return Score
