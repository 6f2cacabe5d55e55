@tool
class_name PhalanxModel
extends Resource
## A unit's look: a scene, such as an imported glTF file, that is baked into vertex animation.

## Its meshes may be skinned, hang on bones, or be animated as nodes.
@export var scene: PackedScene
## For LOD 1, 2 and 3, with the same names of animations and parts. Where there is none, the one
## before it is simplified.
@export var lod_scenes: Array[PackedScene] = []
## The way that the scene faces. That of glTF is +z.
@export var front := Vector3.MODEL_FRONT
## Whether it is scaled to the unit type's height.
@export var fits_height := true
## Names of meshes' nodes or of materials, with * for any text, that take the team's colour. If
## nothing matches, all of the model is tinted a little.
@export var team_parts: PackedStringArray = ["*team*"]
## Names of nodes to leave out, with * for any text.
@export var hidden_parts: PackedStringArray = []
## In place of shaders/unit.gdshader, of which it can be a copy.
@export var shader: Shader

@export_group("Animations")
## Each is the name of an animation. An empty one is guessed from the names, such as "Walking".
@export var idle := ""
@export var move := ""
@export var attack := ""
@export var death := ""
@export var hit := ""
## How far into the attack the blow lands.
@export_range(0.05, 0.95) var strike_at := 0.5
## The baked poses of each clip. The shader blends between them.
@export_range(2, 64) var poses_per_clip := 16


func scene_for(lod: int) -> PackedScene:
	for index in range(mini(lod, lod_scenes.size()), 0, -1):
		if lod_scenes[index - 1]:
			return lod_scenes[index - 1]
	return scene
