---@meta
-- The classes that a game's scripts define, and what their instances can start.

---A function, or the name of a method, which is called with `(self, actor)`. A name always runs
---the newest code. Rules have no actor, so theirs are called with `self` alone.
---@alias Callback string|function

---What `after`, `every`, `run`, `on` and `carry` return.
---@class Handle
---@field active boolean False once it has finished or been cancelled.
local Handle = {}

---Ends it. Harmless on one that has ended. A task's `<close>` variables are not closed.
function Handle:cancel() end

---What every instance has. Whatever it starts ends when it does: a state on exit, an action when it
---stops, an equipment on unequip, a brain with its actor.
---@class Owner
---@field name string The class's name.
---@field super any The parent class, or the defaults: `Sword.super.equip(self, actor)`.
---@field [string] any
local Owner = {}

---Calls back once, on the first tick at or past the time. Hit-stop holds it.
---@param seconds number
---@param callback Callback
---@return Handle
function Owner:after(seconds, callback) end

---Calls back again and again, without drifting. The shortest period is 0.001 s.
---@param seconds number
---@param callback Callback
---@return Handle
function Owner:every(seconds, callback) end

---Starts a task, which may `wait` and `wait_until`. It runs at once, up to its first wait.
---@param callback Callback
---@return Handle
function Owner:run(callback) end

---Listens to every event of a kind, about any actor. The event is the callback's last argument.
---@param kind string
---@param callback Callback
---@return Handle
function Owner:on(kind, callback) end

---Launches a projectile that ends when this does. Its `source` is the actor by default.
---@param options ProjectileOptions
---@return Projectile
function Owner:projectile(options) end

---Hook: `riposte check` asks whether the content that it reads makes sense. There is no actor, and
---no world but `world.content`. An action or equipment is asked once for each use, with `params`.
---@param report Report
function Owner:validate(report) end

---Hook: `riposte frames` asks for its attacks, as `validate` is asked. By default, an action's are
---the sections of its `montage` that sweep.
---@return AttackData[]?
function Owner:frame_data() end

---@class PlayOptions
---@field rate number? From 0 to 1000; 1.
---@field section string? Where to start; the first.
---@field warp_to Vec3|table<string, Vec3>|nil Where root motion ends; or that for named sections.
---@field warp_yaw number? Turns the actor to this yaw as the montage starts.

---A blow found by a sweeping window.
---@class MeleeHit
---@field target Actor|Object Who was struck: an actor, or an object that has health.
---@field object Object? The same, if it is an object.
---@field part string? The hurtbox that was struck. Pass it on in the damage.
---@field point Vec3 Where, on its surface.
---@field normal Vec3 Out of its surface there.
---@field window string The window's name.
---@field montage string The montage's name.
---@field weapon string? The weapon in hand.

---An instance that belongs to an actor: a state, an equipment, an action, a brain or a trait.
---@class ActorOwner: Owner
local ActorOwner = {}

---Sets a property until this ends. Of several overrides, the newest live one wins.
---@param property Property
---@param value number|boolean|string
function ActorOwner:override(property, value) end

---Multiplies a numeric property until this ends. Each owner has one factor for a property, and all
---factors apply on top of any override.
---@param property Property
---@param factor number
function ActorOwner:multiply(property, factor) end

---@class CarryOptions
---@field offset Vec3? Where the other's feet are, in the socket's frame.
---@field yaw number? Turns the other about its own height.

---Carries another actor at one of this one's sockets, until the handle is cancelled or this ends.
---The other then goes to the nearest place where it fits, with any velocity given to it meanwhile.
---@param other Actor
---@param socket string
---@param options CarryOptions?
---@return Handle
function ActorOwner:carry(other, socket, options) end

---Ends its own override and its own factor early.
---@param property Property
function ActorOwner:release(property) end

---Plays a montage, interrupting the one in its slot.
---@param montage string
---@param options PlayOptions?
---@return Montage
function ActorOwner:play(montage, options) end

---Hook: its montage has begun a section, the first one too.
---@param actor Actor
---@param name string
function ActorOwner:on_section(actor, name) end

---Hook: its montage has come to a notify.
---@param actor Actor
---@param name string
function ActorOwner:on_notify(actor, name) end

---Hook: a window of its montage has opened.
---@param actor Actor
---@param name string
function ActorOwner:on_window_open(actor, name) end

---Hook: a window has closed, at its end or by a jump or an interruption.
---@param actor Actor
---@param name string
function ActorOwner:on_window_close(actor, name) end

---Hook: a sweeping window has met an actor or an object, for the first time in that window.
---@param actor Actor
---@param hit MeleeHit
function ActorOwner:on_hit(actor, hit) end

---Hook: its montage has ended, unless it replaced that itself or is ending too.
---@param actor Actor
---@param montage string
---@param reason "finished"|"interrupted"
function ActorOwner:on_montage_end(actor, montage, reason) end

---A montage being played. Once that ends, it keeps how things stood.
---@class Montage
---@field name string The montage's name.
---@field section string The section that it is in.
---@field frame number From the start of the section, with a fraction.
---@field rate number How fast it plays. Writable.
---@field playing boolean False once it has ended.
local Montage = {}

---Goes to the start of a section. Open windows close, and nothing skipped fires.
---@param section string
function Montage:jump(section) end

---Ends it as interrupted. Harmless on one that has ended.
function Montage:stop() end

---Whether a window of this name is open.
---@param name string
---@return boolean
function Montage:in_window(name) end

---Calls back exactly at a frame, each time that this play reaches it.
---@param section string
---@param frame number
---@param callback Callback
function Montage:at(section, frame, callback) end

---What an actor is doing. It is in one state at a time.
---@class State: ActorOwner
---@field can_equip boolean? Whether weapons can be changed in it.
---@field can_fire boolean? Whether guns fire and reload in it.
---@field priority number? Of several requests, the highest wins, then the last; 0.
---@field final boolean? Whether it is never left.
---@field resting boolean? Whether an actor may stay in it for good; only `t:not_stuck` asks.
local StateClass = {}

---Hook: the actor has entered it.
---@param actor Actor
---@param from string? The state before.
---@param args any What `change_state` was given.
function StateClass:enter(actor, from, args) end

---Hook: every tick, from the one after `enter`.
---@param actor Actor
---@param dt number 1/60, times the actor's `time_scale`.
function StateClass:update(actor, dt) end

---Hook: the actor is leaving it.
---@param actor Actor
---@param to string? The next state; nil if the actor is being removed.
function StateClass:exit(actor, to) end

---Hook: damage is coming. Edit it, or return a reason to cancel it. The state is asked first.
---@param actor Actor
---@param damage Damage
---@return string? reason
function StateClass:on_damage(actor, damage) end

---Hook: damage has landed, and health has fallen.
---@param actor Actor
---@param damage Damage
function StateClass:on_hurt(actor, damage) end

---Hook: the action that it started has finished.
---@param actor Actor
function StateClass:on_action_end(actor) end

---Starts the drawn weapon's action, or the character's `unarmed_action`.
---@return boolean started False if there is none.
function StateClass:start_action() end

---One round, before it is traced. `on_shot` may change any of it.
---@class PendingShot
---@field origin Vec3 The eye.
---@field direction Vec3 The aim.
---@field pellets integer From 1 to 64.
---@field spread number The cone's half angle.
---@field damage number Of each pellet.
---@field knockback number Passed on in the damage.
---@field trace_length number How far it reaches.
---@field trace_radius number Of the sphere that is swept.
---@field falloff (fun(distance: number): number)? Gives a factor on a pellet's damage.

---How a weapon is drawn, held and put away. It runs from `equip` to `unequip`.
---@class Equipment: ActorOwner
---@field params table The weapon's `equipment`.
local EquipmentClass = {}

---Hook: it has been asked for. The default faces the aim if `use_control_rotation`, and enters
---game.json's `equip_state`; with no montage it runs `begin_equip` and `end_equip` at once.
---@param actor Actor
function EquipmentClass:equip(actor) end

---Hook: the hand has reached it. The default moves it to the hand.
---@param actor Actor
function EquipmentClass:begin_equip(actor) end

---Hook: it is ready to use.
---@param actor Actor
function EquipmentClass:end_equip(actor) end

---Hook: it is being put away, or its draw was interrupted. The default holsters it.
---@param actor Actor
function EquipmentClass:unequip(actor) end

---Hook: a round is about to be traced.
---@param actor Actor
---@param shot PendingShot
function EquipmentClass:on_shot(actor, shot) end

---Hook: as a state's, and asked after it.
---@param actor Actor
---@param damage Damage
---@return string? reason
function EquipmentClass:on_damage(actor, damage) end

---Shows the weapon at a socket of the actor, or with nil hides it.
---@param socket string?
function EquipmentClass:attach(socket) end

---What a weapon does on attack. A state starts it, and it ends by `finish` or with that state.
---@class Action: ActorOwner
---@field params table The weapon's `action`.
local ActionClass = {}

---Hook: it has been started.
---@param actor Actor
function ActionClass:start(actor) end

---Hook: every tick from the next, after the state's `update`.
---@param actor Actor
---@param dt number
function ActionClass:update(actor, dt) end

---Hook: it is ending, for whatever reason.
---@param actor Actor
function ActionClass:stop(actor) end

---Ends it; then its state gets `on_action_end`.
function ActionClass:finish() end

---Plays an actor by writing `actor.input`, as a player would.
---@class Brain: ActorOwner
local BrainClass = {}

---Hook: the actor has been spawned, and is in its first state.
---@param actor Actor
function BrainClass:start(actor) end

---Hook: at the start of every tick. What it writes is seen in that same tick.
---@param actor Actor
---@param dt number
function BrainClass:update(actor, dt) end

---Hook: as a state's, and asked after the equipment.
---@param actor Actor
---@param damage Damage
---@return string? reason
function BrainClass:on_damage(actor, damage) end

---What an actor has beside its state, such as stamina or a status effect. It has at most one of
---each class, and each adding makes a new instance.
---@class Trait: ActorOwner
local TraitClass = {}

---Hook: it has been added.
---@param actor Actor
---@param args any What `add_trait` was given.
function TraitClass:start(actor, args) end

---Hook: it has been added again, while the actor still has it.
---@param actor Actor
---@param args any
function TraitClass:refresh(actor, args) end

---Hook: every tick from the next, after the state's and the action's `update`.
---@param actor Actor
---@param dt number
function TraitClass:update(actor, dt) end

---Hook: it is ending, for whatever reason.
---@param actor Actor
function TraitClass:stop(actor) end

---Hook: as a state's, and asked last.
---@param actor Actor
---@param damage Damage
---@return string? reason
function TraitClass:on_damage(actor, damage) end

---Hook: as a state's, and called after it.
---@param actor Actor
---@param damage Damage
function TraitClass:on_hurt(actor, damage) end

---Ends it.
function TraitClass:finish() end

---The rules of the game as a whole, named by `rules` in game.json. There is one instance.
---@class Rules: Owner
local RulesClass = {}

---Hook: the level's actors have been spawned, and no player has joined yet.
function RulesClass:start() end

---Hook: every tick, before the states.
---@param dt number
function RulesClass:update(dt) end

---Hook: a player's menu has called `hud.send`. It runs in a pause too. Online, anybody may send
---anything, so check what it asks for.
---@param player Player
---@param name string
---@param fields table
function RulesClass:on_command(player, name, fields) end

---Defines a state.
---@param name string
---@param parent string? The state to inherit from, in any file.
---@return State
function State(name, parent) end

---Defines an equipment.
---@param name string
---@param parent string?
---@return Equipment
function Equipment(name, parent) end

---Defines an action.
---@param name string
---@param parent string?
---@return Action
function Action(name, parent) end

---Defines a brain.
---@param name string
---@param parent string?
---@return Brain
function Brain(name, parent) end

---Defines a trait.
---@param name string
---@param parent string?
---@return Trait
function Trait(name, parent) end

---Defines a game's rules.
---@param name string
---@param parent string?
---@return Rules
function Rules(name, parent) end

---In a task: goes on after this long, or with no argument in the next tick.
---@param seconds number?
function wait(seconds) end

---In a task: goes on when the condition, which is asked now and then every tick, is true.
---@param condition fun(): any
---@param seconds number? Gives up after this long.
---@return boolean met
function wait_until(condition, seconds) end
