varying vec2 corner;
varying vec3 colour;

void main() {
  float reach = length(corner);
  float inside = 1.0 - smoothstep(0.88, 1.0, reach);
#ifdef RING
  gl_FragColor = vec4(colour, inside * mix(0.25, 1.0, smoothstep(0.68, 0.8, reach)));
#else
  gl_FragColor = vec4(colour * (0.95 + 0.2 * dot(corner, TO_SUN.xy)), inside);
#endif
}
