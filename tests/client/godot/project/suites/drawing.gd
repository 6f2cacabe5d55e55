extends "../support/suite.gd"

const Post := preload("../support/post.gd")
const Spark := preload("../support/spark.gd")
const ONE_MAN: PackedStringArray = ["regiments.host.size=[1,1]"]


func test_teams_have_their_colours_and_fog_hides_the_enemy() -> void:
	var battle := offline({"seat": ""})
	var view := watch(battle)
	var blue := view.get_team_color(battle.find_team("blue"))
	view.team_colors = {"red": Color.GREEN}
	var shot := await screenshot("teams")
	expect_near(shot.centre_of(Color.GREEN), camera.unproject_position(Vector3(-10, 1, 0)), 6)
	expect_near(shot.centre_of(blue), camera.unproject_position(Vector3(12, 1, 0)), 6)
	battle.seat = "red"
	battle.start()
	expect_equal((await screenshot("fog")).pixels_of(blue).size(), 0)


func test_motion_is_drawn_between_ticks() -> void:
	var battle := offline()
	var view := watch(battle)
	var red := view.get_team_color(battle.team)
	battle.give(PhalanxOrder.move(Vector3(5, 0, 0)).for_all())
	battle.step(20)
	var before := (await screenshot("before")).centre_of(red)
	battle.step(20)
	var after := (await screenshot("after")).centre_of(red)
	battle.lag_ticks = 10.0
	expect(after.x > before.x + 15.0, "a march")
	expect_near((await screenshot("between")).centre_of(red), before.lerp(after, 0.5), 2.0)


func test_units_are_picked_by_point_and_by_box_and_get_rings() -> void:
	var battle := offline({"seat": ""})
	var view := watch(battle)
	var plain := await screenshot("unselected")
	var last := view.get_unit(32)
	expect_equal(view.unit_at(camera.unproject_position(last.position + Vector3.UP * 1.5)).uid, 32)
	expect_equal(view.unit_at(Vector2(240, 5)), null)
	expect_equal(view.units_in(Rect2(480, 270, -240, -270)), PackedInt32Array(range(25, 33)))
	view.selection = view.units_in(Rect2(0, 0, 480, 270), battle.find_team("red"))
	expect_equal(view.selection, PackedInt32Array(range(1, 25)))
	var ring := Color(1.0, 0.95, 0.55)
	expect_equal(plain.pixels_of(ring).size(), 0)
	expect((await screenshot("selected")).pixels_of(ring).size() > 24, "rings")


func test_hurt_units_have_health_bars() -> void:
	var battle := offline()
	var view := watch(battle)
	_fight(battle)
	var red := view.get_team_color(battle.team)
	camera.look_at_from_position(Vector3(9, 3, 7), Vector3(9, 1, 0))
	var with_bars := (await screenshot("bars")).pixels_of(red).size()
	view.health_bar_lods = 0
	view.fill()
	expect((await screenshot("no_bars")).pixels_of(red).size() < with_bars, "bars to show")


func test_a_skinned_gltf_is_baked_scaled_turned_tinted_and_animated() -> void:
	var battle := offline({"overrides": ONE_MAN})
	var view := watch(battle)
	view.models = {"footman": _model(Post.new().as_scene())}
	var red := view.get_team_color(battle.team)
	_look_from_the_side()
	var standing := (await screenshot("standing")).bounds_of(red)
	expect_near(standing.size, Vector2(0.45, 1.8) * 27, 2.0)
	battle.give(PhalanxOrder.move(Vector3(5, 0, 0)).for_all())
	battle.step(10)
	var walking := (await screenshot("walking")).bounds_of(red)
	var foot := camera.unproject_position(view.get_unit(1).position)
	expect_near(walking.end.x - foot.x, (3.25 * 0.9) * 27, 4.0)


func test_far_units_have_the_model_of_their_lod() -> void:
	var battle := offline({"overrides": ONE_MAN})
	var view := watch(battle)
	var cube := MeshInstance3D.new()
	cube.name = "team"
	cube.mesh = BoxMesh.new()
	var model := _model(Post.new().as_scene())
	model.lod_scenes = [_packed(cube)]
	model.fits_height = false
	view.models = {"footman": model}
	_look_from_the_side()
	camera.position.z = 60.0
	await process_frame
	var far := (await screenshot("far")).bounds_of(view.get_team_color(battle.team))
	expect_near(far.size, Vector2.ONE * 27, 2.0)


func test_bursts_and_popups_play_in_a_limited_number_of_the_games_scenes() -> void:
	for effect_name: String in ["sparks", "damage"]:
		var battle := offline()
		var effect := PhalanxEffect.new()
		effect.scene = _packed(Spark.new())
		effect.max_scenes = 2
		var view := watch(battle)
		view.effects[effect_name] = effect
		Spark.plays.clear()
		_fight(battle)
		for tick in 90:
			battle.step()
			view.fill()
		var copies: Dictionary[int, bool] = {}
		for play in Spark.plays:
			copies[play.copy] = true
			expect_near(play.at, Vector3(10, 1, 0), 8.0)
			expect_equal(play.value, 20.0 if effect_name == "damage" else 0.0)
		expect(Spark.plays.size() > 2 and copies.size() == 2, "two copies to play again and again")
		view.free()


func test_a_scene_follows_an_attached_effect_and_lingers_after_it() -> void:
	var aura: PackedStringArray = ["presentation.types.footman.effects.aura=halo"]
	var battle := offline({"overrides": ONE_MAN + aura})
	var effect := PhalanxEffect.new()
	effect.scene = _packed(Spark.new())
	effect.linger = 0.2
	var view := watch(battle)
	view.effects = {"halo": effect}
	Spark.plays.clear()
	battle.give(PhalanxOrder.move(Vector3(-5, 0, 0)).for_all())
	for tick in 60:
		battle.step()
		view.fill()
	expect_equal(Spark.plays.size(), 1)
	var copy: Spark = instance_from_id(Spark.plays[0].copy)
	expect_near(copy.position * Vector3(1, 0, 1), Vector3(-5, 0, 0), 0.5)
	battle.give(PhalanxOrder.surrender())
	battle.step(2)
	view.fill()
	expect(copy.visible and not copy.emitting, "it to die out")
	await until(func() -> bool: return not copy.visible, "it to go")


func test_patches_obstacles_and_fog_are_on_the_ground() -> void:
	var overrides: PackedStringArray = [
		'terrain=[{name="pond", at_cm=[-1000, -500], radius_cm=200, cost=2}]',
		"presentation.terrain.pond.style=water",
		"obstacles=[{at_cm=[-600, 0], size_cm=[200, 200], height_cm=100}]",
	]
	var battle := offline({"overrides": overrides})
	watch(battle).free()
	var marker := BoxMesh.new()
	marker.material = StandardMaterial3D.new()
	marker.material.albedo_color = Color.MAGENTA
	var land := battle.get_landscape()
	var ground: PhalanxGround = add(PhalanxGround.new())
	ground.obstacle_meshes[land.obstacle_styles[0].style] = marker
	ground.battle = battle
	var shot := await screenshot("shapes")
	var water := PhalanxSpace.to_color(land.terrain_styles[0].colour)
	expect_near(shot.centre_of(water), camera.unproject_position(Vector3(-10, 0, 5)), 3.0)
	expect_near(shot.centre_of(Color.MAGENTA), camera.unproject_position(Vector3(-6, 0.5, 0)), 3.0)
	var seen := shot.image.get_pixelv(camera.unproject_position(Vector3(-10, 0, 0)))
	var unseen := shot.image.get_pixelv(camera.unproject_position(Vector3(10, 0, 0)))
	expect(unseen.v < 0.85 * seen.v, "fog")


func test_the_ground_has_the_maps_hills_and_colours() -> void:
	var raised := ["map.height_range_cm=[900, 4000]"]
	var battle := offline(
		{"scenario": "res://scenarios/ridge.toml", "seat": "", "overrides": raised}
	)
	watch(battle).free()
	var ground: PhalanxGround = add(PhalanxGround.new(), {"battle": battle})
	var land := battle.get_landscape()
	var water := land.grounds.find_custom(
		func(kind: Phalanx.Ground) -> bool: return kind.style == "water"
	)
	var pool := battle.on_ground(_middle_of_widest_run(land, water))
	expect(pool.y >= 9.0, "the map's heights")
	camera.look_at_from_position(pool + Vector3(0, 6, 6), pool)
	var middle := (await screenshot("ground")).image.get_pixel(240, 135)
	expect(Screenshot.has_hue(middle, PhalanxSpace.to_color(land.grounds[water].colour)), "water")
	expect_near(ground.point_at(Vector2(240, 135)), pool, 0.1)
	camera.look_at(camera.position + Vector3(0, 5, 1))
	expect_equal(ground.point_at(Vector2(240, 135)), Vector3.INF)


func _fight(battle: PhalanxOfflineBattle) -> void:
	battle.give(PhalanxOrder.attack_move(Vector3(12, 0, 0)).for_all())
	battle.step(150)


## A metre is then 27 pixels.
func _look_from_the_side() -> void:
	camera.set_orthogonal(10.0, 0.1, 100.0)
	camera.look_at_from_position(Vector3(-10, 1, 10), Vector3(-10, 1, 0))


static func _model(scene: PackedScene) -> PhalanxModel:
	var model := PhalanxModel.new()
	model.scene = scene
	return model


static func _packed(node: Node) -> PackedScene:
	var scene := PackedScene.new()
	scene.pack(node)
	node.free()
	return scene


static func _middle_of_widest_run(land: Phalanx.Landscape, ground: int) -> Vector3:
	var run := 0
	var widest := Vector2i.ZERO  # its length, and its last tile
	for index in land.tiles.size():
		run = run + 1 if land.tiles[index] == ground and index % land.map_columns > 0 else 0
		if run > widest.x:
			widest = Vector2i(run, index)
	var column := widest.y % land.map_columns + 1 - widest.x / 2.0
	var row := floorf(float(widest.y) / land.map_columns) + 0.5
	return PhalanxSpace.to_godot(
		land.map_origin_x_cm + column * land.tile_cm, land.map_origin_y_cm + row * land.tile_cm
	)
