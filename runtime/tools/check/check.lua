-- What `riposte check` finds beyond what loading does: names that nothing has, and misspelt hooks.

---@class ContentCopy
---@field path string
---@field sound boolean Whether it loaded without fault.
---@field json table

---@class CheckHost What checks.c lends; each thing is described there.
---@field files table<string, ContentCopy>
---@field [string] any

---@type CheckHost
local host = ...
local tokens = host.import("script/reload/tokens")
---@type Outline
local outline = host.import("tools/check/check_outline", tokens)()

local RUNTIME_EVENTS = [[
  damage footstep hit jumped landed montage_end montage_start notify player_joined player_left
  projectile_hit refused reload removed section shot spawned state trait_start trait_stop
  trigger_enter trigger_leave weapon_changed window_close window_open
  command level_loaded progress_saved quit]]
local STATE_FLAGS = {
  can_equip = true, can_fire = true, priority = true, final = true, resting = true,
}

host.event_kinds = outline.emitted
for kind in RUNTIME_EVENTS:gmatch("%S+") do
  host.event_kinds[kind] = true
end

host.roots.Effects = { fire = true, draw_hud = true, update_camera = true, each_tick = true }
for kind in pairs(host.event_kinds) do
  host.roots.Effects[kind] = true
end

-- Loading reports these itself, but only once every script has run.
local function check_class_uses()
  for _, use in ipairs(host.unchecked_class_uses) do
    local names = outline.classes[use.kind]
    if not names[use.name] then
      local hint = host.suggest(use.name, names)
      host.problem(('%s: no script defines %s("%s")%s'):format(use.place, use.kind, use.name, hint))
    end
  end
end

---@param member Member
---@return string? advice nil if there is no reason to think that it was meant for the runtime
local function advice_for(member)
  local name = member.name
  if not member.is_function then
    local flags = member.kind == "State" and not STATE_FLAGS[name] and STATE_FLAGS or {}
    local hint = host.suggest(name, flags)
    return hint ~= "" and hint or nil
  end
  -- A state's `on_enter` is a slip for its `enter`, though objects have a hook of that name.
  local has_it_bare = host.roots[member.kind][name:match("^on_(.*)") or ""]
  for kind, root in pairs(host.roots) do
    if root[name] and not has_it_bare and kind ~= "Effects" and member.kind ~= "Effects" then
      return "; it is a hook of " .. kind
    end
  end
  local hint = host.suggest(name, host.roots[member.kind])
  if hint == "" then
    hint = host.suggest(name:gsub("^[oO]n_?", ""), host.roots[member.kind])
  end
  return (hint ~= "" or name:find("^on_")) and hint or nil
end

-- Play would refuse a hook too, but only on the first call, and could not say where it was set. It
-- would take a priority that is no number as 0.
local function check_hook_values()
  for kind, classes in pairs(host.classes) do
    local root, by_name = host.roots[kind], {}
    for _, class in ipairs(classes) do
      by_name[class.name] = class
    end
    for _, member in ipairs(outline.members) do
      local class = member.kind == kind and not member.is_function and by_name[member.class]
      -- Hooks share one empty default. A method, such as `release`, may be hidden by any value.
      local value = class and root[member.name] == root.validate and rawget(class, member.name)
      if value and type(value) ~= "function" and not getmetatable(value) then
        local message = '%s: %s("%s"): %s must be a function, not a %s'
        host.problem(message:format(member.place, kind, member.class, member.name, type(value)))
      end
      local priority = kind == "State" and member.name == "priority" and class and class.priority
      if priority and not tonumber(priority) then
        local message = '%s: State("%s"): priority must be a number, not a %s'
        host.problem(message:format(member.place, member.class, type(priority)))
      end
    end
  end
end

-- A member that nothing mentions can only have been meant for the runtime.
local function check_hooks()
  for _, member in ipairs(outline.members) do
    local is_used = host.roots[member.kind][member.name] or outline.mentioned[member.name]
    is_used = is_used or outline.inherited[member.kind][member.name]
    local advice = not is_used and advice_for(member)
    if advice then
      local message = member.is_function and '%s: %s has no hook "%s", so %s:%s is never called%s'
        or '%s: %s has no flag "%s", so %s.%s is never read%s'
      host.warning(
        message:format(member.place, member.kind, member.name, member.class, member.name, advice)
      )
    end
  end
end

check_class_uses()
host.import("tools/check/check_references", tokens, outline)
check_hook_values()
check_hooks()
host.import("tools/check/check_slips", tokens, outline)
