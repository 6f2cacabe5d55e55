@tool
extends Node3D
## Puts copies of an effect's scene on the instances of a layer. Its cost follows the number of
## copies, however many instances there are.

const Layer := preload("layer.gd")


class Playing:
	var node: Node3D
	var at: Vector3
	var motion_per_tick: Vector3


var _effect: PhalanxEffect
var _colour: Color
var _playing: Dictionary[int, Playing] = {}
var _idle: Array[Playing] = []


func _init(effect: PhalanxEffect = null, colour := Color.WHITE) -> void:
	_effect = effect
	_colour = colour


func follow(layer: Layer, crowd: PhalanxCrowd) -> void:
	var free_copies := _effect.max_scenes - get_child_count() + _idle.size()
	var codes := PackedInt32Array(_playing.keys())
	var ended := _playing
	_playing = {}
	for row: int in crowd.scene_rows(layer.details, layer.count, codes, maxi(free_copies, 0)):
		var state := layer.detail_of(row, 1)
		var code := int(state.b)
		var is_new := not ended.has(code)
		_playing[code] = _free_copy() if is_new else ended[code]
		ended.erase(code)
		_place(_playing[code], layer, row)
		if is_new:
			_play(_playing[code].node, state.a)
	for playing: Playing in ended.values():
		_let_die_out(playing)


func draw_at(lag_ticks: float) -> void:
	for playing: Playing in _playing.values():
		playing.node.position = playing.at - playing.motion_per_tick * lag_ticks


func _let_die_out(playing: Playing) -> void:
	if _effect.linger == 0.0:
		_put_away(playing)
		return
	for node in _all_in(playing.node):
		if node is GPUParticles3D or node is CPUParticles3D:
			node.set(&"emitting", false)
	create_tween().tween_callback(_put_away.bind(playing)).set_delay(_effect.linger)


func _put_away(playing: Playing) -> void:
	playing.node.hide()
	for node in _all_in(playing.node):
		if node is AudioStreamPlayer3D:
			node.call(&"stop")
	_idle.append(playing)


func _free_copy() -> Playing:
	if _idle:
		return _idle.pop_back()
	var playing := Playing.new()
	playing.node = _effect.scene.instantiate()
	add_child(playing.node)
	return playing


func _place(playing: Playing, layer: Layer, row: int) -> void:
	var placed := layer.transform_of(row)
	var motion := layer.detail_of(row, 0)
	playing.at = placed.origin
	playing.motion_per_tick = Vector3(motion.r, motion.g, motion.b)
	playing.node.transform = placed if _effect.scales_scene else placed.orthonormalized()


func _play(root: Node3D, value: float) -> void:
	root.show()
	for node in _all_in(root):
		if node is GPUParticles3D or node is CPUParticles3D:
			node.call(&"restart")
		elif node is AudioStreamPlayer3D:
			node.call(&"play")
		elif node is AnimationPlayer and node.get(&"autoplay"):
			node.call(&"stop")
			node.call(&"play", node.get(&"autoplay"))
	if root.has_method(&"phalanx_play"):
		root.call(&"phalanx_play", _colour, value)


static func _all_in(root: Node) -> Array[Node]:
	var nodes := root.find_children("*", "", true, false)
	nodes.append(root)
	return nodes
