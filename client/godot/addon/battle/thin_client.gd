@tool
class_name PhalanxThinClient
extends PhalanxClient
## A client that simulates nothing. The daemon sends what it may see, through fog of war.

## The frames that it asks for. The motion between them is smooth at any rate.
@export_range(1, 60, 1, "suffix:Hz") var frame_rate := 20.0


func _is_peer() -> bool:
	return false


func _subscription() -> Dictionary:
	return super().merged({"rate_hz": frame_rate})
