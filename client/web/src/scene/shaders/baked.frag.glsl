uniform sampler2D picture;

varying vec4 coat;  // its own colour, and how far the team's dyes it
varying vec4 team;  // colour, hit flash
varying vec2 inPicture;
varying vec3 facing;
varying vec3 fromEye;
varying float fade;

void main() {
#ifdef SHADOW
  gl_FragColor = vec4(0.04, 0.07, 0.12, 0.38 * (1.0 - fade));
#else
  // The face's own normal points at the eye, so a cape is lit on both sides.
  vec3 outward = normalize(faceforward(facing, -cross(dFdx(fromEye), dFdy(fromEye)), facing));
  vec3 colour = coat.rgb;
#ifdef PICTURE
  vec4 texel = texture(picture, inPicture);
  colour *= texel.rgb;
#ifdef CUT_OUT
  if (texel.a < 0.5) discard;
#endif
#endif
  // The dye keeps the light and the dark of what was painted, whatever its hue.
  float light = max(colour.r, max(colour.g, colour.b));
  colour = mix(colour, team.rgb * (0.35 + 0.75 * light), coat.a);
  colour = mix(colour, vec3(1.0, 0.96, 0.85), 0.4 * team.a);
  vec3 sky = mix(vec3(0.42, 0.42, 0.44), vec3(0.6, 0.64, 0.72), 0.5 + 0.5 * outward.z);
  vec3 sun = vec3(0.66, 0.59, 0.46) * max(dot(outward, TO_SUN), 0.0);
  gl_FragColor = vec4(hazed(colour * (sky + sun), fromEye), 1.0 - fade);
#endif
}
