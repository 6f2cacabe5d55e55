// A studio's model, whose frames are in a texture. studio/bake.ts says how.
uniform highp isampler2D frames;
uniform int vertices;
// A model's vertex.
attribute vec4 paint;
// One figure.
attribute vec4 origin;   // place and heading
attribute vec4 goal;
attribute vec4 tint;     // team colour, hit flash
attribute vec4 stretch;  // size, death fade
attribute vec4 play;     // the clip's first frame and its count of frames, when it began, its length
attribute vec4 flinch;   // its frame and its weight; whether the clip loops, whether the body topples

varying vec4 coat;
varying vec4 team;
varying vec2 inPicture;
varying vec3 facing;
varying vec3 fromEye;
varying float fade;

// The vertex's position and its normal.
mat2x3 vertexIn(float frame) {
  int at = int(frame) * vertices + gl_VertexID;
  ivec4 texel = texelFetch(frames, ivec2(at % TEXTURE_WIDTH, at / TEXTURE_WIDTH), 0);
  ivec3 bits = (ivec3(texel.w) >> ivec3(0, 5, 10)) & 31;
  return mat2x3(vec3(texel.xyz) / float(STEPS_PER_HEIGHT), vec3(bits - 15));
}

mat2x3 blended(mat2x3 from, mat2x3 to, float share) {
  return from + (to - from) * share;
}

mat2x3 posed() {
  float cycles = max(nowS - play.z, 0.0) / play.w;
  float share = flinch.z > 0.0 ? fract(cycles) : min(cycles, 1.0);
  float frame = share * (play.y - 1.0);
  mat2x3 vertex =
      blended(vertexIn(play.x + floor(frame)), vertexIn(play.x + ceil(frame)), fract(frame));
  if (flinch.y > 0.0) vertex = blended(vertex, vertexIn(round(flinch.x)), flinch.y);
  // A model with no clip for it falls on its side.
  float fallRad = flinch.w * 1.5 * smoothstep(0.0, 1.0, share);
  vertex[0].yz = turned(vertex[0].yz, fallRad);
  vertex[1].yz = turned(vertex[1].yz, fallRad);
  return vertex;
}

void main() {
  vec4 place = mix(origin, goal, blend);
  mat2x3 vertex = posed();
  vec3 at = vertex[0] * stretch.xyz;
  at = vec3(turned(at.xy, place.w), at.z) + place.xyz;
  fade = stretch.w;
#ifdef SHADOW
  at.xy -= TO_SUN.xy * max(at.z - heightAt(at.xy), 0.0) / TO_SUN.z;
  gl_Position = projectionMatrix * seenOnGround(vec3(at.xy, heightAt(at.xy)));
#else
  coat = paint;
  team = tint;
  inPicture = uv;
  facing = vec3(turned(vertex[1].xy, place.w), vertex[1].z);
  fromEye = at - cameraPosition;
  gl_Position = projectionMatrix * viewMatrix * vec4(at, 1.0);
#endif
}
