@tool
extends RefCounted
## The built-in figures, which stand in until a game has models. Each is a list of tapered rods, in
## metres, that faces +x.

const Bake := preload("bake.gd")
const Rod := preload("rod.gd")

const POSES_PER_CLIP := 9
const SIDES_BY_LOD: PackedInt32Array = [6, 4, 3, 3]
## Thinner rods are left out at each LOD.
const THINNEST_BY_LOD_M: PackedFloat32Array = [0.0, 0.03, 0.12, 0.2]

# Alpha is the share of the team's colour.
const TEAM := Color(0.85, 0.85, 0.85, 1.0)
const TEAM_DARK := Color(0.5, 0.5, 0.5, 1.0)
const SKIN := Color(0.87, 0.68, 0.53, 0.0)
const STEEL := Color(0.72, 0.74, 0.78, 0.0)
const WOOD := Color(0.5, 0.36, 0.2, 0.0)
const LEATHER := Color(0.3, 0.22, 0.16, 0.0)
const HIDE := Color(0.42, 0.28, 0.18, 0.0)
const STONE := Color(0.62, 0.6, 0.56, 0.0)

## Words in a mesh's name, by the figure that they suggest. With none, it is a swordsman.
const WORDS: Dictionary[String, String] = {
	"rider": "cavalry horse rider knight general",
	"archer": "archer bow mage",
	"spearman": "spear pike",
	"engine": "ram catapult engine cart",
	"building": "tower building keep hall house barracks farm mine wall",
}

static var _bakes: Dictionary[String, Bake] = {}


static func bake(style: Phalanx.AgentStyle, lod: int) -> Bake:
	var figure := _figure_for(style.mesh.to_lower())
	var key := "%s %d" % [figure, lod]
	if not _bakes.has(key):
		var baked := Bake.new(POSES_PER_CLIP)
		baked.lod = lod
		baked.height_m = {"rider": 2.6, "engine": 1.6, "building": 3.0}.get(figure, 1.8)
		baked.radius_m = 1.0 if figure == "building" else 0.0
		for rod in _rods_of(figure):
			if rod.thickness_m() >= THINNEST_BY_LOD_M[lod]:
				var transforms := _transforms_of(rod, figure in ["engine", "building"])
				baked.add_part(rod.arrays(SIDES_BY_LOD[lod]), null, rod.paint, transforms)
		_bakes[key] = baked
	return _bakes[key]


static func _figure_for(mesh_name: String) -> String:
	for figure in WORDS:
		if Array(WORDS[figure].split(" ")).any(mesh_name.contains):
			return figure
	return "swordsman"


static func _rods_of(figure: String) -> Array[Rod]:
	var shoulder := Vector3(0, 1.3, 0.28)
	match figure:
		"rider":
			return _rider()
		"engine":
			return _engine()
		"building":
			return _building()
		"archer":
			var grip := Vector3(0.48, 1.2, -0.15)
			var bow := _soldier(TEAM_DARK, 1.85)
			for tip: float in [0.55, -0.55]:
				var limb := Rod.new(grip, grip + Vector3(-0.2, tip, 0), 0.04, 0.02, WOOD)
				bow.append(limb.jointed(shoulder, 0.1, -0.6))
			bow.append(Rod.new(Vector3(0, 1.3, -0.25), grip, 0.07, 0.05, SKIN))
			bow[-1].jointed(shoulder, 0.1, -0.6)
			return bow
		"spearman":
			var spear := Rod.new(Vector3(-0.5, 0.6, 0.3), Vector3(1.3, 2.2, 0.3), 0.04, 0.025, WOOD)
			return _with_shield(spear.jointed(Vector3(0, 1, 0), 0.04, 0.7), 0.4)
	var sword := Rod.new(Vector3(0.25, 1, 0.32), Vector3(0.5, 1.8, 0.32), 0.05, 0.015, STEEL)
	return _with_shield(sword.jointed(shoulder, 0.25, 1.3), 0.32)


static func _soldier(helmet: Color, top_m: float) -> Array[Rod]:
	var rods: Array[Rod] = [
		Rod.new(Vector3(0, 0.6, 0), Vector3(0, 1.38, 0), 0.21, 0.28, TEAM),
		Rod.new(Vector3(0.02, 1.38, 0), Vector3(0.02, 1.58, 0), 0.11, 0.115, SKIN),
		Rod.new(Vector3(0, 1.54, 0), Vector3(0, top_m, 0), 0.17, 0.04, helmet),
	]
	for side: float in [-1.0, 1.0]:
		rods.append(_leg(Vector3(0, 0.7, 0.11 * side), LEATHER, side))
	return rods


static func _with_shield(weapon: Rod, radius_m: float) -> Array[Rod]:
	var rods := _soldier(STEEL, 1.8)
	var boss := Vector3(0.3, 1, -0.16)
	rods.append(Rod.new(boss, boss + Vector3(0.07, 0, -0.02), radius_m, radius_m * 0.8, TEAM_DARK))
	rods.append(weapon)
	return rods


static func _leg(hip: Vector3, paint: Color, phase: float) -> Rod:
	return Rod.new(Vector3(hip.x, 0, hip.z), hip, 0.07, 0.11, paint).jointed(hip, 0.6 * phase, 0.0)


static func _rider() -> Array[Rod]:
	var lance := Rod.new(Vector3(-0.5, 1.5, 0.34), Vector3(1.9, 2.5, 0.3), 0.045, 0.02, STEEL)
	var rods: Array[Rod] = [
		Rod.new(Vector3(-0.85, 1.15, 0), Vector3(0.7, 1.15, 0), 0.3, 0.33, HIDE),
		Rod.new(Vector3(-0.4, 1.15, 0), Vector3(0.3, 1.15, 0), 0.38, 0.39, TEAM_DARK),
		Rod.new(Vector3(0.55, 1.2, 0), Vector3(0.95, 1.85, 0), 0.23, 0.13, HIDE),
		Rod.new(Vector3(0.85, 1.88, 0), Vector3(1.32, 1.6, 0), 0.115, 0.08, HIDE),
		Rod.new(Vector3(0, 1.4, 0), Vector3(0, 2.15, 0), 0.21, 0.28, TEAM),
		Rod.new(Vector3(0, 2.15, 0), Vector3(0, 2.55, 0), 0.16, 0.08, STEEL),
		lance.jointed(Vector3(0, 1.7, 0), 0.03, 0.45),
	]
	for side: float in [-1.0, 1.0]:
		rods.append(_leg(Vector3(0.55, 1, 0.17 * side), HIDE, side))
		rods.append(_leg(Vector3(-0.65, 1, 0.17 * side), HIDE, -side))
	return rods


static func _engine() -> Array[Rod]:
	var arm := Rod.new(Vector3(0.3, 0.7, 0), Vector3(-0.8, 1.6, 0), 0.12, 0.1, WOOD)
	var rods: Array[Rod] = [
		Rod.new(Vector3(-0.9, 0.6, 0), Vector3(0.9, 0.6, 0), 0.42, 0.42, TEAM_DARK),
		arm.jointed(Vector3(0.3, 0.7, 0), 0.0, 1.2),
	]
	for x: float in [-0.6, 0.6]:
		rods.append(Rod.new(Vector3(x, 0.3, -0.55), Vector3(x, 0.3, 0.55), 0.3, 0.3, WOOD))
	return rods


static func _building() -> Array[Rod]:
	return [
		Rod.new(Vector3(0, -0.3, 0), Vector3(0, 2.1, 0), 1.0, 0.88, STONE),
		Rod.new(Vector3(0, 2.1, 0), Vector3(0, 3, 0), 1.1, 0.0, TEAM),
	]


static func _transforms_of(rod: Rod, is_rigid: bool) -> PackedFloat32Array:
	var transforms: PackedFloat32Array = []
	for clip: int in Bake.Clip.values():
		for pose in POSES_PER_CLIP:
			var phase := pose / (POSES_PER_CLIP - 1.0)
			var body := _ruin_at(clip, phase) if is_rigid else _body_at(clip, phase)
			Bake.append_transform(transforms, body * rod.swung(_swing_at(rod, clip, phase)))
	return transforms


static func _swing_at(rod: Rod, clip: int, phase: float) -> float:
	match clip:
		Bake.Clip.MOVE:
			return rod.walk_rad * sin(phase * TAU)
		Bake.Clip.WINDUP:  # back, and then through
			return rod.strike_rad * (0.6 * sin(phase * PI) - phase ** 4)
		Bake.Clip.RECOVER:
			return -rod.strike_rad * (1.0 - phase) ** 3
	return 0.0


static func _body_at(clip: int, phase: float) -> Transform3D:
	match clip:
		Bake.Clip.IDLE:
			return Transform3D(Basis(Vector3.BACK, 0.02 * sin(phase * TAU)))
		Bake.Clip.MOVE:
			return Transform3D(Basis(Vector3.BACK, -0.07), Vector3.UP * 0.05 * cos(phase * TAU * 2))
		Bake.Clip.DEATH:
			var fall := Basis(Vector3(0.6, 0, 0.8), phase * phase * 1.5)
			return Transform3D(fall, Vector3.UP * 0.15 * phase)
		Bake.Clip.HIT:
			return Transform3D(Basis(Vector3.BACK, 0.2 * sin(phase * PI)))
	return Transform3D.IDENTITY


static func _ruin_at(clip: int, phase: float) -> Transform3D:
	var height := 1.0 - 0.8 * phase if clip == Bake.Clip.DEATH else 1.0
	return Transform3D(Basis.from_scale(Vector3(1, height, 1)))
