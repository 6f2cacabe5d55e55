#include "client/cli/checks/field_checks.h"

#include <algorithm>
#include <functional>
#include <set>

#include "client/cli/output/text.h"
#include "config/reader/diagnostic.h"
#include "config/reader/key_path.h"
#include "sim/lifecycle/spawning.h"
#include "sim/math/fixed.h"
#include "sim/navigation/path_search.h"
#include "sim/terrain/landscape.h"

namespace phalanx::cli {
namespace {

constexpr std::size_t kMostWarnings = 20;
// Each is some seconds of work.
constexpr std::int64_t kMostCheckedUnits = 2 * std::int64_t{sim::bounds::kMaxUnits};
constexpr std::int64_t kMostSearchedRegions = 2'000'000;
// A goal counts as reached from this near, beyond the regiment's own extent.
constexpr std::int32_t kNearEnoughSubcm = sim::bounds::cm(50);

// The ground, with those of the scenario's closed obstacles that `stands` accepts by index.
class Field {
 public:
  Field(const sim::Scenario& scenario, const std::function<bool(std::size_t)>& stands)
      : landscape_(scenario, state_), blockers_(scenario, landscape_.terrain()) {
    state_.globals.append_row(1);
    landscape_.raise_initial_obstacles();
    for (std::size_t index = 0; index < scenario.obstacles.size(); ++index) {
      if (!stands(index)) landscape_.set_open(static_cast<sim::ObstacleId>(index + 1), true);
    }
    std::vector<sim::Event> events;
    landscape_.commit(events, *sim::make_thread_pool(1));
    blockers_.update(state_, landscape_.obstacles(), true);
  }

  const sim::Blockers& blockers() const { return blockers_; }

 private:
  sim::State state_;
  sim::Landscape landscape_;
  sim::Blockers blockers_;
};

// Those that nothing in the scenario's data can open or break.
std::function<bool(std::size_t)> lasting_obstacles(const sim::Scenario& scenario) {
  std::set<std::size_t> scripted;
  for (const sim::ScriptedOrder& entry : scenario.script) {
    if (entry.order.kind == sim::OrderKind::kOpenObstacle ||
        entry.order.kind == sim::OrderKind::kDestroyObstacle) {
      scripted.insert(raw(entry.order.obstacle) - 1);
    }
  }
  const bool has_code = !scenario.lua.empty() || !scenario.extensions.empty();
  return [&scenario, scripted, has_code](std::size_t index) {
    const sim::Obstacle& obstacle = scenario.obstacles[index];
    return obstacle.health_milli == 0 && !obstacle.owner && !scripted.contains(index) &&
           (!has_code || obstacle.name.empty());
  };
}

std::string point_in_cm(sim::Vec2 point) {
  return "[" + std::to_string(point.x / sim::kSubcmPerCm) + ", " +
         std::to_string(point.y / sim::kSubcmPerCm) + "]";
}

std::string block_name(const sim::Regiment& block) {
  return block.name.empty() ? "the regiment" : config::quoted_text(block.name);
}

class FieldChecks {
 public:
  explicit FieldChecks(const sim::Scenario& scenario)
      : scenario_(scenario),
        at_start_(scenario, [](std::size_t /*index*/) { return true; }),
        for_good_(scenario, lasting_obstacles(scenario)),
        sectors_(for_good_.blockers()) {}

  std::vector<sim::RuleError> run() && {
    for (std::size_t index = 0; index < scenario_.regiments.size(); ++index) {
      add_block(config::path_to_item("regiments", index), scenario_.regiments[index]);
    }
    for (std::size_t index = 0; index < scenario_.spawners.size(); ++index) {
      add_block(config::path_to_item("spawners", index), scenario_.spawners[index].wave);
    }
    check_hold_area();
    for (const Block& block : blocks_) {
      if (block.regiment->order) check_goal(block.key, block, *block.regiment->order);
    }
    for (std::size_t index = 0; index < scenario_.script.size(); ++index) {
      const sim::Order& order = scenario_.script[index].order;
      if (order.units.kind != sim::SelectionKind::kRegiment) continue;
      check_goal(config::path_to_item("script", index), blocks_[raw(order.units.regiment) - 1],
                 order);
    }
    if (unsaid_ > 0)
      warnings_.push_back({"", std::to_string(unsaid_) + " more warnings of these kinds"});
    if (is_cut_short_) warnings_.push_back({"", "is too large to check every place and goal"});
    return std::move(warnings_);
  }

 private:
  struct Block {
    std::string key;
    const sim::Regiment* regiment = nullptr;
    std::optional<sim::Vec2> start_subcm;  // of the free unit nearest its centre
  };

  void warn(std::string key, std::string cause) {
    if (warnings_.size() == kMostWarnings) {
      ++unsaid_;
    } else {
      warnings_.push_back({std::move(key), std::move(cause)});
    }
  }

  // What a point lies in, as a message names it.
  static std::optional<std::string> wall_at(const sim::Scenario& scenario, const Field& field,
                                            sim::Vec2 point, std::int32_t layers) {
    std::optional<std::size_t> first;
    field.blockers().for_each_near({point, point}, layers, [&](const sim::Blocker& blocker) {
      const std::size_t index = raw(blocker.obstacle) - 1;
      if (blocker.shape.contains(point)) first = std::min(index, first.value_or(index));
    });
    if (first) {
      const std::string& name = scenario.obstacles[*first].name;
      return name.empty() ? config::path_to_item("obstacles", *first)
                          : "the obstacle " + config::quoted_text(name);
    }
    const sim::TileMap& tiles = field.blockers().terrain().tiles;
    if (tiles.empty() || !tiles.blocks(tiles.tile_at(point), layers)) return std::nullopt;
    const sim::Ground* const ground = tiles.ground_at(point);
    if (ground == nullptr) return "the wall round the map";
    return (ground->blocked_layers & layers) != 0
               ? "the ground " + config::quoted_text(ground->name)
               : "a cliff";
  }

  // An immovable unit, such as a tower, may well be set into a wall.
  void add_block(std::string key, const sim::Regiment& regiment) {
    Block& block = blocks_.emplace_back(Block{std::move(key), &regiment});
    const sim::UnitType& type = scenario_.type(regiment.type);
    const std::int32_t units = regiment.size_x * regiment.size_y;
    if (type.immovable) return;
    if ((checked_units_ += units) > kMostCheckedUnits) {
      is_cut_short_ = true;
      return;
    }
    std::int32_t walled = 0;
    std::string example;
    for (std::int32_t index = 0; index < units; ++index) {
      const sim::Vec2 place = sim::place_in_regiment(regiment, index);
      if (const auto wall = wall_at(scenario_, at_start_, place, type.layers)) {
        if (walled++ == 0) example = point_in_cm(place) + " in " + *wall;
      } else if (!block.start_subcm || length_squared(place - regiment.at_subcm) <
                                           length_squared(*block.start_subcm - regiment.at_subcm)) {
        block.start_subcm = place;
      }
    }
    if (walled == 0) return;
    warn(block.key + ".at_cm", block_name(regiment) + " starts with " + std::to_string(walled) +
                                   " of its " + std::to_string(units) +
                                   " units inside a wall, the first at " + example);
  }

  // Where a block's way toward the goal ends. None where that is not known.
  std::optional<sim::Vec2> end_of_way(const Block& block, sim::Vec2 goal) {
    if (!block.start_subcm) return std::nullopt;
    const sim::Walker walker = sim::Walker::of(scenario_.type(block.regiment->type));
    if (for_good_.blockers().is_clear(*block.start_subcm, goal, sim::Probe::of(walker)))
      return goal;
    if (searched_regions_ < kMostSearchedRegions) {
      sectors_.trim();
      const sim::FoundWay way = sim::PathSearch(sectors_).find({walker, *block.start_subcm, goal});
      searched_regions_ += way.work;
      if (way.reaches_goal || searched_regions_ < kMostSearchedRegions) return way.corners.back();
    }
    is_cut_short_ = true;
    return std::nullopt;
  }

  void check_goal(const std::string& key, const Block& block, const sim::Order& order) {
    // The kinds that find a path to a point. Without one, units are meant to push at the wall.
    const sim::OrderTraits traits = traits_of(order.kind);
    if (!traits.needs(sim::order_term::kTo) || !traits.takes(sim::order_term::kPathfind) ||
        !order.pathfind) {
      return;
    }
    const std::optional<sim::Vec2> end = end_of_way(block, order.to_subcm);
    if (!end) return;
    const sim::Regiment& regiment = *block.regiment;
    const sim::UnitType& type = scenario_.type(regiment.type);
    const std::int64_t half_side_subcm =
        std::int64_t{regiment.spacing_subcm} * (std::min(regiment.size_x, regiment.size_y) - 1) / 2;
    const std::int32_t short_subcm = sim::length(order.to_subcm - *end);
    if (short_subcm <= half_side_subcm + type.bound_subcm() + kNearEnoughSubcm) return;

    const auto wall = wall_at(scenario_, for_good_, order.to_subcm, type.layers);
    warn(key + ".order.to_cm",
         block_name(regiment) + " cannot reach " + point_in_cm(order.to_subcm) +
             (wall ? ", which lies in " + *wall : ", since no way there is wide enough") +
             "; it gets no nearer than " +
             with_decimals(static_cast<double>(short_subcm) / sim::bounds::cm(100), 1) + " m");
  }

  void check_hold_area() {
    const std::optional<sim::Rect>& area = scenario_.victory.hold_area_subcm;
    if (!area) return;
    const sim::Vec2 middle = area->min + sim::scale(area->max - area->min, 1, 2);
    std::map<sim::AllianceId, bool> may_reach;
    for (const Block& block : blocks_) {
      const sim::Team& team = scenario_.team(block.regiment->team);
      if (team.alliance == scenario_.victory.defender ||
          scenario_.type(block.regiment->type).immovable || may_reach[team.alliance]) {
        continue;
      }
      const auto gets_in_toward = [&](sim::Vec2 goal) {
        return area->contains(end_of_way(block, goal).value_or(goal));
      };
      may_reach[team.alliance] =
          gets_in_toward(middle) || gets_in_toward(area->nearest_to(block.regiment->at_subcm));
    }
    for (const auto& [alliance, may] : may_reach) {
      if (may) continue;
      warn("victory.hold_area_cm", "no regiment or wave of " +
                                       config::quoted_text(scenario_.alliances[raw(alliance)]) +
                                       " can reach this area");
    }
  }

  const sim::Scenario& scenario_;
  Field at_start_;
  Field for_good_;
  sim::SectorCache sectors_;
  std::vector<Block> blocks_;  // the regiments, and then the spawners' first waves
  std::vector<sim::RuleError> warnings_;
  std::int64_t unsaid_ = 0;
  std::int64_t checked_units_ = 0;
  std::int64_t searched_regions_ = 0;
  bool is_cut_short_ = false;
};

}  // namespace

std::vector<sim::RuleError> check_the_field(const sim::Scenario& scenario) {
  return FieldChecks(scenario).run();
}

}  // namespace phalanx::cli
