varying vec2 corner;
varying vec4 colour;

void main() {
  gl_FragColor = colour * (1.0 - smoothstep(0.15, 1.0, length(corner)));
}
