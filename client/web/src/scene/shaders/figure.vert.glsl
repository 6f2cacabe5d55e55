// A model's vertex.
attribute vec4 paint;
attribute vec2 hinge;
attribute vec3 swing;  // by the walk in radians, by the blow in radians, by the blow in cm
// One figure.
attribute vec4 origin;   // place and heading
attribute vec4 goal;
attribute vec4 tint;     // team colour, hit flash
attribute vec4 stretch;  // scale, death fade
attribute vec4 pose;     // Pose, when it began, how long its clip lasts; pitch

varying vec3 colour;
varying vec3 fromEye;
varying float fade;

const float MOVING = 1.0, WINDING_UP = 2.0, RECOVERING = 3.0, DEAD = 4.0;
const float DRAWN_BACK = -0.6;

// The weapon is drawn back in the wind-up, falls as that ends, and is slowly raised again.
float blow(float cycles) {
  if (pose.x == WINDING_UP) return DRAWN_BACK * smoothstep(0.0, 0.9, cycles);
  if (pose.x != RECOVERING) return 0.0;
  float t = fract(cycles);
  return mix(DRAWN_BACK, 1.0, smoothstep(0.0, 0.12, t)) * (1.0 - smoothstep(0.3, 0.9, t));
}

vec3 posed(vec3 at) {
  float cycles = (nowS - pose.y) / pose.z;
  float stride = pose.x == MOVING ? sin(TAU * cycles) : 0.06 * sin(TAU * cycles);
  float strike = blow(cycles);
  at.xz = hinge + turned(at.xz - hinge, -swing.x * stride - swing.y * strike);
  at.x += swing.z * strike;
  if (pose.x == DEAD) {
    at.yz = turned(at.yz, 1.45 * smoothstep(0.0, 1.0, cycles));
    at.z = 0.6 * at.z + 10.0;
  }
  return at;
}

void main() {
  vec4 place = mix(origin, goal, blend);
  vec3 at = posed(position) * stretch.xyz;
  at.xz = turned(at.xz, pose.w);
  at = vec3(turned(at.xy, place.w), at.z) + place.xyz;
  float groundCm = heightAt(at.xy);
#ifdef BENDS
  // Its z is counted from the ground under each vertex. Its foot is sunk, to leave no gap.
  if (at.z < 1.0) at.z -= heightRangeCm.y == 0.0 ? 0.0 : 60.0;
  at.z += groundCm;
#endif
  fade = stretch.w;
#ifdef SHADOW
  at.xy -= TO_SUN.xy * max(at.z - groundCm, 0.0) / TO_SUN.z;
  gl_Position = projectionMatrix * seenOnGround(vec3(at.xy, heightAt(at.xy)));
#else
  colour = paint.rgb * mix(vec3(1.0), tint.rgb, paint.a);
  // What is low down gets less of the sky.
  colour *= mix(0.72, 1.0, smoothstep(0.0, 110.0, at.z - groundCm));
  colour = mix(colour, vec3(1.0, 0.96, 0.85), 0.55 * tint.a);
  if (pose.x == DEAD) colour = mix(colour, vec3(0.25, 0.2, 0.16), 0.45);
#ifdef SCENERY
  colour = inFog(colour, at.xy);
#endif
  fromEye = at - cameraPosition;
  gl_Position = projectionMatrix * viewMatrix * vec4(at, 1.0);
#endif
}
