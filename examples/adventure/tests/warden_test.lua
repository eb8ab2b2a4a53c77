local player = require("tests.player")

-- The fight has begun, and the Warden is about to open it with a sweep.
local function challenge(t)
  local hero = player.start(t, "tower", "roof_shrine")
  hero.position = vec3(4300, 0, 1400)
  player.watch(t)
  hero.position = vec3(4930, 0, 1402)
  return hero, world.shared.boss
end

local function answer(t, warden, button)
  t:wait_until(function() return (select(2, player.threat(warden)) or 1) <= 0 end)
  player.hero().input:tap(button or player.threat(warden))
  t:step(3)
end

local function strike(t, warden)
  local hero, before = player.hero(), #t:events("damage", warden)
  hero.position = warden.position + warden.forward * 170
  hero.input:tap("attack")
  t:wait_until(function() return #t:events("damage", warden) > before end)
  return t:events("damage", warden)[before + 1]
end

local function enrage(t, warden)
  warden:damage({ amount = warden.max_health / 2 })
  player.watch(t)
end

test("standing, the Warden takes little from a sword, and does not flinch", function(t)
  local _, warden = challenge(t)
  local blow = strike(t, warden)
  t:equal(blow.part, "armour")
  t:near(blow.amount, 12 * 0.4)
  t:ok(warden.state ~= "Hit")
end)

test("a parry brings it to its knees, where the ember takes double", function(t)
  local hero, warden = challenge(t)
  answer(t, warden)
  t:wait_until(function() return warden.state == "Kneel" end, 1)
  t:wait(0.5)
  local blow = strike(t, warden)
  t:equal({ blow.part, blow.amount, hero.health }, { "ember", 24, 100 })
end)

test("its grab, met with {button}, leaves {health} health", {
  { button = "parry", health = 62 }, { button = "avoid", health = 100 },
}, function(t, case)
  local hero, warden = challenge(t)
  warden:change_state("Grab", { prey = hero })
  answer(t, warden, case.button)
  t:wait_until(function() return warden.state ~= "Grab" end)
  t:equal({ hero.health, hero.carrier }, { case.health })
end)

test("a hero who struggles breaks its grip", function(t)
  local hero, warden = challenge(t)
  warden:change_state("Grab", { prey = hero })
  t:wait_until(function() return hero.state == "Held" end)
  t:ok(player.reads(t, "break free"))
  for _ = 1, 6 do
    hero.input:tap("attack")
    t:step(10)
  end
  t:equal({ warden.state, hero.health, hero.carrier }, { "Stagger", 100 })
end)

test("at half health the roof catches fire, and it takes two parries", function(t)
  local hero, warden = challenge(t)
  t:equal(world.object("flare_1").visible, false)
  enrage(t, warden)
  t:equal({ warden.data.phase, world.object("flare_1").visible }, { 2, true })
  warden:change_state("Sweep", { prey = hero })
  answer(t, warden)
  t:wait_until(function() return warden.montage.section == "Backswing" end)
  answer(t, warden)
  t:wait_until(function() return warden.state == "Kneel" end, 1)
  t:equal({ #t:events("parried"), hero.health }, { 2, 100 })
end)

test("a ring of fire leaves {health} health to a hero who does {what}", {
  { what = "nothing", health = 85 }, { what = "jump", health = 100 },
}, function(t, case)
  local hero, warden = challenge(t)
  enrage(t, warden)
  hero.position = warden.position + warden.forward * 860 -- 500 from where the maul lands
  warden:change_state("Smash", { prey = hero })
  t:wait_until(function() return t:events("ring_spread")[1] end)
  local ring = t:events("ring_spread")[1].object
  t:wait_until(function() return ring.data.radius > 300 end)
  if case.what == "jump" then
    hero.input:tap("jump")
  end
  t:wait_until(function() return not ring.valid end)
  t:equal({ hero.health, warden.health }, { case.health, 360 })
end)

test("the beacon cannot be lit while it lives, and it stays slain", function(t)
  local _, warden = challenge(t)
  t:equal(world.object("beacon").data.prompt, nil)
  warden:damage({ amount = warden.health })
  world.load_level("tower", { start = "roof_shrine" })
  t:step(3)
  t:equal({ player.foes(), world.object("beacon").data.prompt }, { {}, "Light the beacon" })
end)
