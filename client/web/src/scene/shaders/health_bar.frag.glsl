varying float along;
varying float across;
varying vec3 ratios;  // eased, true, opacity

void main() {
  vec3 remaining = mix(vec3(1.0, 0.6, 0.15), vec3(0.5, 0.95, 0.4), smoothstep(0.2, 0.7, ratios.y));
  vec3 colour = along < ratios.y ? remaining : along < ratios.x ? vec3(1.0) : vec3(0.08);
  gl_FragColor = vec4(colour * (1.0 - 0.6 * smoothstep(0.4, 1.0, abs(across))), 0.9 * ratios.z);
}
