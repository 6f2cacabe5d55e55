@tool
extends MultiMeshInstance3D
## One mesh's instances. Native code writes their transforms into `buffer`, and all else that the
## shader needs into `details`.

const FLOATS_PER_INSTANCE := 12
const TEXELS_PER_INSTANCE := 2
const INSTANCES_PER_ROW := 256
## With a box of its own, Godot does not measure one from all the instances at every upload.
const EVERYWHERE := AABB(Vector3.ONE * -20_000.0, Vector3.ONE * 40_000.0)

var buffer: PackedFloat32Array = []
var details: Image
var count := 0

var _materials: Array[ShaderMaterial]
var _texture: ImageTexture


## With no mesh it draws nothing, and only holds the instances.
func _init(mesh: Mesh = null, materials: Array[ShaderMaterial] = []) -> void:
	_materials = materials
	multimesh = MultiMesh.new()
	multimesh.transform_format = MultiMesh.TRANSFORM_3D
	multimesh.custom_aabb = EVERYWHERE
	multimesh.mesh = mesh
	if materials.size() == 1:
		material_override = materials[0]
	cast_shadow = SHADOW_CASTING_SETTING_OFF
	gi_mode = GI_MODE_DISABLED
	visible = false


## An upload is of all the room, so there is never much to spare.
func reserve(wanted: int) -> void:
	var room := multimesh.instance_count
	if room > 0 and (wanted == 0 or (wanted <= room and room <= wanted * 1.5 + INSTANCES_PER_ROW)):
		return
	var rows := maxi(ceili(wanted * 1.125 / INSTANCES_PER_ROW), 1)
	multimesh.visible_instance_count = 0
	multimesh.instance_count = rows * INSTANCES_PER_ROW
	buffer.resize(multimesh.instance_count * FLOATS_PER_INSTANCE)
	var width := INSTANCES_PER_ROW * TEXELS_PER_INSTANCE
	details = Image.create_empty(width, rows, false, Image.FORMAT_RGBAF)
	_texture = ImageTexture.create_from_image(details)
	set_parameter(&"phalanx_details", _texture)


func upload(filled: int) -> void:
	count = filled
	visible = count > 0 and multimesh.mesh != null
	if visible:
		multimesh.buffer = buffer
		multimesh.visible_instance_count = count
		_texture.update(details)


func set_parameter(parameter: StringName, value: Variant) -> void:
	for material in _materials:
		material.set_shader_parameter(parameter, value)


func transform_of(index: int) -> Transform3D:
	var m := buffer.slice(index * FLOATS_PER_INSTANCE, (index + 1) * FLOATS_PER_INSTANCE)
	return Transform3D(
		Vector3(m[0], m[4], m[8]),
		Vector3(m[1], m[5], m[9]),
		Vector3(m[2], m[6], m[10]),
		Vector3(m[3], m[7], m[11])
	)


## Texel 0 has the motion and the turn. Texel 1 has the phase, its rate, the code and the value.
func detail_of(index: int, texel: int) -> Color:
	@warning_ignore("integer_division")
	var row := index / INSTANCES_PER_ROW
	return details.get_pixel(index % INSTANCES_PER_ROW * TEXELS_PER_INSTANCE + texel, row)
