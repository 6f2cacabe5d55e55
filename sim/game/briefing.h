#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "sim/game/game_parts.h"

namespace phalanx::sim {

// The objectives, and why the match ended. Their texts are state too, four bytes to a row, so that
// a late joiner and a resumed match have them.
class Briefing {
 public:
  explicit Briefing(const GameParts& parts);

  Done set_objective(const Objective& objective);
  void remove_objective(std::string_view name, std::optional<TeamId> team);
  std::vector<Objective> objectives() const;

  void set_end_reason(std::string_view reason);
  // Not state: the line at which a script passes a limit may differ between builds.
  void set_failure(std::string_view cause);
  std::string end_reason() const;

 private:
  std::optional<Slot> find(std::string_view name, std::optional<TeamId> team) const;
  std::string text(std::int32_t number) const;
  void set_text(std::int32_t number, std::string_view text);

  GameParts parts_;
  Table texts_;
  Column bytes_;
  Table objectives_;
  Column team_;  // plus 1, with 0 for everyone
  Column state_;
  Column progress_;
  Column total_;
  std::string failure_ = "a script or an extension failed";
};

}  // namespace phalanx::sim
