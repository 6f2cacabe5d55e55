extends "../support/suite.gd"
## Needs address=, of a daemon that plays the drill.

const Relay := preload("../support/relay.gd")


## The relay changes the goal of the peer's own order, on its way back from the daemon.
func test_a_peer_tells_of_a_desync_and_is_healed() -> void:
	var subcm_per_m := 100 * Phalanx.SUBCM_PER_CM
	var relay: Relay = add(Relay.new(arguments.address, 13 * subcm_per_m, 20 * subcm_per_m))
	var client: PhalanxPeer = add(PhalanxPeer.new(), {"seat": "blue", "address": relay.address()})
	var desyncs := record(client.desynced)
	var healings := record(client.resynced)
	await until(func() -> bool: return client.tick > 0, "play")
	client.give(PhalanxOrder.move(Vector3(13, 0, 0)).for_all())
	await until(func() -> bool: return not healings.is_empty(), "a healing")
	expect_equal(desyncs.size(), 1)
	await until(func() -> bool: return client.tick > healings[0][0] + 5, "more play")
