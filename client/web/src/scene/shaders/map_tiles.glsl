// Put before both of a map's shaders.
uniform highp usampler2D tiles;
uniform vec3 groundColours[MAX_GROUNDS];
uniform vec4 groundSurfaces[MAX_GROUNDS];  // how much is water, grass and stone; its lift in cm

const vec3 BARE_STONE = vec3(0.56, 0.53, 0.48);

// The grounds of the four tiles whose centres are round a place, and how near each is.
ivec4 groundsRound(vec2 groundCm, out vec4 weights) {
  ivec2 last = textureSize(tiles, 0) - 1;
  vec2 at = clamp(within(mapArea, groundCm) * vec2(last + 1) - 0.5, vec2(0.0), vec2(last));
  ivec2 low = ivec2(at), high = min(low + 1, last);
  vec2 far = fract(at), near = 1.0 - far;
  weights = vec4(near.x, far.x, near.x, far.x) * vec4(near.y, near.y, far.y, far.y);
  return ivec4(
      texelFetch(tiles, low, 0).r, texelFetch(tiles, ivec2(high.x, low.y), 0).r,
      texelFetch(tiles, ivec2(low.x, high.y), 0).r, texelFetch(tiles, high, 0).r);
}

float tileCm() {
  return mapArea.z / float(textureSize(tiles, 0).x);
}
