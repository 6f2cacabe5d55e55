uniform sampler2D noise;
uniform float cellSizeCm;  // 0 hides the grid
uniform vec4 patchArea;
uniform sampler2D patchColours;
uniform sampler2D patchSurfaces;
uniform vec4 overviewArea;
uniform sampler2D overview;

varying vec3 placeCm;

// Clouds of three sizes.
struct Noise { vec4 broad, middle, fine; };

struct Cover {
  vec3 colour;
  vec3 surface;   // how much is water, grass and stone
  float wetness;  // how much of the surroundings is water
  vec3 light;
};

const vec3 OPEN_GROUND = vec3(0.435, 0.518, 0.278);
const vec3 SAND = vec3(0.68, 0.63, 0.46);

vec3 withGrid(vec3 colour) {
  if (cellSizeCm == 0.0) return colour;
  vec2 cell = placeCm.xy / cellSizeCm;
  vec2 cellsPerPx = fwidth(cell);
  vec2 offPx = abs(fract(cell + 0.5) - 0.5) / cellsPerPx;
  float line = 1.0 - smoothstep(0.0, 1.0, min(offPx.x, offPx.y));
  float legible = 1.0 - smoothstep(0.15, 0.4, max(cellsPerPx.x, cellsPerPx.y));
  return mix(colour, vec3(1.0), 0.5 * line * legible);
}

// A little to one side, which makes straight edges ragged.
vec2 wavered(Noise clouds, float byCm) {
  return placeCm.xy + byCm * (clouds.middle.gb + 0.6 * clouds.fine.gb - 0.8);
}

#ifdef MAP
uniform sampler2D farColours;
uniform sampler2D farSurfaces;
uniform sampler2D relief;  // sunlight, slope, height above the surroundings, height in the map
varying float liftCm;
varying vec3 rockColour;
varying float underground;

const float CONTOUR_CM = 200.0;
const float GRASS_MOTTLE = 0.55;  // little enough that it is not taken for hills

// The ground that has most of the four nearest tiles wins, which gives smooth and sharp borders.
void blendTiles(vec2 groundCm, float share, inout Cover cover) {
  vec4 weights;
  ivec4 grounds = groundsRound(groundCm, weights);
  vec3 colour = groundColours[grounds.x], surface = groundSurfaces[grounds.x].xyz;
  if (grounds != grounds.xxxx) {
    vec4 votes;
    for (int i = 0; i < 4; i++) votes[i] = dot(weights, vec4(equal(grounds, ivec4(grounds[i]))));
    votes *= votes;
    weights *= votes * votes;
    weights /= dot(weights, vec4(1.0));
    colour = surface = vec3(0.0);
    for (int i = 0; i < 4; i++) {
      colour += weights[i] * groundColours[grounds[i]];
      surface += weights[i] * groundSurfaces[grounds[i]].xyz;
    }
  }
  cover.colour = mix(cover.colour, colour, share);
  cover.surface = mix(cover.surface, surface, share);
}

// Faint lines of equal height, since from above a gentle hill is otherwise hard to see.
float contour() {
  float lines = placeCm.z / CONTOUR_CM + 0.37;
  float linesPerPx = fwidth(lines);
  float offPx = abs(fract(lines) - 0.5) / max(linesPerPx, 1e-5);
  float legible = smoothstep(0.001, 0.01, linesPerPx) * (1.0 - smoothstep(0.15, 0.35, linesPerPx));
  return (1.0 - smoothstep(0.2, 1.1, offPx)) * legible * smoothstep(4000.0, 16000.0, cameraDistanceCm);
}

Cover coverOf(Noise clouds) {
  vec2 uv = within(mapArea, placeCm.xy);
  vec4 far = texture2D(farSurfaces, uv);
  vec4 shape = texture2D(relief, uv);
  Cover cover = Cover(texture2D(farColours, uv).rgb, far.xyz, far.w, vec3(1.0));
  float nearness = 1.0 - smoothstep(0.4, 1.0, length(fwidth(placeCm.xy)) / tileCm());
  if (nearness > 0.0) blendTiles(wavered(clouds, 1.6 * min(tileCm(), 150.0)), nearness, cover);

  // Grass is drier up high, gives way to sand by the water, and cannot hold on a cliff.
  float grass = cover.surface.y;
  cover.colour *= mix(vec3(1.0), mix(vec3(0.9, 1.0, 0.92), vec3(1.22, 1.1, 1.08), shape.w), grass);
  float sand = grass * smoothstep(0.08, 0.4, cover.wetness + 0.4 * (clouds.middle.r - 0.5));
  float cliff = smoothstep(0.58, 0.76, 2.0 * shape.y + 0.25 * (clouds.fine.b - 0.5));
  cliff *= grass;
  cover.colour = mix(mix(cover.colour, SAND, 0.85 * sand), BARE_STONE, cliff);
  cover.surface.y *= (1.0 - sand) * (1.0 - cliff);
  cover.surface.z = max(cover.surface.z, cliff);
  float risen = smoothstep(0.0, 30.0, liftCm);
  cover.colour = mix(cover.colour, rockColour, risen);
  cover.surface = mix(cover.surface, vec3(0.0, 0.0, 1.0), risen);

  vec3 facet = normalize(cross(dFdx(placeCm), dFdy(placeCm)));
  float sun = mix(2.0 * shape.x, max(dot(facet, TO_SUN), 0.0) / TO_SUN.z, risen);
  sun = mix(sun, 1.0, 0.8 * cover.surface.x + 0.3 * cover.surface.z);
  cover.light = (vec3(0.44, 0.48, 0.56) + vec3(0.56, 0.52, 0.44) * sun) * (0.85 + 0.3 * shape.z);
  cover.light *= 1.0 - 0.16 * contour() * cover.surface.y;
  if (underground > 0.0 && facet.z < 0.01) {
    return Cover(vec3(0.36, 0.29, 0.22), vec3(0.0), 0.0, vec3(1.0 - 0.6 * underground));
  }
  return cover;
}
#else
const float GRASS_MOTTLE = 1.0;

Cover coverOf(Noise clouds) {
  return Cover(OPEN_GROUND, vec3(0.0, 1.0, 0.0), 0.0, vec3(1.0));
}
#endif

void addPatches(Noise clouds, inout Cover cover) {
  vec2 groundCm = wavered(clouds, 150.0);
  vec4 colour = pictureAt(patchColours, patchArea, groundCm);
  if (colour.a == 0.0) return;
  vec4 surface = pictureAt(patchSurfaces, patchArea, groundCm);
  cover.colour = cover.colour * (1.0 - colour.a) + colour.rgb;
  cover.surface = cover.surface * (1.0 - colour.a) + surface.xyz;
  cover.wetness = mix(cover.wetness, 0.85 * surface.x, surface.a);
}

vec3 landColour(Noise clouds, Cover cover) {
  float dryness = smoothstep(0.3, 0.7, 0.65 * clouds.broad.r + 0.35 * clouds.middle.r);
  vec3 grass = cover.colour * mix(vec3(0.76, 0.89, 0.86), vec3(1.24, 1.1, 1.15), dryness);
  float bare = smoothstep(0.56, 0.66, 0.5 * clouds.broad.g + 0.38 * clouds.middle.b + 0.12 * clouds.fine.b);
  grass = mix(grass, cover.colour * vec3(1.33, 1.0, 1.33), 0.55 * bare);
  grass = mix(cover.colour, grass, GRASS_MOTTLE);
  vec3 earth = cover.colour * (0.8 + 0.4 * clouds.middle.r);
  earth *= 1.0 + 0.5 * cover.surface.z * (clouds.fine.g - 0.5);
  return mix(earth, grass, cover.surface.y) * (0.84 + 0.32 * clouds.fine.r);
}

vec3 waterColour(Noise clouds, Cover cover) {
  // The larger clouds bend the ripples and calm some, so that a lake does not show them repeat.
  vec2 drift = 0.015 * nowS + 0.6 * clouds.broad.gb;
  float ripple = texture2D(noise, placeCm.xy / vec2(2600.0, 1100.0) + drift).b;
  ripple += 0.3 * (clouds.middle.g - 0.55);
  float depth = smoothstep(0.45, 1.0, cover.wetness);
  vec3 bed = SAND * (0.5 + clouds.fine.r);
  vec3 water = mix(mix(cover.colour * 1.15, bed, 0.28), cover.colour * 0.9, depth);
  return water * (0.88 + 0.24 * clouds.broad.r) + 0.14 * smoothstep(0.58, 0.75, ripple);
}

void main() {
  vec2 groundCm = placeCm.xy;
  // From high up the broad pattern would be seen to repeat, so a broader one takes over.
  vec4 broad = mix(
      texture2D(noise, groundCm / 61000.0),
      texture2D(noise, turned(groundCm, 1.1) / 830000.0),
      0.75 * smoothstep(60000.0, 300000.0, cameraDistanceCm));
  Noise clouds = Noise(
      broad,
      texture2D(noise, turned(groundCm, 0.6) / 9700.0),
      texture2D(noise, turned(groundCm + 0.6 * placeCm.z, 2.1) / 1300.0));
  Cover cover = coverOf(clouds);
  addPatches(clouds, cover);
  float water = smoothstep(0.2, 0.5, cover.surface.x);
  vec3 colour = cover.light * mix(landColour(clouds, cover), waterColour(clouds, cover), water);
  colour = hazed(withGrid(colour), placeCm - cameraPosition);
  vec4 crowd = pictureAt(overview, overviewArea, groundCm);
  gl_FragColor = vec4(inFog(colour, groundCm) * (1.0 - crowd.a) + crowd.rgb, 1.0);
}
