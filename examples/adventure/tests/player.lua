-- A good player, for tests. It looks at the world, but touches only the controls.
local player = {}

local SWORD_REACH = 120 -- from the foe's skin
local NOTICE = 700
local OPENINGS = { Kneel = true, Stagger = true, Hit = true }

-- The frame of each blow at which to answer it, and the button to answer with.
local ANSWERS = {
  guard_smash = { Attack1 = 19, with = "parry" },
  warden_sweep = { Sweep = 24, Backswing = 22, with = "parry" },
  warden_smash = { Smash = 33, with = "parry" },
  warden_grab = { Reach = 23, with = "avoid" },
}

function player.hero()
  return world.players()[1].actor
end

---Starts the real game in a level, at a marker if one is named.
function player.start(t, level, start, progress)
  t:replay({ format = 1, level = level, from = { start = start, progress = progress }, ticks = 1 })
  t:view(player.hero(), "third")
  return player.hero()
end

---The living foes on the hero's floor, nearest first.
function player.foes()
  local foes, here = {}, player.hero().position
  for _, actor in ipairs(world.actors()) do
    if not actor.player and actor.health > 0 and math.abs(actor.position.z - here.z) < 200 then
      table.insert(foes, actor)
    end
  end
  table.sort(foes, function(a, b) return a.position:distance(here) < b.position:distance(here) end)
  return foes
end

---The button that a foe's blow will call for, and in how many frames.
function player.threat(foe)
  local montage = foe.montage
  local answer = montage and ANSWERS[montage.name]
  local frame = answer and answer[montage.section]
  if frame and montage.frame < frame + 1 then
    return answer.with, frame - montage.frame
  end
end

local function head_for(t, hero, point)
  local path = world.path(hero.position, point, { actor = hero })
  local way = path.points
  for index, move in ipairs(path.moves) do
    if move == "jump" and way[index - 1]:distance(hero.position) < 100 then
      t:walk_to(hero, way[index])
      return
    end
  end
  while way[2] and way[1]:distance(hero.position) < 80 do -- or it would dither at a brink
    table.remove(way, 1)
  end
  t:aim_at(hero, (way[1] or point) + vec3.up * hero.eye_height)
  hero.input:set_axis("move_forward", 1)
end

-- One tick of a fight: answer a blow, or else close in, or else strike whoever is open.
local function duel(t, hero, foe)
  hero.input:set_axis("move_forward", 0)
  t:aim_at(hero, foe.center)
  for _, other in ipairs(player.foes()) do
    local button, frames = player.threat(other)
    if button and other.position:distance(hero.position) < 400 then
      if frames <= 0 and hero.state ~= "Parry" then
        hero.input:tap(button)
      end
      return
    end
  end
  local is_open = foe.character == "archer" or OPENINGS[foe.state]
  if foe.position:distance(hero.position) > SWORD_REACH + foe.capsule_radius then
    head_for(t, hero, foe.position)
  elseif is_open and world.tick % 6 == 0 and hero.data.stamina > 20 then
    hero.input:tap("attack")
  end
end

---Fights until no foe is within `range`, or until `stop` gives true.
function player.fight(t, range, stop)
  local hero = player.hero()
  for _ = 1, 120 * 60 do
    local foe = player.foes()[1]
    if stop and stop() or not foe or foe.state == "Dormant"
      or foe.position:distance(hero.position) > (range or NOTICE) then
      hero.input:set_axis("move_forward", 0)
      t:wait_until(function() return hero.state ~= "Attack" end)
      return
    end
    t:ok(hero.health > 0, "the hero lives")
    duel(t, hero, foe)
    t:step()
  end
  t:ok(false, "the fight ends")
end

function player.walk(t, x, y, z)
  t:walk_to(player.hero(), vec3(x, y, z), 20)
end

function player.use(t)
  player.hero().input:tap("use")
  t:step(2)
end

---Waits for a shot to begin, and then to end.
function player.watch(t)
  t:wait_until(function() return world.shared.shot end)
  t:wait_until(function() return player.hero().state == "Idle" end)
end

---Whether the HUD shows words that hold this text.
function player.reads(t, text)
  for _, shape in ipairs(t:hud()) do
    if shape.text and shape.text:find(text, 1, true) then
      return true
    end
  end
  return false
end

return player
