varying vec3 placeCm;

#ifdef MAP
uniform sampler2D noise;
attribute vec4 square;  // its corner, its side
varying float liftCm;
varying vec3 rockColour;  // of the highest ground nearby
varying float underground;

// Rock rises from the edge of its tiles, so it hides nothing that stands beside it.
float liftAt(vec2 groundCm) {
  vec4 weights;
  ivec4 grounds = groundsRound(groundCm, weights);
  vec4 lifts = vec4(groundSurfaces[grounds.x].w, groundSurfaces[grounds.y].w,
                    groundSurfaces[grounds.z].w, groundSurfaces[grounds.w].w);
  int highest = 0;
  for (int i = 1; i < 4; i++) highest = lifts[i] > lifts[highest] ? i : highest;
  rockColour = lifts[highest] > 0.0 ? groundColours[grounds[highest]] : BARE_STONE;
  float share = dot(weights, step(1.0, lifts));
  if (share <= 0.5) return 0.0;
  float crags = 0.65 + 0.7 * textureLod(noise, groundCm / 5300.0, 1.5).g;
  return dot(weights, lifts) / share * smoothstep(0.5, 1.0, share) * crags;
}

vec3 place() {
  vec2 farCorner = mapArea.xy + mapArea.zw;
  vec2 groundCm = min(square.xy + position.xy * square.z, farCorner);
  liftCm = liftAt(groundCm);
  underground = 0.0;
  float z = heightAt(groundCm) + liftCm;
  if (position.z == 0.0) return vec3(groundCm, z);
  // At the map's edge the skirt is the side of a slab.
  if (any(equal(groundCm, farCorner)) || any(equal(groundCm, mapArea.xy))) {
    underground = 1.0;
    return vec3(groundCm, heightRangeCm.x + min(heightRangeCm.y, 0.0) - 0.015 * mapArea.z);
  }
  return vec3(groundCm, z - liftCm - 0.06 * square.z);
}
#else
// The plain follows the camera, so it never ends.
vec3 place() {
  return vec3(cameraPosition.xy + position.xy * 4.0 * cameraDistanceCm, 0.0);
}
#endif

void main() {
  placeCm = place();
  gl_Position = projectionMatrix * viewMatrix * vec4(placeCm, 1.0);
}
