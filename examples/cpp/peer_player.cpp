// Takes a seat as a lockstep peer, charges at the enemy once a second, and prints the result.
#include <phalanx.h>

#include <chrono>
#include <cinttypes>
#include <cstdio>
#include <memory>
#include <stdexcept>
#include <thread>

namespace {

using Client = std::unique_ptr<phalanx_client, decltype(&phalanx_client_close)>;
using World = std::unique_ptr<phalanx_world, decltype(&phalanx_world_close)>;

void check(phalanx_error error) {
  if (error != PHALANX_OK) throw std::runtime_error(phalanx_last_error());
}

void charge(phalanx_client* client, const char* seat) {
  phalanx_world* opened = nullptr;
  check(phalanx_peer_open_world(client, &opened));
  const World world(opened, phalanx_world_close);
  phalanx_order order{.struct_size = sizeof order};
  order.kind = PHALANX_ORDER_ATTACK_MOVE;
  order.select = PHALANX_SELECT_ALL;
  check(phalanx_world_find_id(world.get(), PHALANX_NAME_TEAM, seat, &order.team));

  phalanx_units units{.struct_size = sizeof units};
  check(phalanx_world_get_units(world.get(), &units));
  for (std::uint32_t row = 0; row < units.count; ++row) {
    if (units.team[row] == order.team) continue;
    order.x_cm = static_cast<double>(units.x_subcm[row]) / PHALANX_SUBCM_PER_CM;
    order.y_cm = static_cast<double>(units.y_subcm[row]) / PHALANX_SUBCM_PER_CM;
    std::uint32_t sequence = 0;
    return check(phalanx_client_order(client, &order, &sequence));
  }
}

void play(const char* address, const char* seat) {
  const phalanx_client_options options{
      .struct_size = sizeof options, .address = address, .seats = &seat, .seat_count = 1};
  phalanx_client* opened = nullptr;
  check(phalanx_peer_connect(&options, &opened));
  const Client client(opened, phalanx_client_close);

  phalanx_client_status status{.struct_size = sizeof status};
  while (status.state != PHALANX_CLIENT_ENDED) {
    check(phalanx_client_poll(client.get(), &status));
    if (!status.has_advanced) {
      std::this_thread::sleep_for(std::chrono::milliseconds(2));  // where a game would draw
    } else if (status.tick % status.tick_rate_hz == 0) {
      charge(client.get(), seat);
    }
  }
  phalanx_result result{.struct_size = sizeof result};
  check(phalanx_client_get_result(client.get(), &result));
  std::printf("tick %" PRIu32 ", state %016" PRIx64 ", winner '%s'\n", result.tick,
              result.state_hash, result.winner);
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 3) {
    std::fputs("usage: peer_player HOST:PORT SEAT\n", stderr);
    return 2;
  }
  int status = 0;
  try {
    play(argv[1], argv[2]);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    status = 3;
  }
  phalanx_wait_for_threads(5'000);
  return status;
}
