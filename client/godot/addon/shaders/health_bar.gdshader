// A bar that faces the camera. What was just lost shows white.
shader_type spatial;
render_mode world_vertex_coords, unshaded, cull_disabled;

#include "res://addons/phalanx/shaders/instance.gdshaderinc"

varying flat vec2 ratios;
varying flat vec3 colour;

void vertex() {
	PhalanxInstance unit = phalanx_instance(INSTANCE_ID);
	float half_width = MODEL_MATRIX[0].x;
	vec2 corner = (UV * 2.0 - 1.0) * vec2(half_width, 0.04 + 0.04 * half_width);
	VERTEX = MODEL_MATRIX[3].xyz + unit.shift + INV_VIEW_MATRIX[0].xyz * corner.x
			+ INV_VIEW_MATRIX[1].xyz * corner.y;
	ratios = vec2(unit.value, unit.frame_phase);
	colour = mix(phalanx_team_colour(unit), vec3(1.0), 0.15);
}

void fragment() {
	ALBEDO = UV.x < ratios.x ? colour : vec3(UV.x < ratios.y ? 1.0 : 0.03);
}
