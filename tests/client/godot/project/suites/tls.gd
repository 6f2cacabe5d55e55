extends "../support/suite.gd"
## Needs address=, of a daemon that plays the drill with a certificate from res://keys.

const Relay := preload("../support/relay.gd")
const AUTHORITY := "res://keys/authority.crt"


func test_an_unknown_authority_and_a_missing_file_are_failures() -> void:
	for ca_file: String in ["", "res://none.crt"]:
		var properties := {"address": "tls://" + arguments.address, "ca_file": ca_file}
		var failures := record(add(PhalanxThinClient.new(), properties).failed)
		await until(func() -> bool: return not failures.is_empty(), "a failure")
		expect(("none.crt" if ca_file else "not trusted") in failures[0][0], failures[0][0])


func test_a_client_comes_back_after_a_cut_and_its_order_is_sealed_once() -> void:
	var clients := {"red": PhalanxThinClient.new(), "blue": PhalanxPeer.new()}
	for seat: String in clients:
		var relay: Relay = add(Relay.new(arguments.address))
		var properties := {"address": "tls://" + relay.address(), "seat": seat}
		var client: PhalanxClient = add(
			clients[seat], properties.merged({"ca_file": AUTHORITY, "reconnects": true})
		)
		var view := watch(client)
		var seals := record(client.order_sealed)
		var losses := record(client.disconnected)
		var returns := record(client.reconnected)
		await until(func() -> bool: return client.tick > 0, "play")
		var units := view.units_in(root.get_visible_rect(), client.team)
		relay.cut()
		var sequence := client.give(PhalanxOrder.stop().for_all())
		await until(func() -> bool: return not seals.is_empty(), "the order's tick")
		await until(func() -> bool: return client.tick > seals[0][1] + 5, "more play")
		expect_equal(
			[seals.size(), seals[0][0], losses.size(), returns.size()], [1, sequence, 1, 1]
		)
		expect(not units.is_empty(), "units on screen")
		expect_equal(view.units_in(root.get_visible_rect(), client.team).size(), units.size())
