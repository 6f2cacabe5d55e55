// A flat grid, raised by the map's heights and coloured by its tiles, its patches and the fog.
// Each `_area` is a grid's corner with the lowest x and y, and then its size, in metres.
shader_type spatial;
render_mode world_vertex_coords;

uniform vec4 map_area = vec4(0.0, 0.0, 1.0, 1.0);
uniform sampler2D tiles : hint_default_black, filter_nearest, repeat_disable;
uniform sampler2D palette : source_color, filter_nearest; // by tile; alpha is the roughness
uniform sampler2D levels : hint_default_black, filter_nearest, repeat_disable; // low and high byte
uniform vec2 height_range = vec2(0.0);
uniform vec4 patch_area = vec4(0.0, 0.0, 1.0, 1.0);
uniform sampler2D patches : source_color, hint_default_transparent, filter_linear, repeat_disable;
uniform bool has_fog = false;
uniform vec4 fog_area = vec4(0.0, 0.0, 1.0, 1.0);
uniform sampler2D fog : hint_default_black, filter_nearest, repeat_disable; // a byte of 1 is in sight

varying vec2 place; // the battle's x and y

vec2 uv_in(vec4 area, vec2 at) {
	return (at - area.xy) / area.zw;
}

float inside(vec2 uv) {
	return uv == clamp(uv, 0.0, 1.0) ? 1.0 : 0.0;
}

float level_at(ivec2 texel) {
	vec2 bytes = texelFetch(levels, clamp(texel, ivec2(0), textureSize(levels, 0) - 1), 0).rg;
	return (bytes.x + 256.0 * bytes.y) / 257.0;
}

float height_at(vec2 at) {
	vec2 grid = uv_in(map_area, at) * vec2(textureSize(levels, 0)) - 0.5;
	ivec2 low = ivec2(floor(grid));
	vec2 share = fract(grid);
	float south = mix(level_at(low), level_at(low + ivec2(1, 0)), share.x);
	float north = mix(level_at(low + ivec2(0, 1)), level_at(low + ivec2(1, 1)), share.x);
	return mix(height_range.x, height_range.y, mix(south, north, share.y));
}

float scatter(vec2 cell) {
	uvec2 bits = uvec2(ivec2(cell)) * uvec2(1597334673u, 3812015801u);
	return float(((bits.x ^ bits.y) * 1597334673u) >> 16u) / 65535.0;
}

float noise(vec2 at) {
	vec2 cell = floor(at);
	vec2 share = smoothstep(0.0, 1.0, at - cell);
	float south = mix(scatter(cell), scatter(cell + vec2(1.0, 0.0)), share.x);
	float north = mix(scatter(cell + vec2(0.0, 1.0)), scatter(cell + 1.0), share.x);
	return mix(south, north, share.y) - 0.5;
}

vec4 ground_at(ivec2 tile) {
	float index = texelFetch(tiles, clamp(tile, ivec2(0), textureSize(tiles, 0) - 1), 0).r;
	return texelFetch(palette, ivec2(int(index * 255.0 + 0.5), 0), 0);
}

float seen_at(ivec2 cell) {
	bool is_inside = cell == clamp(cell, ivec2(0), textureSize(fog, 0) - 1);
	return is_inside ? texelFetch(fog, cell, 0).r * 255.0 : 0.0;
}

// A driver may filter in 8 bits, which leaves nothing between 0 and 1.
float sight_at(vec2 at) {
	vec2 grid = uv_in(fog_area, at) * vec2(textureSize(fog, 0)) - 0.5;
	ivec2 low = ivec2(floor(grid));
	vec2 share = fract(grid);
	float south = mix(seen_at(low), seen_at(low + ivec2(1, 0)), share.x);
	float north = mix(seen_at(low + ivec2(0, 1)), seen_at(low + ivec2(1, 1)), share.x);
	return mix(south, north, share.y);
}

void vertex() {
	place = vec2(VERTEX.x, -VERTEX.z);
	if (height_range.y > height_range.x) {
		place = clamp(place, map_area.xy, map_area.xy + map_area.zw);
	}
	float height = height_at(place);
	VERTEX = vec3(place.x, height, -place.y);
	vec2 rise = vec2(height_at(place + vec2(1.0, 0.0)), height_at(place + vec2(0.0, 1.0))) - height;
	NORMAL = normalize(vec3(-rise.x, 1.0, rise.y));
}

void fragment() {
	float grain = noise(place * 1.3);
	vec2 grid = uv_in(map_area, place) * vec2(textureSize(tiles, 0)) - 0.5 + grain * 0.6;
	ivec2 low = ivec2(floor(grid));
	vec2 share = fract(grid);
	vec4 ground = mix(mix(ground_at(low), ground_at(low + ivec2(1, 0)), share.x),
			mix(ground_at(low + ivec2(0, 1)), ground_at(low + ivec2(1, 1)), share.x), share.y);

	vec2 patch_uv = uv_in(patch_area, place);
	vec4 painted = texture(patches, patch_uv);
	vec3 colour = mix(ground.rgb, painted.rgb, painted.a * inside(patch_uv));
	float light = 0.8 + 0.06 * grain + 0.07 * noise(place * 0.21) + 0.12 * noise(place * 0.035);
	if (has_fog) {
		light *= mix(0.68, 1.0, sight_at(place));
	}
	ALBEDO = colour * (OUTPUT_IS_SRGB ? light : pow(light, 2.2));
	ROUGHNESS = ground.a;
	SPECULAR = 0.5 * (1.0 - ground.a);
}
