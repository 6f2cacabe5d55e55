extends RefCounted
## What was drawn, judged by hue.

var image: Image


func _init(drawn: Image) -> void:
	image = drawn


func pixels_of(colour: Color) -> PackedVector2Array:
	var found: PackedVector2Array = []
	for y in image.get_height():
		for x in image.get_width():
			if has_hue(image.get_pixel(x, y), colour):
				found.append(Vector2(x + 0.5, y + 0.5))
	return found


## Not a number if there are no such pixels.
func centre_of(colour: Color) -> Vector2:
	var pixels := pixels_of(colour)
	var sum := Vector2.ZERO
	for pixel in pixels:
		sum += pixel
	return sum / float(pixels.size())


func bounds_of(colour: Color) -> Rect2:
	var pixels := pixels_of(colour)
	var bounds := Rect2(pixels[0], Vector2.ZERO) if pixels else Rect2()
	for pixel in pixels:
		bounds = bounds.expand(pixel)
	return bounds


static func has_hue(pixel: Color, colour: Color) -> bool:
	return pixel.s > 0.4 and pixel.v > 0.1 and absf(wrapf(pixel.h - colour.h, -0.5, 0.5)) < 0.035
