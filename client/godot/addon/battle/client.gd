@tool
@abstract class_name PhalanxClient
extends PhalanxBattle
## A battle on a daemon. Use a [PhalanxThinClient] or a [PhalanxPeer].

## To one of the Phalanx.CLIENT_ constants.
signal state_changed(state: int)
## The order to which [method give] gave that number takes effect at that tick.
signal order_sealed(sequence: int, tick: int)
## A peer's state is not the daemon's. The daemon heals it.
signal desynced(tick: int, detail: String)
signal resynced(tick: int)
## With [member reconnects]. The picture stands still, and orders wait, until [signal reconnected].
signal disconnected(cause: String)
## If the daemon has restarted, [signal stopped] and [signal started] follow.
signal reconnected
## The order will get no answer, and is not sent again. [param reason] is a lasting name.
signal order_lost(sequence: int, reason: String)

## After a hitch, the ticks that do not fit in this time wait for the next drawn frame.
const MAX_POLLING_USEC := 50_000

## HOST:PORT, or tls://HOST:PORT
@export var address := "127.0.0.1:7777"
@export var player_name := ""
## From [code]phalanx token[/code], if the daemon has a secret.
@export var token := ""
## If off, the match waits for [method set_ready].
@export var starts_ready := true
## The authorities that a tls:// daemon's certificate may come from. With none, the system's.
@export_file("*.crt") var ca_file := ""
## After a lost connection, take the seat back and send the orders that never arrived.
@export var reconnects := false
## How long each reconnection may take, before [signal failed].
@export_range(1, 600, 1, "or_greater", "suffix:s") var reconnect_timeout := 60.0

## As of the last poll.
var status := Phalanx.ClientStatus.new()

var _previous_tick := 0
var _has_daemon_restarted := false


func set_ready(is_ready: bool) -> void:
	native.set_ready(is_ready)


## Asks the daemon, whose answer comes through [signal noticed].
func set_paused(is_paused: bool) -> void:
	native.set_paused(is_paused)


## For a lobby or a score. Null if there is no such team, or not yet.
func get_seat(seat_team: int) -> Phalanx.Seat:
	var members: Variant = native.seat(seat_team)
	return Phalanx.Seat.new(members) if members != null else null


@abstract func _is_peer() -> bool


func _options() -> Dictionary:
	var flags := 0 if starts_ready else Phalanx.CLIENT_FLAG_UNREADY
	return {
		"address": address,
		"name": player_name,
		"token": token,
		"seats": [seat] if seat else [],
		"flags": flags | (Phalanx.CLIENT_FLAG_RECONNECT if reconnects else 0),
		"reconnect_timeout_ms": ceili(1000.0 * reconnect_timeout),
	}


func _open() -> void:
	status = Phalanx.ClientStatus.new()
	_has_daemon_restarted = false
	# Only Godot can read a file inside an exported game.
	var pem := FileAccess.get_file_as_string(ca_file) if ca_file else ""
	if ca_file and not pem:
		_fail(ca_file + ": cannot be read")
		return
	_checked(native.open_client(_is_peer(), _options().merged({"ca_pem": pem}), _subscription()))


func _advance(_delta: float) -> void:
	var wants_frame: bool = setup != null and _send_view()
	var deadline_usec := Time.get_ticks_usec() + MAX_POLLING_USEC
	while _is_polling() and Time.get_ticks_usec() < deadline_usec and _poll():
		if _has_daemon_restarted:  # perhaps with another scenario
			_has_daemon_restarted = false
			_forget_setup()
		# A peer's frame has all that happened since the last. A thin client's must each be taken.
		wants_frame = _is_peer()
		if setup == null or not _is_peer():
			_take_frame()
		if tick != status.tick:
			_previous_tick = tick if tick > 0 else status.tick - 1
			tick = status.tick
			_announce_tick(_is_peer())
	if wants_frame:
		_take_frame()
	if _is_polling():
		lag_ticks = (1.0 - status.fraction) * maxi(tick - _previous_tick, 0)
	elif _is_open and result == null and not _has_failed:
		var members: Variant = native.result()
		_end(members if members != null else {"tick": tick, "cause": status.end_reason})


func _is_polling() -> bool:
	return _is_open and status.state != Phalanx.CLIENT_ENDED


## Whether a new tick or frame has come.
func _poll() -> bool:
	var members: Dictionary = native.poll()
	var state_before := status.state
	var polled := Phalanx.ClientStatus.new(members)
	status = polled
	_pass_on_notices()
	if polled.state != state_before:
		state_changed.emit(polled.state)
	if status != polled or not _is_open:
		return false  # a signal's handler has stopped the client, or started it again
	if members.has("error"):
		_fail(members.error)
		return false
	return status.has_advanced


func _pass_on(notice: Phalanx.Notice) -> void:
	match notice.kind:
		Phalanx.NOTICE_ORDER_SEALED:
			order_sealed.emit(notice.sequence, notice.tick)
		Phalanx.NOTICE_DESYNC:
			desynced.emit(notice.tick, notice.detail)
		Phalanx.NOTICE_RESYNCED:
			resynced.emit(notice.tick)
		Phalanx.NOTICE_DISCONNECTED:
			disconnected.emit(notice.detail)
		Phalanx.NOTICE_RECONNECTED:
			_has_daemon_restarted = _has_daemon_restarted or notice.reason == "restarted"
			reconnected.emit()
		Phalanx.NOTICE_ORDER_LOST:
			order_lost.emit(notice.sequence, notice.reason)
	super(notice)
