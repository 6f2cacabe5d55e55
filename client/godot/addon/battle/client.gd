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

## After a hitch, the ticks that do not fit in this time wait for the next drawn frame.
const MAX_POLLING_USEC := 50_000

## HOST:PORT
@export var address := "127.0.0.1:7777"
@export var player_name := ""
## From [code]phalanx token[/code], if the daemon has a secret.
@export var token := ""
## If off, the match waits for [method set_ready].
@export var starts_ready := true

## As of the last poll.
var status := Phalanx.ClientStatus.new()

var _previous_tick := 0


func set_ready(is_ready: bool) -> void:
	link.set_ready(is_ready)


## Asks the daemon, whose answer comes through [signal noticed].
func set_paused(is_paused: bool) -> void:
	link.set_paused(is_paused)


## For a lobby or a score. Null if there is no such team, or not yet.
func get_seat(seat_team: int) -> Phalanx.Seat:
	var members: Variant = link.seat(seat_team)
	return Phalanx.Seat.new(members) if members != null else null


@abstract func _is_peer() -> bool


func _options() -> Dictionary:
	return {
		"address": address,
		"name": player_name,
		"token": token,
		"seats": [seat] if seat else [],
		"flags": 0 if starts_ready else Phalanx.CLIENT_FLAG_UNREADY,
	}


func _open() -> void:
	status = Phalanx.ClientStatus.new()
	_checked(link.open_client(_is_peer(), _options(), _subscription()))


func _advance(_delta: float) -> void:
	var wants_frame: bool = setup != null and _send_view()
	var deadline_usec := Time.get_ticks_usec() + MAX_POLLING_USEC
	while _is_polling() and Time.get_ticks_usec() < deadline_usec and _poll():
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
		var members: Variant = link.result()
		_end(members if members != null else {"tick": tick, "cause": status.end_reason})


func _is_polling() -> bool:
	return _is_open and status.state != Phalanx.CLIENT_ENDED


## Whether a new tick or frame has come.
func _poll() -> bool:
	var members: Dictionary = link.poll()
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
	super(notice)
