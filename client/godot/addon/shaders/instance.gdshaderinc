// What a PhalanxView gives the shader of any instance. Use it with render_mode world_vertex_coords.

uniform highp sampler2D phalanx_details : filter_nearest, repeat_disable;
uniform float phalanx_lag_ticks;
uniform float phalanx_overtime_ticks;
uniform vec4 phalanx_team_colours[32] : source_color;

struct PhalanxInstance {
	// From the instance's transform, which is that of the last frame, to the moment on screen.
	vec3 shift;
	float turn_rad;
	// From 0 to 1 through a unit's clip or a burst's life. It goes on rising after that.
	float phase;
	float frame_phase; // as of the last frame; for a health bar, its eased ratio
	// For a unit, its clip in bits 0 to 2, whether that loops in bit 3, whether it is selected in
	// bit 4, its team in bits 8 to 15 and its hit flash in bits 16 to 23. For an effect, a serial.
	int code;
	float value; // a corpse's fade, a health bar's ratio, or a popup's number
};

PhalanxInstance phalanx_instance(int id) {
	ivec2 texel = ivec2((id & 255) * 2, id >> 8);
	vec4 back = texelFetch(phalanx_details, texel, 0) * -phalanx_lag_ticks;
	vec4 state = texelFetch(phalanx_details, texel + ivec2(1, 0), 0);
	float phase = state.x + state.y * (phalanx_overtime_ticks - phalanx_lag_ticks);
	return PhalanxInstance(back.xyz, back.w, phase, state.x, int(state.z), state.w);
}

vec3 phalanx_direction(PhalanxInstance unit, mat4 model, vec3 direction) {
	vec3 world = mat3(model) * direction;
	float c = cos(unit.turn_rad);
	float s = sin(unit.turn_rad);
	return vec3(c * world.x + s * world.z, world.y, c * world.z - s * world.x);
}

vec3 phalanx_point(PhalanxInstance unit, mat4 model, vec3 point) {
	return model[3].xyz + unit.shift + phalanx_direction(unit, model, point);
}

vec3 phalanx_team_colour(PhalanxInstance unit) {
	return phalanx_team_colours[(unit.code >> 8) & 31].rgb;
}
