---@meta
-- A server and its clients inside a test. All that is read from a peer is a copy, with actors and
-- objects as ids.

---A bad link between a client and the server. Each is 0 unless given.
---@class Link
---@field delay number? The seconds added to the round trip, half each way.
---@field jitter number? Each packet takes up to this many seconds more.
---@field loss number? The chance that a packet is lost, from 0 to 1.
---@field duplicates number? The chance that it comes twice.
---@field reordering number? The chance that the next few overtake it.

---@class JoinOptions: Link
---@field name string? The player's, as `--name` gives it.

---@class NetworkOptions: Link
---@field clients integer? How many join at once; 2.
---@field level string|table|nil A name, or a table in the shape of a level file; a plain floor.
---@field seed integer? For the world and the links; 1.

---What `t:network` returns.
---@class Network
---@field server Peer It has no effects.
---@field clients Client[] In the order that they joined.
local Network = {}

---Adds a client, and steps until it plays.
---@param options JoinOptions? A name, and what differs from the network's own link.
---@return Client
function Network:join(options) end

---Steps until every press so far has reached the server, and every client has heard the outcome.
function Network:settle() end

---Runs a console line on every peer after the same tick, and settles. Use it to set the scene.
---@param line string
---@param client Client? Whose actor `me` is; the first player's.
---@return string answer The line's results.
function Network:run(line, client) end

---@class PeerStatus
---@field tick integer Where its world is; a client's is ahead of the server's.
---@field confirmed_tick integer The last that it has from the server.
---@field shown_tick integer? The tick at which a client draws the others.
---@field playing boolean False once a client has left or been dropped.
---@field actor integer? The id of a client's own actor.
---@field round_trip number? In seconds, as a client measures it.

---@class PeerActor
---@field id integer
---@field character string
---@field player integer? Who drives it.
---@field state string?
---@field position Vec3
---@field eye Vec3
---@field velocity Vec3
---@field yaw number
---@field on_ground boolean
---@field floor integer? The object that it stands on.
---@field carrier integer? Who carries it.
---@field traits string[]
---@field time_scale number
---@field health number
---@field weapon string?
---@field equipped boolean
---@field ammo integer?
---@field montage string? The one in the `body` slot.
---@field upper_montage string? The one in the `upper` slot.

---@class PeerObject
---@field id integer
---@field name string?
---@field type string?
---@field class string?
---@field position Vec3
---@field yaw number
---@field health number?
---@field moving boolean
---@field solid boolean
---@field visible boolean

---The server, or a client.
---@class Peer
local Peer = {}

---Its actors, by id. A client's are as it predicts them.
---@return PeerActor[]
function Peer:actors() end

---One of its actors, or nil.
---@param id integer? A client's own.
---@return PeerActor
function Peer:actor(id) end

---Its objects, by id. A client's are as it predicts them.
---@return PeerObject[]
function Peer:objects() end

---One of its objects, or nil.
---@param name string|integer Its name, or its id.
---@return PeerObject
function Peer:object(name) end

---The events that it has as confirmed, oldest first.
---@param kind string?
---@param actor integer|PeerActor|PeerObject|nil Whom they are about.
---@return table[]
function Peer:events(kind, actor) end

---Its `fx` calls so far, as `t:effects` gives them. The server has none.
---@param kind string?
---@return table[]
function Peer:effects(kind) end

---The lines that it has printed.
---@return string[]
function Peer:log() end

---The errors that it has reported.
---@return string[]
function Peer:problems() end

---Where it has got to.
---@return PeerStatus
function Peer:status() end

---@class Client: Peer
---@field player integer Its player's number, from 1.
---@field input ClientInput
local Client = {}

---Turns its aim, with its next input.
---@param yaw number
---@param pitch number? 0.
function Client:aim(yaw, pitch) end

---Where it draws an actor's feet, or an object; nil if it has no such thing.
---@param id integer|PeerActor|PeerObject
---@return Vec3
function Client:shown(id) end

---Says which view its effects are for.
---@param view "first"|"third"
function Client:view(view) end

---Plays by random input from now on.
---@param seed integer?
function Client:bot(seed) end

---Changes its link. A `loss` of 1 cuts it.
---@param link Link What is to differ.
function Client:link(link) end

---Freezes its process for a while.
---@param seconds number
function Client:stall(seconds) end

---Sends a command as its `hud.send` does.
---@param name string
---@param fields table?
function Client:send(name, fields) end

---Leaves the game.
function Client:leave() end

---A client's controls. A press is played on the next step.
---@class ClientInput
local ClientInput = {}

---Holds an action down.
---@param action string
function ClientInput:press(action) end

---Lets go of an action.
---@param action string
function ClientInput:release(action) end

---Presses and releases within one tick.
---@param action string
function ClientInput:tap(action) end

---Holds an axis at a value.
---@param axis string
---@param value number From -1 to 1.
function ClientInput:set_axis(axis, value) end
