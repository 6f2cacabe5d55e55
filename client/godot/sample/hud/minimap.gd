extends Control
## The whole field with north up, from the map's tiles and the frame's overview. A click goes there.

const Commander := preload("../commander.gd")
const RtsCamera := preload("../rts_camera.gd")
const PIXELS := 128
const REFRESH_S := 0.5
const OVERVIEW: PackedStringArray = [
	"overview_count",
	"overview_team",
	"overview_columns",
	"overview_rows",
	"overview_origin_x_cm",
	"overview_origin_y_cm",
	"overview_cell_cm",
]

var _commander: Commander
var _camera: RtsCamera
var _drawn_setup: Phalanx.Setup
var _land: Image
var _picture: ImageTexture
var _age_s := 0.0
## From Godot's x and z to the picture's pixels.
var _to_pixels := Transform2D()


func set_up(commander: Commander, camera: RtsCamera) -> void:
	_commander = commander
	_camera = camera


func _process(delta: float) -> void:
	var battle := _commander.battle
	if battle == null or battle.setup == null:
		return
	_age_s += delta
	if battle.setup != _drawn_setup:
		_drawn_setup = battle.setup
		_paint_land(battle.get_landscape(), _commander.ground.bounds)
		_age_s = REFRESH_S
	if _age_s >= REFRESH_S:
		_age_s = 0.0
		_paint_units(battle.get_frame(OVERVIEW))
	queue_redraw()


func _draw() -> void:
	if _picture == null:
		return
	draw_texture_rect(_picture, Rect2(Vector2.ZERO, size), false)
	var focus := _to_pixels * Vector2(_camera.focus.x, _camera.focus.z) * size / PIXELS
	var ahead := Vector2.UP.rotated(-_camera.yaw_rad) * 10.0
	var eye := focus - ahead
	draw_polyline(
		[eye + ahead.rotated(0.6) * 2, eye, eye + ahead.rotated(-0.6) * 2], Color.WHITE, 2
	)
	draw_rect(Rect2(Vector2.ZERO, size), Color(0.07, 0.08, 0.1), false, 4.0)


func _gui_input(event: InputEvent) -> void:
	var mouse := event as InputEventMouse
	if mouse and mouse.button_mask & MOUSE_BUTTON_MASK_LEFT:
		var place := _to_pixels.affine_inverse() * (mouse.position / size * PIXELS)
		_camera.focus = Vector3(place.x, 0.0, place.y)


func _paint_land(land: Phalanx.Landscape, bounds: Rect2) -> void:
	var side_m := maxf(bounds.size.x, bounds.size.y)
	var corner := bounds.get_center() - Vector2.ONE * side_m / 2
	_to_pixels = Transform2D().translated(-corner).scaled(Vector2.ONE * PIXELS / side_m)
	_land = Image.create_empty(PIXELS, PIXELS, false, Image.FORMAT_RGB8)
	_land.fill(Color(0.07, 0.08, 0.1) if land.tiles else PhalanxGround.PLAIN_COLOR.darkened(0.3))
	var origin_cm := Vector2(land.map_origin_x_cm, land.map_origin_y_cm)
	for y in PIXELS if land.tiles else 0:
		for x in PIXELS:
			var place := corner + Vector2(x + 0.5, y + 0.5) * side_m / PIXELS
			var tile := (
				(PhalanxSpace.to_cm(Vector3(place.x, 0, place.y)) - origin_cm) / land.tile_cm
			)
			if Rect2(0, 0, land.map_columns, land.map_rows).has_point(tile):
				var ground := land.grounds[land.tiles[int(tile.y) * land.map_columns + int(tile.x)]]
				_land.set_pixel(x, y, PhalanxSpace.to_color(ground.colour).darkened(0.3))


func _paint_units(frame: Phalanx.FrameInfo) -> void:
	var image: Image = _land.duplicate()
	var cell_px := ceili(frame.overview_cell_cm / PhalanxSpace.CM_PER_M * _to_pixels.x.x)
	for row in frame.overview_rows:
		for column in frame.overview_columns:
			var cell := row * frame.overview_columns + column
			if frame.overview_count[cell] == 0:
				continue
			var corner := PhalanxSpace.to_godot(
				frame.overview_origin_x_cm + column * frame.overview_cell_cm,
				frame.overview_origin_y_cm + (row + 1) * frame.overview_cell_cm
			)
			var pixel := Vector2i(_to_pixels * Vector2(corner.x, corner.z))
			var colour := _commander.view.get_team_color(frame.overview_team[cell]).lightened(0.15)
			image.fill_rect(Rect2i(pixel, Vector2i.ONE * cell_px), colour)
	_picture = ImageTexture.create_from_image(image)
