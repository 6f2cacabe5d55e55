extends "../support/suite.gd"
## Needs ticks= and hash=, from `phalanx run --bots` on ridge.


func test_every_script_of_the_addon_is_typed() -> void:
	var folders: PackedStringArray = ["res://addons/phalanx"]
	var scripts := 0
	for folder in folders:
		folders.append_array(Array(DirAccess.get_directories_at(folder)).map(folder.path_join))
		for file in DirAccess.get_files_at(folder):
			if file.get_extension() == "gd":
				expect(load(folder.path_join(file)) != null, file + " to load")
				scripts += 1
	expect(scripts > 20, "to find the scripts")


func test_ridge_reaches_the_hash_of_the_command_line() -> void:
	var battle := offline({"scenario": "res://scenarios/ridge.toml", "seat": "", "bots": true})
	watch(battle)
	var hashes: Dictionary[int, String] = {}
	battle.ticked.connect(func(tick: int) -> void: hashes[tick] = battle.get_state_hash())
	battle.speed = 8.0
	await until(
		func() -> bool: return hashes.has(int(arguments.ticks)), "the battle to run by itself"
	)
	expect_equal(hashes[int(arguments.ticks)], arguments.hash)


func test_the_catalogue_and_the_state_of_play_are_typed_records() -> void:
	var battle := offline()
	var footman := battle.catalogue.types[battle.find_type("footman")]
	expect_equal(footman.weapons[0].damage, 20.0)
	expect_equal(battle.catalogue.abilities[footman.abilities[0]].name, "spur")
	expect_equal(battle.get_regiments()[0].alive, 24)
	battle.give(PhalanxOrder.cast("spur").for_regiment(battle.find_regiment("host")))
	battle.step(10)
	expect_equal(battle.get_game(["cooldowns"]).cooldowns[0].ready_units, 0)
	expect_equal(battle.get_game(["objectives"]).objectives[0].text, "Drill")


func test_a_fight_has_ticks_events_messages_and_an_end() -> void:
	var battle := offline()
	var ticks := record(battle.ticked)
	var deaths := record(battle.unit_event_happened)
	var news := record(battle.event_happened)
	var messages := record(battle.message_received)
	var ends := record(battle.ended)
	battle.give(PhalanxOrder.attack_move(Vector3(12, 0, 0)).for_all())
	battle.step(3000)
	expect_equal(ends.size(), 1)
	expect_equal(battle.result.winner, "red")
	expect_equal(ticks.size(), battle.result.tick)
	expect_equal(deaths.size(), 32 - battle.get_field("units", "health").size())
	expect(not news.is_empty(), "news for the HUD")
	expect_equal(messages[0], ["Left, right"])


func test_a_queued_order_follows_the_first_and_ends_with_its_facing() -> void:
	var battle := offline()
	battle.give(PhalanxOrder.move(Vector3(-10, 0, -9)).for_all())
	battle.give(PhalanxOrder.move(Vector3(-20, 0, -9)).for_all().facing(Vector3.BACK).queued())
	for step: Array in [[45, Vector3(-10, 0, -7)], [300, Vector3(-20, 0, -9)]]:
		battle.step(step[0])
		var host := battle.get_regiments()[0]
		expect_near(PhalanxSpace.to_godot(host.x_cm, host.y_cm), step[1], 2.0)
	expect(battle.get_field("units", "facing_y")[0] < -16_000, "them to face south")


func test_bad_orders_are_refused_with_their_reasons() -> void:
	var battle := offline()
	var refusals := record(battle.order_refused)
	var orders: Dictionary[String, PhalanxOrder] = {
		"needs units": PhalanxOrder.stop(),
		"must be a number": PhalanxOrder.move(Vector3.INF).for_all(),
		"no member colour": PhalanxOrder.new(Phalanx.ORDER_STOP, {"colour": 1}),
		"count: a value is not an integer": PhalanxOrder.new(Phalanx.ORDER_SPAWN, {"count": "2"}),
	}
	for reason in orders:
		expect_equal(battle.give(orders[reason]), PhalanxBattle.NO_SEQUENCE)
		expect(reason in refusals[-1][2], "%s in: %s" % [reason, refusals[-1][2]])
	for repeat in 2:
		battle.give(PhalanxOrder.cast("spur").for_all())
		battle.step(2)
	expect_equal(refusals.size(), orders.size() + 1)
	expect_equal(refusals[-1][1], "failed")


func test_a_battle_that_cannot_start_says_why() -> void:
	offline({"scenario": "res://missing.toml"})
	expect_logged("missing.toml")
	var battle := offline({"seat": "green"})
	expect_logged('no seat "green"; the teams are')
	battle.step()
	expect_equal(battle.give(PhalanxOrder.stop().for_all()), PhalanxBattle.NO_SEQUENCE)
	offline({"overrides": ["types.footman.radius_cm=-1"]})
	expect_logged("radius_cm")


func test_a_snapshot_takes_the_battle_back_and_a_damaged_one_changes_nothing() -> void:
	var battle := offline({"overrides": ['presentation.teams.red.colour="#00ff00"']})
	var view := watch(battle)
	battle.give(PhalanxOrder.move(Vector3.ZERO).for_all())
	battle.step(10)
	var saved := battle.snapshot()
	battle.step(10)
	var later := battle.get_state_hash()
	expect(not battle.restore(saved.slice(0, 40)), "a refusal")
	expect_logged("snapshot")
	expect(battle.restore(saved), "it to be restored")
	battle.step(10)
	expect_equal([battle.tick, battle.get_state_hash()], [20, later])
	view.fill()
	expect_equal(view.get_drawn_count(), 24)
	expect_equal(view.get_team_color(battle.team), Color.GREEN)


func test_any_handler_may_stop_or_restart_the_battle() -> void:
	for action: StringName in [&"stop", &"start"]:
		for emitted: StringName in [&"started", &"ticked", &"frame_arrived", &"message_received"]:
			var battle := offline({"speed": 8.0})
			var act := func(..._values: Array) -> void: battle.call(action)
			battle.connect(emitted, act, CONNECT_ONE_SHOT)
			watch(battle)
			add(PhalanxGround.new(), {"battle": battle})
			battle.start()
			await until(func() -> bool: return not battle.is_connected(emitted, act), emitted)
			expect_equal(battle.setup != null, action == &"start")
			battle.free()
			await process_frame
