@tool
class_name PhalanxUnit
extends RefCounted
## A living unit, as a [PhalanxView] showed it when you asked.

var uid: int
var team: int
## Indexes the setup's agent_styles.
var type: int
var position: Vector3
var health_ratio: float


func _init(members: Dictionary) -> void:
	uid = members.uid
	team = members.team
	type = members.type
	position = Vector3(members.at[0], members.at[1], members.at[2])
	health_ratio = members.health_ratio
