@tool
class_name PhalanxGround
extends PhalanxFollower
## Draws a battle's ground: the map's hills and tiles, trees and rocks, terrain patches, obstacles
## and the fog of war.

const Obstacles := preload("obstacles.gd")
const Patches := preload("patches.gd")
const Props := preload("props.gd")
const GROUND := preload("../shaders/ground.gdshader")

const CHUNK_CELLS := 64
const PLAIN_COLOR := Color("#7d9b52")
## Without a map, the ground reaches this far beyond the field.
const PLAIN_MARGIN_M := 2000.0
const FOG_PERIOD_S := 0.4
const RAY_STEPS := 128
const FOG_MEMBERS: PackedStringArray = [
	"fog_seen", "fog_columns", "fog_rows", "fog_origin_x_cm", "fog_origin_y_cm", "fog_cell_cm"
]

## The most cells along a side of the ground's mesh. A finer map is drawn more coarsely.
@export_range(16, 4096) var max_cells := 512
## What is scattered on each style of ground, such as "woods", in place of the built-in trees and
## rocks. An empty entry leaves that ground bare.
@export var props: Dictionary[String, Mesh] = {}
## By an obstacle's style, such as "wall". Each fills a cube of 1 m round its origin, and is
## stretched over the obstacle.
@export var obstacle_meshes: Dictionary[String, Mesh] = {}
## In place of shaders/ground.gdshader, of which it can be a copy.
@export var shader: Shader
@export var shows_fog := true

## Godot's x and z of the map, or without one, of the field where the armies stand.
var bounds := Rect2()

var _material: ShaderMaterial
var _obstacles: Obstacles
var _heights_m := Vector2.ZERO
var _fog_tick := 0


## The point of the ground under a point of the viewport, or Vector3.INF for the sky.
func point_at(screen: Vector2) -> Vector3:
	var camera := get_viewport().get_camera_3d()
	var origin := camera.project_ray_origin(screen)
	var direction := camera.project_ray_normal(screen)
	if not _is_showing():
		return Vector3.INF
	var near := 0.0
	var far := camera.far
	if direction.y < 0.0:
		near = maxf((_heights_m.y - origin.y) / direction.y, 0.0)
		far = minf((_heights_m.x - 0.01 - origin.y) / direction.y, far)
	var above := origin + direction * near
	for step in RAY_STEPS + 1:
		var below := origin + direction * lerpf(near, far, float(step) / RAY_STEPS)
		var depth := _followed.on_ground(below).y - below.y
		if depth >= 0.0:
			var clearance := maxf(above.y - _followed.on_ground(above).y, 1e-6)
			return _followed.on_ground(above.lerp(below, clearance / (clearance + depth)))
		above = below
	return Vector3.INF


func _build() -> void:
	var land := _followed.get_landscape()
	_heights_m = Vector2(land.lowest_cm, land.highest_cm) / PhalanxSpace.CM_PER_M
	_material = ShaderMaterial.new()
	_material.shader = shader if shader else GROUND
	_material.set_shader_parameter(&"palette", _palette_of(land))
	Patches.paint(_followed.setup.terrain, land.terrain_styles, _material)
	if land.map_rows > 0:
		_build_map(land)
		_parts.add_child(Props.new(_followed, land, props))
	else:
		bounds = PhalanxSpace.to_rect(_followed.setup.field)
		_add_chunks(bounds.grow(PLAIN_MARGIN_M), Vector2i(16, 16))
	_obstacles = Obstacles.new(land.obstacle_styles, obstacle_meshes)
	_parts.add_child(_obstacles)
	_obstacles.show_those_of(_followed)
	_show_fog()


func _take_frame() -> void:
	if _followed.native.have_obstacles_changed():
		_obstacles.show_those_of(_followed)
	var frame_tick := _followed.get_frame(["tick"]).tick
	if absi(frame_tick - _fog_tick) >= FOG_PERIOD_S * _followed.setup.tick_rate_hz:
		_fog_tick = frame_tick
		_show_fog()


func _build_map(land: Phalanx.Landscape) -> void:
	var tiles := Vector2i(land.map_columns, land.map_rows)
	var area := _area_of(land.map_origin_x_cm, land.map_origin_y_cm, tiles, land.tile_cm)
	bounds = Rect2(area.x, -area.y - area.w, area.z, area.w)
	_material.set_shader_parameter(&"map_area", area)
	_material.set_shader_parameter(&"tiles", _texture_of(tiles, Image.FORMAT_R8, land.tiles))
	var cells := Vector2i.ONE
	if land.height_rows > 0:
		var size := Vector2i(land.height_columns, land.height_rows)
		var levels := _texture_of(size, Image.FORMAT_RG8, land.height_levels)
		_material.set_shader_parameter(&"levels", levels)
		_material.set_shader_parameter(&"height_range", _heights_m)
		cells = size.max(tiles / 2).mini(max_cells)
	_add_chunks(bounds, cells)


## Each chunk is culled by itself.
func _add_chunks(rect: Rect2, cells: Vector2i) -> void:
	var chunks := Vector2i((Vector2(cells) / CHUNK_CELLS).ceil())
	var mesh := PlaneMesh.new()
	mesh.size = rect.size / Vector2(chunks)
	mesh.subdivide_width = ceili(float(cells.x) / chunks.x) - 1
	mesh.subdivide_depth = ceili(float(cells.y) / chunks.y) - 1
	mesh.material = _material
	var corner := Vector3(-mesh.size.x / 2, _heights_m.x, -mesh.size.y / 2)
	mesh.custom_aabb = AABB(corner, Vector3(mesh.size.x, _heights_m.y - _heights_m.x, mesh.size.y))
	for row in chunks.y:
		for column in chunks.x:
			var centre := rect.position + mesh.size * Vector2(column + 0.5, row + 0.5)
			var chunk := MeshInstance3D.new()
			chunk.mesh = mesh
			chunk.position = Vector3(centre.x, 0.0, centre.y)
			chunk.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_OFF
			_parts.add_child(chunk)


func _show_fog() -> void:
	var land := _followed.get_landscape(FOG_MEMBERS)
	_material.set_shader_parameter(&"has_fog", shows_fog and land.fog_rows > 0)
	if shows_fog and land.fog_rows > 0:
		var size := Vector2i(land.fog_columns, land.fog_rows)
		var area := _area_of(land.fog_origin_x_cm, land.fog_origin_y_cm, size, land.fog_cell_cm)
		_material.set_shader_parameter(&"fog", _texture_of(size, Image.FORMAT_R8, land.fog_seen))
		_material.set_shader_parameter(&"fog_area", area)


static func _palette_of(land: Phalanx.Landscape) -> ImageTexture:
	var image := Image.create_empty(256, 1, false, Image.FORMAT_RGBA8)
	image.fill(PLAIN_COLOR)
	for index in land.grounds.size() if land.map_rows > 0 else 0:
		var ground := land.grounds[index]
		var roughness := 0.3 if ground.style in ["water", "ford"] else 1.0
		image.set_pixel(index, 0, Color(PhalanxSpace.to_color(ground.colour), roughness))
	return ImageTexture.create_from_image(image)


static func _area_of(x_cm: float, y_cm: float, cells: Vector2i, cell_cm: float) -> Vector4:
	return Vector4(x_cm, y_cm, cells.x * cell_cm, cells.y * cell_cm) / PhalanxSpace.CM_PER_M


static func _texture_of(size: Vector2i, format: Image.Format, data: PackedByteArray) -> Texture2D:
	var image := Image.create_from_data(size.x, size.y, false, format, data)
	return ImageTexture.create_from_image(image)
