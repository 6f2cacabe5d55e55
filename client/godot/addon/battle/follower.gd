@tool
@abstract class_name PhalanxFollower
extends Node
## A node that shows a battle. Its children are its own, and stand at the world's origin.

## With none, the parent, if that is a battle.
@export var battle: PhalanxBattle:
	set(value):
		battle = value
		if is_inside_tree():
			_follow(_wanted())

var _followed: PhalanxBattle
var _parts: Node3D


func _init() -> void:
	process_priority = 1  # after the battle


func _enter_tree() -> void:
	_follow(_wanted())


func _exit_tree() -> void:
	_follow(null)


func _get_configuration_warnings() -> PackedStringArray:
	if _wanted():
		return []
	return ["Set its battle, or make it the child of one."]


## Builds everything again, as it must be after a change to the looks.
func rebuild() -> void:
	_clear()
	if is_instance_valid(_followed) and _followed.setup:
		_parts = Node3D.new()
		add_child(_parts)
		_build()


## It must also show the present frame.
@abstract func _build() -> void

@abstract func _take_frame() -> void


func _wanted() -> PhalanxBattle:
	return battle if is_instance_valid(battle) else get_parent() as PhalanxBattle


func _is_showing() -> bool:
	return _parts != null


func _clear() -> void:
	if _parts:
		_parts.queue_free()
		_parts = null


func _on_frame_arrived() -> void:
	if _is_showing():  # an earlier handler may have stopped the battle
		_take_frame()


func _follow(next: PhalanxBattle) -> void:
	if is_instance_valid(_followed):
		_followed.started.disconnect(rebuild)
		_followed.stopped.disconnect(_clear)
		_followed.frame_arrived.disconnect(_on_frame_arrived)
	_followed = next
	if next:
		next.started.connect(rebuild)
		next.stopped.connect(_clear)
		next.frame_arrived.connect(_on_frame_arrived)
	rebuild()
	update_configuration_warnings()
