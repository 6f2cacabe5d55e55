extends "../support/suite.gd"
## Needs address=, of a daemon that plays the drill.

const RELOADS := 20


func test_reloading_a_scene_leaks_no_thread_file_handle_or_object() -> void:
	var scene := _scene_with_every_kind_of_battle()
	# Godot keeps the scripts and the built-in figures that the first time loads.
	await _load(scene)
	var at_rest := await _use_after_unloading()
	await _load(scene)
	var busy := _use()
	for reload in RELOADS:
		reload_current_scene()
		await _playing()
	var after := await _use_after_unloading()
	print("at rest %s, busy %s, after %d reloads %s" % [at_rest, busy, RELOADS, after])
	for kind in at_rest:
		expect(busy[kind] > at_rest[kind], "the scene to use " + kind)
	expect_equal(after, at_rest)
	expect_equal(after.handles, 0)


func _scene_with_every_kind_of_battle() -> PackedScene:
	add(PhalanxOfflineBattle.new(), {"scenario": DRILL, "threads": 3})
	add(PhalanxThinClient.new(), {"address": arguments.address})
	add(PhalanxPeer.new(), {"address": arguments.address, "threads": 3})
	for battle in stage.get_children():
		battle.add_child(PhalanxView.new())
		battle.add_child(PhalanxGround.new())
	for node in stage.find_children("*", "", true, false):
		node.owner = stage
	var scene := PackedScene.new()
	scene.pack(stage)
	for battle in stage.get_children():
		battle.free()
	ResourceSaver.save(scene, "user://battles.tscn")
	return load("user://battles.tscn")


func _load(scene: PackedScene) -> void:
	change_scene_to_packed(scene)
	await _playing()


func _playing() -> void:
	await scene_changed
	for battle in current_scene.get_children():
		var view: PhalanxView = battle.get_child(0)
		await until(func() -> bool: return view.get_drawn_count() == 32, "units to be drawn")


func _use_after_unloading() -> Dictionary[String, int]:
	unload_current_scene()
	await process_frame
	expect(
		PhalanxNativeBattle.new().wait_for_threads(PATIENCE_MS), "closed clients' threads to end"
	)
	await create_timer(0.5).timeout  # a thread is listed for a moment after its end
	await process_frame
	return _use()


static func _use() -> Dictionary[String, int]:
	return {
		"threads": DirAccess.get_directories_at("/proc/self/task").size(),
		"files": DirAccess.get_files_at("/proc/self/fd").size(),
		"handles": PhalanxNativeBattle.new().open_handles(),
		"objects": int(Performance.get_monitor(Performance.OBJECT_COUNT)),
	}
