-- The limits whose refusal a script can catch. tests/e2e/test_limits.py has the others.
local probe = require("tests.engine.probe")

local EDGE = 1e6

test("the world holds 16,384 actors, and one more once one has gone", function(t)
  t:reload({ ["content/characters/mote.json"] = {} })
  for index = 0, 16383 do
    world.spawn("mote", { position = vec3(index % 128 * 100, index // 128 * 100, 0) })
  end
  t:raises(function() world.spawn("mote") end, "limit of 16384 actors")
  t:raises(function() t:level("arena") end, "limit of 16384 actors")
  world.actor(1):remove()
  t:equal(world.spawn("mote").id, 16385)
end)

test("the world holds 16,384 projectiles", function(t)
  for _ = 1, 16384 do
    world.projectile({ position = vec3.up })
  end
  t:raises(function() world.projectile({ position = vec3.up }) end, "limit of 16384 projectiles")
end)

test("an actor changes state 16 times in a tick, and no more", function(t)
  local hero = world.spawn("hero")
  local function enter_again(times)
    local args = {}
    function args.enter()
      times = times - 1
      if times > 0 then
        hero:change_state("Probe", args)
      end
    end
    world.after(0, function() hero:change_state("Probe", args) end)
    t:step()
  end
  enter_again(16)
  t:raises(function() enter_again(17) end, "more than 16 times in one tick")
end)

test("a place is within 10 km of the origin, and movement stops there", function(t)
  local hero = world.spawn("hero", { position = vec3(EDGE - 1, 0, EDGE) })
  t:raises(function() hero.position = vec3(EDGE + 1, 0, 0) end, "within 10 km")
  hero:launch(vec3(EDGE, 0, EDGE))
  t:step()
  t:equal(hero.position, vec3(EDGE, 0, EDGE))
end)

test("an actor at the edge of the world can be hurt and shot", function(t)
  local function floating(character, x)
    local actor = world.spawn(character, { position = vec3(x, 0, EDGE) })
    actor.movement_mode = "flying"
    return actor
  end
  local hero, dummy = floating("hero", 0), floating("dummy", 300)
  t:ok(dummy:damage({ amount = 1 }))
  local _, state = probe.enter(hero, {})
  state.can_fire = true
  t:reload({ ["content/weapons/shotgun.json"] = {
    extends = "pistol", equipment = { class = "Shotgun", montage = false },
  } })
  hero:equip("shotgun")
  hero.input:tap("attack")
  t:step()
  t:equal(t:events("damage")[2].point.z, EDGE)
end)

test("an event's table has at most 4,096 values, 8 levels and 1 MB of text", function(t)
  local megabyte, many, loop = ("x"):rep(1 << 20), {}, {}
  for index = 1, 4097 do
    many[index] = index
  end
  loop.loop = loop
  world.emit("big", { megabyte })
  t:raises(function() world.emit("big", { megabyte, "x" }) end, "more than 1 MB of text")
  t:raises(function() world.emit("big", { [megabyte] = "x" }) end, "more than 1 MB of text")
  t:raises(function() world.emit("big", many) end, "more than 4096 values")
  t:raises(function() world.emit("big", loop) end, "more than 8 deep")
  t:equal(#t:events("big"), 1)
end)

test("a table for a file has at most 64 MB of text, however few strings hold it", function(t)
  local megabyte, many = ("x"):rep(1 << 20), {}
  for index = 1, 1000 do
    many[index] = megabyte
  end
  t:raises(function() t:level({ signs = many }) end, "more than 64 MB of text")
end)

test("a reload writes at most 256 MB, and nothing of one that is refused", function(t)
  local text, files = (" "):rep(16 << 20), {}
  for index = 1, 1000 do
    files[("scripts/blank%d.lua"):format(index)] = text
  end
  t:raises(function() t:reload(files) end, "more than 256 MB")
  t:reload()
  t:raises(function() require("blank1") end, 'no module "blank1"; require')
end)

test("the level cannot be replaced in the middle of a tick", function(t)
  world.after(0, function() t:level({}) end)
  t:raises(function() t:step() end, "only the test's own body")
end)
