---@meta
-- What every script may use. Centimetres and degrees; X is forward, Y is right and Z is up.

---A point or a direction. It never changes: arithmetic makes a new one.
---@class Vec3
---@field x number Forward.
---@field y number Right.
---@field z number Up.
---@operator add(Vec3): Vec3
---@operator sub(Vec3): Vec3
---@operator mul(number): Vec3
---@operator div(number): Vec3
---@operator unm: Vec3
local Vec3 = {}

---How long it is.
---@return number
function Vec3:length() end

---The same direction, 1 long. Zero stays zero.
---@return Vec3
function Vec3:normalized() end

---The dot product.
---@param other Vec3
---@return number
function Vec3:dot(other) end

---The cross product.
---@param other Vec3
---@return Vec3
function Vec3:cross(other) end

---How far apart two points are.
---@param other Vec3
---@return number
function Vec3:distance(other) end

---Part of the way to another: 0 is this one, and 1 is the other.
---@param other Vec3
---@param share number
---@return Vec3
function Vec3:lerp(other, share) end

---The way that it points, within (-180, 180]. Yaw turns +X toward +Y.
---@return number
function Vec3:yaw() end

---How far it points upward, from -90 to 90.
---@return number
function Vec3:pitch() end

---Without its height.
---@return Vec3
function Vec3:flat() end

---Turned about Z.
---@param yaw number
---@return Vec3
function Vec3:rotated(yaw) end

---Makes a vector: `vec3(x, y, z)`, or `vec3()` for zero.
---@class vec3
---@field zero Vec3 No length at all.
---@field up Vec3 One centimetre upward.
---@overload fun(x: number?, y: number?, z: number?): Vec3
vec3 = {}

---The level direction of a yaw, 1 long.
---@param yaw number
---@return Vec3
function vec3.from_yaw(yaw) end

---The direction of an aim, 1 long.
---@param yaw number
---@param pitch number
---@return Vec3
function vec3.from_angles(yaw, pitch) end

---Writes a line to standard output at once, and to the screen. `print` does the same.
---@param ... any
function log(...) end
