attribute vec4 path;    // from x and y, to x and y
attribute vec4 health;  // eased ratio, true ratio, opacity, height above the ground

varying float along;
varying float across;
varying vec3 ratios;

void main() {
  vec2 groundCm = mix(path.xy, path.zw, blend);
  vec4 at = viewMatrix * vec4(groundCm, heightAt(groundCm) + health.w, 1.0);
  float cmPerPx = -at.z / focalLengthPx;
  float halfWidthPx = clamp(0.17 * health.w / cmPerPx, 4.0, 30.0);
  at.xy += position.xy * vec2(halfWidthPx, clamp(0.2 * halfWidthPx, 1.2, 3.0)) * cmPerPx;
  // Toward the eye: neighbours do not hide the bar, but a giant or a wall in front does.
  at.xyz -= normalize(at.xyz) * health.w;
  along = 0.5 + 0.5 * position.x;
  across = position.y;
  ratios = health.xyz;
  gl_Position = projectionMatrix * at;
}
