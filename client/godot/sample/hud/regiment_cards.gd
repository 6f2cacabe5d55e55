extends HFlowContainer
## A card for each of our regiments, with its strength and morale. A click selects it, and a double
## click also goes there.

const Commander := preload("../commander.gd")
const RtsCamera := preload("../rts_camera.gd")
const CARD_SIZE := Vector2(78, 50)
const MAX_CARDS := 39

var _commander: Commander
var _camera: RtsCamera
var _regiments: Array[Phalanx.HudRegiment] = []
var _states: Dictionary[int, Phalanx.RegimentState] = {}


func set_up(commander: Commander, camera: RtsCamera) -> void:
	_commander = commander
	_camera = camera
	for index in MAX_CARDS:
		var card := Control.new()
		card.custom_minimum_size = CARD_SIZE
		card.draw.connect(_draw_card.bind(card, index))
		card.gui_input.connect(_on_card_input.bind(index))
		add_child(card)


func _process(_delta: float) -> void:
	if _commander.battle == null:
		return
	_regiments = _commander.own_regiments()
	_states.clear()
	for state in _commander.battle.get_game(["regiments"]).regiments:
		_states[state.id] = state
	for card: Control in get_children():
		card.visible = card.get_index() < _regiments.size()
		card.queue_redraw()


func _draw_card(card: Control, index: int) -> void:
	var battle := _commander.battle
	if index >= _regiments.size() or battle.setup == null:
		return
	var regiment := _regiments[index]
	var state: Phalanx.RegimentState = _states.get(regiment.id, Phalanx.RegimentState.new())
	var width := CARD_SIZE.x - 10
	var lines: PackedStringArray = [
		battle.setup.agent_styles[regiment.type].name.capitalize(),
		"routing" if state.is_routing else str(regiment.alive),
	]
	card.draw_rect(Rect2(Vector2.ZERO, CARD_SIZE), Color(0.07, 0.08, 0.1, 0.85))
	for line in lines.size():
		var at := Vector2(5, 15 + 15 * line)
		card.draw_string(get_theme_default_font(), at, lines[line], 0, width, 12)
	var strength := float(regiment.alive) / (regiment.last_uid - regiment.first_uid + 1)
	var colour := _commander.view.get_team_color(regiment.team)
	card.draw_rect(Rect2(5, 35, width * strength, 4), colour)
	if state.morale > 0.0:
		var morale := minf(state.morale / battle.catalogue.types[regiment.type].morale, 1.0)
		card.draw_rect(Rect2(5, 41, width * morale, 4), Color.GOLD)
	if regiment.id in _commander.selected:
		card.draw_rect(
			Rect2(Vector2.ONE, CARD_SIZE - Vector2(2, 2)), Color(1, 0.95, 0.55), false, 2
		)


func _on_card_input(event: InputEvent, index: int) -> void:
	var button := event as InputEventMouseButton
	if button and button.pressed and button.button_index == MOUSE_BUTTON_LEFT:
		var regiment := _regiments[index]
		_commander.select([regiment.id], button.shift_pressed)
		if button.double_click:
			_camera.focus = PhalanxSpace.to_godot(regiment.x_cm, regiment.y_cm)
