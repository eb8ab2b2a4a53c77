-- Who is in the round, best first. A contestant outlives its actors: it keeps its name, colour and
-- score through each death. The list is `world.shared.roster`, where the HUD reads it.
local sight = require("lib.enemy.sight")

local roster = {}

---@class Contestant
---@field name string
---@field color string
---@field kills integer
---@field deaths integer
---@field player Player? a bot has none
---@field actor Actor

---@class Card Enough of a contestant to name it in an event.
---@field name string
---@field color string
---@field player integer?

---@return Contestant[]
local function all()
  return world.shared.roster
end

function roster.open()
  world.shared.roster = {}
end

---@param actor Actor?
---@return Contestant?
function roster.find(actor)
  for _, contestant in ipairs(all()) do
    if contestant.actor == actor then
      return contestant
    end
  end
end

---@param contestant Contestant
---@return Card
function roster.card(contestant)
  local player = contestant.player
  return { name = contestant.name, color = contestant.color, player = player and player.id }
end

function roster.rank()
  table.sort(all(), function(a, b)
    return a.kills > b.kills or a.kills == b.kills and a.deaths < b.deaths
  end)
end

---Whoever has the most kills, unless that is a tie.
---@return Contestant?
function roster.leader()
  local first, second = all()[1], all()[2]
  return not (second and second.kills == first.kills) and first or nil
end

---The spawn marker that is farthest from anyone alive. Whoever can see it counts as much nearer.
---@param newcomer Actor? who does not count
---@return { position: Vec3, yaw: number }
local function safest_spawn(newcomer)
  local best, most_room = world.player_start(), -1
  for _, marker in ipairs(world.markers("spawn")) do
    local room = math.huge
    for _, other in ipairs(world.actors()) do
      if other ~= newcomer and other.health > 0 then
        local is_seen = sight.is_clear(other.eye, marker.position + vec3.up * other.eye_height)
        room = math.min(room, other.position:distance(marker.position) * (is_seen and 0.4 or 1))
      end
    end
    if room > most_room then
      best, most_room = marker, room
    end
  end
  return best
end

---@param contestant Contestant
---@param actor Actor
local function send_in(contestant, actor)
  local spawn = safest_spawn(actor)
  contestant.actor = actor
  actor.position, actor.yaw, actor.aim_yaw = spawn.position, spawn.yaw, spawn.yaw
  actor.tint, actor.invulnerable = contestant.color, world.shared.result ~= nil
  actor:add_trait("Shielded", { seconds = world.content("match").shield_time })
end

---@param contestant Contestant
function roster.respawn(contestant)
  local body, player = contestant.actor, contestant.player
  if not body.valid then
    return -- it has left the game meanwhile
  end
  local actor = world.spawn(body.character, { brain = not player and "Bot" })
  if player then
    player:possess(actor)
  end
  body:remove()
  send_in(contestant, actor)
end

---The first of the choices that the fewest contestants have.
---@param key "name"|"color"
---@param choices string[]
---@return string
local function least_used(key, choices)
  local best, fewest = choices[1], math.huge
  for _, choice in ipairs(choices) do
    local uses = 0
    for _, contestant in ipairs(all()) do
      uses = uses + (contestant[key] == choice and 1 or 0)
    end
    if uses < fewest then
      best, fewest = choice, uses
    end
  end
  return best
end

---@param name string
---@param actor Actor
local function add(name, actor)
  local color = least_used("color", world.content("match").colors)
  local contestant = { name = name, color = color, kills = 0, deaths = 0, player = actor.player }
  send_in(contestant, actor)
  table.insert(all(), contestant)
  roster.rank()
end

---Sends bots away, the worst first, until there are no more contestants than this.
---@param most integer
local function dismiss_bots(most)
  local list = all()
  for index = #list, 1, -1 do
    if #list > most and not list[index].player then
      table.remove(list, index).actor:remove()
    end
  end
end

---@param player Player
function roster.add_player(player)
  dismiss_bots(world.content("match").fighters - 1)
  add(player.name, player.actor --[[@as Actor]])
end

---@param id integer
function roster.remove_player(id)
  for index, contestant in ipairs(all()) do
    if contestant.player and contestant.player.id == id then
      table.remove(all(), index)
      return
    end
  end
end

---Bots take the empty places.
function roster.fill_with_bots()
  local match = world.content("match")
  dismiss_bots(match.fighters)
  while #all() < match.fighters do
    add(least_used("name", match.bot_names), world.spawn("fighter", { brain = "Bot" }))
  end
end

return roster
