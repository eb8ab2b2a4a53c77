local Lab = Rules("Lab") -- @top

local BONUS = 10
local tally = { calls = 0 }

local function double(amount)
  local twice = amount * 2 -- @double
  return twice -- @doubled
end

local function count_call()
  tally.calls = tally.calls + 1
  return tally.calls
end

function Lab:start()
  self.score = 0 -- @start
  self.counted = setmetatable({}, { __index = count_call })
  world.progress.visits = (world.progress.visits or 0) + 1 -- @visit
  self:after(0.1, function()
    self.rang = world.tick -- @timer
  end)
  self:run(function()
    wait(0.5) -- @wait
    self.woke = world.tick -- @woke
  end)
end

function Lab:update() -- @header
  local tick = world.tick -- @update
  if tick % 20 == 0 then -- @twenty
    self.score = double(tick) + BONUS -- @score
    log("score", self.score) -- @log
  end
  if tick == 45 then
    local hero = world.players()[1].actor
    hero:damage({ amount = 7 }) -- @damage
    hero.position = vec3(0, 0, 300) -- @lift
  elseif tick == 50 then
    self.bag = { coins = 3, items = { "key", "rope" } } -- @bag
  elseif tick == 70 then
    self.bag.coins = 4 -- @coins
  elseif tick == 100 then
    world.load_level("lab") -- @load
  end
end -- @end
