#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "sim/rules/scenario.h"
#include "sim/state/tables.h"

namespace phalanx::sim {

inline std::int32_t default_spacing_subcm(const UnitType& type) {
  return type.radius_subcm * 5 / 2;
}

struct FormationShape {
  Formation formation = Formation::kBox;
  std::int32_t file_spacing_subcm = 0;
  std::int32_t rank_spacing_subcm = 0;
  std::int32_t files = 0;  // 0: as many as suit the formation; a wedge always has its own
  // Otherwise a short last rank is centred exactly, even if that puts it between the files.
  bool keeps_files_straight = true;

  // A spacing of 0 is the default.
  static FormationShape of(Formation formation, const UnitType& type, std::int32_t spacing_subcm);
};

// A block's spacing is square, while a formation adds a capsule's shaft between its ranks.
inline std::int32_t formation_spacing_of(const Scenario& scenario, const Regiment& regiment) {
  const UnitType& type = scenario.type(regiment.type);
  const std::int32_t spacing = regiment.spacing_subcm - 2 * type.half_length_subcm;
  return spacing > 2 * type.radius_subcm ? spacing : 0;
}

// A place for each of the units that stand at `positions`, from the middle of them all, with x
// forward and y to the left. The foremost take the front rank and each rank keeps its order from
// side to side, so that few paths cross.
std::vector<Vec2> places_in(const FormationShape& shape, Vec2 forward,
                            std::span<const Vec2> positions);

// Closes the gaps among such places. Each file steps up, and one that is left short takes a man
// from the rear of the nearest long one, so the front stays where it is and as wide.
void close_up(std::span<Vec2> places, std::int32_t rank_spacing_subcm,
              std::int32_t file_spacing_subcm);

Vec2 centroid(std::span<const Vec2> points);

// The one nearest to their centroid.
std::optional<Slot> middle_unit(const Units& units, SlotRange slots);

// A regiment's UIDs are consecutive, so its units are too. Calls visit(first, count).
template <class Visit>
void for_each_regiment_run(const Units& table, std::span<const Slot> units, const Visit& visit) {
  for (std::size_t first = 0, last = 0; first < units.size(); first = last) {
    while (last < units.size() && table.regiment[units[last]] == table.regiment[units[first]])
      ++last;
    visit(first, last - first);
  }
}

}  // namespace phalanx::sim
