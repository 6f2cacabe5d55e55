extends CenterContainer
## Picks a seat, and where to play.

signal offline_chosen(seat: String)
signal daemon_chosen(address: String, seat: String, token: String, as_peer: bool)

@onready var _seats: OptionButton = %Seat
@onready var _address: LineEdit = %Address
@onready var _token: LineEdit = %Token
@onready var _problem: Label = %Problem


func _ready() -> void:
	(%Offline as Button).pressed.connect(func() -> void: offline_chosen.emit(_seat()))
	(%Thin as Button).pressed.connect(_join.bind(false))
	(%Peer as Button).pressed.connect(_join.bind(true))
	(%Back as Button).pressed.connect(hide)


func offer(setup: Phalanx.Setup) -> void:
	(%Title as Label).text = setup.name.capitalize()
	for team in setup.teams:
		_seats.add_item("Command " + team.name)
		_seats.set_item_metadata(_seats.item_count - 1, team.name)
	_seats.add_item("Only watch")
	_seats.set_item_metadata(_seats.item_count - 1, "")


func open(problem: String) -> void:
	_problem.text = problem
	_problem.visible = not problem.is_empty()
	show()


func _seat() -> String:
	return _seats.get_selected_metadata() if _seats.selected >= 0 else ""


func _join(as_peer: bool) -> void:
	open("Connecting…")
	daemon_chosen.emit(_address.text.strip_edges(), _seat(), _token.text.strip_edges(), as_peer)
