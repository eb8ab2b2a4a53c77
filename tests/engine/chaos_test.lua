local chaos = require("tests.engine.chaos")

local TICKS, SEEDS = 300, { 1, 2, 3 }

local function montage(slot, frames, next_section)
  local function section(name, next_name)
    local sweep = { socket = "hand_r", radius = 90 }
    return {
      name = name, frames = frames, next = next_name, root_motion = { 10, 0, 0 },
      notifies = { { frame = 0, name = "first" }, { frame = frames, name = "last" } },
      windows = {
        { from = 0, to = frames * 0.8, name = "hit", sweep = sweep },
        { from = frames * 0.1, to = frames, name = "open" },
      },
    }
  end
  return { slot = slot, sections = { section("A", "B"), section("B", next_section) } }
end

local function content(frames)
  local equipment = { class = "ChaosGear", montage = false }
  return {
    ["content/montages/chaos_body.json"] = montage("body", frames),
    ["content/montages/chaos_upper.json"] = montage("upper", frames, "A"),
    ["content/montages/chaos_blink.json"] = montage("body", 1),
    ["content/weapons/chaos_blade.json"] =
      { equipment = equipment, action = { class = "ChaosAction", weapon = "chaos_blade" } },
    ["content/weapons/chaos_gun.json"] =
      { extends = "rifle", equipment = equipment, fire = { time = 0.01, magazine = 4 } },
    ["content/characters/chaos.json"] = {
      initial_state = "ChaosA", brain = "ChaosBrain", health = 1e6,
      weapons = { "chaos_blade", "chaos_gun" }, unarmed_action = { class = "ChaosAction" },
      model = { skeleton = "mannequin" },
    },
  }
end

local function audit_lives()
  local living = {}
  for _, life in ipairs(chaos.lives) do
    if chaos.is_over(life) then
      chaos.expect(life.ended or not life.has_last, "a " .. life.role .. " missed its last hook")
      for _, entry in ipairs(life.owned) do
        chaos.expect(not entry.handle[entry.field], tostring(entry.handle) .. " outlived its owner")
      end
    else
      table.insert(living, life)
    end
  end
  chaos.lives = living
end

local function audit_bodies()
  local solid = {}
  for _, actor in ipairs(world.actors()) do
    chaos.expect(actor.position:length() + actor.velocity:length() < 1e9, "a number ran away")
    solid[actor] = actor.solid or nil
  end
  for _, actor in ipairs(world.overlap(vec3.zero, 4e6)) do
    chaos.expect(solid[actor], tostring(actor) .. " left a body behind")
    solid[actor] = nil
  end
  chaos.expect(next(solid) == nil, "a solid actor has no body")
end

local BRACKETS = { montage_start = 1, montage_end = -1, window_open = 1, window_close = -1 }

local function audit_events(t)
  local open = {}
  for _, event in ipairs(t:events()) do
    if BRACKETS[event.kind] then
      local key = ("actor %d %s %s"):format(event.actor.id, event.montage, event.name or "")
      t:equal(open[key] or false, BRACKETS[event.kind] < 0, key .. " on tick " .. event.tick)
      open[key] = BRACKETS[event.kind] > 0 or nil
    end
  end
  t:equal(open, {})
end

test("hooks that do anything to anyone break no promise, from seed", SEEDS, function(t, seed)
  t:reload(content(6))
  for _ = 1, seed * 1000 do
    math.random()
  end
  for tick = 1, TICKS do
    chaos.deeds_left = 200
    chaos.try(chaos.spawn)
    chaos.try(t.step, t)
    if tick % (TICKS // 2) == 0 then
      chaos.calm = true -- a hook that fails would have the reload refused
      t:reload(content(math.random(2, 9)))
      chaos.calm = false
    end
    audit_lives()
    audit_bodies()
    t:equal(chaos.broken, {})
  end
  chaos.calm = true
  for _, actor in ipairs(world.actors()) do
    actor:remove()
  end
  audit_lives()
  audit_events(t)
  t:equal({ chaos.broken, chaos.lives }, { {}, {} })
  for _, hook in ipairs({ "exit", "stop", "unequip", "mark", "task", "projectile", "timer",
    "listener", table.unpack(chaos.HOOKS) }) do
    t:ok(chaos.done[hook], hook .. " never ran")
  end
  log(t:hash())
end)
