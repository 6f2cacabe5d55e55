/* A renderer's loop without the drawing: it follows a daemon's match through its frames. */
#define _POSIX_C_SOURCE 200809L /* NOLINT(bugprone-reserved-identifier) */
#include <phalanx.h>
#include <stdio.h>
#include <stdlib.h>

#ifdef _WIN32
#include <windows.h>
static void wait_for_the_display(void) { Sleep(16); }
#else
#include <time.h>
static void wait_for_the_display(void) { nanosleep(&(struct timespec){.tv_nsec = 16000000}, NULL); }
#endif

static void check(phalanx_error error) {
  if (error == PHALANX_OK) return;
  fprintf(stderr, "%s error: %s\n", phalanx_error_name(error), phalanx_last_error());
  exit(3);
}

static void draw(phalanx_frame* frame) {
  phalanx_frame_info info = {.struct_size = sizeof info};
  check(phalanx_frame_get_info(frame, &info));
  unsigned agents = 0;
  double sum_x_cm = 0;
  for (uint32_t number = 0; number < info.agent_batch_count; ++number) {
    phalanx_agent_batch batch = {.struct_size = sizeof batch};
    check(phalanx_frame_get_agents(frame, number, &batch));
    /* A game would upload batch.transforms.location to an instance buffer here. */
    for (uint32_t slot = 0; slot < batch.slot_count; ++slot) {
      if (batch.hidden[slot]) continue;
      ++agents;
      sum_x_cm += batch.transforms.location[3 * slot];
    }
  }
  printf("tick %u: %u agents around x = %.0f cm\n", info.tick, agents,
         agents ? sum_x_cm / agents : 0);
}

int main(int argc, char** argv) {
  if (argc != 2) {
    fputs("usage: thin_viewer HOST:PORT\n", stderr);
    return 2;
  }
  const phalanx_subscription wanted = {.struct_size = sizeof wanted,
                                       .arrays = PHALANX_ARRAY_HIDDEN | PHALANX_ARRAY_LOCATION};
  const phalanx_client_options options = {
      .struct_size = sizeof options, .address = argv[1], .subscription = &wanted};
  phalanx_client* client;
  check(phalanx_thin_connect(&options, &client));

  phalanx_client_status status = {.struct_size = sizeof status};
  while (status.state != PHALANX_CLIENT_ENDED) {
    check(phalanx_client_poll(client, &status));
    if (status.has_advanced) {
      phalanx_frame* frame;
      check(phalanx_client_open_frame(client, &frame));
      draw(frame);
      check(phalanx_frame_close(frame));
    } else {
      wait_for_the_display();
    }
  }
  check(phalanx_client_close(client));
  check(phalanx_wait_for_threads(5000));
  return 0;
}
