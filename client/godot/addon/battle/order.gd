@tool
class_name PhalanxOrder
extends RefCounted
## An order for [method PhalanxBattle.give]. Make one, and then say whom it is for:
##
## [codeblock]
## battle.give(PhalanxOrder.move(point).for_regiment(2).facing(Vector3.RIGHT))
## [/codeblock]

## Those of phalanx_order in phalanx.h. Those that are left out have their defaults.
var members: Dictionary[String, Variant] = {}


## [param kind] is a Phalanx.ORDER_ constant. Use this for a kind that has no function below.
func _init(kind: int, other_members: Dictionary = {}) -> void:
	members.merge({"kind": kind, "flags": 0})
	members.merge(other_members, true)


static func move(point: Vector3) -> PhalanxOrder:
	return new(Phalanx.ORDER_MOVE).at(point)


static func attack_move(point: Vector3) -> PhalanxOrder:
	return new(Phalanx.ORDER_ATTACK_MOVE).at(point)


static func patrol(point: Vector3) -> PhalanxOrder:
	return new(Phalanx.ORDER_PATROL).at(point)


static func attack_unit(uid: int) -> PhalanxOrder:
	return new(Phalanx.ORDER_ATTACK_UNIT).on(uid)


static func attack_regiment(regiment: int) -> PhalanxOrder:
	return new(Phalanx.ORDER_ATTACK_REGIMENT, {"target_regiment": regiment})


static func attack_obstacle(obstacle: int) -> PhalanxOrder:
	return new(Phalanx.ORDER_ATTACK_OBSTACLE, {"obstacle": obstacle})


static func stop() -> PhalanxOrder:
	return new(Phalanx.ORDER_STOP)


static func hold() -> PhalanxOrder:
	return new(Phalanx.ORDER_HOLD)


## [param formation] is a Phalanx.FORMATION_ constant.
static func set_formation(formation: int) -> PhalanxOrder:
	return new(Phalanx.ORDER_SET_FORMATION, {"formation": formation})


## [param stance] is a Phalanx.STANCE_ constant.
static func set_stance(stance: int) -> PhalanxOrder:
	return new(Phalanx.ORDER_SET_STANCE, {"stance": stance})


## Buys units, or places a building. It is for no units.
static func spawn(type: int, point: Vector3, count := 1) -> PhalanxOrder:
	return new(Phalanx.ORDER_SPAWN, {"type": type, "count": count}).at(point)


## Add [method at] or [method on] for an ability that has a target.
static func cast(ability: String) -> PhalanxOrder:
	return new(Phalanx.ORDER_CAST, {"name": ability})


## For buildings.
static func train(type: int, squads := 1) -> PhalanxOrder:
	return new(Phalanx.ORDER_TRAIN, {"type": type, "count": squads})


static func research(upgrade: String) -> PhalanxOrder:
	return new(Phalanx.ORDER_RESEARCH, {"name": upgrade})


static func set_rally(point: Vector3) -> PhalanxOrder:
	return new(Phalanx.ORDER_SET_RALLY).at(point)


static func surrender() -> PhalanxOrder:
	return new(Phalanx.ORDER_SURRENDER)


## For the scenario's script, or an extension.
static func custom(name: String, arguments: PackedInt32Array = []) -> PhalanxOrder:
	return new(Phalanx.ORDER_CUSTOM, {"name": name, "arguments": arguments})


func for_units(uids: PackedInt32Array) -> PhalanxOrder:
	return _with({"select": Phalanx.SELECT_UIDS, "uids": uids})


func for_regiment(regiment: int) -> PhalanxOrder:
	return _with({"select": Phalanx.SELECT_REGIMENT, "regiment": regiment})


func for_all() -> PhalanxOrder:
	return _with({"select": Phalanx.SELECT_ALL})


func at(point: Vector3) -> PhalanxOrder:
	var place_cm := PhalanxSpace.to_cm(point)
	return _with({"x_cm": place_cm.x, "y_cm": place_cm.y})


func on(uid: int) -> PhalanxOrder:
	return _with({"target": uid})


func facing(direction: Vector3) -> PhalanxOrder:
	members.flags |= Phalanx.ORDER_FLAG_FACING
	return _with({"facing_deg": PhalanxSpace.to_degrees(direction)})


## The regiments form one line of this width.
func across(width_m: float) -> PhalanxOrder:
	return _with({"frontage_cm": width_m * PhalanxSpace.CM_PER_M})


## At half speed.
func walking() -> PhalanxOrder:
	return _with({"walk": 1})


## After the units' present orders, and not in their place.
func queued(is_queued := true) -> PhalanxOrder:
	members.flags &= ~Phalanx.ORDER_FLAG_QUEUED
	members.flags |= Phalanx.ORDER_FLAG_QUEUED if is_queued else 0
	return self


func _with(more: Dictionary) -> PhalanxOrder:
	members.merge(more, true)
	return self
