#pragma once

#include <optional>

#include "protocol/wire/messages.h"
#include "server/host/monitoring/health.h"
#include "server/host/stop_signal.h"
#include "server/outbound/agones.h"

namespace phalanx::host {

// The daemon's life as a game server of an Agones fleet: ready, allocated, and shut down.
class FleetMember {
 public:
  // Health pings start at once.
  FleetMember(std::uint16_t sidecar_port, const Health& health, const StopSignal& stop_signal,
              const Logger& log);

  void ready() { agones_.ready(); }
  // Says that it is ready, and waits. Nothing if a signal comes first.
  std::optional<outbound::GameServer> await_allocation();
  // Agones never gave this server a match, nobody played on it, and it is only being cleared away.
  bool was_never_used(const wire::MatchEnd& ending) const;
  // Asks for the pod to be deleted, so it comes last.
  void leave();

 private:
  const StopSignal& stop_signal_;
  const Logger& log_;
  outbound::Agones agones_;
};

}  // namespace phalanx::host
