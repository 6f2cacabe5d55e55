@tool
extends Label3D
## The built-in popup: a number that rises and fades.

const RISE_PX := 70.0
const DURATION_S := 0.9

var _tween: Tween


func phalanx_play(colour: Color, value: float) -> void:
	text = str(maxi(roundi(value), 1))
	modulate = colour
	outline_modulate = Color.BLACK
	offset = Vector2.ZERO
	if _tween:
		_tween.kill()
	_tween = create_tween().set_parallel()
	_tween.tween_property(self, ^"offset:y", RISE_PX, DURATION_S)
	for alpha: NodePath in [^"modulate:a", ^"outline_modulate:a"]:
		_tween.tween_property(self, alpha, 0.0, DURATION_S / 2).set_delay(DURATION_S / 2)
