extends "../support/suite.gd"
## Runs from an exported pack, beside which there are no scenario files. Needs what offline.gd does.


func test_a_scenario_with_its_script_and_maps_loads_from_the_pack() -> void:
	var battle := offline({"scenario": "res://scenarios/ridge.toml", "seat": "", "bots": true})
	battle.step(int(arguments.ticks))
	expect_equal(battle.get_state_hash(), arguments.hash)
