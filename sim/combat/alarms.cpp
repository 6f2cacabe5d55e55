#include "sim/combat/alarms.h"

#include <algorithm>

#include "sim/combat/attack.h"

namespace phalanx::sim {
namespace {

constexpr std::int32_t kAlarmMs = 2'000;
constexpr std::int32_t kAlarmSubcm = bounds::cm(800);

}  // namespace

void Alarms::raise(std::span<const Event> events) const {
  for (const Event& event : events) {
    if (event.kind != EventKind::kHit || army_.scenario.alliance_of(event.unit_team) ==
                                             army_.scenario.alliance_of(event.source_team)) {
      continue;
    }
    if (const auto unit = army_.state.units.find(event.unit)) {
      army_.troops.conduct.hurt_tick[*unit] = army_.now();
      army_.troops.conduct.aggressor[*unit] = raw(event.source);
    }
  }
}

void Alarms::list_the_hurt() {
  const Units& units = army_.state.units;
  const std::int32_t since = std::max(1, army_.now() - army_.ticks_in_ms(kAlarmMs));
  const Column& hurt_tick = army_.troops.conduct.hurt_tick;
  hurt_slots_.resize(units.size());
  std::size_t count = 0;
  for (const Slot unit : units.slots()) {
    hurt_slots_[count] = unit;
    count += flag(hurt_tick[unit] >= since);
  }
  std::vector<std::int32_t> x(count);
  std::vector<std::int32_t> y(count);
  std::vector<std::uint16_t> alliances(count);
  for (std::size_t row = 0; row < count; ++row) {
    x[row] = units.position.x[hurt_slots_[row]];
    y[row] = units.position.y[hurt_slots_[row]];
    alliances[row] = static_cast<std::uint16_t>(raw(army_.alliance_of(hurt_slots_[row])));
  }
  hurt_.build(x, y, alliances);
}

Slot Alarms::heard_by(Slot unit, std::vector<Census::NearCell>& scratch) const {
  const auto alliance = static_cast<std::uint16_t>(raw(army_.alliance_of(unit)));
  const Vec2 position = army_.state.units.position[unit];
  std::int32_t earshot = kAlarmSubcm + army_.type_of(unit).bound_subcm();
  Slot nearest = kNoUnit;
  hurt_.search({&alliance, 1}, position, earshot, scratch, [&](const Census::Cell& cell) {
    for (const Census::Member& member : hurt_.members_to_search(cell)) {
      if (length_squared(member.position - position) >= square(earshot)) continue;
      nearest = hurt_slots_[member.row];
      earshot = length(member.position - position);
    }
    return true;
  });
  return nearest;
}

}  // namespace phalanx::sim
