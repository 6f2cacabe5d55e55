// Put before every shader. Colours are in the screen's own space throughout.
uniform float nowS;
uniform float blend;  // 0 where the latest frame found things, 1 where it puts them
uniform float cameraDistanceCm;
uniform float focalLengthPx;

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
