#pragma once

#include <condition_variable>
#include <memory>
#include <mutex>
#include <variant>
#include <vector>

#include "client/capi/core/client.h"
#include "client/capi/simulation/scene.h"
#include "client/lockstep/peer.h"
#include "server/render/render_view.h"

namespace phalanx::capi {

// A tick whose hashes the daemon has confirmed.
struct CheckedTick {
  std::shared_ptr<const Scene> scene;
  std::shared_ptr<const render::RenderView> view;
  wire::Instant ready_at;
};

using PeerUpdate = std::variant<CheckedTick, Notice, wire::Message>;

// Restores, steps and checks a peer's world away from the game loop, and hands over a copy of each
// tick. It waits while too many are not yet shown.
class PeerThread {
 public:
  PeerThread(std::shared_ptr<ConnectionThread> connection_thread, const ClientOptions& options,
             std::size_t threads);

  // The thread's body. The last update is a Goodbye.
  void run() noexcept;

  std::vector<PeerUpdate> take_updates();
  // Makes room for more.
  void release(const CheckedTick& shown);
  void stop();

 private:
  wire::Goodbye follow_match();
  void start_session();
  void start_over(const client::Reconnected& reconnected);
  void receive(wire::Message message);
  void tell(const client::PeerEvent& event, const sim::World& world);
  void tell_tick(const sim::World& world, sim::TickHashes hashes);
  void post(PeerUpdate update);
  // False once it is to stop.
  bool wait_for_room();

  const std::shared_ptr<ConnectionThread> connection_thread_;
  const std::size_t threads_;
  const client::PeerOptions options_;
  std::optional<client::Peer> peer_;
  std::shared_ptr<const WorldContext> context_;
  std::optional<sim::Tick> last_told_tick_;
  // A new connection may start at a tick that the game has had already.
  std::optional<sim::Tick> skips_through_;

  std::mutex mutex_;
  std::condition_variable has_room_;
  std::vector<PeerUpdate> updates_;
  std::size_t unshown_ticks_ = 0;
  std::size_t unshown_bytes_ = 0;
  bool is_stopped_ = false;
};

}  // namespace phalanx::capi
