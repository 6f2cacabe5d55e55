#pragma once

#include <optional>
#include <string>
#include <tl/expected.hpp>
#include <vector>

#include "protocol/frames/presentation.h"
#include "protocol/wire/messages.h"
#include "server/match/limits.h"
#include "sim/rules/scenario.h"

namespace phalanx::match {

using wire::Absence;

// What happens when the required seats are not all ready in time.
enum class ReadyTimeout : std::uint8_t { kStart, kCancel };

// docs/playing.md explains these. A timeout of zero never runs out.
struct PlayRules {
  // These two list seats or alliances by name, or "all".
  std::vector<std::string> required_seats;  // play starts once they have loaded and are ready
  std::vector<std::string> bot_seats;       // the bot plays them while they have no player
  bool bot_sees_all = false;

  Duration ready_timeout = std::chrono::minutes(2);
  ReadyTimeout on_ready_timeout = ReadyTimeout::kStart;

  std::uint32_t pauses_per_seat = 3;
  Duration pause_timeout = std::chrono::minutes(1);

  // How long a lost player's seat is kept as it is. Zero: not at all.
  Duration grace_period = std::chrono::minutes(1);
  Absence on_absence = Absence::kHold;
  // How long play goes on once all its players have gone, and their grace periods are over.
  Duration abandon_timeout = std::chrono::minutes(1);
};

struct MatchSettings {
  wire::Pace pace = wire::Pace::kRealtime;
  std::uint32_t wait_for = 0;
  std::optional<sim::Tick> last_tick;
  Limits limits;
  PlayRules play;
  // Peers get it in their Welcome. Under its fog, a thin client may attack only what it sees.
  frames::Presentation presentation;
};

// Names the first seat in the rules that the scenario lacks.
tl::expected<void, std::string> check_seat_names(const PlayRules& rules,
                                                 const sim::Scenario& scenario);

}  // namespace phalanx::match
