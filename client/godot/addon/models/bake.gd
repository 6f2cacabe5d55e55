@tool
extends RefCounted
## A model as vertex animation: for each material, one surface and a texture of its poses.

enum Clip { IDLE, MOVE, WINDUP, RECOVER, DEATH, HIT }

const UNIT := preload("../shaders/unit.gdshader")
const TEXTURE_WIDTH := 2048
const MAX_TEXTURE_HEIGHT := 8192
const BYTES_PER_TEXEL := 16
## Each LOD keeps about this share of the triangles of the one before.
const SHARE_PER_LOD := 0.2


class Surface:
	var positions: PackedVector3Array = []
	var normals: PackedVector3Array = []
	var uvs: PackedVector2Array = []
	var colours: PackedColorArray = []  # alpha is the share of the team's colour
	var indices: PackedInt32Array = []
	var poses: PackedByteArray = []
	var texture: ImageTexture


var poses_per_clip: int
var shader: Shader = UNIT
## Of its first pose. The model is scaled to its type's height, unless this is 0.
var height_m := 0.0
## If above 0, it is scaled across to its type's radius, as a building is.
var radius_m := 0.0
## The LOD that its surfaces are for. Those beyond it are simplified.
var lod := 0

var _surfaces: Dictionary[Material, Surface] = {}


func _init(poses := 16) -> void:
	poses_per_clip = poses


func pose_count() -> int:
	return poses_per_clip * Clip.size()


## [param transforms] has, for each pose, one for each of the joints that [param arrays] refers to,
## or just one for a rigid part.
func add_part(
	arrays: Array, material: Material, tint: Color, transforms: PackedFloat32Array
) -> void:
	var positions: PackedVector3Array = arrays[Mesh.ARRAY_VERTEX]
	var normals: PackedVector3Array = _or(arrays[Mesh.ARRAY_NORMAL], positions)
	var skinner := PhalanxSkinner.new()
	var poses: Variant = skinner.bake(
		positions.to_byte_array(),
		normals.to_byte_array(),
		_or(arrays[Mesh.ARRAY_BONES], PackedInt32Array()),
		_or(arrays[Mesh.ARRAY_WEIGHTS], PackedFloat32Array()),
		transforms,
		pose_count()
	)
	if poses == null:
		push_error("Phalanx: a part of a model is left out: " + skinner.last_error())
		return
	var surface: Surface = _surfaces.get_or_add(material, Surface.new())
	if surface.poses.size() + poses.size() > TEXTURE_WIDTH * MAX_TEXTURE_HEIGHT * BYTES_PER_TEXEL:
		push_error("Phalanx: a part of a model is left out: too many vertices for its poses")
		return
	var first := surface.positions.size()
	for index: int in _or(arrays[Mesh.ARRAY_INDEX], range(positions.size())):
		surface.indices.append(first + index)
	var colours: PackedColorArray = _or(arrays[Mesh.ARRAY_COLOR], PackedColorArray())
	for index in positions.size():
		surface.positions.append(_position_in(poses, index * pose_count() * BYTES_PER_TEXEL))
		surface.colours.append(Color(colours[index].linear_to_srgb(), tint.a) if colours else tint)
	surface.normals.append_array(normals)
	surface.uvs.append_array(_or(arrays[Mesh.ARRAY_TEX_UV], PackedVector2Array()))
	surface.uvs.resize(surface.positions.size())
	surface.poses.append_array(poses)


func measure_height() -> void:
	for surface: Surface in _surfaces.values():
		for position in surface.positions:
			height_m = maxf(height_m, position.y)


func make_materials(style: Phalanx.AgentStyle) -> Array[ShaderMaterial]:
	var up := style.height_cm / PhalanxSpace.CM_PER_M / height_m if height_m > 0.0 else 1.0
	var across := style.radius_cm / PhalanxSpace.CM_PER_M / radius_m if radius_m > 0.0 else up
	var materials: Array[ShaderMaterial] = []
	for source: Material in _surfaces:
		var material := ShaderMaterial.new()
		material.shader = shader
		material.set_shader_parameter(&"phalanx_poses", _texture_of(_surfaces[source]))
		material.set_shader_parameter(&"phalanx_poses_per_clip", poses_per_clip)
		material.set_shader_parameter(&"phalanx_model_scale", Vector3(across, up, across))
		if source is BaseMaterial3D:
			for property: StringName in [&"albedo_color", &"albedo_texture", &"roughness"]:
				material.set_shader_parameter(property, source.get(property))
		materials.append(material)
	return materials


func make_mesh(wanted_lod: int, materials: Array[ShaderMaterial]) -> ArrayMesh:
	var mesh := ArrayMesh.new()
	for surface: Surface in _surfaces.values():
		var arrays := []
		arrays.resize(Mesh.ARRAY_MAX)
		arrays[Mesh.ARRAY_VERTEX] = surface.positions
		arrays[Mesh.ARRAY_NORMAL] = surface.normals
		arrays[Mesh.ARRAY_TEX_UV] = surface.uvs
		arrays[Mesh.ARRAY_COLOR] = surface.colours
		arrays[Mesh.ARRAY_INDEX] = surface.indices
		if wanted_lod > lod:
			arrays[Mesh.ARRAY_INDEX] = _simplified(arrays, SHARE_PER_LOD ** (wanted_lod - lod))
		var index := mesh.get_surface_count()
		mesh.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays)
		mesh.surface_set_material(index, materials[index])
	return mesh


static func append_transform(to: PackedFloat32Array, transform: Transform3D) -> void:
	var basis := transform.basis
	for axis in 3:
		to.append_array([basis.x[axis], basis.y[axis], basis.z[axis], transform.origin[axis]])


## Fewer triangles over the same vertices, so that the poses still apply.
static func _simplified(arrays: Array, share: float) -> PackedInt32Array:
	var indices: PackedInt32Array = arrays[Mesh.ARRAY_INDEX]
	var wanted := indices.size() * share
	var importer := ImporterMesh.new()
	importer.add_surface(Mesh.PRIMITIVE_TRIANGLES, arrays)
	importer.generate_lods(60.0, 25.0, [])
	for level in importer.get_surface_lod_count(0):
		if indices.size() > wanted * 1.5:
			indices = importer.get_surface_lod_indices(0, level)
	return indices


static func _texture_of(surface: Surface) -> ImageTexture:
	if surface.texture == null:
		var row_bytes := TEXTURE_WIDTH * BYTES_PER_TEXEL
		var rows := ceili(float(surface.poses.size()) / row_bytes)
		surface.poses.resize(rows * row_bytes)
		surface.texture = ImageTexture.create_from_image(
			Image.create_from_data(TEXTURE_WIDTH, rows, false, Image.FORMAT_RGBAF, surface.poses)
		)
		surface.poses = []
	return surface.texture


static func _position_in(poses: PackedByteArray, at: int) -> Vector3:
	return Vector3(poses.decode_float(at), poses.decode_float(at + 4), poses.decode_float(at + 8))


static func _or(value: Variant, otherwise: Variant) -> Variant:
	return otherwise if value == null else value
