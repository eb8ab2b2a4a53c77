-- Works an actor's stick and aim as a player would, and keeps it out of others' way.
local steering = {}

local PERSONAL_SPACE = 3.5 -- in radii of its capsule, from centre to centre
local KEEP_APART, GIVE_WAY = 0.7, 1 -- shares of a full stick, when two touch
local NEWS_SECONDS = 0.3 -- for which an announcement stands
local STILL = vec3(0, 0, 0)

---Holds the stick so as to move in a direction, whichever way the actor aims.
---@param actor Actor
---@param direction Vec3 level; its length is the share of full speed
function steering.move(actor, direction)
  actor.input:set_stick("move_forward", "move_right", actor.aim_yaw, direction)
end

---@param actor Actor
function steering.stop(actor)
  steering.move(actor, STILL)
end

---Turns the aim toward a direction, by one tick's worth of the actor's `turn_rate`.
---@param actor Actor
---@param direction Vec3
---@return boolean faces whether it now aims that way
function steering.turn(actor, direction)
  local yaw, most = actor.aim_yaw, actor.turn_rate / 60
  local wanted = (direction:yaw() - yaw + 180) % 360 - 180
  local turn = wanted > most and most or wanted < -most and -most or wanted
  actor.aim_yaw = yaw + turn
  return turn == wanted
end

---The direction, unless a step that way would be over a brink.
---@param actor Actor
---@param direction Vec3
---@return Vec3
function steering.safely(actor, direction)
  local ahead = actor.center + direction:normalized() * (actor.capsule_radius * 2)
  local below = ahead - vec3.up * (actor.capsule_height + actor.step_height)
  return world.trace(ahead, below, { actors = false }).blocked and direction or STILL
end

---Tells its neighbours how far it still has to go. Whoever has least has the right of way.
---@param actor Actor
---@param distance number
function steering.announce(actor, distance)
  local data = actor.data
  data.to_go, data.to_go_until = distance, world.time + NEWS_SECONDS
end

---@param actor Actor
---@return number? distance nil unless it is on its way somewhere
local function to_go(actor)
  local data = actor.data
  return data.to_go and world.time <= data.to_go_until and data.to_go or nil
end

---What to add to the stick to keep apart from those who are near. It leads round anyone who stands
---in the way of `heading`, and backs off from anyone who has the right of way, which makes a queue
---at a doorway.
---@param actor Actor
---@param heading Vec3 level, and 1 long or 0
---@param ignore Actor? whom it means to get close to
---@return Vec3? push nil if nobody is in its way
---@return boolean gives_way
function steering.apart(actor, heading, ignore)
  local radius, center, push, gives_way = actor.capsule_radius, actor.center, nil, false
  local space = radius * PERSONAL_SPACE
  local near = world.overlap(center, space - radius)
  for i = 1, #near do
    local other = near[i]
    if other ~= actor and other ~= ignore then
      local mine, theirs = to_go(actor), to_go(other)
      local yields = mine and theirs and (theirs < mine or (theirs == mine and other.id < actor.id))
      if yields or not (mine and theirs) then
        local offset = (center - other.center):flat()
        local closeness = math.max(space - offset:length(), 0) / (space - 2 * radius)
        local away, right = offset:normalized(), heading:rotated(90)
        local in_front = math.max(-away:dot(heading), 0)
        local round = right * (away:dot(right) < -0.1 and -in_front or in_front)
        local shove = yields and away * GIVE_WAY - heading + round / 2 or away * KEEP_APART + round
        push, gives_way = (push or STILL) + shove * closeness, gives_way or yields == true
      end
    end
  end
  return push and steering.safely(actor, push), gives_way
end

return steering
