---@meta
-- Navigation: paths, and places to stand. The first question about a level bakes its mesh.

---@class WalkerOptions
---@field character string? Whose size and moves count; the actor's, or else game.json's `player`.
---@field actor Actor? Who is asking. A `refused` event is about this actor.

---@class PathOptions: WalkerOptions
---@field avoid Vec3[]? Up to 16 places to go round, by about its own width, if it finds a way to.

---A way from one place to another.
---@class Path
---@field complete boolean Whether it gets there. If not, it ends as near as it can.
---@field reason string? Why not, as in the `refused` event.
---@field length number From the first point to the last, in cm.
---@field points Vec3[] Where feet go, starting with `from`.
---@field moves string[] How each point is reached: "walk", "drop", "jump" or a link's own word.

---The way between two points. An incomplete one logs `refused`, with `what` "path", `from`, `to`
---and a `reason`: "start_not_walkable", "goal_not_walkable", "blocked" (by objects), "no_route" or
---"level_too_large".
---@param from Vec3
---@param to Vec3
---@param options PathOptions?
---@return Path
function world.path(from, to, options) end

---The nearest place to stand, or nil if the level has none.
---@param point Vec3
---@param options WalkerOptions?
---@return Vec3?
function world.walkable(point, options) end

---A random place within `radius` that can be reached from `center` without going far outside that,
---or nil. It draws from the stream of `math.random`.
---@param center Vec3
---@param radius number
---@param options WalkerOptions?
---@return Vec3?
function world.random_walkable(center, radius, options) end

---How to make a path's drop or jump to `point`, from a standing start. Ask each tick until the
---actor lands. It changes nothing.
---@param actor Actor
---@param point Vec3
---@param move "drop"|"jump"
---@return Vec3 direction to move in: level, and at most 1 long
---@return boolean jump whether to press jump now
function world.steer(actor, point, move) end
