extends "../support/suite.gd"
## Runs in the sample project, with a mouse. Needs address=, of a daemon that plays ridge.

var _game: Node


func test_ridge_is_played_against_the_bot() -> void:
	await _start_with("Offline")
	await _select_and_march()


func test_ridge_is_played_on_a_daemon() -> void:
	await _start_with("Thin")
	await _select_and_march()


func _start_with(button: String) -> void:
	root.size = Vector2i(1280, 720)
	_game = add((load("res://game.tscn") as PackedScene).instantiate())
	_game.get_node("Menu/%Address").set(&"text", arguments.address)
	await create_timer(0.2).timeout
	var middle := (_game.get_node("Menu/%" + button) as Control).get_global_rect().get_center()
	_drag(MOUSE_BUTTON_LEFT, middle, middle)
	await until(func() -> bool: return _battle().team >= 0 and _battle().tick > 10, "a seat")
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
