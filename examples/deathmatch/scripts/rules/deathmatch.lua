-- Everyone against everyone. A round goes to whoever first reaches the kills to win, or leads when
-- time runs out, and the next is played on the next level. The numbers are in content/match.json.
--
-- The timers here are the world's, so that they wait while a lone player has the menu open.
local pause = require("lib.pause")
local roster = require("lib.roster")

local FINALE_SPEED, FINALE_TIME = 0.25, 0.5 -- the end of a round plays slowly, for two seconds

---@class Deathmatch: Rules
local Deathmatch = Rules("Deathmatch")

---@return any
local function match()
  return world.content("match")
end

function Deathmatch:start()
  world.progress.round = (world.progress.round or 0) + 1
  world.shared.round, world.shared.wants_scores = world.progress.round, {}
  roster.open()
  self:on("player_joined", function(_, event) roster.add_player(event.actor.player) end)
  self:on("player_left", function(_, event) roster.remove_player(event.player) end)
  self:on("died", "score")
end

function Deathmatch:update()
  pause.update()
  roster.fill_with_bots()
  for _, player in ipairs(world.players()) do
    world.shared.wants_scores[player.id] = player.input:held("scores")
  end
  if not world.shared.result then
    world.shared.time_left = math.ceil(match().round_time - world.time)
    if world.shared.time_left <= 0 then
      self:end_round()
    end
  end
end

function Deathmatch:on_command(player, name)
  pause.on_command(player, name)
end

---A kill is worth a point, and dying by your own hand costs one.
---@param event Event
function Deathmatch:score(event)
  local victim = roster.find(event.actor)
  if not victim then
    return
  end
  world.after(match().respawn_time, function() roster.respawn(victim) end)
  if world.shared.result then
    return
  end
  local killer = event.source ~= event.actor and roster.find(event.source) or nil
  if killer then
    killer.kills = killer.kills + 1
  elseif event.source == event.actor then
    victim.kills = victim.kills - 1
  end
  victim.deaths = victim.deaths + 1
  roster.rank()
  world.emit("scored", {
    killer = killer and roster.card(killer), victim = roster.card(victim), cause = event.cause,
    headshot = event.part == "head",
  })
  if killer and killer.kills >= match().kills_to_win then
    self:end_round()
  end
end

function Deathmatch:end_round()
  local leader = roster.leader()
  world.shared.result = { winner = leader and roster.card(leader) } -- with none, it is a draw
  world.emit("round_over", world.shared.result)
  for _, actor in ipairs(world.actors()) do
    actor.invulnerable = true
  end
  world.time_scale = FINALE_SPEED
  world.after(FINALE_TIME, function() world.time_scale, world.shared.shows_results = 1, true end)
  world.after(match().results_time, function() self:next_round() end)
end

function Deathmatch:next_round()
  local levels, current = match().levels, 0
  for index, level in ipairs(levels) do
    current = level == world.level and index or current
  end
  world.load_level(levels[current % #levels + 1])
end

function Deathmatch:validate(report)
  for index, level in ipairs(match().levels) do
    if not pcall(world.content, "levels/" .. level) then
      local key = ("levels[%d]"):format(index - 1)
      report:file("match"):problem(key, ('there is no level "%s"'):format(level))
    end
  end
end

return Deathmatch
