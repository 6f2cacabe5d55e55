// A disc on the ground: a distant unit, or with RING the mark under a selected one.
attribute vec4 path;  // from x and y, to x and y
attribute vec4 tint;  // colour, radius in cm

varying vec2 corner;
varying vec3 colour;

const float SMALLEST_RADIUS_PX = 1.1;

void main() {
  vec2 groundCm = mix(path.xy, path.zw, blend);
  vec3 centre = vec3(groundCm, heightAt(groundCm));
  float cmPerPx = distance(centre, cameraPosition) / focalLengthPx;
  corner = position.xy;
  colour = hazed(tint.rgb, centre - cameraPosition);
  centre.xy += corner * max(tint.a, SMALLEST_RADIUS_PX * cmPerPx);
  gl_Position = projectionMatrix * seenOnGround(vec3(centre.xy, heightAt(centre.xy)));
}
