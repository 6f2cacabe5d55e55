// Put before every shader. Colours are in the screen's own space throughout.
uniform float nowS;
uniform float blend;  // 0 where the latest frame found things, 1 where it puts them
uniform float cameraDistanceCm;
uniform float focalLengthPx;
// An area is its corner and its size, which is 0 if there is no such picture.
uniform vec4 mapArea;
uniform vec2 heightRangeCm;  // the lowest, and how far the highest is above it
uniform highp usampler2D levels;
uniform bool fogged;
uniform vec4 fogArea;
uniform sampler2D fog;

const float TAU = 6.2831853;
const vec3 TO_SUN = vec3(-0.50, -0.42, 0.757);
const vec3 HAZE = vec3(0.76, 0.78, 0.68);

vec3 hazed(vec3 colour, vec3 fromEye) {
  return mix(colour, HAZE, 0.4 * smoothstep(0.95, 2.2, length(fromEye) / cameraDistanceCm));
}

vec2 turned(vec2 v, float rad) {
  float c = cos(rad), s = sin(rad);
  return vec2(c * v.x - s * v.y, s * v.x + c * v.y);
}

vec2 within(vec4 area, vec2 groundCm) {
  return (groundCm - area.xy) / area.zw;
}

// Clear outside its area.
vec4 pictureAt(sampler2D picture, vec4 area, vec2 groundCm) {
  if (area.z == 0.0) return vec4(0.0);
  vec2 uv = within(area, groundCm);
  return uv == clamp(uv, 0.0, 1.0) ? textureLod(picture, uv, 0.0) : vec4(0.0);
}

// As BattleMap.heightAt.
float heightAt(vec2 groundCm) {
  if (heightRangeCm.y == 0.0) return heightRangeCm.x;
  ivec2 last = textureSize(levels, 0) - 1;
  vec2 at = clamp(within(mapArea, groundCm) * vec2(last + 1) - 0.5, vec2(0.0), vec2(last));
  ivec2 low = ivec2(at), high = min(low + 1, last);
  vec4 corners = vec4(
      texelFetch(levels, low, 0).r, texelFetch(levels, ivec2(high.x, low.y), 0).r,
      texelFetch(levels, ivec2(low.x, high.y), 0).r, texelFetch(levels, high, 0).r);
  vec2 rows = mix(corners.xz, corners.yw, fract(at.x));
  return heightRangeCm.x + heightRangeCm.y * mix(rows.x, rows.y, fract(at.y)) / 65535.0;
}

// For what is painted on the ground: at the same pixel, but clear of the coarser ground that is drawn.
vec4 seenOnGround(vec3 at) {
  return viewMatrix * vec4(mix(at, cameraPosition, 0.02), 1.0);
}

vec3 inFog(vec3 colour, vec2 groundCm) {
  if (!fogged) return colour;
  float seen = 0.0;
  if (fogArea.z > 0.0) {
    // Four taps round off the cells' corners.
    vec2 off = 0.45 * fogArea.zw / vec2(textureSize(fog, 0));
    for (int tap = 0; tap < 4; tap++) {
      seen += 0.25 * pictureAt(fog, fogArea, groundCm + off).a;
      off = vec2(-off.y, off.x);
    }
  }
  vec3 dusk = mix(vec3(dot(colour, vec3(0.33))), colour, 0.62) * vec3(0.6, 0.63, 0.72);
  return mix(dusk, colour, smoothstep(0.1, 0.8, seen));
}
