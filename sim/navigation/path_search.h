#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "sim/navigation/region_graph.h"
#include "sim/navigation/taut_line.h"

namespace phalanx::sim {

struct PathQuery {
  Walker walker;
  Vec2 from;
  Vec2 goal;
  std::optional<AllianceId> breaker;  // may break through what is not its own
};

struct FoundWay {
  std::vector<Vec2> corners;  // from the start; at least one
  bool reaches_goal = false;  // or else it ends as near as it can
  bool crosses_walls = false;
  // The regions that the search looked at. It does not depend on what was cached.
  std::int64_t work = 0;
};

// A* over the regions, for one thread. Each region is entered at one point, the best for a straight
// way to the goal, and the line through the portals is then pulled taut.
class PathSearch {
 public:
  explicit PathSearch(SectorCache& cache) : cache_(cache), graph_(cache) {}

  FoundWay find(const PathQuery& query);

 private:
  using Number = RegionGraph::Number;

  struct Note {
    std::int64_t cost = 0;
    std::int64_t total = 0;  // with the estimate from there on
    Vec2 entry;
    Number parent = 0;
    std::uint8_t attempt = 0;  // that last reached it
    bool closed = false;
    bool cut_off = false;  // known to be out of the start's reach
    std::uint32_t flood = 0;
  };
  struct Open {
    std::int64_t estimate = 0;
    Number number = 0;

    // NOLINTNEXTLINE(modernize-use-nullptr): it takes the 0 of the comparison for a pointer.
    friend auto operator<=>(const Open&, const Open&) = default;
  };
  struct End {
    Number number = 0;
    Vec2 point;
  };

  Note& note_of(Number number);
  std::optional<End> nearest_end(Vec2 goal, Vec2 from);
  // None if the end turns out to be cut off. Otherwise that end, or the nearest that can be
  // reached.
  std::optional<End> search(End start, End end, bool is_last_attempt);
  void expand(Number number, Vec2 goal);
  bool floods_out(Number end, std::int64_t most_regions);
  std::int64_t estimate(Vec2 from, Vec2 goal) const;
  Portal portal_between(Number from, Number to) const;
  void trace_back(Vec2 from, Number start, End end, FoundWay& way);

  SectorCache& cache_;
  RegionGraph graph_;
  std::vector<Note> notes_;
  std::vector<Open> open_;  // a heap
  std::uint8_t attempt_ = 0;
  std::uint32_t floods_ = 0;
  std::int64_t work_ = 0;
  std::int32_t usual_cost_milli_ = kMilli;
  std::int32_t least_cost_milli_ = kMilli;
};

}  // namespace phalanx::sim
