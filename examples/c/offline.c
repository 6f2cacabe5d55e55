/* Steps a scenario and prints its hash log, as `phalanx run --hashes` writes it. */
#include <inttypes.h>
#include <phalanx.h>
#include <stdio.h>
#include <stdlib.h>

static void check(phalanx_error error) {
  if (error == PHALANX_OK) return;
  fprintf(stderr, "%s error: %s\n", phalanx_error_name(error), phalanx_last_error());
  exit(2);
}

int main(int argc, char** argv) {
  if (argc != 3) {
    fputs("usage: offline SCENARIO TICKS\n", stderr);
    return 2;
  }
  const unsigned long last_tick = strtoul(argv[2], NULL, 10);
  const phalanx_world_options options = {.struct_size = sizeof options, .path = argv[1]};
  phalanx_world* world;
  check(phalanx_world_load(&options, &world));

  for (;;) {
    phalanx_world_info info = {.struct_size = sizeof info};
    uint64_t state_hash, grid_hash;
    check(phalanx_world_get_info(world, &info));
    check(phalanx_world_get_hashes(world, &state_hash, &grid_hash));
    printf("%" PRIu32 " %016" PRIx64 " %016" PRIx64 "\n", info.tick, state_hash, grid_hash);
    if (info.is_finished || info.tick >= last_tick) break;
    check(phalanx_world_step(world));
  }
  check(phalanx_world_close(world));
  return 0;
}
