varying vec2 groundCm;

#ifdef PATCH
attribute vec4 place;   // centre, angle, 1 if round
attribute vec4 extent;  // half extents
attribute vec4 tint;    // colour, 1 for water
varying vec4 patchColour;
varying vec2 localCm;
varying vec3 outline;
const float FRINGE_CM = 150.0;
#endif

void main() {
#ifdef PATCH
  localCm = position.xy * (extent.xy + FRINGE_CM);
  groundCm = place.xy + turned(localCm, place.z);
  outline = vec3(extent.xy, place.w);
  patchColour = tint;
#else
  // The ground follows the camera, so it never ends.
  groundCm = cameraPosition.xy + position.xy * 4.0 * cameraDistanceCm;
#endif
  gl_Position = projectionMatrix * viewMatrix * vec4(groundCm, 0.0, 1.0);
}
