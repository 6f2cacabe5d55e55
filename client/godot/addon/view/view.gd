@tool
class_name PhalanxView
extends PhalanxFollower
## Draws a battle's units and effects in MultiMeshes, and picks among the units.
##
## Native code fills them once for each frame of the battle, and shaders draw the motion between.

const Bake := preload("../models/bake.gd")
const BuiltInEffects := preload("built_in_effects.gd")
const Figures := preload("../models/figures.gd")
const Layer := preload("layer.gd")
const ScenePool := preload("scene_pool.gd")
const SceneBaker := preload("../models/scene_baker.gd")
const BAR := preload("../shaders/health_bar.gdshader")
const RING := preload("../shaders/ring.gdshader")
const SOLID := preload("../shaders/solid.gdshader")

## The order of the layers, as in instances/units.h.
const BAR_LAYER := 0
const RING_LAYER := 1
const FIRST_TYPE_LAYER := 2
const LODS := 4
## The view is sent in steps of this size, so that a moving camera does not send it at every frame.
const VIEW_STEP_M := 8.0
## Once a battle has ended, its last deaths and bursts play out for this long.
const MAX_OVERTIME_S := 2.0

## By the name of a unit type, or else of its [code]mesh[/code]. The rest are built-in figures.
@export var models: Dictionary[String, PhalanxModel] = {}:
	set(value):
		models = value
		rebuild()
## By the name of an effect, such as "arrow" or "blast", or of a popup, such as "damage".
@export var effects: Dictionary[String, PhalanxEffect] = {}:
	set(value):
		effects = value
		rebuild()
## By the team's name. The rest have the scenario's colours.
@export var team_colors: Dictionary[String, Color] = {}:
	set(value):
		team_colors = value
		rebuild()
## Hurt units have health bars at the LODs below this.
@export_range(0, 4) var health_bar_lods := 1
## Units cast shadows at the LODs below this.
@export_range(0, 4) var shadow_lods := 2
## Popups further from the camera are left out.
@export_range(0, 500, 1, "suffix:m") var popup_reach := 35.0
## Whether frames have only what the camera can see. Turn it off if several cameras draw the battle.
@export var culls_to_camera := true

## The UIDs of the units that are drawn as selected. Assign a whole array.
var selection: PackedInt32Array = []:
	set(value):
		selection = value
		_crowd.select(selection)
		_is_stale = true

var _crowd := PhalanxCrowd.new()
var _layers: Array[Layer] = []
var _pools: Dictionary[int, ScenePool] = {}
var _bakes: Dictionary[Array, Bake] = {}
var _is_stale := false
var _overtime_s := 0.0


func _process(delta: float) -> void:
	if not _is_showing():
		return
	_send_view()
	if _is_stale:
		fill()
	_overtime_s = minf(_overtime_s + delta, MAX_OVERTIME_S) if _followed.result else 0.0
	var overtime_ticks := _overtime_s * _followed.setup.tick_rate_hz
	for layer in _layers:
		if layer and layer.visible:
			layer.set_parameter(&"phalanx_lag_ticks", _followed.lag_ticks)
			layer.set_parameter(&"phalanx_overtime_ticks", overtime_ticks)
	for pool: ScenePool in _pools.values():
		pool.draw_at(_followed.lag_ticks)


## Fills and uploads the MultiMeshes now. The view does so by itself after each new frame.
func fill() -> void:
	_is_stale = false
	var frame: int = _followed.native.frame_handle()
	var wanted: Variant = _crowd.count(frame, health_bar_lods)
	if wanted == null:
		push_error("Phalanx: " + _crowd.last_error())
		return
	var buffers := []
	var images := []
	for index in _layers.size():
		if _layers[index] == null and wanted[index] > 0:
			_add_layer(index)
		var layer := _layers[index]
		if layer:
			layer.reserve(wanted[index])
		buffers.append(layer.buffer as Variant if layer else null)
		images.append(layer.details if layer else null)
	var counts: PackedInt32Array = _crowd.fill(frame, buffers, images)
	for index in _layers.size():
		if _layers[index]:
			_layers[index].upload(counts[index])
	for index in _pools:
		_pools[index].follow(_layers[index], _crowd)


## The nearest living unit at a point of the viewport, or null.
func unit_at(screen: Vector2) -> PhalanxUnit:
	var camera := _camera()
	var origin := camera.project_ray_origin(screen)
	return _unit_of(_crowd.first_on_ray(origin, camera.project_ray_normal(screen)))


## The UIDs of the living units in a rectangle of the viewport, of one team or of any.
func units_in(screen: Rect2, team := Phalanx.NO_TEAM) -> PackedInt32Array:
	var camera := _camera()
	var corners := _corners_of(screen.abs().grow(0.5))
	var planes: Array[Plane] = [camera.get_frustum()[0]]
	for index in 4:
		var from := corners[index]
		var to := corners[(index + 1) % 4]
		var near := camera.project_position(from, 1.0)
		var far := camera.project_position(from, 100.0)
		planes.append(Plane(near, far, camera.project_position(to, 100.0)))
	return _crowd.inside(planes, team) if _is_showing() else PackedInt32Array()


## Null if it is dead or out of view. Each call searches all units.
func get_unit(uid: int) -> PhalanxUnit:
	return _unit_of(_crowd.find(uid))


func get_team_color(team: int) -> Color:
	var style := _followed.setup.teams[team]
	return team_colors.get(style.name, PhalanxSpace.to_color(style.colour))


## The units and corpses that are drawn.
func get_drawn_count() -> int:
	var count := 0
	for layer: Layer in _layers.slice(FIRST_TYPE_LAYER, _first_effect_layer()):
		count += layer.count if layer else 0
	return count


func _build() -> void:
	var setup := _followed.setup
	_crowd.set_up(_followed.native.frame_handle())
	_crowd.select(selection)
	_layers.resize(_first_effect_layer() + setup.effect_styles.size() + setup.popup_styles.size())
	# A model takes a while to bake, and that is better spent now than when its first unit appears.
	for style in setup.agent_styles:
		if _model_of(style):
			_bake_of(style, 0)
	_is_stale = true


func _clear() -> void:
	super()
	_layers.clear()
	_pools.clear()
	_bakes.clear()


func _take_frame() -> void:
	var camera := _camera()
	var eye := camera.global_position if camera else Vector3.ZERO
	_crowd.start_one_shots(_followed.native.frame_handle(), eye, popup_reach if camera else 0.0)
	_is_stale = true


func _first_effect_layer() -> int:
	return FIRST_TYPE_LAYER + (_followed.setup.agent_styles.size() * LODS if _is_showing() else 0)


func _add_layer(index: int) -> void:
	var layer: Layer
	if index == BAR_LAYER:
		layer = Layer.new(QuadMesh.new(), [_material_of(BAR)])
	elif index == RING_LAYER:
		layer = Layer.new(PlaneMesh.new(), [_material_of(RING)])
	elif index < _first_effect_layer():
		@warning_ignore("integer_division")
		var type := (index - FIRST_TYPE_LAYER) / LODS
		layer = _unit_layer(_followed.setup.agent_styles[type], (index - FIRST_TYPE_LAYER) % LODS)
	else:
		layer = _effect_layer(index)
	var colours: PackedColorArray = range(_followed.setup.teams.size()).map(get_team_color)
	layer.set_parameter(&"phalanx_team_colours", colours)
	_layers[index] = layer
	_parts.add_child(layer)


func _unit_layer(style: Phalanx.AgentStyle, lod: int) -> Layer:
	var bake := _bake_of(style, lod)
	var materials := bake.make_materials(style)
	var layer := Layer.new(bake.make_mesh(lod, materials), materials)
	if lod < shadow_lods:
		layer.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_ON
	return layer


func _model_of(style: Phalanx.AgentStyle) -> PhalanxModel:
	var model: PhalanxModel = models.get(style.name, models.get(style.mesh))
	return model if model and model.scene else null


func _bake_of(style: Phalanx.AgentStyle, lod: int) -> Bake:
	var model := _model_of(style)
	if model == null:
		return Figures.bake(style, lod)
	var key := [model, model.scene_for(lod)]
	if not _bakes.has(key):
		_bakes[key] = SceneBaker.new(model).bake(model.scene_for(lod), _parts)
	return _bakes[key]


func _effect_layer(index: int) -> Layer:
	var setup := _followed.setup
	var number := index - _first_effect_layer()
	var style: RefCounted = (Array(setup.effect_styles) + Array(setup.popup_styles))[number]
	var colour := PhalanxSpace.to_color(style.get(&"colour"))
	var effect: PhalanxEffect = effects.get(style.get(&"name"))
	if effect == null and style is Phalanx.PopupStyle:
		effect = BuiltInEffects.for_popup()
	elif effect == null:
		effect = BuiltInEffects.for_effect(style.get(&"name"))
	if effect.scene:
		_pools[index] = ScenePool.new(effect, colour)
		_parts.add_child(_pools[index])
	var material := _material_of(SOLID)
	if effect.material:
		material = effect.material.duplicate()
	material.set_shader_parameter(&"phalanx_colour", colour)
	return Layer.new(effect.mesh, [material])


func _camera() -> Camera3D:
	if Engine.is_editor_hint():
		var editor := Engine.get_singleton(&"EditorInterface")
		return editor.call(&"get_editor_viewport_3d").get_camera_3d()
	return get_viewport().get_camera_3d()


func _send_view() -> void:
	var camera := _camera()
	if camera == null:
		return
	var area := Rect2()
	if culls_to_camera and not Engine.is_editor_hint():
		area = _ground_seen_by(camera).grow(3.0 * VIEW_STEP_M)
		area = Rect2(area.position.snappedf(VIEW_STEP_M), area.size.snappedf(VIEW_STEP_M))
	_followed.set_view(area, camera.global_position.snappedf(VIEW_STEP_M / 2))


## A rectangle round the part of the camera's frustum that is above the lowest ground.
func _ground_seen_by(camera: Camera3D) -> Rect2:
	var lowest_m := _followed.get_landscape(["lowest_cm"]).lowest_cm / PhalanxSpace.CM_PER_M
	var seen := Rect2(camera.global_position.x, camera.global_position.z, 0.0, 0.0)
	for corner in _corners_of(get_viewport().get_visible_rect()):
		var near := camera.project_ray_origin(corner)
		var far := camera.project_position(corner, camera.far)
		var hit: Variant = Plane(Vector3.UP, lowest_m).intersects_segment(near, far)
		for point: Vector3 in [near, far if hit == null else hit]:
			seen = seen.expand(Vector2(point.x, point.z))
	return seen


func _unit_of(members: Dictionary) -> PhalanxUnit:
	return PhalanxUnit.new(members) if _is_showing() and members else null


static func _corners_of(rect: Rect2) -> PackedVector2Array:
	var across := Vector2(rect.size.x, 0.0)
	return [rect.position, rect.position + across, rect.end, rect.end - across]


static func _material_of(shader: Shader) -> ShaderMaterial:
	var material := ShaderMaterial.new()
	material.shader = shader
	return material
