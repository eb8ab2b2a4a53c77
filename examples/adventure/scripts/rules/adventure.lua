-- The Last Ember. The beacon has gone out, and the Warden of its tower wears the flame.
--
--   title    a menu, over the causeway at night
--   ward     guards and archers, and a lever that raises the gate
--   tower    a hall, a lift, and the Warden on the roof
--   dawn     the ending
--
-- `world.shared.menu` names the menu that is open: "title", "fallen" or "ending".
local focus = require("lib.focus")
local journey = require("lib.journey")
local pause = require("lib.pause")
local scene = require("lib.scene")

local MENUS = { title = "title", dawn = "ending" } -- by level

-- The seconds are the game's, so these last five times as long by the player's watch.
local SLOW_MOTION, PARRY_SECONDS, DEATH_SECONDS = 0.2, 0.22, 0.4
local MOURNING = 1.5

local ABYSS = -600
local FATAL_LANDING = 1200 -- cm/s: a fall of seven metres

---@class Adventure: Rules
---@field slowed Handle?
local Adventure = Rules("Adventure")

function Adventure:start()
  world.shared.menu = MENUS[world.level]
  world.shared.level = world.level
  world.shared.can_continue = journey.is_under_way()
  world.shared.tally = journey.tally()
  if world.shared.menu then
    scene.hold(world.level)
  end
  self:on("player_joined", "welcome")
  self:on("parried", "savour_parry")
  self:on("died", "mourn")
  self:on("landed", "break_fall")
end

function Adventure:update(dt)
  pause.update()
  focus.update()
  if not (world.paused or world.shared.menu) then
    journey.count("seconds", dt / world.time_scale)
  end
  for _, actor in ipairs(world.actors()) do
    if actor.position.z < ABYSS and actor.health > 0 then
      self:kill(actor)
    end
  end
end

-- A command counts only while the menu that offers it is open.
function Adventure:on_command(player, name)
  local menu = world.shared.menu
  local can_continue = menu == "fallen" or menu == "title" and journey.is_under_way()
  if menu == "title" and name == "new_game" then
    journey.begin()
  elseif menu == "title" and name == "quit" then
    world.quit()
  elseif name == "continue" and can_continue then
    journey.resume()
  elseif menu and name == "title" then
    world.load_level("title")
  else
    pause.on_command(player, name)
  end
end

---@param event Event
function Adventure:welcome(event)
  local hero = assert(event.actor)
  hero:equip("sword")
  journey.restore(hero)
  if world.shared.shot then
    hero:change_state("Watching")
  end
end

---@param seconds number
function Adventure:slow_down(seconds)
  if self.slowed then
    self.slowed:cancel()
  end
  world.time_scale = SLOW_MOTION
  self.slowed = self:after(seconds, function() world.time_scale = 1 end)
end

function Adventure:savour_parry()
  journey.count("parries", 1)
  self:slow_down(PARRY_SECONDS)
end

---@param event Event
function Adventure:mourn(event)
  local fallen = assert(event.actor)
  if fallen.player then
    journey.count("deaths", 1)
    self:slow_down(DEATH_SECONDS)
    self:after(MOURNING, function() world.shared.menu = "fallen" end)
  elseif fallen == world.shared.boss then
    self:slow_down(DEATH_SECONDS)
  end
end

---@param event Event
function Adventure:break_fall(event)
  if event.speed > FATAL_LANDING then
    self:kill(assert(event.actor))
  end
end

-- No roll or parry saves anyone from a fall, so this is not damage.
---@param actor Actor
function Adventure:kill(actor)
  if actor.health > 0 then
    actor.health = 0
    actor:change_state("Dead")
  end
end

return Adventure
