#include "sim/movement/ranks.h"

#include <algorithm>
#include <tuple>

#include "sim/rules/weapon_use.h"

namespace phalanx::sim {
namespace {

std::vector<Vec2> values_of(const Vec2Column& column, std::span<const Slot> units) {
  std::vector<Vec2> values;
  values.reserve(units.size());
  for (const Slot unit : units) values.push_back(column[unit]);
  return values;
}

}  // namespace

Ranks::Ranks(const Army& army, Slot regiment, SlotRange members)
    : army_(army), regiment_(regiment) {
  units_.resize(members.size());
  std::size_t count = 0;
  Rect extent;
  for (const Slot unit : members) {
    if (army.state.units.order.in_formation[unit] == 0) continue;
    units_[count++] = unit;
    extent = extent.joined(Rect::around(army.troops.conduct.place[unit], 0));
  }
  units_.resize(count);
  extent_ = extent;
  if (count > 0) typical_ = army.stats != nullptr ? find_typical() : units_[count / 2];
}

// The median of the armed, by reach.
Slot Ranks::find_typical() const {
  std::vector<std::tuple<bool, std::int32_t, Slot>> armed;
  armed.reserve(units_.size());
  for (const Slot unit : units_) {
    const UnitType& held = army_.type_of(unit);
    if (held.weapon) armed.emplace_back(shoots(held), held.weapon->range_subcm, unit);
  }
  if (armed.empty()) return leader();
  const auto middle = armed.begin() + std::ssize(armed) / 2;
  if (!std::ranges::is_sorted(armed)) std::ranges::nth_element(armed, middle);
  return std::get<Slot>(*middle);
}

Vec2 Ranks::centre() const { return centroid(values_of(army_.state.units.position, units_)); }

Vec2 Ranks::mean_facing() const {
  const Vec2 mean = centroid(values_of(army_.state.units.facing, units_));
  return mean != Vec2{} ? direction_of(mean) : Vec2{kUnitLength, 0};
}

FormationShape Ranks::shape() const {
  const Regiments& regiments = army_.state.regiments;
  FormationShape shape = FormationShape::of(static_cast<Formation>(regiments.formation[regiment_]),
                                            type(), regiments.spacing[regiment_]);
  shape.files = army_.troops.anchors.files[regiment_];
  return shape;
}

std::vector<Vec2> Ranks::places() const { return values_of(army_.troops.conduct.place, units_); }

void Ranks::set_places(std::span<const Vec2> places) {
  const Rect allowed = Rect::around({}, bounds::kOffsetSubcm.max);
  extent_ = {};
  for (std::size_t index = 0; index < units_.size(); ++index) {
    const Vec2 place = allowed.nearest_to(places[index]);
    army_.troops.conduct.place.set(units_[index], place);
    extent_ = extent_.joined({place, place});
  }
  army_.state.regiments.formed_units[regiment_] = static_cast<std::int32_t>(units_.size());
}

void Ranks::form_up(Vec2 facing) {
  set_places(places_in(shape(), facing, values_of(army_.state.units.position, units_)));
}

bool Ranks::close_gaps() {
  if (army_.state.regiments.formed_units[regiment_] == std::ssize(units_)) return false;
  const FormationShape own = shape();
  std::vector<Vec2> closed = places();
  if (own.formation == Formation::kWedge) {
    closed = places_in(own, {kUnitLength, 0}, closed);
  } else {
    close_up(closed, own.rank_spacing_subcm, own.file_spacing_subcm);
  }
  set_places(closed);
  return true;
}

Vec2 Ranks::recentre() {
  std::vector<Vec2> centred = places();
  const Vec2 middle = centroid(centred);
  for (Vec2& place : centred) place = place - middle;
  set_places(centred);
  return middle;
}

}  // namespace phalanx::sim
