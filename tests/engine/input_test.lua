local probe = require("tests.engine.probe")

local function quiet_hero()
  local hero = world.spawn("hero")
  probe.enter(hero, {})
  return hero.input, hero
end

local function reading(input)
  return { input:pressed("jump"), input:held("jump"), input:released("jump") }
end

test("what is written is seen on the next tick, and holds", function(t)
  local input = quiet_hero()
  input:press("jump")
  input:set_axis("move_right", 7)
  t:equal({ reading(input), input:axis("move_right") }, { { false, false, false }, 0 })
  t:step()
  t:equal({ reading(input), input:axis("move_right") }, { { true, true, false }, 1 })
  t:step(30)
  t:equal({ reading(input), input:held_time("jump") }, { { false, true, false }, 0.5 })
  input:release("jump")
  t:step()
  t:equal({ reading(input), input:held_time("jump") }, { { false, false, true }, 31 / 60 })
  t:step()
  t:equal({ reading(input), input:held_time("jump") }, { { false, false, false }, 0 })
end)

test("a press and release inside one tick counts", function(t)
  local input = quiet_hero()
  input:tap("jump")
  t:step()
  t:equal(reading(input), { true, false, true })
end)

test("a buffered press is consumed once, while it is fresh", function(t)
  local input = quiet_hero()
  input:tap("jump")
  t:step(7)
  t:equal({ input:any_pressed(0.09), input:any_pressed(0.1) }, { false, true })
  t:equal({ input:consume("jump", 0.09), input:consume("jump", 0.1), input:consume("jump", 1) },
    { false, true, false })
  input:tap("jump")
  t:step()
  input:clear("jump")
  t:equal(input:any_pressed(1), false)
  t:equal({ input:pressed("jump"), input:consume("jump", 1) }, { false, false })
end)

test("a press early in a 10-tick hit-stop is followed up once, with a 6-tick buffer", function(t)
  local hero, follow_ups = world.spawn("hero"), {}
  probe.enter(hero, {
    update = function(_, actor)
      if actor.input:consume("attack", 0.1) then
        follow_ups[#follow_ups + 1] = world.tick
      end
    end,
  })
  hero:hit_stop(10 / 60)
  hero.input:tap("attack")
  t:step(30)
  t:equal(follow_ups, { 11 })
end)

local Tapper = Brain("Tapper")
function Tapper:update(actor) actor.input:tap("jump") end

test("a brain's input is seen in the same tick", function(t)
  local hero = world.spawn("hero", { brain = "Tapper" })
  t:step()
  t:equal(hero.state, "Jump")
end)

test("an unknown action gets the nearest name", function(t)
  t:raises(function() quiet_hero():tap("atack") end, 'did you mean "attack"?')
end)
