#pragma once

#include <optional>
#include <string>

#include "protocol/replay/desync_bundle.h"

namespace phalanx::replay {

struct SelfCheckFailure {
  std::string cause;
  std::optional<DesyncBundle> bundle;  // none if there is no restored world to compare
};

// Finds state that lives outside the registry, as a late joiner would. On every tick it restores a
// twin from the world's snapshot, which must hash the same both at once and after the next step.
class SelfCheck {
 public:
  explicit SelfCheck(sim::WorldOptions options);

  // `input` is what the world just stepped with; the first call does not read it.
  std::optional<SelfCheckFailure> check(const sim::World& world, const sim::TickInput& input);

 private:
  sim::WorldOptions options_;
  std::optional<sim::World> twin_;
  sim::Snapshot twin_origin_;
};

}  // namespace phalanx::replay
