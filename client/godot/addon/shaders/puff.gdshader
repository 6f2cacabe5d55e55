// A soft disc that faces the camera. As a burst it grows, rises and fades.
shader_type spatial;
render_mode world_vertex_coords, unshaded, cull_disabled, depth_draw_never;

#include "res://addons/phalanx/shaders/instance.gdshaderinc"

uniform vec4 phalanx_colour : source_color;
uniform float opacity = 0.5;

varying float strength;

void vertex() {
	PhalanxInstance effect = phalanx_instance(INSTANCE_ID);
	float age = clamp(effect.phase, 0.0, 1.0);
	float radius = length(MODEL_MATRIX[1].xyz) * (0.7 + 0.6 * age);
	vec2 corner = (UV * 2.0 - 1.0) * radius;
	VERTEX = MODEL_MATRIX[3].xyz + effect.shift + vec3(0.0, radius * 0.6 * age, 0.0)
			+ INV_VIEW_MATRIX[0].xyz * corner.x + INV_VIEW_MATRIX[1].xyz * corner.y;
	strength = opacity * (1.0 - age);
}

void fragment() {
	ALBEDO = phalanx_colour.rgb;
	ALPHA = strength * (1.0 - smoothstep(0.15, 0.5, distance(UV, vec2(0.5))));
}
