class_name ExportedSuite
extends "../support/suite.gd"
## The main loop of an exported game, which has no scenario files. Needs what offline.gd does.


func test_a_scenario_with_its_script_and_maps_loads_from_the_pack() -> void:
	var battle := offline({"scenario": "res://scenarios/ridge.toml", "seat": "", "bots": true})
	battle.step(int(arguments.ticks))
	expect_equal(battle.get_state_hash(), arguments.hash)
