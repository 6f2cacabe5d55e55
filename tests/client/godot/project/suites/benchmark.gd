extends "../support/suite.gd"
## Needs address=, of a daemon that waits for one client. Measures the CPU time of each frame of a
## thin client twice: the library's decoding, and the view's filling and uploading of its meshes.

const UNITS := 100_000
const WARM_UP_FRAMES := 5


## With no jitter buffer, a single poll does all of a frame's decoding.
class UnbufferedClient:
	extends PhalanxThinClient

	func _options() -> Dictionary:
		return super().merged({"flags": Phalanx.CLIENT_FLAG_UNBUFFERED}, true)


func test_filling_costs_no_more_than_decoding() -> void:
	var client: PhalanxThinClient = add(UnbufferedClient.new(), {"address": arguments.address})
	var view := watch(client)
	view.culls_to_camera = false
	await until(func() -> bool: return client.tick > 0, "play")
	client.set_process(false)
	view.set_process(false)
	var decoding_ms: Array[float] = []
	var filling_ms: Array[float] = []
	while true:
		var start_ms := _cpu_ms()
		var status: Dictionary = client.native.poll()
		var decoded_ms := _cpu_ms()
		if status.state == Phalanx.CLIENT_ENDED:
			break
		if status.has_advanced:
			client.frame_arrived.emit()
			view.fill()
			var filled_ms := _cpu_ms()
			if view.get_drawn_count() != UNITS:
				break  # the first corpses have gone
			filling_ms.append(filled_ms - decoded_ms)
			decoding_ms.append(decoded_ms - start_ms)
		await process_frame
	expect(filling_ms.size() > 4 * WARM_UP_FRAMES, "enough frames")
	print("%d frames of %d units" % [filling_ms.size(), UNITS])
	var ratio := _report("filling", filling_ms) / _report("decoding", decoding_ms)
	print("filling / decoding: %.2f; the target is at most 1" % ratio)
	expect(ratio <= 1.0, "the target to be met")


static func _cpu_ms() -> float:
	OS.delay_usec(1)  # Linux brings the figure up to date when the thread sleeps
	var file := FileAccess.open("/proc/thread-self/schedstat", FileAccess.READ)
	return file.get_line().get_slice(" ", 0).to_int() / 1e6


static func _report(what: String, times_ms: Array[float]) -> float:
	var sorted := times_ms.slice(WARM_UP_FRAMES)
	sorted.sort()
	var median: float = sorted[sorted.size() >> 1]
	print("%-9s median %.2f ms, worst %.2f ms" % [what + ":", median, sorted[-1]])
	return median
