extends Control
## The score, the objectives, the news and the verdict. Its children do the rest.

signal menu_wanted

const Commander := preload("../commander.gd")
const RtsCamera := preload("../rts_camera.gd")
const NEWS_S := 6.0
const MAX_NEWS := 4
const OBJECTIVE_MARKS: PackedStringArray = ["•", "Done:", "Failed:"]

@export var commander: Commander
@export var camera: RtsCamera

@onready var _news: VBoxContainer = %News
@onready var _pause: Button = %Pause
@onready var _speed: Button = %Speed


func _ready() -> void:
	for part: Node in [%FieldMarks, %Minimap, %OrderBar, %Cards]:
		part.call(&"set_up", commander, camera)
	_pause.pressed.connect(_toggle_pause)
	_speed.pressed.connect(_speed_up)
	(%Menu as Button).pressed.connect(menu_wanted.emit)


func _process(_delta: float) -> void:
	var battle := commander.battle
	visible = battle != null and battle.setup != null
	if not visible:
		return
	(%Summary as Label).text = "\n".join(_summary_of(battle))
	(%Verdict as Label).text = _verdict_of(battle)
	(%Hint as Label).text = _hint()
	_pause.text = "Resume" if _is_paused() else "Pause"
	_speed.visible = battle is PhalanxOfflineBattle
	if battle is PhalanxOfflineBattle:
		_speed.text = "Speed ×%d" % maxf(battle.speed, 1.0)


func _unhandled_key_input(event: InputEvent) -> void:
	var key := event as InputEventKey
	if key.pressed and not key.echo and key.keycode == KEY_SPACE:
		_toggle_pause()
	elif key.pressed and key.keycode == KEY_ESCAPE:
		menu_wanted.emit()


func listen_to(battle: PhalanxBattle) -> void:
	battle.message_received.connect(tell)
	battle.order_refused.connect(_on_refusal)
	battle.game_event_happened.connect(_on_game_event)
	if battle is PhalanxClient:
		battle.desynced.connect(func(_tick: int, detail: String) -> void: tell(detail))


func tell(text: String) -> void:
	if _news.get_child_count() == MAX_NEWS:
		_news.get_child(0).free()
	var line := Label.new()
	line.text = text
	line.horizontal_alignment = HORIZONTAL_ALIGNMENT_CENTER
	line.autowrap_mode = TextServer.AUTOWRAP_WORD_SMART
	line.add_theme_font_size_override(&"font_size", 17)
	line.add_theme_constant_override(&"outline_size", 6)
	_news.add_child(line)
	line.create_tween().tween_callback(line.queue_free).set_delay(NEWS_S)


func _on_refusal(_sequence: int, _reason: String, detail: String) -> void:
	tell(detail)


func _on_game_event(event: Phalanx.GameEvent) -> void:
	var team_name := commander.battle.setup.teams[event.team].name
	if event.kind == Phalanx.GAME_ROUTED:
		tell("A regiment of %s routs" % team_name)
	elif event.kind == Phalanx.GAME_RALLIED:
		tell("A regiment of %s rallies" % team_name)


func _summary_of(battle: PhalanxBattle) -> PackedStringArray:
	var seconds := floori(float(battle.tick) / battle.setup.tick_rate_hz)
	var clock := "%d:%02d" % [floori(seconds / 60.0), seconds % 60]
	var lines: PackedStringArray = ["%s   %s" % [battle.setup.name.capitalize(), clock]]
	for team in battle.get_frame(["hud_teams"]).hud_teams:
		lines.append("%s: %d" % [battle.setup.teams[team.team].name.capitalize(), team.alive])
	var game := battle.get_game(["stocks", "objectives"])
	for stock in game.stocks:
		if stock.team == battle.team:
			lines.append("%s: %d" % [battle.catalogue.resources[stock.resource].name, stock.amount])
	for objective in game.objectives:
		var count := " (%d/%d)" % [objective.progress, objective.total] if objective.total else ""
		lines.append("%s %s%s" % [OBJECTIVE_MARKS[objective.state], objective.text, count])
	return lines


func _verdict_of(battle: PhalanxBattle) -> String:
	if battle.result:
		var winner := battle.result.winner
		var verdict := winner.capitalize() + " wins" if winner else "Nobody wins"
		return verdict + "\n" + battle.result.detail
	if battle is PhalanxClient and battle.status.state == Phalanx.CLIENT_WAITING:
		return "Waiting for the players"
	if battle is PhalanxClient and battle.status.state == Phalanx.CLIENT_RECONNECTING:
		return "Reconnecting…"
	return ""


func _hint() -> String:
	if commander.aimed:
		return "Click the target of %s." % commander.aimed.name.capitalize()
	if commander.selected:
		return "Right-click to move or attack, or right-drag a line. Ctrl fights; Shift queues."
	var camera_keys := "WASD moves the camera, Q and E turn it, and the wheel zooms."
	return camera_keys if commander.battle.team < 0 else "Click or drag to select. " + camera_keys


func _is_paused() -> bool:
	var battle := commander.battle
	if battle is PhalanxClient:
		return battle.status.state == Phalanx.CLIENT_PAUSED
	return (battle as PhalanxOfflineBattle).speed == 0.0


func _toggle_pause() -> void:
	var battle := commander.battle
	if battle is PhalanxClient:
		battle.set_paused(not _is_paused())
	else:
		(battle as PhalanxOfflineBattle).speed = 1.0 if _is_paused() else 0.0


func _speed_up() -> void:
	var battle := commander.battle as PhalanxOfflineBattle
	battle.speed = battle.speed * 2.0 if battle.speed in [1.0, 2.0] else 1.0
