#include "config/scenario/sections.h"

namespace phalanx::config {
namespace {

namespace bounds = sim::bounds;

// Leaves half a radius between bodies, whichever way they face.
std::int32_t loose_spacing_subcm(const sim::UnitType& type) {
  return 2 * type.bound_subcm() + type.radius_subcm / 2;
}

std::optional<sim::TeamId> read_commander(const Value& regiment, const Draft& draft) {
  const Value team = regiment["team"].required();
  const std::string* seat = draft.seat_plan.seat_of(regiment);
  return seat != nullptr ? draft.scenario.find_team(*seat)
                         : read_id<sim::TeamId>(team, draft.teams);
}

sim::Regiment read_regiment(const Value& table, const Draft& draft) {
  sim::Regiment regiment;
  regiment.name = read_name(table["name"]);
  regiment.team = read_commander(table, draft).value_or(sim::TeamId{});
  const auto type = read_id<sim::TypeId>(table["type"].required(), draft.types);
  regiment.type = type.value_or(sim::TypeId{});
  regiment.at_subcm = read_position(table["at_cm"].required());

  const std::vector<Value> size = table["size"].tuple(2);
  regiment.size_x = read_whole(size[0], bounds::kRegimentSide).value_or(1);
  regiment.size_y = read_whole(size[1], bounds::kRegimentSide).value_or(1);
  regiment.spacing_subcm =
      read_quantity(table["spacing_cm"], kCm, bounds::kSpacingSubcm)
          .value_or(type ? loose_spacing_subcm(draft.scenario.type(*type)) : 0);
  regiment.jitter_subcm = read_quantity(table["jitter_cm"], kCm, bounds::kSpacingSubcm, 0);
  regiment.facing_q16 = read_angle_q16(table["facing_deg"]);
  regiment.formation = read_formation(table["formation"]);
  if (table["order"].present()) regiment.order = read_regiment_order(table["order"], draft);
  return regiment;
}

}  // namespace

void read_regiments(const Value& root, Draft& draft) {
  const std::vector<Value> tables = root["regiments"].items(bounds::kMaxRegiments);
  draft.regiments = read_unique_names(tables);
  for (const Value& table : tables) draft.scenario.regiments.push_back(read_regiment(table, draft));
}

void read_spawners(const Value& root, Draft& draft) {
  for (const Value& table : root["spawners"].items(bounds::kMaxSpawners)) {
    draft.scenario.spawners.push_back({
        .wave = read_regiment(table, draft),
        .first_tick = sim::Tick{read_period_ticks(table["first_s"], draft.scales, 0)},
        .period_ticks = read_period_ticks(table["period_s"], draft.scales, 10),
        .waves = read_whole(table["waves"], bounds::kWaves).value_or(1),
        .growth_x = read_whole(table["growth_x"], {0, bounds::kMaxUnits}).value_or(0),
    });
  }
}

}  // namespace phalanx::config
