---@meta
-- Phalanx's API for scripts, for the Lua language server: see docs/scripting.md.
-- Lengths are in cm, times in seconds, and angles in degrees from +x toward +y.

---@class phalanx.Unit
---@field uid integer
---@field alive boolean Test this first, for a unit from an earlier tick.
---@field team string
---@field type string
---@field regiment phalanx.Regiment
---@field x number
---@field y number
---@field facing_deg number
---@field speed_cm_s number
---@field health number
---@field max_health number
---@field task "idle"|"move"|"attack_move"|"attack_unit"|"attack_obstacle"|"hold"|"patrol"
---@field target phalanx.Unit?
---@field built boolean False while it is under construction.
---@field [string] any What battle.unit_field declares.

---@class phalanx.Regiment
---@field id integer
---@field name string?
---@field alive boolean
---@field team string
---@field type string
---@field size integer Its living units.
---@field x number
---@field y number
---@field morale number? Nil for a type without morale.
---@field routing boolean
---@field [string] any What battle.regiment_field declares.

---@class phalanx.Obstacle
---@field id integer
---@field name string?
---@field alive boolean
---@field team string? Its owner.
---@field x number
---@field y number
---@field health number
---@field open boolean

---@class phalanx.Team
---@field name string
---@field alliance string
---@field surrendered boolean
---@field [string] any What battle.team_field declares.

---@class phalanx.XY
---@field x number
---@field y number

---A string is the name of an area, for its centre.
---@alias phalanx.Point number[]|phalanx.XY|phalanx.Unit|phalanx.Regiment|phalanx.Obstacle|string
---A name, or {x0, y0, x1, y1}.
---@alias phalanx.Area string|number[]
---@alias phalanx.TeamOrName phalanx.Team|string
---@alias phalanx.RegimentOrName phalanx.Regiment|string
---@alias phalanx.Units phalanx.Unit|phalanx.RegimentOrName|(phalanx.Unit|phalanx.RegimentOrName)[]
---0 holds whole numbers, and 0.0 thousandths. A list holds one of its names.
---@alias phalanx.Initial number|boolean|string[]|"unit"|"regiment"
---@alias phalanx.Formation "none"|"line"|"column"|"wedge"|"box"
---@alias phalanx.Stance "defensive"|"aggressive"|"hold_ranks"|"skirmish"|"hold_fire"

---@alias phalanx.OrderKind
---| "move"
---| "attack_move"
---| "attack_unit"
---| "attack_obstacle"
---| "stop"
---| "hold"
---| "patrol"
---| "set_formation"
---| "spawn"
---| "surrender"
---| "open_obstacle"
---| "close_obstacle"
---| "place_obstacle"
---| "destroy_obstacle"
---| "custom"
---| "attack_regiment"
---| "set_stance"
---| "cast"
---| "train"
---| "research"
---| "cancel"
---| "set_rally"

---@class phalanx.FieldOptions
---@field visible? boolean|"all" True shows it to its own alliance, and "all" to enemies too.

---@class phalanx.RegimentFilter
---@field team? phalanx.TeamOrName
---@field ally_of? phalanx.TeamOrName
---@field enemy_of? phalanx.TeamOrName
---@field type? string

---@class phalanx.Filter
---@field team? phalanx.TeamOrName
---@field ally_of? phalanx.TeamOrName That team and its allies.
---@field enemy_of? phalanx.TeamOrName
---@field type? string
---@field regiment? phalanx.RegimentOrName
---@field status? string
---@field area? phalanx.Area
---@field near_cm? phalanx.Point
---@field radius_cm? number

---Each kind takes only some of the keys, as in a scenario file.
---@class phalanx.Order
---@field kind? phalanx.OrderKind By default, "move".
---@field queued? boolean
---@field pathfind? boolean
---@field to_cm? phalanx.Point
---@field facing_deg? number
---@field target? phalanx.Unit
---@field obstacle? phalanx.Obstacle|string
---@field formation? phalanx.Formation
---@field spacing_cm? number
---@field type? string
---@field count? integer
---@field name? string Of an ability, an upgrade or a custom order.
---@field arguments? integer[]
---@field frontage_cm? number
---@field walk? boolean
---@field target_regiment? phalanx.RegimentOrName
---@field stance? phalanx.Stance

---@class phalanx.GivenOrder: phalanx.Order
---@field team string
---@field units phalanx.Unit[]
---@field to_cm? phalanx.XY

---@class phalanx.Spawn
---@field team phalanx.TeamOrName
---@field type string
---@field at_cm phalanx.Point
---@field count? integer By default, 1.
---@field size? integer[] {along x, along y}, in place of a count.
---@field spacing_cm? number
---@field jitter_cm? number
---@field facing_deg? number
---@field formation? phalanx.Formation
---@field stance? phalanx.Stance
---@field order? phalanx.Order

---@class phalanx.Objective
---@field team? phalanx.TeamOrName By default it is everyone's.
---@field text? string
---@field state? "open"|"done"|"failed"
---@field progress? integer
---@field total? integer

---What battle.variable declares.
---@type table<string, any>
state = {}

---@class phalanx.Battle
---@field tick_rate_hz integer
battle = {}

-- These are for the top level of a file.

---Declares state.NAME.
---@param name string
---@param initial phalanx.Initial
---@param options? phalanx.FieldOptions
function battle.variable(name, initial, options) end

---Declares team.NAME.
---@param name string
---@param initial phalanx.Initial
---@param options? phalanx.FieldOptions
function battle.team_field(name, initial, options) end

---Declares regiment.NAME.
---@param name string
---@param initial phalanx.Initial
---@param options? phalanx.FieldOptions
function battle.regiment_field(name, initial, options) end

---Declares unit.NAME.
---@param name string
---@param initial phalanx.Initial
---@param options? phalanx.FieldOptions
function battle.unit_field(name, initial, options) end

---Runs at each multiple of that time.
---@param seconds number
---@param handler fun()
function battle.every(seconds, handler) end

---Runs once, at that time of the match.
---@param seconds number
---@param handler fun()
function battle.at(seconds, handler) end

---Declares a name for battle.after.
---@param name string
---@param handler function
function battle.on_timer(name, handler) end

---Also runs for a unit that appears inside.
---@param area string
---@param handler fun(unit: phalanx.Unit)
function battle.on_enter(area, handler) end

---Does not run for a unit that dies inside.
---@param area string
---@param handler fun(unit: phalanx.Unit)
function battle.on_leave(area, handler) end

---Declares a custom order. A string that the handler returns refuses it.
---@param name string
---@param handler fun(order: phalanx.GivenOrder): string?
function battle.on_order(name, handler) end

-- These read the battle.

---@param uid integer
---@return phalanx.Unit
function battle.unit(uid) end

---@param name_or_id string|integer
---@return phalanx.Regiment
function battle.regiment(name_or_id) end

---@param name_or_id string|integer
---@return phalanx.Obstacle
function battle.obstacle(name_or_id) end

---@param name string
---@return phalanx.Team
function battle.team(name) end

---@return string[]
function battle.teams() end

---The living, by UID.
---@param filter? phalanx.Filter
---@return phalanx.Unit[]
function battle.units(filter) end

---@param filter? phalanx.Filter
---@return integer
function battle.count(filter) end

---The nearest to near_cm, other than that unit itself.
---@param filter phalanx.Filter
---@return phalanx.Unit?
function battle.nearest(filter) end

---@param filter? phalanx.RegimentFilter
---@return phalanx.Regiment[]
function battle.regiments(filter) end

---Its centre and its corners.
---@param area phalanx.Area
---@return { x: number, y: number, min: phalanx.XY, max: phalanx.XY }
function battle.area(area) end

---@param point phalanx.Point
---@param area phalanx.Area
---@return boolean
function battle.inside(point, area) end

---@param from phalanx.Point
---@param to phalanx.Point
---@return number
function battle.distance_cm(from, to) end

---Nil off the map.
---@param point phalanx.Point
---@return string?
function battle.ground(point) end

---@return integer
function battle.tick() end

---@return number
function battle.time_s() end

---From 0 up to 1, or a whole number from low to high. It is the same all through a tick.
---@param purpose string
---@param key? phalanx.Unit|phalanx.Regiment|integer
---@param low? integer
---@param high? integer
---@return number
function battle.random(purpose, key, low, high) end

---@param team phalanx.TeamOrName
---@param resource string
---@return number
function battle.resource(team, resource) end

---@param team phalanx.TeamOrName
---@param upgrade string
---@return integer
function battle.upgrade_level(team, upgrade) end

---0 if it does not have the status.
---@param unit phalanx.Unit
---@param status string
---@return integer
function battle.stacks(unit, status) end

---Nil for a weapon that needs none.
---@param unit phalanx.Unit
---@param weapon? integer Counted from 1.
---@return integer?
function battle.ammunition(unit, weapon) end

---@param unit phalanx.Unit
---@param ability string
---@return number
function battle.cooldown_s(unit, ability) end

-- These change the battle.

---@param who phalanx.Units|phalanx.TeamOrName
---@param order phalanx.Order
---@return boolean given
---@return string? why_not
function battle.order(who, order) end

---Its units arrive later in this tick.
---@param regiment phalanx.Spawn
---@return phalanx.Regiment? regiment
---@return string? why_not
function battle.spawn(regiment) end

---Ignores armour.
---@param units phalanx.Units
---@param health number
function battle.damage(units, health) end

---@param units phalanx.Units
---@param health number
function battle.heal(units, health) end

---@param units phalanx.Units
function battle.kill(units) end

---@param units phalanx.Units
---@param velocity_cm_s number[]|phalanx.XY
function battle.push(units, velocity_cm_s) end

---@param units phalanx.Units
---@param status string
---@param seconds? number By default the status's own time. 0 is for good.
function battle.apply_status(units, status, seconds) end

---@param units phalanx.Units
---@param status string
function battle.remove_status(units, status) end

---@param units phalanx.Units
function battle.refill_ammunition(units) end

---A loss wears off, and a gain only undoes such losses.
---@param regiment phalanx.RegimentOrName
---@param change number
function battle.change_morale(regiment, change) end

---@param team phalanx.TeamOrName
---@param resource string
---@param amount number May be negative.
function battle.add_resource(team, resource, amount) end

---Pays all of the price or none.
---@param team phalanx.TeamOrName
---@param price table<string, number>
---@return boolean paid
---@return string? why_not
function battle.spend(team, price) end

---@param team phalanx.TeamOrName
---@param upgrade string
---@param level integer
function battle.set_upgrade_level(team, upgrade, level) end

---Adds or updates one, and keeps what is left out.
---@param name string
---@param objective? phalanx.Objective
function battle.objective(name, objective) end

---@param name string
---@param team? phalanx.TeamOrName
function battle.remove_objective(name, team) end

---@param text string
---@param options? { team?: phalanx.TeamOrName, at_cm?: phalanx.Point }
---@return boolean sent
function battle.message(text, options) end

---Makes this tick the last.
---@param winner? phalanx.TeamOrName Or an alliance. Nil is a draw.
---@param reason? string
function battle.finish(winner, reason) end

---@param seconds number
---@param timer string A name that battle.on_timer declares.
---@param ... any Up to four numbers, booleans, units, regiments or names of the scenario.
---@return integer id
function battle.after(seconds, timer, ...) end

---@param id integer
---@return boolean was_waiting
function battle.cancel(id) end

-- A script defines those of these that it wants.

---Once, at tick 0.
---@type fun()
on_start = nil

---@type fun(tick: integer)
on_tick = nil

---@type fun(unit: phalanx.Unit)
on_spawn = nil

---A number that it returns replaces the damage. It may not act.
---@type fun(unit: phalanx.Unit, attacker: phalanx.Unit?, damage: number): number?
on_blow = nil

---@type fun(unit: phalanx.Unit, attacker: phalanx.Unit?, damage: number)
on_hit = nil

---@type fun(unit: phalanx.Unit, killer: phalanx.Unit?, killer_team: string?)
on_death = nil

---@type fun(caster: phalanx.Unit, ability: string, target: phalanx.Unit?, point: phalanx.XY)
on_cast = nil

---@type fun(regiment: phalanx.Regiment)
on_rout = nil

---@type fun(regiment: phalanx.Regiment)
on_rally = nil

---One of the two is nil.
---@type fun(unit: phalanx.Unit?, obstacle: phalanx.Obstacle?)
on_built = nil

---@type fun(team: string, upgrade: string)
on_upgrade = nil

---@type fun(obstacle: phalanx.Obstacle, point: phalanx.XY)
on_destroyed = nil

---A string that it returns refuses the order. It may not act.
---@type fun(order: phalanx.GivenOrder): string?
on_seat_order = nil
