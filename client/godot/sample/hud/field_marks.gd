extends Control
## What is drawn over the field: regiments' banners, their goals, and the mouse's box or line.

const Commander := preload("../commander.gd")
const BANNER_ABOVE_M := 4.0
const PING_MS := 500.0
const SELECTED := Color(1.0, 0.95, 0.55)
const ATTACK := Color(1.0, 0.35, 0.25)

var _commander: Commander
var _camera: Camera3D
## Where each banner is. A regiment's centre comes five times a second, and its banner eases there.
var _banners: Dictionary[int, Vector3] = {}
var _ping_at := Vector3.ZERO
var _ping_colour := SELECTED
var _ping_start_ms := -PING_MS


func set_up(commander: Commander, camera: Camera3D) -> void:
	_commander = commander
	_camera = camera
	commander.ordered.connect(_on_ordered)


func _process(_delta: float) -> void:
	queue_redraw()


func _draw() -> void:
	if _commander.battle == null or _commander.battle.setup == null:
		return
	_draw_banners(_commander.battle)
	_draw_goals(_commander.battle)
	var ping := (Time.get_ticks_msec() - _ping_start_ms) / PING_MS
	if ping < 1.0 and not _camera.is_position_behind(_ping_at):
		var at := _camera.unproject_position(_ping_at)
		draw_circle(at, 22.0 * (1.0 - ping), _ping_colour, false, 2.0, true)
	if _commander.is_dragging(MOUSE_BUTTON_LEFT):
		var box := Rect2(_commander.drag_from, _commander.drag_to - _commander.drag_from).abs()
		draw_rect(box, Color(SELECTED, 0.12))
		draw_rect(box, SELECTED, false)
	elif _commander.is_dragging(MOUSE_BUTTON_RIGHT) and _commander.selected:
		var middle := _commander.drag_from.lerp(_commander.drag_to, 0.5)
		var ahead := _commander.drag_from.direction_to(_commander.drag_to).orthogonal()
		draw_line(_commander.drag_from, _commander.drag_to, SELECTED, 3.0, true)
		draw_line(middle, middle + ahead * 24.0, SELECTED, 3.0, true)


func _draw_banners(battle: PhalanxBattle) -> void:
	var game := battle.get_game(["regiments", "sighted"])
	var routing: Dictionary[int, bool] = {}
	for state in game.regiments:
		routing[state.id] = state.is_routing
	var before := _banners
	_banners = {}
	for own in battle.get_regiments():
		if own.alive > 0:
			_draw_banner(own, routing.get(own.id, false), before)
	for enemy in game.sighted:
		_draw_banner(enemy, enemy.is_routing, before)


## [param regiment] is a HudRegiment or a SightedRegiment.
func _draw_banner(regiment: Variant, is_routing: bool, before: Dictionary[int, Vector3]) -> void:
	var centre := _commander.battle.on_ground(PhalanxSpace.to_godot(regiment.x_cm, regiment.y_cm))
	var id: int = regiment.id
	_banners[id] = centre.lerp(before.get(id, centre), exp(-6.0 * get_process_delta_time()))
	var point := _banners[id] + Vector3.UP * BANNER_ABOVE_M
	if _camera.is_position_behind(point):
		return
	var foot := _camera.unproject_position(point).round()
	var flag := Rect2(foot + Vector2(0, -26), Vector2(18, 14))
	var colour := Color.WHITE if is_routing else _commander.view.get_team_color(regiment.team)
	var edge := SELECTED if id in _commander.selected else Color(0.1, 0.1, 0.1)
	draw_line(foot, flag.position, edge, 2.0)
	draw_rect(flag, colour)
	draw_rect(flag, edge, false, 1.0)


func _draw_goals(battle: PhalanxBattle) -> void:
	var last_points := _banners.duplicate()
	for order in battle.get_frame(["hud_orders"]).hud_orders:
		var marches := order.task in [Phalanx.TASK_MOVE, Phalanx.TASK_ATTACK_MOVE]
		if not marches or order.regiment not in _commander.selected:
			continue
		var to := battle.on_ground(PhalanxSpace.to_godot(order.x_cm, order.y_cm))
		var from: Vector3 = last_points.get(order.regiment, to)
		last_points[order.regiment] = to
		if _camera.is_position_in_frustum(from) and not _camera.is_position_behind(to):
			var colour := SELECTED if order.task == Phalanx.TASK_MOVE else ATTACK
			var end := _camera.unproject_position(to)
			draw_line(_camera.unproject_position(from), end, Color(colour, 0.6), 1.5, true)
			draw_circle(end, 4.0, colour)


func _on_ordered(point: Vector3, is_attack: bool) -> void:
	_ping_at = point
	_ping_colour = ATTACK if is_attack else SELECTED
	_ping_start_ms = Time.get_ticks_msec()
