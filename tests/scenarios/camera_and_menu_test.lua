-- Lock-on, aiming and the pause menu, in the arena as it starts: a dummy stands straight ahead.
local support = require("tests.scenarios.support")

---@param t Test
---@param inputs table[]
---@param ticks integer
---@return Actor
local function play(t, inputs, ticks)
  support.play_as_hero(t)
  local hero = t:replay({ format = 1, level = "arena", ticks = ticks, inputs = inputs }).hero
  t:view(hero, "third")
  return hero
end

---@param t Test
---@param point Vec3
---@return number degrees from the middle of the picture
local function off_centre(t, point)
  local camera = t:camera()
  return math.deg(math.acos(camera.direction:dot((point - camera.position):normalized())))
end

test("locked on, the hero circles his foe and the camera has them both", function(t)
  local hero = play(t, { { 2, tap = "lock_on" }, { 10, axes = { move_right = -1 } } }, 60)
  local foe = hero.data.lock_on
  t:equal(foe.character, "dummy")
  t:ok(hero.position.y < -200)
  t:near(hero.aim_yaw, (foe.position - hero.position):yaw(), 6)
  t:ok(off_centre(t, hero.center) < 29 and off_centre(t, foe.center) < 29)
  hero.input:tap("lock_on")
  t:step(2)
  t:equal({ hero.look_locked, hero.data.lock_on }, { false })
end)

test("a lock passes from a fallen foe to the next", function(t)
  local hero = play(t, { { 2, tap = "lock_on" } }, 5)
  local first = hero.data.lock_on
  first:remove()
  t:step(2)
  t:ok(hero.data.lock_on.valid)
end)

test("aiming a gun zooms in until the button is let go", function(t)
  local hero = play(t, { { 2, tap = "slot_8" }, { 3, press = "aim" } }, 120)
  local usual = world.content("game").camera.field_of_view
  t:ok(t:camera().field_of_view < usual / 2)
  hero.input:release("aim")
  t:wait(2)
  t:near(t:camera().field_of_view, usual, 0.01)
end)

test("the pause menu holds the world until it is left", function(t)
  play(t, { { 2, tap = "pause" } }, 5)
  t:ok(world.paused)
  t:click("Invert aim: off")
  t:click("Invert aim: on")
  t:click("Resume")
  t:step()
  t:ok(not world.paused)
end)

test("leaving the pause menu does not end a pause that the game began", function(t)
  play(t, { { 2, console = "world.paused = true" }, { 4, tap = "pause" } }, 5)
  t:click("Resume")
  t:step(2)
  t:equal({ world.paused, world.shared.menus }, { true, {} })
end)
