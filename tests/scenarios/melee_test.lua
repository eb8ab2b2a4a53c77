local support = require("tests.scenarios.support")

-- Presses attack early in each swing, until the combo is over.
local function full_combo(t, hero, swings)
  hero.input:tap("attack")
  for swing = 1, swings - 1 do
    t:wait_until(function() return hero.montage and hero.montage.section == "Attack" .. swing end)
    hero.input:tap("attack")
  end
  t:step()
  support.wait_for_state(t, hero, "Idle")
end

for weapon, damage in pairs({
  fist = { 6, 8, 14 },
  sword = { 10, 10, 15, 25 },
  hammer = { 20, 20, 40 },
}) do
  test("every swing of the " .. weapon .. " combo lands once", function(t)
    local hero = support.armed(t, weapon)
    local dummy = support.dummy(120)
    full_combo(t, hero, #damage)
    t:equal(support.each(t:events("damage", dummy), "amount"), damage)
    t:equal(hero.health, 100)
  end)
end

test("with no weapon, attack is a punch", function(t)
  local hero = world.spawn("hero")
  local dummy = support.dummy(120)
  full_combo(t, hero, 1)
  t:equal(dummy.health, 995)
end)

test("the combo roots the actor", function(t)
  local hero = support.armed(t, "sword")
  hero.input:tap("attack")
  t:step()
  hero.input:set_axis("move_right", 1)
  t:wait(0.5)
  t:equal({ hero.state, hero.can_move }, { "Attack", false })
  t:near(hero.position.y, 0)
end)

test("several presses count as one, and none carries over", function(t)
  local hero = support.armed(t, "sword")
  for _ = 1, 5 do
    hero.input:tap("attack")
    t:step(4)
  end
  t:wait(3)
  local sections = support.each(t:events("section", hero), "name")
  t:equal({ sections[#sections - 1], sections[#sections] }, { "Attack1", "Attack2" })
  t:equal(hero.state, "Idle")
end)

test("a press after the check frame is refused, and the combo ends", function(t)
  local hero = support.armed(t, "sword")
  hero.input:tap("attack")
  t:wait_until(function() return hero.montage and hero.montage.frame >= 26 end)
  hero.input:tap("attack")
  t:wait(1)
  local refusal = t:events("refused", hero)[1]
  t:equal({ refusal.what, refusal.reason }, { "combo", "late" })
  t:equal(#t:events("window_open", hero), 1)
end)

test("a wall stops a blade", function(t)
  support.level(t, { { center = { 60, 0, 150 }, size = { 4, 600, 300 } } })
  local hero = support.armed(t, "sword")
  local dummy = support.dummy(97)
  full_combo(t, hero, 4)
  t:equal(dummy.health, 1000)
end)

test("a hit freezes both, then knocks the target back", function(t)
  local hero = support.armed(t, "hammer")
  local dummy = support.dummy(120)
  hero.input:tap("attack")
  support.wait_for_state(t, dummy, "Hit")
  local frame, place = hero.montage.frame, dummy.position
  t:step(5) -- 0.08 s
  t:equal({ hero.montage.frame, dummy.position }, { frame, place })
  support.wait_for_state(t, dummy, "Idle")
  t:near(dummy.position.x - place.x, 220 ^ 2 / (2 * 1500), 3)
end)

test("friends do not hurt each other", function(t)
  local hero = support.armed(t, "sword")
  local dummy = support.dummy(120)
  hero.team, dummy.team = "blue", "blue"
  full_combo(t, hero, 1)
  t:equal({ dummy.health, t:events("refused", dummy)[1].reason }, { 1000, "friend" })
end)

test("attack in the air comes down on a target", function(t)
  local hero = support.armed(t, "sword")
  local dummy = support.dummy(120)
  hero.input:tap("jump")
  t:wait(0.3)
  hero.input:tap("attack")
  support.wait_for_state(t, hero, "JumpAttack")
  support.wait_for_state(t, hero, "Idle")
  t:equal(dummy.health, 980)
end)

test("the skill hits all round, then cools down", function(t)
  local hero = support.armed(t, "sword")
  local ahead, behind, far = support.dummy(150), support.dummy(-120), support.dummy(500)
  hero.input:tap("skill")
  t:wait(2)
  t:equal({ ahead.health, behind.health, far.health }, { 985, 985, 1000 })
  hero.input:tap("skill")
  t:wait(2.1)
  t:equal(t:events("refused", hero)[1].reason, "cooldown")
  hero.input:tap("skill")
  t:step()
  t:equal(hero.state, "Skill")
end)
