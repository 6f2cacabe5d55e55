#pragma once

#include <optional>
#include <string>
#include <vector>

#include "client/cli/command.h"
#include "client/cli/output/json.h"
#include "sim/world.h"

namespace phalanx::cli {

// The ending of a battle that was stopped before it had an outcome.
inline constexpr std::string_view kUnfinished = "unfinished";

// How a battle stands, in names, so that battles of different scenarios compare.
struct BattleResult {
  struct Alliance {
    std::string name;
    std::int64_t units_alive = 0;
  };

  explicit BattleResult(const sim::World& world);

  bool is_finished() const { return ending != kUnfinished; }
  // 0 for an alliance that the battle lacks.
  std::int64_t units_alive(const std::string& alliance) const;
  // "red won by annihilation at 1:05"
  std::string sentence() const;
  JsonObject json() const;

  sim::Tick tick{};
  double duration_s = 0;  // to the millisecond
  std::optional<std::string> winner;
  std::string ending;
  std::string reason;  // that a script or an extension gave
  std::vector<Alliance> alliances;
  sim::TickHashes hashes;
};

// An error if a script or an extension has failed, which is no result of the game.
OrFailure<void> check_rules_held(const sim::World& world);

}  // namespace phalanx::cli
