extends "../support/suite.gd"
## Needs res://manual.gd, which is the first listing of docs/godot.md.


func test_the_first_listing_puts_both_armies_on_screen() -> void:
	var main: Node = add((load("res://manual.gd") as GDScript).new())
	var view: PhalanxView = main.find_children("*", "PhalanxView", true, false)[0]
	await until(func() -> bool: return view.get_drawn_count() > 0, "units")
	var shot := await screenshot("manual")
	for team in 2:
		expect(shot.pixels_of(view.get_team_color(team)).size() > 200, "team %d to show" % team)
