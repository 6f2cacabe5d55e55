@tool
extends Node3D
## Trees on a map's woods and boulders on its rock.

const Rod := preload("../models/rod.gd")

const SPACING_M := 4.5
## On a map too large for this many places to look at, props stand further apart.
const MAX_PLACES := 40_000


func _init(
	battle: PhalanxBattle = null, land: Phalanx.Landscape = null, given: Dictionary = {}
) -> void:
	if battle == null:
		return
	var meshes: Array[Mesh] = []
	for ground in land.grounds:
		meshes.append(given.get(ground.style, _built_in(ground)))
	var places := _scatter(battle, land, meshes)
	for index in places:
		var instances := MultiMeshInstance3D.new()
		instances.multimesh = MultiMesh.new()
		instances.multimesh.transform_format = MultiMesh.TRANSFORM_3D
		instances.multimesh.mesh = meshes[index]
		instances.multimesh.instance_count = places[index].size()
		for number in places[index].size():
			instances.multimesh.set_instance_transform(number, places[index][number])
		add_child(instances)


## The transforms on each kind of ground.
static func _scatter(
	battle: PhalanxBattle, land: Phalanx.Landscape, meshes: Array[Mesh]
) -> Dictionary[int, Array]:
	var tiles := Vector2(land.map_columns, land.map_rows)
	var spacing := SPACING_M * PhalanxSpace.CM_PER_M / land.tile_cm
	spacing = maxf(spacing, sqrt(tiles.x * tiles.y / MAX_PLACES))
	var random := RandomNumberGenerator.new()
	random.seed = 1  # every player sees the same wood
	var places: Dictionary[int, Array] = {}
	for row in int(tiles.y / spacing):
		for column in int(tiles.x / spacing):
			var tile := Vector2(column + random.randf() * 0.9, row + random.randf() * 0.9) * spacing
			var ground := land.tiles[int(tile.y) * land.map_columns + int(tile.x)]
			if meshes[ground] == null:
				continue
			var cm := Vector2(land.map_origin_x_cm, land.map_origin_y_cm) + tile * land.tile_cm
			var turn := Basis(Vector3.UP, random.randf() * TAU) * random.randf_range(0.7, 1.2)
			var foot := battle.on_ground(PhalanxSpace.to_godot(cm.x, cm.y))
			places.get_or_add(ground, []).append(Transform3D(turn, foot))
	return places


static func _built_in(ground: Phalanx.Ground) -> Mesh:
	var colour := PhalanxSpace.to_color(ground.colour)
	var top_m := ground.height_cm / PhalanxSpace.CM_PER_M
	if ground.style == "woods":
		var trunk := Rod.new(Vector3.DOWN, Vector3.UP * 2.5, 0.25, 0.2, Color("#4d3a26"))
		return _mesh_of([trunk, Rod.new(Vector3.UP * 2.2, Vector3.UP * 7.5, 1.7, 0.0, colour)])
	if top_m > 0.0:
		return _mesh_of([Rod.new(Vector3.DOWN, Vector3(0.4, top_m, 0), 3.2, 1.3, colour)])
	return null


static func _mesh_of(rods: Array[Rod]) -> Mesh:
	var tool := SurfaceTool.new()
	tool.begin(Mesh.PRIMITIVE_TRIANGLES)
	for rod in rods:
		tool.set_color(rod.paint)
		rod.add_to(tool, 5)
	tool.generate_normals()
	var material := StandardMaterial3D.new()
	material.vertex_color_use_as_albedo = true
	material.vertex_color_is_srgb = true
	tool.set_material(material)
	return tool.commit()
