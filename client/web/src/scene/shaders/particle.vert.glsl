attribute vec4 source;  // place, time of birth
attribute vec4 drift;   // velocity, lifetime
attribute vec4 tint;    // colour, opacity
attribute vec4 manner;  // first radius, last radius, gravity, glow

varying vec2 corner;
varying vec4 colour;

void main() {
  float ageS = nowS - source.w;
  float age = ageS / drift.w;
  vec3 at = source.xyz + drift.xyz * ageS;
  at.z = max(at.z - 0.5 * manner.z * ageS * ageS, heightAt(at.xy) + 5.0);
  float radius = age < 0.0 || age > 1.0 ? 0.0 : mix(manner.x, manner.y, sqrt(age));
  vec4 seen = viewMatrix * vec4(at, 1.0);
  // Nearer by its radius, so that the ground does not cut it off.
  seen.xyz += vec3(position.xy * radius, 0.0) - normalize(seen.xyz) * radius;
  corner = position.xy;
  // Premultiplied: a glow adds light and hides nothing.
  colour = vec4(tint.rgb, 1.0 - manner.w) * tint.a * (1.0 - age * age);
  gl_Position = projectionMatrix * seen;
}
