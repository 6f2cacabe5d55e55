// A unit, posed from its vertex animation.
shader_type spatial;
render_mode world_vertex_coords, cull_disabled;

#include "res://addons/phalanx/shaders/instance.gdshaderinc"

uniform highp sampler2D phalanx_poses : filter_nearest, repeat_disable;
uniform int phalanx_poses_per_clip = 16;
uniform vec3 phalanx_model_scale = vec3(1.0);

uniform vec4 albedo_color : source_color = vec4(1.0);
uniform sampler2D albedo_texture : source_color, hint_default_white, filter_linear_mipmap;
uniform float roughness = 0.9;

varying vec4 team; // its colour, and how much of it this part takes
varying vec2 glow_and_shade;

const int CLIPS = 6;

vec4 pose_at(int index) {
	return texelFetch(phalanx_poses, ivec2(index & 2047, index >> 11), 0);
}

vec3 normal_in(float bytes) {
	int word = int(bytes);
	return vec3(ivec3(word, word >> 8, word >> 16) & ivec3(255)) / 127.0 - 1.0;
}

void vertex() {
	PhalanxInstance unit = phalanx_instance(INSTANCE_ID);
	float phase = (unit.code & 8) != 0 ? fract(unit.phase) : clamp(unit.phase, 0.0, 1.0);
	float place = phase * float(phalanx_poses_per_clip - 1);
	int before = min(int(place), phalanx_poses_per_clip - 2);
	int index = (VERTEX_ID * CLIPS + (unit.code & 7)) * phalanx_poses_per_clip + before;
	vec4 from = pose_at(index);
	vec4 to = pose_at(index + 1);
	float share = place - float(before);

	vec3 posed = mix(from.xyz, to.xyz, share);
	posed.y = mix(posed.y, -0.1, smoothstep(0.8, 1.0, unit.value)); // a corpse sinks away
	VERTEX = phalanx_point(unit, MODEL_MATRIX, posed * phalanx_model_scale);
	vec3 normal = mix(normal_in(from.w), normal_in(to.w), share) / phalanx_model_scale;
	NORMAL = normalize(phalanx_direction(unit, MODEL_MATRIX, normal));

	team = vec4(phalanx_team_colour(unit), COLOR.a);
	float flash = float(unit.code >> 16) / 255.0;
	bool is_selected = (unit.code & 16) != 0;
	bool is_dead = (unit.code & 7) == 4;
	glow_and_shade = is_dead ? vec2(0.0, 0.55) : vec2(0.35 * flash + (is_selected ? 0.2 : 0.0), 1.0);
	if (!OUTPUT_IS_SRGB) {
		COLOR.rgb = pow(COLOR.rgb, vec3(2.2));
	}
}

void fragment() {
	vec3 own = albedo_color.rgb * texture(albedo_texture, UV).rgb * COLOR.rgb;
	float brightness = max(own.r, max(own.g, own.b));
	ALBEDO = mix(own, team.rgb * (0.15 + brightness), team.a) * glow_and_shade.y;
	EMISSION = (ALBEDO + 0.3) * glow_and_shade.x;
	ROUGHNESS = roughness;
	SPECULAR = 0.2;
}
