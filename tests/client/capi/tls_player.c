/* For the runs under Wine. It takes red's seat as a peer that reconnects, gives an order every ten
 * ticks, and prints what happens to its connection. */
#define _POSIX_C_SOURCE 200809L /* NOLINT(bugprone-reserved-identifier) */
#include <phalanx.h>
#include <stdio.h>
#include <time.h>

static void print_notices(phalanx_client* client) {
  phalanx_notice notice = {.struct_size = sizeof notice};
  while (phalanx_client_next_notice(client, &notice) == PHALANX_OK && notice.kind != 0) {
    if (notice.kind == PHALANX_NOTICE_ORDER_SEALED) printf("sealed %u\n", notice.sequence);
    if (notice.kind == PHALANX_NOTICE_RECONNECTED) printf("reconnected\n");
  }
  fflush(stdout);
}

/* It takes several TLS records. */
static void give_long_order(phalanx_client* client) {
  enum { kUids = 10000 };
  static int32_t uids[kUids];
  for (int index = 0; index < kUids; ++index) uids[index] = 1;
  const phalanx_order order = {.struct_size = sizeof order,
                               .kind = PHALANX_ORDER_HOLD,
                               .select = PHALANX_SELECT_UIDS,
                               .uids = uids,
                               .uid_count = kUids};
  uint32_t sequence;
  phalanx_client_order(client, &order, &sequence);
}

int main(int argc, char** argv) {
  const char* const seat = "red";
  const phalanx_client_options options = {.struct_size = sizeof options,
                                          .flags = PHALANX_CLIENT_FLAG_RECONNECT,
                                          .address = argv[1],
                                          .seats = &seat,
                                          .seat_count = 1,
                                          .ca_file = argc > 2 ? argv[2] : NULL};
  phalanx_client* client;
  phalanx_client_status status = {.struct_size = sizeof status};
  phalanx_error error = phalanx_peer_connect(&options, &client);
  while (error == PHALANX_OK && status.state != PHALANX_CLIENT_ENDED) {
    error = phalanx_client_poll(client, &status);
    if (status.has_advanced && status.tick % 10 == 0) give_long_order(client);
    if (!status.has_advanced) nanosleep(&(struct timespec){.tv_nsec = 5000000}, NULL);
    if (error == PHALANX_OK) print_notices(client);
  }
  phalanx_result result = {.struct_size = sizeof result};
  if (error == PHALANX_OK) error = phalanx_client_get_result(client, &result);
  if (error != PHALANX_OK) {
    puts(phalanx_last_error());
    return 3;
  }
  printf("ended at tick %u of %u\n", status.tick, result.tick);
  phalanx_client_close(client);
  return phalanx_wait_for_threads(5000);
}
