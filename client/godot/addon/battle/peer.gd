@tool
class_name PhalanxPeer
extends PhalanxClient
## A lockstep peer: it gets only orders from the daemon, and simulates the battle itself.

## That simulate. -1 is one for each CPU.
@export_range(-1, 256) var threads := 1


func _is_peer() -> bool:
	return true


func _options() -> Dictionary:
	return super().merged({"threads": threads})
