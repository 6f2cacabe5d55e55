// The ring under a selected unit.
shader_type spatial;
render_mode world_vertex_coords, unshaded;

#include "res://addons/phalanx/shaders/instance.gdshaderinc"

void vertex() {
	VERTEX += phalanx_instance(INSTANCE_ID).shift + vec3(0.0, 0.12, 0.0);
}

void fragment() {
	float radius = distance(UV, vec2(0.5));
	if (radius > 0.5 || radius < 0.38) {
		discard;
	}
	ALBEDO = vec3(1.0, 0.95, 0.55);
}
