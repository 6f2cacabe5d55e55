@tool
@abstract class_name PhalanxBattle
extends Node
## What an offline battle, a lockstep peer and a thin client have in common.

## The first frame has come, so [member setup] and [member team] are known.
signal started
## It was stopped, or left the tree.
signal stopped
## A thin client skips the ticks for which it gets no frame.
signal ticked(tick: int)
## There is something new to draw.
signal frame_arrived
## For a HUD: a regiment is under attack, has losses or is destroyed, and so on.
signal event_happened(event: Phalanx.HudEvent)
## One of [member unit_event_kinds]. A thin client has none, and they take no notice of fog.
signal unit_event_happened(event: Phalanx.Event)
## A regiment has routed or rallied, or something is built or researched.
signal game_event_happened(event: Phalanx.GameEvent)
## From the scenario's script. [signal noticed] also has its place, if it has one.
signal message_received(text: String)
## At once, or when its tick came. [param sequence] is what [method give] returned, or NO_SEQUENCE
## if that is not known. [param reason] is a lasting name, and [param detail] is for a person.
signal order_refused(sequence: int, reason: String, detail: String)
## Every notice, also those that have a signal of their own.
signal noticed(notice: Phalanx.Notice)
signal ended(result: Phalanx.Result)
## The scenario did not load, or the connection failed. Unheard, it is logged as an error.
signal failed(message: String)

const NO_SEQUENCE := -1

## Whether to start on entering the tree. Otherwise call [method start].
@export var autostart := true
## The team that you command, and whose fog of war you have. Empty for a spectator.
@export var seat := "":
	set(value):
		seat = value
		_refresh_preview()
## Which events [signal unit_event_happened] tells of. A large battle has thousands of hits a tick.
@export_flags(
	"Spawn",
	"Strike",
	"Launch",
	"Impact",
	"Hit",
	"Death",
	"Obstacle hit",
	"Obstacle destroyed",
	"Heal",
	"Cast",
	"Rout",
	"Rally",
	"Built",
	"Upgrade"
)
var unit_event_kinds := 1 << Phalanx.EVENT_DEATH

## The teams, the unit types' styles and the field. Null until [signal started].
var setup: Phalanx.Setup
## Types, weapons, prices, abilities and what can be built. Null until [signal started].
var catalogue: Phalanx.Catalogue
## The number of the team in [member seat], or Phalanx.NO_TEAM.
var team: int:
	get:
		return setup.team if setup else Phalanx.NO_TEAM
var tick := 0
## How far before [member tick] the moment is that belongs on screen.
var lag_ticks := 0.0
## Null until [signal ended].
var result: Phalanx.Result
## The native object, for the add-on's other nodes.
var native := PhalanxNativeBattle.new()

var _is_open := false
var _has_failed := false
var _view := {}
var _has_new_view := false
var _frames: Dictionary[PackedStringArray, Phalanx.FrameInfo] = {}
var _games: Dictionary[PackedStringArray, Phalanx.Game] = {}


func _enter_tree() -> void:
	if autostart and not Engine.is_editor_hint():
		_start_once.call_deferred()  # once every other node is ready for the signals
	_refresh_preview()


func _exit_tree() -> void:
	stop()


func _process(delta: float) -> void:
	if _is_open and not _has_failed:
		_advance(delta)


## Starts afresh, with the present properties. False after [signal failed].
func start() -> bool:
	stop()
	_is_open = true
	_open()
	return not _has_failed


## Frees the world, or leaves the daemon.
func stop() -> void:
	native.close()
	_is_open = false
	_has_failed = false
	result = null
	_forget_setup()


## Gives an order for [member team], unless the order names a team. The result is the order's
## sequence number, which offline is 0, or NO_SEQUENCE if [signal order_refused] came at once.
func give(order: PhalanxOrder) -> int:
	var members := order.members.merged({"team": team})
	if members.team == Phalanx.NO_TEAM:
		order_refused.emit(NO_SEQUENCE, "not_allowed", "there is no seat to give it from")
		return NO_SEQUENCE
	var sequence: Variant = native.order(members)
	if sequence == null:
		order_refused.emit(NO_SEQUENCE, "invalid", native.last_error())
		return NO_SEQUENCE
	return sequence


## Those of your alliance, or for a spectator everyone's. They change five times a second.
func get_regiments() -> Array[Phalanx.HudRegiment]:
	return get_frame(["hud_regiments"]).hud_regiments


## Some members of the present frame, by name. The others are left empty.
func get_frame(members: PackedStringArray) -> Phalanx.FrameInfo:
	if not _frames.has(members):
		_frames[members] = Phalanx.FrameInfo.new(native.frame_info(members) if setup else {})
	return _frames[members]


## Some members of the state of play, such as "stocks", "queues", "cooldowns" or "objectives".
func get_game(members: PackedStringArray) -> Phalanx.Game:
	if not _games.has(members):
		_games[members] = Phalanx.Game.new(native.game(members) if setup else {})
	return _games[members]


## Some members of the map and the fog, or by default all.
func get_landscape(members: PackedStringArray = []) -> Phalanx.Landscape:
	return Phalanx.Landscape.new(native.landscape(members) if setup else {})


## The number of the team of that name, or -1.
func find_team(team_name: String) -> int:
	return _find_name(setup.teams, team_name) if setup else -1


## The number of the unit type of that name, or -1.
func find_type(type_name: String) -> int:
	return _find_name(setup.agent_styles, type_name) if setup else -1


## The number of the regiment of that name, or 0.
func find_regiment(regiment_name: String) -> int:
	return setup.regiment_names.find(regiment_name) + 1 if setup else 0


## The point of the ground that is above or below [param point].
func on_ground(point: Vector3) -> Vector3:
	var place_cm := PhalanxSpace.to_cm(point)
	var height_cm: float = native.height_cm(place_cm.x, place_cm.y) if setup else 0.0
	return Vector3(point.x, height_cm / PhalanxSpace.CM_PER_M, point.z)


## As [code]phalanx run --json[/code] prints it. Empty for a thin client under fog of war.
func get_state_hash() -> String:
	var state_hash: Variant = native.state_hash()
	if state_hash == null:
		state_hash = get_frame(["state_hash"]).state_hash
	return PhalanxSpace.to_hex(state_hash) if state_hash != 0 else ""


## A column of the simulation, such as "units" and "health". Empty for a thin client.
func get_field(table: String, column: String) -> PackedInt32Array:
	var values: Variant = native.field(table, column)
	return values if values != null else PackedInt32Array()


## Frames then have only the units in [param area], of Godot's x and z, unless it is empty. LODs
## are measured from [param camera]. A [PhalanxView] calls this for you.
func set_view(area: Rect2, camera: Vector3) -> void:
	var place_cm := PhalanxSpace.to_cm(camera)
	var view := {
		"flags": Phalanx.SUBSCRIBE_CAMERA | (Phalanx.SUBSCRIBE_VIEW if area.has_area() else 0),
		"view": PhalanxSpace.to_area(area),
		"camera_cm": [place_cm.x, place_cm.y, camera.y * PhalanxSpace.CM_PER_M],
	}
	if view != _view:
		_view = view
		_has_new_view = true


@abstract func _open() -> void

@abstract func _advance(delta: float) -> void


func _refresh_preview() -> void:
	pass


func _start_once() -> void:
	if is_inside_tree() and not _is_open:
		start()


func _forget_setup() -> void:
	var was_started := setup != null
	_frames.clear()
	_games.clear()
	setup = null
	catalogue = null
	tick = 0
	if was_started:
		stopped.emit()


func _subscription() -> Dictionary:
	var members := _view.merged({"flags": 0, "overview_cells": 128})
	members["arrays"] = PhalanxCrowd.new().arrays() | Phalanx.ARRAY_HUD
	members["flags"] |= Phalanx.SUBSCRIBE_FOG | Phalanx.SUBSCRIBE_WHOLE_LAST_FRAME
	return members


## Whether there was a new view to send.
func _send_view() -> bool:
	if not _has_new_view:
		return false
	_has_new_view = false
	return native.subscribe(team, _subscription()) != null


func _take_frame() -> void:
	if not _is_open:
		return  # a signal's handler has stopped the battle
	var is_new: Variant = _checked(native.refresh_frame())
	if is_new == null or (setup and not is_new):
		return
	_frames.clear()
	_games.clear()
	if setup == null:
		setup = Phalanx.Setup.new(native.setup())
		catalogue = Phalanx.Catalogue.new(native.catalogue())
		started.emit()
	if setup:
		frame_arrived.emit()
	for event in get_frame(["hud_events"]).hud_events:
		event_happened.emit(event)
	for event in get_game(["events"]).events:
		game_event_happened.emit(event)


func _pass_on_notices() -> void:
	while _is_open:
		var notice := Phalanx.Notice.new(native.next_notice())
		if notice.kind == Phalanx.NOTICE_NONE:
			return
		_pass_on(notice)


func _pass_on(notice: Phalanx.Notice) -> void:
	match notice.kind:
		Phalanx.NOTICE_ORDER_REFUSED:
			order_refused.emit(notice.sequence, notice.reason, notice.detail)
		Phalanx.NOTICE_ORDER_FAILED:
			var sequence := notice.sequence if notice.has_sequence else NO_SEQUENCE
			order_refused.emit(sequence, "failed", notice.detail)
		Phalanx.NOTICE_MESSAGE:
			message_received.emit(notice.detail)
	noticed.emit(notice)


func _end(members: Dictionary) -> void:
	lag_ticks = 0.0
	result = Phalanx.Result.new(members)
	ended.emit(result)


func _announce_tick(has_world: bool) -> void:
	if not _is_open:
		return  # a signal's handler has stopped the battle
	if has_world and unit_event_happened.has_connections():
		for event: Dictionary in native.events(unit_event_kinds):
			unit_event_happened.emit(Phalanx.Event.new(event))
	ticked.emit(tick)


## Passes on a native method's result, which is null if it failed.
func _checked(value: Variant) -> Variant:
	if value == null:
		_fail(native.last_error())
	return value


func _fail(message: String) -> void:
	_has_failed = true
	lag_ticks = 0.0
	if not failed.has_connections():
		push_error("Phalanx: " + message)
	failed.emit(message)


static func _find_name(records: Array, wanted: String) -> int:
	return records.find_custom(func(record: RefCounted) -> bool: return record.name == wanted)
