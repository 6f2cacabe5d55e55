// An effect's mesh in one colour, such as an arrow.
shader_type spatial;
render_mode world_vertex_coords, cull_disabled;

#include "res://addons/phalanx/shaders/instance.gdshaderinc"

uniform vec4 phalanx_colour : source_color;

void vertex() {
	PhalanxInstance effect = phalanx_instance(INSTANCE_ID);
	VERTEX = effect.phase < 1.0 ? VERTEX + effect.shift : vec3(0.0);
}

void fragment() {
	ALBEDO = phalanx_colour.rgb;
}
