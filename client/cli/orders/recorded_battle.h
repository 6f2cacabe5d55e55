#pragma once

#include <optional>
#include <string>
#include <vector>

#include "client/cli/offline/battle_result.h"
#include "client/cli/report/tally.h"

namespace phalanx::cli {

// What an order names that the world no longer has, or has not yet.
enum class Absence : std::uint8_t { kNone, kUnits, kTarget };

Absence absence_in(const sim::World& world, const sim::TeamOrder& order);

struct RecordedOrder {
  sim::Tick tick{};
  sim::TeamOrder given;
  Absence absence = Absence::kNone;
  bool was_refused = false;
  // By index, those of which it lists every living unit. It is meant for them as a whole.
  std::vector<std::size_t> whole_regiments;

  bool had_effect() const { return absence == Absence::kNone && !was_refused; }
};

// A recording's orders and what came of them. It never changes, so threads may share it.
struct RecordedBattle {
  // Simulates the recording to its outcome or its end, but for at most `most_s`. It is an error if
  // this build does not reproduce it.
  static OrFailure<RecordedBattle> play(const Context& context, const std::string& path,
                                        const sim::WorldOptions& options,
                                        std::optional<double> most_s = std::nullopt);

  // A tick of the recording, as the tick of the same time in a scenario of any tick rate.
  sim::Tick tick_in(const sim::Scenario& other, sim::Tick tick) const;
  // Where a battle with these orders stops by default: with the recording, unless that was decided.
  sim::Tick last_tick_in(const sim::Scenario& other) const;

  sim::Scenario scenario;
  std::vector<RecordedOrder> orders;
  std::vector<sim::TickHashes> hashes;  // by tick
  report::Tally tally;
  BattleResult result;
};

}  // namespace phalanx::cli
