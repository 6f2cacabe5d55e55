@tool
extends Node3D
## Walls, gates and rocks: a MultiMesh for each style and shape.

## What is left to see of an open gate, or of water.
const LOWEST_M := 0.1

var _styles: Array[Phalanx.ShapeStyle]
var _given: Dictionary
var _groups: Dictionary[Vector2i, MultiMesh] = {}


func _init(styles: Array[Phalanx.ShapeStyle] = [], given: Dictionary = {}) -> void:
	_styles = styles
	_given = given


func show_those_of(battle: PhalanxBattle) -> void:
	var lists: Dictionary[Vector2i, Array] = {}
	for key in _groups:
		lists[key] = []
	for obstacle in battle.get_frame(["obstacles"]).obstacles:
		var key := Vector2i(obstacle.style, int(obstacle.footprint.is_circle))
		lists.get_or_add(key, []).append(obstacle)
	for key in lists:
		if not _groups.has(key):
			_groups[key] = _add_group(key)
		var group := _groups[key]
		group.instance_count = lists[key].size()
		for index in group.instance_count:
			var obstacle: Phalanx.Obstacle = lists[key][index]
			group.set_instance_transform(index, _transform_of(obstacle, battle))
			group.set_instance_color(index, Color.WHITE.darkened(0.6 - 0.6 * obstacle.health_ratio))


func _add_group(key: Vector2i) -> MultiMesh:
	var style := _styles[key.x] if key.x < _styles.size() else Phalanx.ShapeStyle.new()
	var instances := MultiMeshInstance3D.new()
	instances.multimesh = MultiMesh.new()
	instances.multimesh.transform_format = MultiMesh.TRANSFORM_3D
	instances.multimesh.use_colors = true
	instances.multimesh.mesh = _given.get(style.style, _built_in(style, key.y == 1))
	add_child(instances)
	return instances.multimesh


static func _built_in(style: Phalanx.ShapeStyle, is_round: bool) -> Mesh:
	var mesh: PrimitiveMesh = BoxMesh.new()
	if is_round:
		var cylinder := CylinderMesh.new()
		cylinder.height = 1.0
		cylinder.top_radius = 0.32 if style.style == "rock" else 0.5
		cylinder.radial_segments = 7 if style.style == "rock" else 16
		cylinder.rings = 0
		mesh = cylinder
	var material := StandardMaterial3D.new()
	material.albedo_color = PhalanxSpace.to_color(style.colour)
	material.vertex_color_use_as_albedo = true
	mesh.material = material
	return mesh


## It is sheared along its length to follow a slope, and reaches a little into the ground.
static func _transform_of(obstacle: Phalanx.Obstacle, battle: PhalanxBattle) -> Transform3D:
	var shape := obstacle.footprint
	var half_y_cm := shape.half_x_cm if shape.is_circle else shape.half_y_cm
	var half := Vector3(shape.half_x_cm, 0.0, half_y_cm) / PhalanxSpace.CM_PER_M
	var centre := PhalanxSpace.to_godot(shape.x_cm, shape.y_cm, obstacle.ground_cm)
	var axes := Basis(Vector3.UP, shape.angle_rad)
	for axis: int in [Vector3.AXIS_X, Vector3.AXIS_Z]:
		var reach := axes[axis] * half[axis]
		axes[axis] = battle.on_ground(centre + reach) - battle.on_ground(centre - reach)
	var top_m := 0.0 if obstacle.is_open else obstacle.height_cm / PhalanxSpace.CM_PER_M
	top_m = maxf(top_m, LOWEST_M)
	var bottom_m := -0.1 * top_m
	axes.y *= top_m - bottom_m
	return Transform3D(axes, centre + Vector3.UP * (top_m + bottom_m) / 2)
