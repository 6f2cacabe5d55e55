extends Node3D
## The sample's outline: a menu starts a battle, and the other nodes are pointed at it.

const Commander := preload("commander.gd")
const Hud := preload("hud/hud.gd")
const Menu := preload("hud/menu.gd")
const RtsCamera := preload("rts_camera.gd")

var battle: PhalanxBattle

@onready var _offline: PhalanxOfflineBattle = $Battle
@onready var _view: PhalanxView = $View
@onready var _ground: PhalanxGround = $Ground
@onready var _camera: RtsCamera = $Camera
@onready var _commander: Commander = $Commander
@onready var _hud: Hud = $Hud
@onready var _menu: Menu = $Menu


func _ready() -> void:
	_menu.offline_chosen.connect(play_offline)
	_menu.daemon_chosen.connect(join)
	_hud.menu_wanted.connect(_menu.open.bind(""))
	# Behind the menu, the bot plays both sides.
	_listen_to(_offline)
	play_offline("")
	if _offline.setup:
		_menu.offer(_offline.setup)
		_menu.open("")


func play_offline(seat: String) -> void:
	_offline.speed = 1.0
	_use(_offline, seat)


func join(address: String, seat: String, token: String, as_peer: bool) -> void:
	var client: PhalanxClient = PhalanxPeer.new() if as_peer else PhalanxThinClient.new()
	client.autostart = false
	client.address = address
	client.token = token
	client.reconnects = true
	add_child(client)
	_listen_to(client)
	_use(client, seat)


func _listen_to(next: PhalanxBattle) -> void:
	next.started.connect(_on_started)
	next.failed.connect(_menu.open)
	_hud.listen_to(next)


func _use(next: PhalanxBattle, seat: String) -> void:
	if battle:
		battle.stop()
	if battle is PhalanxClient:
		battle.queue_free()
	battle = next
	_view.battle = battle
	_ground.battle = battle
	_commander.battle = battle
	battle.seat = seat
	battle.start()


func _on_started() -> void:
	_menu.hide()
	# From behind our army, toward the middle of the field.
	var centre := Vector3.ZERO
	var units := 0
	for regiment in battle.get_regiments():
		centre += PhalanxSpace.to_godot(regiment.x_cm, regiment.y_cm) * regiment.alive
		units += regiment.alive
	centre /= maxi(units, 1)
	var middle := PhalanxSpace.to_rect(battle.setup.field).get_center()
	_camera.look_from_behind(centre, Vector3(middle.x, 0.0, middle.y) - centre)
