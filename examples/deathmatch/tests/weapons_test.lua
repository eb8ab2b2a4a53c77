local support = require("tests.support")

test("a {gun} round to the {part} deals {amount}", {
  { gun = "rifle", part = "chest", amount = 13 },
  { gun = "rifle", part = "head", amount = 26 },
  { gun = "railgun", part = "chest", amount = 70 },
  { gun = "railgun", part = "head", amount = 140 },
}, function(t, case)
  local shooter, target = support.fighter(t, 0), support.fighter(t, -300)
  target.max_health, target.health = 200, 200
  shooter:give(case.gun)
  shooter.data.chosen_gun = case.gun
  t:wait(0.5)
  t:aim_at(shooter, target:socket(case.part))
  shooter.input:tap("attack")
  t:step(2)
  t:equal(200 - target.health, case.amount)
  t:equal(target.state, "Ready", "a hit does not stun")
end)

test("a gun that is picked up is drawn, and is thrown away with its last round", function(t)
  local actor = support.fighter(t, 0)
  world.spawn_object({ object = "shotgun", position = actor.position })
  t:wait(0.5)
  t:equal({ actor.weapon, actor.equipped }, { "shotgun", true })
  actor.ammo, actor.reserve = 1, 0
  actor.input:tap("attack")
  t:wait(0.5)
  t:equal({ actor.weapon, actor.weapons }, { "rifle", { "rifle" } })
end)

test("a gun that is chosen in mid-throw is drawn after it", function(t)
  local actor = support.fighter(t, 0)
  actor:give("railgun")
  actor.input:tap("grenade")
  t:step(3)
  actor.input:tap("slot_2")
  t:wait(1)
  t:equal({ actor.weapon, actor.data.grenades }, { "railgun", 0 })
end)

test("a grenade bounces back off a wall, and goes off when its fuse ends", function(t)
  support.floor_with(t, { center = { 350, 0, 300 }, size = { 100, 1000, 600 } })
  local actor = support.fighter(t, 0)
  actor.input:tap("grenade")
  t:wait(2)
  local thrown, blast = t:events("grenade_thrown")[1], t:events("explosion")[1]
  t:near((blast.tick - thrown.tick) / 60, world.content("grenade").fuse, 0.02)
  t:ok(blast.position.x < 200, blast.position)
  t:ok(actor.health < 100, "the thrower is not spared")
  actor.input:tap("grenade")
  t:wait(0.5)
  t:equal(#t:events("grenade_thrown"), 1, "it had only one")
end)

test("a blast weakens with distance, and a wall stops it", function(t)
  support.floor_with(t, { center = { -100, 0, 150 }, size = { 20, 300, 300 } })
  local halfway, far = support.fighter(t, 225), support.fighter(t, 0, 460)
  local sheltered = support.fighter(t, -200)
  require("lib.grenade").explode(vec3(0, 0, halfway.center.z))
  t:near(halfway.health, 100 - 140 / 2, 1)
  t:ok(halfway.velocity.x > 400, "it is thrown back")
  t:equal({ far.health, sheltered.health }, { 100, 100 })
end)

test("a health pack waits for someone who is hurt, and comes back", function(t)
  local actor = support.fighter(t, 0)
  local pack = world.spawn_object({ object = "health_pack", position = actor.position })
  t:step(5)
  t:ok(pack.visible)
  actor.health = 10
  t:wait(pack.data.returns_after - 0.1)
  t:equal({ actor.health, pack.visible }, { 60, false })
  t:wait(0.2)
  t:equal(actor.health, 100)
end)

test("nobody carries more than three grenades", function(t)
  local actor = support.fighter(t, 0)
  actor.data.grenades = 2
  world.spawn_object({ object = "grenades", position = actor.position })
  t:step(3)
  t:equal(actor.data.grenades, 3)
end)
