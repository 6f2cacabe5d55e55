#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "server/render/feed/view_contents.h"
#include "sim/math/box_tree.h"
#include "sim/rules/scenario.h"
#include "sim/terrain/obstacle_map.h"

namespace phalanx::render {

// What an alliance's living units see in one view, which must outlive it. With no alliance,
// everything. One thread may use it at a time.
class Sight {
 public:
  Sight(const sim::Scenario& scenario, const RenderView& view,
        std::optional<sim::AllianceId> alliance)
      : scenario_(scenario), view_(view), alliance_(alliance) {}

  bool is_friend(sim::TeamId team) const {
    return !alliance_ || scenario_.alliance_of(team) == *alliance_;
  }

  // Whether a friend has the disc within its sight, and a clear line to its centre. An obstacle
  // does not hide itself.
  bool sees(sim::Vec2 centre, std::int32_t radius_subcm, sim::ObstacleId itself = {}) {
    return !alliance_ || someone_sees({centre, radius_subcm, itself});
  }

  bool sees_body(sim::TeamId team, sim::TypeId type, sim::Vec2 position) {
    return is_friend(team) || sees(position, scenario_.type(type).bound_subcm());
  }

  // The rows of the bodies that it sees, rising.
  std::vector<std::uint32_t> seen_rows(const BodyRows& bodies);

 private:
  struct Target {
    sim::Vec2 centre;
    std::int32_t radius_subcm = 0;
    sim::ObstacleId itself{};
  };
  struct Observer {
    sim::Vec2 position;
    std::int32_t sight_subcm = 0;
  };
  // The friends that see equally far.
  struct Watch {
    std::int32_t sight_subcm = 0;
    std::vector<sim::Rect> points;
    sim::BoxTree tree;
  };

  const std::vector<Watch>& watches();
  bool someone_sees(const Target& target);
  bool watch_sees(const Watch& watch, const Target& target);
  const sim::Barrier* find_blocker(sim::Vec2 observer, const Target& target) const;
  bool in_shadow(const sim::Rect& box, sim::Vec2 centre) const;

  const sim::Scenario& scenario_;
  const RenderView& view_;
  std::optional<sim::AllianceId> alliance_;

  std::optional<std::vector<Watch>> watches_;
  std::optional<Observer> last_witness_;
  std::vector<const sim::Barrier*> blockers_;  // the latest few that hid the present target
};

}  // namespace phalanx::render
