@tool
extends RefCounted
## Paints a scenario's terrain patches into one picture, for the ground's shader.

const PIXELS := 1024
const CIRCLE_CORNERS := 32


static func paint(
	patches: Array[Phalanx.TerrainPatch], styles: Array[Phalanx.ShapeStyle], into: ShaderMaterial
) -> void:
	if patches.is_empty() or styles.size() != patches.size():
		return
	var outlines: Array[PackedVector2Array] = []
	for patch in patches:
		outlines.append(_outline_of(patch.footprint))
	var area := _bounds_of(outlines)
	area = area.grow(area.size.length() / 100.0)
	var to_pixels := Transform2D().translated(-area.position).scaled(
		Vector2.ONE * PIXELS / area.size
	)

	var image := Image.create_empty(PIXELS, PIXELS, false, Image.FORMAT_RGBA8)
	image.fill(Color(PhalanxSpace.to_color(styles[0].colour), 0.0))
	for index in patches.size():
		_fill(image, to_pixels * outlines[index], PhalanxSpace.to_color(styles[index].colour))
	into.set_shader_parameter(&"patches", ImageTexture.create_from_image(image))
	var corner := area.position
	into.set_shader_parameter(&"patch_area", Vector4(corner.x, corner.y, area.size.x, area.size.y))


static func _outline_of(shape: Phalanx.Footprint) -> PackedVector2Array:
	var corners: PackedVector2Array = []
	if shape.is_circle:
		for corner in CIRCLE_CORNERS:
			corners.append(Vector2.from_angle(corner * TAU / CIRCLE_CORNERS) * shape.half_x_cm)
	else:
		var half := Vector2(shape.half_x_cm, shape.half_y_cm)
		corners = [half, Vector2(-half.x, half.y), -half, Vector2(half.x, -half.y)]
	var placed := Transform2D(shape.angle_rad, Vector2(shape.x_cm, shape.y_cm))
	return placed.scaled(Vector2.ONE / PhalanxSpace.CM_PER_M) * corners


static func _bounds_of(outlines: Array[PackedVector2Array]) -> Rect2:
	var bounds := Rect2(outlines[0][0], Vector2.ZERO)
	for outline in outlines:
		for corner in outline:
			bounds = bounds.expand(corner)
	return bounds


## The outline is convex, so each row has one run of pixels.
static func _fill(image: Image, outline: PackedVector2Array, colour: Color) -> void:
	var bounds := _bounds_of([outline])
	for row in range(roundi(bounds.position.y), roundi(bounds.end.y)):
		var run := Vector2(INF, -INF)
		for index in outline.size():
			var from := outline[index - 1]
			var to := outline[index]
			if (from.y <= row + 0.5) != (to.y <= row + 0.5):
				var x := remap(row + 0.5, from.y, to.y, from.x, to.x)
				run = Vector2(minf(run.x, x), maxf(run.y, x))
		if run.y > run.x:
			image.fill_rect(Rect2i(roundi(run.x), row, roundi(run.y) - roundi(run.x), 1), colour)
