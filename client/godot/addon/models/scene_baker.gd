@tool
extends RefCounted
## Plays a model's animations, and bakes where they put each of its meshes.

const Bake := preload("bake.gd")
## What the name of an animation may have in it, the likeliest first.
const NAME_HINTS: Dictionary[String, Array] = {
	"idle": ["idle", "stand"],
	"move": ["walk", "run", "move", "fly"],
	"attack": ["melee_attack", "attack", "strike", "shoot"],
	"death": ["death", "die", "dead"],
	"hit": ["hit", "hurt", "flinch"],
}
const TINT_WITHOUT_TEAM_PARTS := 0.5

var _model: PhalanxModel
var _root: Node3D
var _player: AnimationPlayer
var _rest: Dictionary[Node3D, Transform3D] = {}
var _transforms: Dictionary[MeshInstance3D, PackedFloat32Array] = {}


func _init(model: PhalanxModel) -> void:
	_model = model


## A copy of the scene is the child of [param host] meanwhile, since a skeleton needs a tree.
func bake(scene: PackedScene, host: Node3D) -> Bake:
	var baked := Bake.new(_model.poses_per_clip)
	baked.lod = _model.lod_scenes.find(scene) + 1
	if _model.shader:
		baked.shader = _model.shader
	_root = Node3D.new()
	_root.rotation.y = _model.front.signed_angle_to(Vector3.RIGHT, Vector3.UP)
	_root.add_child(scene.instantiate())
	host.add_child(_root)
	_find_nodes()
	_record_clips()
	_add_parts(baked)
	_root.free()
	if _model.fits_height:
		baked.measure_height()
	return baked


func _find_nodes() -> void:
	var players := _all_of("AnimationPlayer")
	_player = players[0] if players else null
	for node: Node3D in _all_of("Node3D"):
		_rest[node] = node.transform
		if _matches(node.name, _model.hidden_parts):
			node.hide()
	for part: MeshInstance3D in _all_of("MeshInstance3D"):
		if part.mesh and part.is_visible_in_tree():
			_transforms[part] = PackedFloat32Array()


func _record_clips() -> void:
	var idle := _animation_for("idle")
	var attack := _animation_for("attack", idle)
	_record(idle, 0.0, 1.0)
	_record(_animation_for("move", idle), 0.0, 1.0)
	_record(attack, 0.0, _model.strike_at)
	_record(attack, _model.strike_at, 1.0)
	var death := _animation_for("death")
	_record(death, 0.0, 1.0, death.is_empty())
	_record(_animation_for("hit", idle), 0.0, 1.0)


func _animation_for(clip: String, otherwise := "") -> String:
	var names := _player.get_animation_list() if _player else PackedStringArray()
	var given: String = _model.get(clip)
	if given in names:
		return given
	if given:
		push_error('Phalanx: a model has no animation "%s". It has: %s' % [given, ", ".join(names)])
	for hint: String in NAME_HINTS[clip]:
		var shortest := ""
		for name in names:
			if name.containsn(hint) and (shortest.is_empty() or name.length() < shortest.length()):
				shortest = name
		if shortest:
			return shortest
	return otherwise


func _record(animation: String, from: float, to: float, topples := false) -> void:
	for node in _rest:
		node.transform = _rest[node]
	for skeleton: Skeleton3D in _all_of("Skeleton3D"):
		skeleton.reset_bone_poses()
	var attachments := _all_of("BoneAttachment3D")
	if animation:
		_player.play(animation, 0.0)
	for pose in _model.poses_per_clip:
		var share := lerpf(from, to, pose / (_model.poses_per_clip - 1.0))
		if animation:
			# At its very end, an animation that loops would be back at its start.
			_player.seek(minf(share, 0.9999) * _player.get_animation(animation).length, true, true)
		for attachment: BoneAttachment3D in attachments:
			attachment.on_skeleton_update()
		var fall := Transform3D(Basis(Vector3.BACK, share * PI / 2 if topples else 0.0))
		for part in _transforms:
			for transform in _joints_of(part):
				Bake.append_transform(_transforms[part], fall * transform)


func _joints_of(part: MeshInstance3D) -> Array[Transform3D]:
	var skeleton := _skeleton_of(part)
	if skeleton == null:
		return [part.global_transform]
	var joints: Array[Transform3D] = []
	for bind in part.skin.get_bind_count():
		var name := part.skin.get_bind_name(bind)
		var bone := skeleton.find_bone(name) if name else part.skin.get_bind_bone(bind)
		var posed := skeleton.global_transform * skeleton.get_bone_global_pose(bone)
		joints.append(posed * part.skin.get_bind_pose(bind))
	return joints


func _add_parts(baked: Bake) -> void:
	var has_team_parts := false
	for part in _transforms:
		for surface in part.mesh.get_surface_count():
			has_team_parts = has_team_parts or _is_team_part(part, surface)
	for part in _transforms:
		for surface in part.mesh.get_surface_count():
			var tint := float(_is_team_part(part, surface))
			var arrays := part.mesh.surface_get_arrays(surface)
			if _skeleton_of(part) == null:
				arrays[Mesh.ARRAY_BONES] = null
				arrays[Mesh.ARRAY_WEIGHTS] = null
			var paint := Color(Color.WHITE, tint if has_team_parts else TINT_WITHOUT_TEAM_PARTS)
			baked.add_part(arrays, part.get_active_material(surface), paint, _transforms[part])


func _is_team_part(part: MeshInstance3D, surface: int) -> bool:
	var material := part.get_active_material(surface)
	var material_name := material.resource_name if material else ""
	return _matches(part.name, _model.team_parts) or _matches(material_name, _model.team_parts)


func _all_of(type: String) -> Array[Node]:
	return _root.find_children("*", type, true, false)


static func _skeleton_of(part: MeshInstance3D) -> Skeleton3D:
	return part.get_node_or_null(part.skeleton) as Skeleton3D if part.skin else null


static func _matches(name: String, patterns: PackedStringArray) -> bool:
	return Array(patterns).any(name.matchn)
