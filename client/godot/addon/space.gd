@tool
class_name PhalanxSpace
## Between a battle's measures and Godot's.
##
## A battle is in centimetres with z up, and its north, +y, is Godot's -z. The origins are the same.

const CM_PER_M := 100.0


static func to_godot(x_cm: float, y_cm: float, z_cm := 0.0) -> Vector3:
	return Vector3(x_cm, z_cm, -y_cm) / CM_PER_M


## The battle's x and y.
static func to_cm(point: Vector3) -> Vector2:
	return Vector2(point.x, -point.z) * CM_PER_M


## The battle's angle for a direction on the ground.
static func to_degrees(direction: Vector3) -> float:
	return rad_to_deg(to_cm(direction).angle())


## The Godot x and z that an area covers.
static func to_rect(area: Phalanx.Area) -> Rect2:
	var corner := Vector2(area.min_x_cm, -area.max_y_cm)
	var size := Vector2(area.max_x_cm - area.min_x_cm, area.max_y_cm - area.min_y_cm)
	return Rect2(corner / CM_PER_M, size / CM_PER_M)


## The members of a phalanx_area, for a rectangle of Godot's x and z.
static func to_area(rect: Rect2) -> Dictionary:
	return {
		"min_x_cm": rect.position.x * CM_PER_M,
		"max_x_cm": rect.end.x * CM_PER_M,
		"min_y_cm": -rect.end.y * CM_PER_M,
		"max_y_cm": -rect.position.y * CM_PER_M,
	}


## For the [code]colour[/code] of a record.
static func to_color(colour: int) -> Color:
	return Color.from_rgba8(colour & 255, colour >> 8 & 255, colour >> 16 & 255)


## A hash as the command line prints it.
static func to_hex(state_hash: int) -> String:
	return String.num_uint64(state_hash, 16).lpad(16, "0")
