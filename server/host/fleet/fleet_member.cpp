#include "server/host/fleet/fleet_member.h"

#include <algorithm>
#include <thread>

namespace phalanx::host {
namespace {

constexpr auto kAgonesPatience = std::chrono::seconds(3);
constexpr auto kAgonesAfterSignal = std::chrono::milliseconds(4100);
static_assert(kAgonesAfterSignal < StopSignal::kExitWithin);
constexpr auto kAllocationPollPeriod = std::chrono::milliseconds(20);

}  // namespace

FleetMember::FleetMember(std::uint16_t sidecar_port, const Health& health,
                         const StopSignal& stop_signal, const Logger& log)
    : stop_signal_(stop_signal),
      log_(log),
      agones_(
          {.port = sidecar_port}, [&health] { return !health.why_unhealthy(Clock::now()); },
          log.warner()) {}

std::optional<outbound::GameServer> FleetMember::await_allocation() {
  ready();
  log_.info("waiting to be allocated");
  for (; !stop_signal_.came_at(); std::this_thread::sleep_for(kAllocationPollPeriod)) {
    auto server = agones_.game_server();
    if (server && server->is_allocated) return server;
  }
  return std::nullopt;
}

bool FleetMember::was_never_used(const wire::MatchEnd& ending) const {
  const auto server = agones_.game_server();
  const auto had_player = [](const wire::SeatResult& seat) { return !seat.player.empty(); };
  return server && !server->is_allocated && std::ranges::none_of(ending.seats, had_player) &&
         (stop_signal_.came_at() || ending.cause == wire::EndCause::kNotReady);
}

void FleetMember::leave() {
  const auto signalled_at = stop_signal_.came_at();
  const auto deadline =
      signalled_at ? *signalled_at + kAgonesAfterSignal : Clock::now() + kAgonesPatience;
  if (!agones_.shut_down(deadline)) log_.warn("the Agones sidecar has not taken the shutdown");
}

}  // namespace phalanx::host
