extends HFlowContainer
## A button for each order that needs no place, and for each ability of the selected regiments.

const Commander := preload("../commander.gd")

var _commander: Commander
var _ability_buttons: Dictionary[int, Button] = {}


func set_up(commander: Commander, _camera: Camera3D) -> void:
	_commander = commander
	commander.selection_changed.connect(_rebuild)


func _process(_delta: float) -> void:
	if _ability_buttons.is_empty():
		return
	for button: Button in _ability_buttons.values():
		button.disabled = true
	for cooldown in _commander.battle.get_game(["cooldowns"]).cooldowns:
		if cooldown.ready_units > 0 and cooldown.regiment in _commander.selected:
			if _ability_buttons.has(cooldown.ability):
				_ability_buttons[cooldown.ability].disabled = false


func _rebuild() -> void:
	for child in get_children():
		child.queue_free()
	_ability_buttons.clear()
	if _commander.selected.is_empty():
		return
	var orders: Dictionary[String, PhalanxOrder] = {
		"Stop": PhalanxOrder.stop(),
		"Hold": PhalanxOrder.hold(),
		"Line": PhalanxOrder.set_formation(Phalanx.FORMATION_LINE),
		"Column": PhalanxOrder.set_formation(Phalanx.FORMATION_COLUMN),
		"Wedge": PhalanxOrder.set_formation(Phalanx.FORMATION_WEDGE),
		"Box": PhalanxOrder.set_formation(Phalanx.FORMATION_BOX),
	}
	for label in orders:
		_add_button(label, _commander.give.bind(orders[label]))
	var catalogue := _commander.battle.catalogue
	for regiment in _commander.own_regiments():
		if regiment.id not in _commander.selected or regiment.type >= catalogue.types.size():
			continue
		for number in catalogue.types[regiment.type].abilities:
			if not _ability_buttons.has(number):
				var ability := catalogue.abilities[number]
				var use := _commander.use_ability.bind(ability)
				_ability_buttons[number] = _add_button(ability.name.capitalize(), use)
				_ability_buttons[number].add_theme_color_override(&"font_color", Color.GOLD)


func _add_button(label: String, action: Callable) -> Button:
	var button := Button.new()
	button.text = label
	button.focus_mode = FOCUS_NONE
	button.pressed.connect(action)
	add_child(button)
	return button
