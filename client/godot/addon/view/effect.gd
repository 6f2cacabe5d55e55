@tool
class_name PhalanxEffect
extends Resource
## How an attached effect, a burst or a popup looks: as a mesh, a scene, or both. With neither it is
## hidden.

## Drawn for every instance, with no script work. It faces +x, and 1 m is the effect's radius.
@export var mesh: Mesh
## For the mesh. Its shader includes instance.gdshaderinc. With none, the effect's colour.
@export var material: ShaderMaterial
## Any 3D scene, such as particles or a sound. Its copies are reused: each time, its particles,
## sounds and autoplay animations restart, and its root's method
## [code]phalanx_play(colour: Color, value: float)[/code] is called, if it has one.
@export var scene: PackedScene
## How many copies of the scene may play at once. Further instances go without.
@export_range(1, 1024) var max_scenes := 64
## How long a copy stays after its effect has ended, so that its particles and sounds can die out.
@export_range(0, 10, 0.1, "suffix:s") var linger := 0.0
## Whether the scene is scaled by the effect's radius in metres, or by a popup's scale.
@export var scales_scene := false
