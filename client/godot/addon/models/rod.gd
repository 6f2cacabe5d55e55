@tool
extends RefCounted
## A tapered prism with flat faces, of which the built-in figures and trees are made.

var paint: Color
## How far it swings forward as its figure walks, and as it strikes.
var walk_rad := 0.0
var strike_rad := 0.0

var _ends: Array[Vector3]
var _radii_m: Array[float]
var _pivot := Vector3.ZERO


func _init(from: Vector3, to: Vector3, from_radius: float, to_radius: float, colour: Color) -> void:
	_ends = [from, to]
	_radii_m = [from_radius, to_radius]
	paint = colour


func jointed(pivot: Vector3, walk: float, strike: float) -> RefCounted:
	_pivot = pivot
	walk_rad = walk
	strike_rad = strike
	return self


func thickness_m() -> float:
	return _radii_m.max()


func swung(angle_rad: float) -> Transform3D:
	return Transform3D(Basis(Vector3.BACK, angle_rad), _pivot).translated_local(-_pivot)


func arrays(sides: int) -> Array:
	var tool := SurfaceTool.new()
	tool.begin(Mesh.PRIMITIVE_TRIANGLES)
	add_to(tool, sides)
	tool.generate_normals()
	tool.index()
	return tool.commit_to_arrays()


func add_to(tool: SurfaceTool, sides: int) -> void:
	var turn := Basis(Quaternion(Vector3.UP, _ends[0].direction_to(_ends[1])))
	var low: PackedVector3Array = []
	var high: PackedVector3Array = []
	for side in sides:
		var outward := turn * Vector3.RIGHT.rotated(Vector3.UP, -(side + 0.5) * TAU / sides)
		low.append(_ends[0] + outward * _radii_m[0])
		high.append(_ends[1] + outward * _radii_m[1])
	var faces: Array[PackedVector3Array] = []
	for side in sides:
		faces.append([low[side - 1], low[side], high[side], high[side - 1]])
	low.reverse()
	tool.set_smooth_group(-1)
	for face: PackedVector3Array in faces + [low, high]:
		tool.add_triangle_fan(face)
