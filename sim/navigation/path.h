#pragma once

#include <compare>
#include <cstdint>
#include <optional>

#include "sim/navigation/blockers.h"
#include "sim/state/troop_state.h"

namespace phalanx::sim {

// What those who can share a path have in common.
struct PathKey {
  AllianceId alliance{};
  Walker walker;
  Vec2 goal;
  bool breaches = false;  // it may lead through walls that they can break
  bool exact = false;     // for stragglers: it goes round even the smallest rock
  bool chases = false;    // its goal is an enemy, and goals within 5 m or so count as one

  Vec2 shared_goal() const {
    constexpr int kSquareShift = 17;
    return chases && !exact ? Vec2{goal.x >> kSquareShift, goal.y >> kSquareShift} : goal;
  }
  std::int32_t flags() const { return (breaches ? 1 : 0) | (exact ? 2 : 0) | (chases ? 4 : 0); }

  friend bool operator==(const PathKey& a, const PathKey& b) {
    return a.shared_goal() == b.shared_goal() && a.alliance == b.alliance && a.walker == b.walker &&
           a.flags() == b.flags();
  }
};

enum class PathEnding : std::uint8_t {
  kAtGoal,
  kAsNearAsCanBe,
  kCutShort,  // it was too long to keep whole, and another must follow it
};

// From one station to the next.
inline constexpr std::int32_t kLongestStretchSubcm = bounds::cm(1'600);

// Where a follower is on a path.
struct PathPlace {
  std::int32_t station = 0;  // the next
  std::int32_t lane_milli = 0;
};

// A row of the paths table with its stations. A path is a band, as wide as those it was found for
// wherever there is room, and each follower keeps to its own lane of it. So a crowd uses the width
// of a pass, and opens out again beyond. It lasts until paths are added or removed.
class Path {
 public:
  // None for an id that is not, or no longer, a whole path.
  static std::optional<Path> find(const TroopState& state, std::int32_t id);

  std::int32_t id() const { return paths_->key()[row_]; }
  Slot row() const { return row_; }
  PathKey key() const;
  PathEnding ending() const { return static_cast<PathEnding>(paths_->ending[row_]); }
  bool is_outdated() const { return paths_->outdated[row_] != 0; }
  bool crosses_walls() const { return paths_->crosses_walls[row_] != 0; }
  std::int32_t half_width_subcm() const { return paths_->half_width[row_]; }

  std::int32_t last() const { return paths_->stations[row_] - 1; }
  Slot row_of(std::int32_t station) const { return slot_at(first_station_ + station); }
  Vec2 centre(std::int32_t station) const { return stations_->position[row_of(station)]; }
  Vec2 heading(std::int32_t station) const { return stations_->heading[row_of(station)]; }
  std::int32_t distance_subcm(std::int32_t station) const {
    return stations_->distance[row_of(station)];
  }
  std::int32_t width_subcm(std::int32_t station) const;
  Vec2 lane_point(std::int32_t station, std::int32_t lane_milli) const;
  // Where a formation of the band's full width has room.
  Vec2 middle_of_band(std::int32_t station) const;

  // The band passes over things up to this size, and its followers part round them.
  static std::int32_t island_subcm(std::int32_t half_width_subcm);
  // The walker's own, but passing whatever the band passes.
  Probe band_probe() const;

  // The room beside stations is measured only as followers come near them.
  std::int32_t measured_stations() const { return paths_->measured_stations[row_]; }
  bool needs_measuring_for(std::int32_t station) const;

  // None if the path is out of straight reach from there.
  std::optional<PathPlace> place_to_join(Vec2 position, const Blockers& blockers) const;

 private:
  Path(const TroopState& state, Slot row, std::size_t first_station)
      : paths_(&state.paths),
        stations_(&state.stations),
        row_(row),
        first_station_(first_station) {}

  // From the centre line, to the left.
  Range edges_subcm(std::int32_t station) const;
  Vec2 point_beside(std::int32_t station, std::int32_t to_left_subcm) const;
  std::int32_t lane_at(std::int32_t station, Vec2 position) const;

  const Paths* paths_;
  const Stations* stations_;
  Slot row_;
  std::size_t first_station_;
};

// Measures the room beside the path, far enough ahead for a follower at this station.
void measure_room(const Path& path, std::int32_t station, const Blockers& blockers,
                  TroopState& state);

}  // namespace phalanx::sim
