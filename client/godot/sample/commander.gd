extends Node
## Turns the mouse into a selection of regiments, and into orders for them.

signal selection_changed
signal ordered(point: Vector3, is_attack: bool)

## A shorter drag is a click.
const DRAG_PX := 8.0

@export var view: PhalanxView
@export var ground: PhalanxGround

var battle: PhalanxBattle:
	set(value):
		battle = value
		select([])
## The ids of the selected regiments.
var selected: Array[int] = []
## The mouse button that is held, and where it went down and is now.
var drag_button := MOUSE_BUTTON_NONE
var drag_from := Vector2.ZERO
var drag_to := Vector2.ZERO
## The ability whose target the next click picks.
var aimed: Phalanx.AbilityInfo


func _unhandled_input(event: InputEvent) -> void:
	var button := event as InputEventMouseButton
	if button and button.pressed and button.button_index in [MOUSE_BUTTON_LEFT, MOUSE_BUTTON_RIGHT]:
		drag_button = button.button_index
		drag_from = button.position
		drag_to = button.position


## A drag that began on the field may end over the HUD.
func _input(event: InputEvent) -> void:
	var mouse := event as InputEventMouse
	if mouse == null or drag_button == MOUSE_BUTTON_NONE:
		return
	drag_to = mouse.position
	var button := event as InputEventMouseButton
	if button and not button.pressed and button.button_index == drag_button:
		if aimed:
			_cast_or_cancel()
		elif drag_button == MOUSE_BUTTON_LEFT:
			_select_dragged(button.shift_pressed)
		elif selected:
			_order_dragged(button.ctrl_pressed, button.shift_pressed)
		drag_button = MOUSE_BUTTON_NONE


func is_dragging(button: MouseButton) -> bool:
	return drag_button == button and drag_from.distance_to(drag_to) > DRAG_PX


func own_regiments() -> Array[Phalanx.HudRegiment]:
	return battle.get_regiments().filter(
		func(regiment: Phalanx.HudRegiment) -> bool:
			return regiment.team == battle.team and regiment.alive > 0
	)


func select(ids: Array[int], adds := false) -> void:
	var wanted := ids + selected if adds else ids
	var uids: PackedInt32Array = []
	selected = []
	for regiment in own_regiments():
		if regiment.id in wanted:
			selected.append(regiment.id)
			uids.append_array(range(regiment.first_uid, regiment.last_uid + 1))
	view.selection = uids
	aimed = null
	selection_changed.emit()


func give(order: PhalanxOrder) -> void:
	if selected:
		battle.give(order.for_units(view.selection))


func use_ability(ability: Phalanx.AbilityInfo) -> void:
	if ability.target == Phalanx.TARGET_CASTER:
		give(PhalanxOrder.cast(ability.name))
	else:
		aimed = ability


func _select_dragged(adds: bool) -> void:
	var uids: PackedInt32Array = []
	if is_dragging(MOUSE_BUTTON_LEFT):
		uids = view.units_in(Rect2(drag_from, drag_to - drag_from), battle.team)
	elif view.unit_at(drag_to):
		uids = [view.unit_at(drag_to).uid]
	var ids: Array[int] = []
	for regiment in own_regiments():
		if uids.bsearch(regiment.first_uid) < uids.bsearch(regiment.last_uid + 1):
			ids.append(regiment.id)
	select(ids, adds)


func _order_dragged(fights: bool, is_queued: bool) -> void:
	var from := ground.point_at(drag_from)
	var to := ground.point_at(drag_to)
	if not from.is_finite() or not to.is_finite():
		return
	var middle := from.lerp(to, 0.5)
	var order := PhalanxOrder.attack_move(middle) if fights else PhalanxOrder.move(middle)
	var unit := view.unit_at(drag_to)
	if is_dragging(MOUSE_BUTTON_RIGHT):
		# Drawn from left to right, the line faces away from the camera.
		order.facing(Vector3.UP.cross(to - from)).across(from.distance_to(to))
	elif (
		unit and battle.setup.teams[unit.team].alliance != battle.setup.teams[battle.team].alliance
	):
		order = _attack_on(unit)
		fights = true
	give(order.queued(is_queued))
	ordered.emit(middle, fights)


func _attack_on(unit: PhalanxUnit) -> PhalanxOrder:
	for regiment in battle.get_game(["sighted"]).sighted:
		if unit.uid >= regiment.first_uid and unit.uid <= regiment.last_uid:
			return PhalanxOrder.attack_regiment(regiment.id)
	return PhalanxOrder.attack_unit(unit.uid)


func _cast_or_cancel() -> void:
	var unit := view.unit_at(drag_to)
	var point := ground.point_at(drag_to)
	if drag_button == MOUSE_BUTTON_LEFT and aimed.target == Phalanx.TARGET_UNIT and unit:
		give(PhalanxOrder.cast(aimed.name).on(unit.uid))
	elif drag_button == MOUSE_BUTTON_LEFT and aimed.target == Phalanx.TARGET_PLACE:
		give(PhalanxOrder.cast(aimed.name).at(point))
	aimed = null
