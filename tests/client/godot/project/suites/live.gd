extends "../support/suite.gd"
## Needs address=, of a daemon that plays the drill, and client=, which is thin or peer.

const START := Vector3(-10, 0, 0)
const GOAL := Vector3(-1, 0, -6)
const WAIST := Vector3.UP


func test_a_wrong_seat_is_a_failure() -> void:
	var client := _join({"seat": "green"})
	var failures := record(client.failed)
	await until(func() -> bool: return not failures.is_empty(), "a failure")
	expect("green" in failures[0][0], "the seat's name in: " + failures[0][0])


func test_any_handler_may_stop_the_client() -> void:
	for emitted: StringName in [&"state_changed", &"started", &"ticked", &"message_received"]:
		var client := _join({})
		var stop := func(..._values: Array) -> void: client.stop()
		client.connect(emitted, stop, CONNECT_ONE_SHOT)
		watch(client)
		await until(func() -> bool: return not client.is_connected(emitted, stop), emitted)
		expect_equal(client.setup, null)


## It ends the match, so it comes last.
func test_a_seated_client_draws_its_units_obeying_an_order_and_sees_the_end() -> void:
	var client := _join({"seat": "red", "player_name": "Godot"})
	var view := watch(client)
	var seals := record(client.order_sealed)
	var refusals := record(client.order_refused)
	await until(func() -> bool: return client.tick > 0, "play")
	await until(func() -> bool: return "Godot" in client.get_seat(client.team).player, "the seat")
	expect_equal(client.catalogue.types[0].name, "footman")
	var red := view.get_team_color(client.team)
	var before := await screenshot(arguments.client + "_before")
	expect_near(before.centre_of(red), camera.unproject_position(START + WAIST), 6.0)

	var refused := client.give(PhalanxOrder.stop().for_regiment(client.find_regiment("band")))
	var sequence := client.give(
		PhalanxOrder.move(GOAL).for_units(view.units_in(root.get_visible_rect(), client.team))
	)
	await until(func() -> bool: return seals and refusals, "both answers")
	expect_equal([refusals[0][0], seals[0][0]], [refused, sequence])
	await until(func() -> bool: return client.tick > seals[0][1] + 150, "the march")
	var after := await screenshot(arguments.client + "_after")
	expect_near(after.centre_of(red), camera.unproject_position(GOAL + WAIST), 8.0)

	client.give(PhalanxOrder.surrender())
	await until(func() -> bool: return client.result != null, "the end")
	expect_equal(client.result.winner, "blue")
	print("ended on ", PhalanxSpace.to_hex(client.result.state_hash))
	if client is PhalanxPeer:
		expect_equal(client.get_state_hash(), PhalanxSpace.to_hex(client.result.state_hash))


func _join(properties: Dictionary) -> PhalanxClient:
	var client: Node = PhalanxPeer.new() if arguments.client == "peer" else PhalanxThinClient.new()
	return add(client, properties.merged({"address": arguments.address}))
