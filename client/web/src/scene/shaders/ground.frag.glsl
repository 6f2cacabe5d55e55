uniform sampler2D noise;
uniform float cellSizeCm;  // 0 hides the grid

varying vec2 groundCm;

vec3 withGrid(vec3 colour) {
  if (cellSizeCm == 0.0) return colour;
  vec2 cell = groundCm / cellSizeCm;
  vec2 cellsPerPx = fwidth(cell);
  vec2 offPx = abs(fract(cell + 0.5) - 0.5) / cellsPerPx;
  float line = 1.0 - smoothstep(0.0, 1.0, min(offPx.x, offPx.y));
  float legible = 1.0 - smoothstep(0.15, 0.4, max(cellsPerPx.x, cellsPerPx.y));
  return mix(colour, vec3(1.0), 0.5 * line * legible);
}

#ifdef PATCH
varying vec4 patchColour;
varying vec2 localCm;
varying vec3 outline;  // half extents, 1 if round

vec4 surface(vec4 broad, vec4 middle, vec4 fine) {
  vec2 beyond = abs(localCm) - outline.xy;
  float outsideCm = outline.z > 0.5 ? length(localCm) - outline.x : max(beyond.x, beyond.y);
  outsideCm += 220.0 * (middle.g - 0.5) + 70.0 * (fine.g - 0.5);
  vec3 colour = patchColour.rgb * (0.7 + 0.3 * middle.r + 0.3 * fine.r);
  if (patchColour.a > 0.5) {
    float ripple = texture2D(noise, groundCm / vec2(2600.0, 1100.0) + 0.015 * nowS).b;
    vec3 water = patchColour.rgb * (0.85 + 0.3 * broad.r) + 0.2 * smoothstep(0.58, 0.75, ripple);
    colour = mix(water, vec3(0.66, 0.62, 0.47), smoothstep(-170.0, 0.0, outsideCm));
  }
  return vec4(colour, 0.92 * (1.0 - smoothstep(-30.0, 60.0, outsideCm)));
}
#else
vec4 surface(vec4 broad, vec4 middle, vec4 fine) {
  float dryness = smoothstep(0.3, 0.7, 0.65 * broad.r + 0.35 * middle.r);
  vec3 grass = mix(vec3(0.33, 0.46, 0.24), vec3(0.54, 0.57, 0.32), dryness);
  float bare = smoothstep(0.56, 0.66, 0.5 * broad.g + 0.38 * middle.b + 0.12 * fine.b);
  return vec4(mix(grass, vec3(0.58, 0.52, 0.37), 0.7 * bare) * (0.84 + 0.32 * fine.r), 1.0);
}
#endif

void main() {
  // From high up the broad pattern would be seen to repeat, so a broader one takes over.
  vec4 broad = mix(
      texture2D(noise, groundCm / 61000.0),
      texture2D(noise, turned(groundCm, 1.1) / 830000.0),
      0.75 * smoothstep(60000.0, 300000.0, cameraDistanceCm));
  vec4 colour = surface(
      broad,
      texture2D(noise, turned(groundCm, 0.6) / 9700.0),
      texture2D(noise, turned(groundCm, 2.1) / 1300.0));
  colour.rgb = hazed(withGrid(colour.rgb), vec3(groundCm, 0.0) - cameraPosition);
  gl_FragColor = colour;
}
