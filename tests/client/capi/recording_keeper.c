/* Saves a recording into a folder, under a name that is not ASCII, and opens it again. */
#include <phalanx_learning.h>
#include <stdio.h>

int main(int argc, char** argv) {
  if (argc != 3) {
    fputs("usage: recording_keeper SCENARIO FOLDER\n", stderr);
    return 2;
  }
  char path[4096];
  snprintf(path, sizeof path, "%s/M\xc3\xbcller.phx", argv[2]);
  const phalanx_world_options options = {.struct_size = sizeof options, .path = argv[1]};
  phalanx_world* world;
  phalanx_recording* recording;
  if (phalanx_world_load(&options, &world) || phalanx_world_step(world) ||
      phalanx_world_save_recording(world, path, 1) || phalanx_recording_open(path, &recording) ||
      phalanx_recording_close(recording) || phalanx_world_close(world)) {
    fprintf(stderr, "%s\n", phalanx_last_error());
    return 1;
  }
  return 0;
}
