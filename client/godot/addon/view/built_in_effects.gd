@tool
extends RefCounted
## The looks of the effects that a game has not assigned.

const PUFF := preload("../shaders/puff.gdshader")
const POPUP := preload("popup.tscn")
## Half the length and the radius of each solid shape, for an effect's radius of 1.
const RODS: Dictionary[String, Vector2] = {
	"arrow": Vector2(1.3, 0.09),
	"bolt": Vector2(1.3, 0.25),
	"boulder": Vector2(0.8, 0.9),
	"beam": Vector2(0.5, 0.4),
}
const GLOWING: PackedStringArray = ["sparks", "blast", "fire"]


static func for_effect(effect_name: String) -> PhalanxEffect:
	var effect := PhalanxEffect.new()
	if RODS.has(effect_name):
		effect.mesh = _rod(RODS[effect_name], 0.5 if effect_name == "beam" else 0.0)
	elif effect_name != "trail":
		effect.mesh = QuadMesh.new()
		effect.material = ShaderMaterial.new()
		effect.material.shader = PUFF
		effect.material.set_shader_parameter(&"opacity", 0.85 if effect_name in GLOWING else 0.35)
	return effect


static func for_popup() -> PhalanxEffect:
	var effect := PhalanxEffect.new()
	effect.scene = POPUP
	effect.max_scenes = 24
	effect.scales_scene = true
	return effect


static func _rod(size: Vector2, centre_x: float) -> Mesh:
	var rod := CylinderMesh.new()
	rod.height = 2.0 * size.x
	rod.top_radius = size.y
	rod.bottom_radius = size.y
	rod.radial_segments = 4
	rod.rings = 0
	var tool := SurfaceTool.new()
	tool.append_from(rod, 0, Transform3D(Basis(Vector3.FORWARD, PI / 2), Vector3.RIGHT * centre_x))
	return tool.commit()
