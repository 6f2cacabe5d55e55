#include "config/scenario/field_reader.h"

namespace phalanx::config {
namespace {

namespace bounds = sim::bounds;

// Leaves half a radius between bodies, whichever way they face.
std::int32_t loose_spacing_subcm(const sim::UnitType& type) {
  return 2 * type.bound_subcm() + type.radius_subcm / 2;
}

std::optional<sim::TeamId> read_commander(const Value& regiment, const Draft& draft) {
  const Value team = regiment["team"];
  const std::string* seat = draft.seat_plan.seat_of(regiment);
  return seat != nullptr ? draft.scenario.find_team(*seat)
                         : read_id<sim::TeamId>(team, draft.teams);
}

sim::Regiment read_regiment(const Value& table, const Draft& draft) {
  sim::Regiment regiment;
  read_fields(table, draft, regiment);
  regiment.team = read_commander(table, draft).value_or(sim::TeamId{});
  if (!table["spacing_cm"].present() && !draft.scenario.types.empty()) {
    regiment.spacing_subcm = loose_spacing_subcm(draft.scenario.type(regiment.type));
  }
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
    sim::Spawner spawner{.wave = read_regiment(table, draft)};
    read_fields(table, draft, spawner);
    draft.scenario.spawners.push_back(std::move(spawner));
  }
}

}  // namespace phalanx::config
