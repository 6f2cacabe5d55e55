#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "protocol/frames/frame.h"
#include "server/render/audience/agent_history.h"
#include "server/render/audience/alliance_sight.h"
#include "server/render/audience/fog_survey.h"
#include "server/render/audience/game_report.h"
#include "server/render/audience/hud.h"
#include "server/render/audience/known_obstacles.h"
#include "server/render/audience/one_shots.h"
#include "server/render/audience/rows.h"
#include "server/render/feed/view_queue.h"

namespace phalanx::render {

// What happened since the view before. Each viewer keeps its share until its next frame.
struct Happenings {
  OneShots one_shots;
  std::vector<frames::HudEvent> hud_events;
  GameNews game_news;
};

// The work that all viewers of one alliance, or all spectators, share. Fog is applied here, and
// viewers read nothing else. Each part is built at most once a tick, when first asked for.
class Audience {
 public:
  Audience(const StyleBook& book, std::optional<sim::AllianceId> alliance);

  Happenings take(const Publication& publication);
  // Lets go of the view while nobody watches. What it knows of obstacles stays.
  void rest();

  bool fogged() const { return sight_limit_.has_value(); }
  // Rises with each view.
  std::uint64_t revision() const { return revision_; }
  bool has_view() const { return view_ != nullptr; }

  // The rest need a view.
  Time view_time() const { return view_time_; }
  frames::FrameHeader header() const;
  std::size_t units_in(const sim::Rect& area);
  const AgentRows& agents(frames::Encoding encoding);
  const EffectRows& effects(frames::Encoding encoding);
  const frames::Overview& overview(std::uint16_t max_side);
  const frames::Hud& hud();
  // Without news, and with the fields of only the units in the area.
  frames::Game game(const std::optional<sim::Rect>& area);
  // What the status words of agents() index, once that has been called.
  const frames::StatusSets& status_sets() const { return memory_->agents.status_sets(); }
  // Adds what only a world knows.
  void complete(frames::Catalogue& catalogue) const;
  std::uint64_t obstacles_revision() const { return obstacles_revision_; }
  std::vector<frames::Obstacle> obstacles(bool outlines) const {
    return memory_->obstacles.report(outlines);
  }
  // Goes on with the survey of the ground in sight. In a hurry it is brought up to this view.
  const FogSurvey& survey_fog(Time now, bool hurry);

 private:
  // What carries over from tick to tick, until a seek.
  struct Memory {
    AgentHistory agents;
    KnownObstacles obstacles;
    HudWatch hud;
    FogSurvey fog;
  };
  struct Built {
    AllianceSight sight;
    std::optional<std::vector<std::uint32_t>> seen_units;
    const AgentRows* agents = nullptr;
    std::optional<EffectRows> effects;
    bool has_packed_agents = false;
    std::optional<EffectRows> packed_effects;
    std::optional<frames::Hud> hud;
    std::optional<frames::Game> game;
    std::map<std::uint16_t, frames::Overview> overviews;
  };

  std::span<const std::uint32_t> seen_units();

  const StyleBook& book_;
  Side side_;
  std::optional<sim::AllianceId> sight_limit_;

  std::shared_ptr<const RenderView> view_;
  sim::Tick tick_{};
  Time view_time_;
  std::uint64_t revision_ = 0;
  std::uint64_t obstacles_revision_ = 0;
  std::unique_ptr<Memory> memory_;
  std::unique_ptr<Built> built_;
  AgentRows packed_agents_;  // outside Built, to keep its memory
};

}  // namespace phalanx::render
