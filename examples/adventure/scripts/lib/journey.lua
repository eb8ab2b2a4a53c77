-- All that the game remembers, which is `world.progress`:
--
--   level, start   the checkpoint: a level, and a marker in it
--   done           the names of what stays done, such as a lever that has been pulled
--   health         what relics have added to the hero's
--   stamina        likewise
--   tally          seconds, parries and deaths, for the ending
--
-- Dying loses none of it. It is written to the save file at each checkpoint, and when the
-- Warden falls.
local journey = {}

local FIRST_LEVEL = "ward"

---@return boolean
function journey.is_under_way()
  return world.progress.level ~= nil
end

function journey.begin()
  world.progress = {}
  journey.travel(FIRST_LEVEL)
end

---@param level string
---@param start string? a marker, in place of the level's own start
function journey.checkpoint(level, start)
  world.progress.level, world.progress.start = level, start
  world.save_progress()
end

---@param level string
function journey.travel(level)
  journey.checkpoint(level)
  world.load_level(level)
end

-- With no checkpoint, as under `play --level`, the level starts again.
function journey.resume()
  world.load_level(world.progress.level or world.level, { start = world.progress.start })
end

function journey.finish()
  world.progress = { tally = journey.tally() }
  world.save_progress()
  world.load_level("dawn")
end

---@param name string
function journey.mark_done(name)
  world.progress.done = world.progress.done or {}
  world.progress.done[name] = true
end

---@param name string
---@return boolean
function journey.is_done(name)
  return (world.progress.done or {})[name] == true
end

---@return table<string, number>
function journey.tally()
  return world.progress.tally or { seconds = 0, parries = 0, deaths = 0 }
end

---@param what "seconds"|"parries"|"deaths"
---@param amount number
function journey.count(what, amount)
  local tally = journey.tally()
  tally[what] = tally[what] + amount
  world.progress.tally = tally
end

---Fills the hero's health and stamina, to the most that their relics allow.
---@param hero Actor
function journey.restore(hero)
  local born = world.content("characters/" .. hero.character)
  hero.max_health = born.health + (world.progress.health or 0)
  hero.health = hero.max_health
  hero.data.max_stamina = born.data.max_stamina + (world.progress.stamina or 0)
  hero.data.stamina = hero.data.max_stamina
end

return journey
