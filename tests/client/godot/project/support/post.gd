extends RefCounted
## A glTF file of a skinned post, 2 m tall. Its top leans 3 m toward its front as it walks.

const UNSIGNED_BYTE := 5121
const UNSIGNED_INT := 5125
const FLOAT := 5126

var _file := {
	"asset": {"version": "2.0"},
	"scene": 0,
	"scenes": [{"nodes": [0, 1]}],
	"nodes":
	[
		{"name": "TeamColumn", "mesh": 0, "skin": 0},
		{"name": "foot", "children": [2]},
		{"name": "top"}
	],
	"skins": [{"joints": [1, 2]}],
	"buffers": [],
	"bufferViews": [],
	"accessors": [],
}


func _init() -> void:
	_file["meshes"] = [{"primitives": [_column()]}]
	_file["animations"] = [_lean("Idle", 0.0), _lean("Walking", 3.0)]


func as_scene() -> PackedScene:
	var document := GLTFDocument.new()
	var state := GLTFState.new()
	document.append_from_buffer(JSON.stringify(_file).to_utf8_buffer(), "", state)
	var root := document.generate_scene(state)
	var scene := PackedScene.new()
	scene.pack(root)
	root.free()
	return scene


func _column() -> Dictionary:
	var arrays := BoxMesh.new().get_mesh_arrays()
	var positions: PackedVector3Array = arrays[Mesh.ARRAY_VERTEX]
	var indices: PackedInt32Array = arrays[Mesh.ARRAY_INDEX]
	indices.reverse()  # glTF winds the other way
	var joints: PackedByteArray = []
	var weights: PackedVector4Array = []
	for index in positions.size():
		joints.append_array([int(positions[index].y > 0.0), 0, 0, 0])
		weights.append(Vector4(1, 0, 0, 0))
		positions[index] = positions[index] * Vector3(0.5, 2, 0.5) + Vector3.UP
	var count := positions.size()
	var attributes := {
		"POSITION": _accessor(positions.to_byte_array(), count, "VEC3"),
		"NORMAL": _accessor(arrays[Mesh.ARRAY_NORMAL].to_byte_array(), count, "VEC3"),
		"JOINTS_0": _accessor(joints, count, "VEC4", UNSIGNED_BYTE),
		"WEIGHTS_0": _accessor(weights.to_byte_array(), count, "VEC4"),
	}
	var corners := _accessor(indices.to_byte_array(), indices.size(), "SCALAR", UNSIGNED_INT)
	return {"attributes": attributes, "indices": corners}


func _lean(animation_name: String, reach_m: float) -> Dictionary:
	var top := Vector3.MODEL_FRONT * reach_m
	var times := _accessor(PackedFloat32Array([0, 1]).to_byte_array(), 2, "SCALAR")
	var places := _accessor(PackedVector3Array([top, top]).to_byte_array(), 2, "VEC3")
	return {
		"name": animation_name,
		"samplers": [{"input": times, "output": places}],
		"channels": [{"sampler": 0, "target": {"node": 2, "path": "translation"}}],
	}


func _accessor(bytes: PackedByteArray, count: int, type: String, component := FLOAT) -> int:
	var index: int = _file.accessors.size()
	var uri := "data:application/octet-stream;base64," + Marshalls.raw_to_base64(bytes)
	_file.buffers.append({"uri": uri, "byteLength": bytes.size()})
	_file.bufferViews.append({"buffer": index, "byteLength": bytes.size()})
	_file.accessors.append(
		{"bufferView": index, "count": count, "type": type, "componentType": component}
	)
	return index
