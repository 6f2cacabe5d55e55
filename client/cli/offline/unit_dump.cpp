#include "client/cli/offline/unit_dump.h"

#include "client/cli/output/csv.h"
#include "client/cli/output/text.h"

namespace phalanx::cli {
namespace {

std::string csv_cm(std::int32_t length_subcm) {
  return three_decimals(static_cast<double>(length_subcm) / sim::kSubcmPerCm);
}

// 100 or 97.5
std::string csv_health(std::int32_t health_milli) {
  std::string text = three_decimals(static_cast<double>(health_milli) / sim::kMilli);
  text.erase(text.find_last_not_of('0') + 1);
  if (text.back() == '.') text.pop_back();
  return text;
}

}  // namespace

std::string dump_units(const sim::World& world) {
  const sim::Scenario& scenario = world.scenario();
  const sim::Units& units = world.state().units;
  std::string csv = "uid,team,type,x_cm,y_cm,radius_cm,health\n";
  for (const sim::Slot unit : units.slots()) {
    const sim::UnitType& type = scenario.type(units.type_of(unit));
    csv += std::to_string(raw(units.uid(unit))) + ',' +
           csv_text(scenario.team(units.team_of(unit)).name) + ',' + csv_text(type.name) + ',' +
           csv_cm(units.position.x[unit]) + ',' + csv_cm(units.position.y[unit]) + ',' +
           csv_cm(type.radius_subcm) + ',' + csv_health(units.health[unit]) + '\n';
  }
  return csv;
}

}  // namespace phalanx::cli
