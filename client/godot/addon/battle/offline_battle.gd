@tool
class_name PhalanxOfflineBattle
extends PhalanxBattle
## A battle that runs inside the game, with no daemon. The editor shows its first tick.

const ScenarioFiles := preload("scenario_files.gd")
## A machine that cannot keep up plays more slowly, and still draws.
const MAX_STEPPING_USEC := 50_000
const MAX_CATCH_UP_S := 0.25

## With none, the built-in battle of 10,000.
@export_file_path("*.toml") var scenario := "":
	set(value):
		scenario = value
		_refresh_preview()
## Each is KEY=VALUE, as for [code]phalanx run --set[/code].
@export var overrides: PackedStringArray = []:
	set(value):
		overrides = value
		_refresh_preview()
## Whether the bot plays every team but the one in [member seat].
@export var bots := true
## At 0 the battle is paused, and moves only by [method step].
@export_range(0, 8, 0.25, "or_greater") var speed := 1.0
## That simulate. -1 is one for each CPU.
@export_range(-1, 256) var threads := 1

var _owed_ticks := 0.0
var _preview_error := ""
var _is_preview_due := false


func _init() -> void:
	if Engine.is_editor_hint():
		failed.connect(func(message: String) -> void: _preview_error = message)


func _get_configuration_warnings() -> PackedStringArray:
	return [_preview_error] if _preview_error else []


## Simulates [param count] ticks at once, or until the end.
func step(count := 1) -> void:
	for index in count:
		if not _simulate_tick():
			break
	_show()


## Lets the bot play a team, or takes the team back from it.
func set_bot(bot_team: int, plays: bool) -> void:
	if native.set_bot(bot_team, plays) == null:
		push_error("Phalanx: " + native.last_error())


## The whole state, for a saved game.
func snapshot() -> PackedByteArray:
	return native.snapshot() if setup else PackedByteArray()


## Goes on from a snapshot of the same scenario. If it is damaged, nothing changes.
func restore(bytes: PackedByteArray) -> bool:
	if native.restore(bytes) == null:
		push_error("Phalanx: " + native.last_error())
		return false
	setup = null
	result = null
	stopped.emit()
	tick = native.world_info().tick
	_show()
	return true


func _open() -> void:
	var options := {"overrides": overrides, "threads": threads}
	if scenario:
		options["path"] = ScenarioFiles.on_disk(scenario)
	if _checked(native.open_world(options)) == null:
		return
	var info := Phalanx.WorldInfo.new(native.world_info())
	for warning in info.warnings.split("\n", false):
		push_warning("Phalanx: " + warning)

	var names: PackedStringArray = []
	for each in info.team_count:
		names.append(native.team(each).name)
		native.set_bot(each, bots and names[each] != seat)
	if seat and seat not in names:
		_fail('there is no seat "%s"; the teams are %s' % [seat, ", ".join(names)])
	elif _checked(native.subscribe(names.find(seat), _subscription())):
		_owed_ticks = 0.0
		lag_ticks = 0.0
		_show()


func _advance(delta: float) -> void:
	var has_news: bool = _send_view()
	if result == null and speed > 0.0 and not Engine.is_editor_hint():
		_owed_ticks += minf(delta, MAX_CATCH_UP_S) * speed * setup.tick_rate_hz
		has_news = _owed_ticks > 0.0
		var deadline_usec := Time.get_ticks_usec() + MAX_STEPPING_USEC
		while _owed_ticks > 0.0 and Time.get_ticks_usec() < deadline_usec and _simulate_tick():
			_owed_ticks -= 1.0
		_owed_ticks = minf(_owed_ticks, 0.0)
		lag_ticks = -_owed_ticks
	if has_news:
		_show()


func _simulate_tick() -> bool:
	if (
		setup == null
		or _has_failed
		or native.world_info().is_finished
		or not _checked(native.step())
	):
		return false
	tick += 1
	_announce_tick(true)
	_pass_on_notices()
	return true


func _show() -> void:
	_take_frame()
	if setup and result == null and native.world_info().is_finished:
		_end(native.result())


## A world tells of every team's, the bot's among them.
func _pass_on(notice: Phalanx.Notice) -> void:
	if notice.team in [team, Phalanx.NO_TEAM] or team == Phalanx.NO_TEAM:
		super(notice)


func _refresh_preview() -> void:
	if Engine.is_editor_hint() and not _is_preview_due:
		_is_preview_due = true
		_preview.call_deferred()


func _preview() -> void:
	_is_preview_due = false
	if is_inside_tree():
		_preview_error = ""
		start()
		update_configuration_warnings()
