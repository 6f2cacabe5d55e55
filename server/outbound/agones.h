#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>

#include "server/outbound/calls.h"

namespace phalanx::outbound {

// Agones sets this in a game server's environment, to the port of its sidecar.
inline constexpr const char* kAgonesPortVariable = "AGONES_SDK_HTTP_PORT";

struct AgonesSettings {
  std::uint16_t port = 0;                          // on loopback
  std::chrono::milliseconds health_period{2'000};  // Agones expects a ping every 5 s by default
  std::chrono::milliseconds retry_period{250};     // and between looks at the GameServer
};

// What the sidecar says of this server's own GameServer resource.
struct GameServer {
  std::string name;
  bool is_allocated = false;
  std::map<std::string, std::string> metadata;  // its labels, and its annotations over them
};

// Tells the Agones sidecar how this game server is doing. The sidecar may start late, or restart.
class Agones {
 public:
  // Pings start at once, and are left out while `is_healthy`, which another thread calls, is false.
  Agones(AgonesSettings settings, std::function<bool()> is_healthy, Warn warn);
  Agones(const Agones&) = delete;
  Agones& operator=(const Agones&) = delete;
  // Abandons a call that is under way.
  ~Agones();

  // Players may be sent here. Repeated until the sidecar accepts it, and never after that.
  void ready();
  // It is watched from `ready` on, and stays as it was allocated. Nothing until the first answer.
  std::optional<GameServer> game_server() const;
  // Asks for the pod to be deleted, so it comes last. False if not accepted by the deadline.
  bool shut_down(Clock::time_point deadline);

 private:
  class Caller;

  std::unique_ptr<Caller> caller_;
};

}  // namespace phalanx::outbound
