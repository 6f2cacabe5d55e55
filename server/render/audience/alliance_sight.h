#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "server/render/feed/view_contents.h"
#include "sim/sight/lookouts.h"

namespace phalanx::render {

// What an alliance sees of one view, which must outlive it. With no alliance, everything. One
// thread may use it at a time.
class AllianceSight {
 public:
  AllianceSight(const sim::Scenario& scenario, const RenderView& view,
                std::optional<sim::AllianceId> alliance)
      : scenario_(scenario), view_(view), alliance_(alliance) {}

  bool is_friend(sim::TeamId team) const {
    return !alliance_ || scenario_.alliance_of(team) == *alliance_;
  }

  // Something other than a body. An obstacle does not hide itself.
  bool sees(sim::Vec2 centre, std::int32_t radius_subcm, sim::ObstacleId itself = {}) {
    return !alliance_ || lookouts().see(view_.sight->mark_at(centre, radius_subcm, itself));
  }

  bool sees_body(sim::TeamId team, sim::TypeId type, sim::Vec2 position, sim::Uid uid = {}) {
    return is_friend(team) || lookouts().see_unit(uid, type, position);
  }

  // The rows of the bodies that it sees, rising.
  std::vector<std::uint32_t> seen_rows(const BodyRows& bodies);

 private:
  sim::Lookouts& lookouts();

  const sim::Scenario& scenario_;
  const RenderView& view_;
  std::optional<sim::AllianceId> alliance_;
  std::optional<sim::Lookouts> lookouts_;
};

}  // namespace phalanx::render
