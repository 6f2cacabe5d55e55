extends CPUParticles3D
## A game's scene for an effect, which notes each time that it is played.

static var plays: Array[Dictionary] = []


func phalanx_play(_colour: Color, value: float) -> void:
	plays.append({"copy": get_instance_id(), "at": global_position, "value": value})
