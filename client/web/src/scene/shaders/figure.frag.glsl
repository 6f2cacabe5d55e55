varying vec3 colour;
varying vec3 fromEye;
varying float fade;

void main() {
#ifdef SHADOW
  gl_FragColor = vec4(0.04, 0.07, 0.12, 0.38 * (1.0 - fade));
#else
  vec3 facing = normalize(cross(dFdx(fromEye), dFdy(fromEye)));
  vec3 sky = mix(vec3(0.42, 0.42, 0.44), vec3(0.6, 0.64, 0.72), 0.5 + 0.5 * facing.z);
  vec3 sun = vec3(0.66, 0.59, 0.46) * max(dot(facing, TO_SUN), 0.0);
  gl_FragColor = vec4(hazed(colour * (sky + sun), fromEye), 1.0 - fade);
#endif
}
