@tool
extends Node3D
## Puts copies of an effect's scene on the instances of a layer. Its cost follows the number of
## copies, however many instances there are.

const Layer := preload("layer.gd")
## Of the instances looked at for each copy. Those that have a copy are seldom further down.
const LOOKS_PER_SCENE := 4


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


func follow(layer: Layer) -> void:
	var rows: Dictionary[int, int] = {}
	for row in mini(layer.count, _effect.max_scenes * LOOKS_PER_SCENE):
		rows[int(layer.detail_of(row, 1).b)] = row
	for code: int in _playing.keys():
		if not rows.has(code):
			_playing[code].node.hide()
			_idle.append(_playing[code])
			_playing.erase(code)
	for code in rows:
		if _playing.has(code):
			_place(_playing[code], layer, rows[code])
		elif _playing.size() < _effect.max_scenes and _has_just_begun(layer, rows[code]):
			var playing: Playing = _idle.pop_back() if _idle else _new_copy()
			_playing[code] = playing
			_place(playing, layer, rows[code])
			_play(playing.node, layer.detail_of(rows[code], 1).a)


func draw_at(lag_ticks: float) -> void:
	for playing: Playing in _playing.values():
		playing.node.position = playing.at - playing.motion_per_tick * lag_ticks


func _has_just_begun(layer: Layer, row: int) -> bool:
	return layer.detail_of(row, 1).r < 0.25


func _new_copy() -> Playing:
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
	for node: Node in [root] + root.find_children("*", "", true, false):
		if node is GPUParticles3D or node is CPUParticles3D:
			node.call(&"restart")
		elif node is AudioStreamPlayer3D:
			node.call(&"play")
		elif node is AnimationPlayer and node.get(&"autoplay"):
			node.call(&"stop")
			node.call(&"play", node.get(&"autoplay"))
	if root.has_method(&"phalanx_play"):
		root.call(&"phalanx_play", _colour, value)
