@tool
extends PhalanxView
## Says what the editor shows.


func fill() -> void:
	super()
	if Engine.is_editor_hint():
		print("the editor shows %d units" % get_drawn_count())
