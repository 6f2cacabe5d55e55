extends "../support/suite.gd"
## Runs in the sample project, with a mouse. Needs address=, of a daemon that plays ridge.

var _game: Node


func test_ridge_is_played_against_the_bot() -> void:
	await _start_with("Offline")
	await _select_and_march()


func test_a_drag_sends_a_regiment_to_the_line() -> void:
	await _start_with("Offline")
	var regiment := _battle().get_regiments()[0]
	_game.get_node("Commander").call(&"select", [regiment.id] as Array[int])
	var ground: PhalanxGround = _game.get_node("Ground")
	var ends: Array[Vector2] = [Vector2(500, 450), Vector2(780, 450)]
	var middle := ground.point_at(ends[0]).lerp(ground.point_at(ends[1]), 0.5)
	_drag(MOUSE_BUTTON_RIGHT, ends[0], ends[1])
	(_battle() as PhalanxOfflineBattle).step(10)
	var order := _battle().get_frame(["hud_orders"]).hud_orders[0]
	expect_equal([order.regiment, order.task], [regiment.id, Phalanx.TASK_MOVE])
	expect_near(_battle().on_ground(PhalanxSpace.to_godot(order.x_cm, order.y_cm)), middle, 25.0)


func test_ridge_is_played_on_a_daemon() -> void:
	await _start_with("Thin")
	await _select_and_march()


## It ends the match, so it comes last.
func test_a_peer_pauses_the_daemon_and_sees_the_verdict() -> void:
	await _start_with("Peer")
	var peer: PhalanxPeer = _battle()
	for state: int in [Phalanx.CLIENT_PAUSED, Phalanx.CLIENT_PLAYING]:
		_press("Hud/%Pause")
		await until(func() -> bool: return peer.status.state == state, "the button to work")
	peer.give(PhalanxOrder.surrender())
	var verdict: Label = _game.get_node("Hud/%Verdict")
	await until(func() -> bool: return "wins" in verdict.text, "a verdict")


func _start_with(button: String) -> void:
	root.size = Vector2i(1280, 720)
	_game = add((load("res://game.tscn") as PackedScene).instantiate())
	_game.get_node("Menu/%Address").set(&"text", arguments.address)
	await create_timer(0.2).timeout
	_press("Menu/%" + button)
	await until(func() -> bool: return _battle().team >= 0 and _battle().tick > 10, "a seat")
	await until((_game.get_node("Hud") as Control).is_visible, "the HUD")
	await process_frame
	expect_equal(_battle() is PhalanxThinClient, button == "Thin")


func _select_and_march() -> void:
	var commander := _game.get_node("Commander")
	_drag(MOUSE_BUTTON_LEFT, Vector2(630, 150), Vector2(650, 450))
	var selected: Array[int] = commander.get(&"selected")
	expect(not selected.is_empty(), "a selection")
	commander.call(&"select", selected.slice(0, 1))
	var click := Vector2(300, 420)
	var goal := (_game.get_node("Ground") as PhalanxGround).point_at(click)
	var distance_m := _place_of(selected[0]).distance_to(goal)
	_drag(MOUSE_BUTTON_RIGHT, click, click)
	await until(
		func() -> bool: return _place_of(selected[0]).distance_to(goal) < distance_m - 3.0,
		"the regiment to march"
	)


func _battle() -> PhalanxBattle:
	return _game.get(&"battle")


func _place_of(id: int) -> Vector3:
	for regiment in _battle().get_regiments():
		if regiment.id == id:
			return _battle().on_ground(PhalanxSpace.to_godot(regiment.x_cm, regiment.y_cm))
	return Vector3.INF


func _press(button: NodePath) -> void:
	var middle := (_game.get_node(button) as Control).get_global_rect().get_center()
	_drag(MOUSE_BUTTON_LEFT, middle, middle)


func _drag(button: MouseButton, from: Vector2, to: Vector2) -> void:
	for is_pressed: bool in [true, false]:
		var motion := InputEventMouseMotion.new()
		motion.position = from if is_pressed else to
		root.push_input(motion)
		var click := InputEventMouseButton.new()
		click.button_index = button
		click.pressed = is_pressed
		click.position = motion.position
		root.push_input(click)
