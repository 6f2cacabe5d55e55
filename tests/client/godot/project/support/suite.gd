extends SceneTree
## Runs a script's test_ functions. Any error or warning that a test does not expect fails it.
##
## After "--", the command line has NAME=VALUE pairs. "only" is a part of the tests' names.

const Screenshot := preload("screenshot.gd")
const DRILL := "res://scenarios/drill.toml"
const PATIENCE_MS := 60_000


class ErrorLog:
	extends Logger
	var messages: PackedStringArray = []

	func _log_error(
		_function: String,
		_file: String,
		_line: int,
		code: String,
		rationale: String,
		_notifies_editor: bool,
		_type: int,
		_backtraces: Array[ScriptBacktrace]
	) -> void:
		messages.append(code + rationale)


var arguments: Dictionary[String, String] = {}
## Freed after each test.
var stage: Node
var camera: Camera3D

var _errors := ErrorLog.new()


func _initialize() -> void:
	for argument in OS.get_cmdline_user_args():
		arguments[argument.get_slice("=", 0)] = argument.get_slice("=", 1)
	# Drawing in software is slow, so only screenshots are drawn.
	RenderingServer.render_loop_enabled = false
	RenderingServer.set_default_clear_color(Color.BLACK)
	OS.add_logger(_errors)
	_run_all.call_deferred()


func expect(holds: bool, what: String) -> void:
	if not holds:
		push_error("expected " + what)


func expect_equal(actual: Variant, wanted: Variant) -> void:
	expect(actual == wanted, "%s, but it is %s" % [wanted, actual])


func expect_near(actual: Variant, wanted: Variant, tolerance: float) -> void:
	var miss: float = absf(actual - wanted) if actual is float else actual.distance_to(wanted)
	expect(miss <= tolerance, "%s within %s, but it is %s" % [wanted, tolerance, actual])


func expect_logged(part: String) -> void:
	var index := Array(_errors.messages).find_custom(
		func(message: String) -> bool: return part in message
	)
	expect(index >= 0, "an error with: " + part)
	if index >= 0:
		_errors.messages.remove_at(index)


func until(condition: Callable, what: String) -> void:
	var deadline_ms := Time.get_ticks_msec() + PATIENCE_MS
	while not condition.call() and Time.get_ticks_msec() < deadline_ms and not _errors.messages:
		await process_frame
	expect(condition.call(), what)


## A list that gets the signal's arguments each time that it is emitted.
func record(emitted: Signal) -> Array[Array]:
	var calls: Array[Array] = []
	emitted.connect(func(...values: Array) -> void: calls.append(values))
	return calls


## A paused battle that has started.
func offline(properties: Dictionary = {}) -> PhalanxOfflineBattle:
	var battle := PhalanxOfflineBattle.new()
	add(battle, properties.merged({"scenario": DRILL, "seat": "red", "bots": false, "speed": 0}))
	battle.start()
	return battle


func add(node: Node, properties: Dictionary = {}) -> Node:
	for property: String in properties:
		node.set(property, properties[property])
	stage.add_child(node)
	return node


## A view, with a camera that looks down on the drill's field, and a light behind it.
func watch(battle: PhalanxBattle) -> PhalanxView:
	camera = add(Camera3D.new(), {"fov": 50})
	camera.look_at_from_position(Vector3(0, 26, 14), Vector3.ZERO)
	camera.add_child(DirectionalLight3D.new())
	return add(PhalanxView.new(), {"battle": battle})


## It is also saved, for a person to look at.
func screenshot(title: String) -> Screenshot:
	await process_frame
	await process_frame
	RenderingServer.force_draw()
	var image := root.get_texture().get_image()
	DirAccess.make_dir_absolute("res://.screenshots")
	image.save_png("res://.screenshots/%s.png" % title)
	return Screenshot.new(image)


func _run_all() -> void:
	var outcomes: Array[bool] = []
	for method: Dictionary in get_script().get_script_method_list():
		var test: String = method.name
		if test.begins_with("test_") and arguments.get("only", "test") in test:
			stage = Node.new()
			root.add_child(stage)
			await call(test)
			stage.free()
			outcomes.append(_errors.messages.is_empty())
			print("ok      " if outcomes[-1] else "FAILED  ", test)
			_errors.messages.clear()
	OS.remove_logger(_errors)
	var has_passed := true in outcomes and false not in outcomes
	print("all passed" if has_passed else "not all passed")
	quit(0 if has_passed else 1)
