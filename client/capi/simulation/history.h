#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <vector>

#include "client/capi/simulation/tick_orders.h"

namespace phalanx::capi {

// The orders that have led a world from tick 0 to where it is, which is all that a recording needs
// beside the scenario. Copies share them, so a copy costs nothing.
class History {
 public:
  static constexpr std::size_t kMaxBytes = std::size_t{256} << 20;

  struct Entry {
    sim::Tick tick{};
    TickOrders orders;
  };

  // `cause` completes "this world's orders are not known, since".
  static History lost(std::string cause);

  // Ticks rise, and those without orders are left out.
  void add(sim::Tick tick, TickOrders orders);

  // Empty while it is whole.
  const std::string& cause_of_loss() const { return cause_of_loss_; }
  // The oldest first. Fails if it is lost.
  std::vector<const Entry*> entries() const;

 private:
  struct Node;

  std::shared_ptr<const Node> last_;
  std::size_t size_bytes_ = 0;
  std::string cause_of_loss_;
};

}  // namespace phalanx::capi
