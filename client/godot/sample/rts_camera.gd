extends Camera3D
## Looks down at a point of the ground. WASD or the arrows move it, Q and E or a drag with the
## middle button turn it, and the wheel zooms.

const NEAREST_M := 10.0
const FURTHEST_M := 500.0
const ZOOM_STEP := 1.15
const TURN_RAD_PER_S := 1.8
const TURN_RAD_PER_PX := 0.005
const CLEARANCE_M := 2.0

@export var ground: PhalanxGround

var focus := Vector3.ZERO
var yaw_rad := 0.0
var distance_m := 90.0

var _shown_distance_m := distance_m


func _process(delta: float) -> void:
	if not get_viewport().gui_get_focus_owner() is LineEdit:
		var right := _axis(KEY_A, KEY_D) + _axis(KEY_LEFT, KEY_RIGHT)
		var back := _axis(KEY_W, KEY_S) + _axis(KEY_UP, KEY_DOWN)
		focus += Vector3(right, 0.0, back).rotated(Vector3.UP, yaw_rad) * distance_m * delta
		yaw_rad += _axis(KEY_Q, KEY_E) * TURN_RAD_PER_S * delta
	_shown_distance_m = lerpf(distance_m, _shown_distance_m, exp(-12.0 * delta))
	if ground.battle and ground.battle.setup:
		_place()


func _unhandled_input(event: InputEvent) -> void:
	var button := event as InputEventMouseButton
	var motion := event as InputEventMouseMotion
	if button and button.pressed and button.button_index == MOUSE_BUTTON_WHEEL_UP:
		distance_m = maxf(distance_m / ZOOM_STEP, NEAREST_M)
	elif button and button.pressed and button.button_index == MOUSE_BUTTON_WHEEL_DOWN:
		distance_m = minf(distance_m * ZOOM_STEP, FURTHEST_M)
	elif motion and motion.button_mask & MOUSE_BUTTON_MASK_MIDDLE:
		yaw_rad -= motion.relative.x * TURN_RAD_PER_PX


func look_from_behind(point: Vector3, ahead: Vector3) -> void:
	focus = point
	yaw_rad = atan2(-ahead.x, -ahead.z)
	distance_m = 110.0


func _place() -> void:
	var inside := Vector2(focus.x, focus.z).clamp(ground.bounds.position, ground.bounds.end)
	focus = ground.battle.on_ground(Vector3(inside.x, 0.0, inside.y))
	# Close up it looks along the ground, and from afar more steeply.
	var pitch_rad := remap(sqrt(_shown_distance_m), sqrt(NEAREST_M), sqrt(FURTHEST_M), 0.35, 1.05)
	var turn := Basis.from_euler(Vector3(-pitch_rad, yaw_rad, 0.0))
	var eye := focus + turn.z * _shown_distance_m
	eye.y = maxf(eye.y, ground.battle.on_ground(eye).y + CLEARANCE_M)
	transform = Transform3D(turn, eye)


static func _axis(negative: Key, positive: Key) -> float:
	var is_pressed := Input.is_physical_key_pressed
	return float(is_pressed.call(positive)) - float(is_pressed.call(negative))
