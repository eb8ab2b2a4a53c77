-- `t:network`; api/network.lua describes it. The peers are games of their own, outside this
-- one, so all that is read from them is a copy.

---@type table<string, function>
local host = ...

local FLOOR = {
  solids = { { center = { 0, 0, -50 }, size = { 100000, 100000, 100 }, surface = "concrete" } },
}
local OWN_LEVEL = "network_test"
local MOST_CLIENTS = 16
local PATIENCE = 30

-- The most that each fault of a link may be.
local FAULTS = { delay = 2, jitter = 1, loss = 1, duplicates = 1, reordering = 1 }

---@param request string
---@param peer integer 0 for the server
---@param arguments? table
---@return any
local function ask(request, peer, arguments)
  arguments = arguments or {}
  arguments.peer = peer
  local answer = host.network(request, arguments)
  if type(answer) == "table" and answer.problem then
    error(answer.problem, 0)
  end
  return answer
end

---@param value any
---@param name string
---@param least number
---@param most number
---@return number
local function check_number(value, name, least, most)
  if not (type(value) == "number" and value >= least and value <= most) then
    error(("%s must be a number from %s to %s, not %s"):format(name, least, most, value), 0)
  end
  return value
end

---@param value any
---@param name string
---@return string
local function check_text(value, name)
  if type(value) ~= "string" then
    error(("%s must be text, not %s"):format(name, value), 0)
  end
  return value
end

---@param options table
---@param base table the faults that `options` does not name
---@param others table<string, true> the keys that are no concern of the link's
---@return table<string, number>
local function read_link(options, base, others)
  if type(options) ~= "table" then
    error(("the options must be a table, not %s"):format(options), 0)
  end
  for key in pairs(options) do
    if not (FAULTS[key] or others[key]) then
      local known = "a link has delay, jitter, loss, duplicates and reordering"
      error(('no option "%s"; %s'):format(key, known), 0)
    end
  end
  local link = {}
  for key, most in pairs(FAULTS) do
    link[key] = check_number(options[key] or base[key] or 0, key, 0, most)
  end
  return link
end

---@param list table[]
---@param key string
---@param wanted any nil for all
---@return table[]
local function having(list, key, wanted)
  local found = {}
  for _, item in ipairs(list) do
    if wanted == nil or item[key] == wanted then
      found[#found + 1] = item
    end
  end
  return found
end

---@param number integer
---@return table
local function new_peer(number)
  local peer = {}
  for _, name in ipairs({ "status", "log", "problems", "actors", "objects" }) do
    peer[name] = function()
      return ask(name, number)
    end
  end

  function peer:actor(id)
    return having(self:actors(), "id", id or self:status().actor or false)[1]
  end

  function peer:object(name)
    local key = math.type(name) == "integer" and "id" or "name"
    return having(self:objects(), key, key == "id" and name or check_text(name, "the name"))[1]
  end

  function peer:events(kind, actor)
    kind = kind and check_text(kind, "the kind")
    actor = type(actor) == "table" and actor.id or actor
    local found = {}
    for _, event in ipairs(ask("events", number, { kind = kind })) do
      if actor == nil or event.actor == actor or event.object == actor then
        found[#found + 1] = event
      end
    end
    return found
  end

  function peer:effects(kind)
    return ask("effects", number, { kind = host.effect_kind(kind) })
  end

  return peer
end

---@param number integer
---@return table
local function new_input(number)
  local input = {}
  for _, how in ipairs({ "press", "release", "tap", "set_axis" }) do
    input[how] = function(_, name, value)
      value = how == "set_axis" and check_number(value, "the value", -1, 1) or nil
      ask("input", number, { how = how, name = check_text(name, "the name"), value = value })
    end
  end
  return input
end

---@param link table<string, number>
---@param name string?
---@return table
local function new_client(link, name)
  local number = ask("join", 0, { name = name and check_text(name, "the name"), link = link })
  local client = new_peer(number)
  client.input = new_input(number)

  function client:aim(yaw, pitch)
    yaw = check_number(yaw, "the yaw", -360, 360)
    ask("aim", number, { yaw = yaw, pitch = check_number(pitch or 0, "the pitch", -90, 90) })
  end

  function client:shown(id)
    id = type(id) == "table" and id.id or id
    return ask("shown", number, { id = check_number(id, "the id", 1, 2 ^ 31) })
  end

  function client:view(view)
    if view ~= "first" and view ~= "third" then
      error('the view must be "first" or "third"', 0)
    end
    ask("view", number, { first_person = view == "first" and 1 or 0 })
  end

  function client:bot(seed)
    ask("bot", number, { seed = check_number(seed or number, "the seed", 0, 2 ^ 53) })
  end

  function client:link(options)
    link = read_link(options, link, {})
    ask("link", number, { link = link })
  end

  function client:stall(seconds)
    ask("stall", number, { seconds = check_number(seconds, "the seconds", 0, 3600) })
  end

  function client:send(command, fields)
    ask("send", number, { fields = host.command_fields(command, fields), name = command })
  end

  function client:leave()
    ask("leave", number)
  end

  return client
end

-- Steps until `is_done` holds for the status of every client. It is not one of the test's checks.
---@param t Test
---@param clients table[]
---@param what string
---@param is_done fun(status: table, client: table): boolean
local function wait_for_all(t, clients, what, is_done)
  local ticks_left = host.ticks_for(PATIENCE)
  for _, client in ipairs(clients) do
    while not is_done(client:status(), client) do
      if ticks_left == 0 then
        error(("a client did not %s within %d s"):format(what, PATIENCE), 0)
      end
      ticks_left = ticks_left - 1
      t:step()
    end
  end
end

---@param status table
---@param client table
---@return boolean
local function has_joined(status, client)
  if not status.playing and #client:problems() > 0 then
    error(client:problems()[1], 0)
  end
  client.player = status.player
  return status.playing
end

---@param t Test
---@param options table
---@return table
local function start(t, options)
  local link = read_link(options, {}, { clients = true, level = true, seed = true })
  local count = check_number(options.clients or 2, "clients", 0, MOST_CLIENTS)
  ---@type string|table
  local level = options.level or FLOOR
  if type(level) == "table" then
    t:reload({ ["content/levels/" .. OWN_LEVEL .. ".json"] = level })
    level = OWN_LEVEL
  end
  local seed = check_number(options.seed or t.seed, "seed", 0, 2 ^ 53)
  ask("start", 0, { level = check_text(level, "the level"), seed = seed })
  local network = { server = new_peer(0), clients = {} }

  function network:settle()
    wait_for_all(t, self.clients, "get its presses through", function(status)
      return not (status.playing and status.pressing)
    end)
    local tick = self.server:status().tick + 1
    wait_for_all(t, self.clients, "catch up", function(status)
      return not status.playing or math.min(status.confirmed_tick, status.shown_tick) >= tick
    end)
  end

  function network:join(own_link)
    own_link = own_link or {}
    local client = new_client(read_link(own_link, link, { name = true }), own_link.name)
    table.insert(self.clients, client)
    wait_for_all(t, { client }, "join", has_joined)
    return client
  end

  function network:run(text, client)
    local player = check_number(client and client.player or 1, "the player", 1, MOST_CLIENTS)
    local answer = ask("run", 0, { text = check_text(text, "the line"), player = player })
    self:settle()
    return answer
  end

  -- One at a time, so that the first client is player 1.
  for _ = 1, count do
    network:join()
  end
  network:settle()
  return network
end

return start
