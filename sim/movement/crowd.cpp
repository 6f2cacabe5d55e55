#include "sim/movement/crowd.h"

#include <algorithm>
#include <array>

#include "sim/math/stagger.h"
#include "sim/movement/crowd_look.h"
#include "sim/movement/navigator.h"
#include "sim/movement/pace.h"

namespace phalanx::sim {
namespace {

constexpr std::int32_t kCompanySubcm = bounds::cm(400);
constexpr std::int32_t kSlipMs = 700;

constexpr std::int32_t kKeenLookMs = 100;
constexpr std::int32_t kUsualLookMs = 250;
constexpr std::int32_t kWaitingLookMs = 500;

}  // namespace

void Crowd::note_company() {
  const Units& units = army_.state.units;
  const Regiments& regiments = army_.state.regiments;
  regiment_boxes_.assign(regiments.size(), {});
  for (const Slot regiment : regiments.slots()) {
    const SlotRange members = regiments.members(regiment, units);
    if (members.size() == 0) continue;
    const auto x =
        std::ranges::minmax(units.position.x.values().subspan(members.first, members.size()));
    const auto y =
        std::ranges::minmax(units.position.y.values().subspan(members.first, members.size()));
    regiment_boxes_[raw(regiment)] = Rect{{x.min, y.min}, {x.max, y.max}}.grown(
        kCompanySubcm / 2 + army_.type_of(*members.begin()).bound_subcm());
  }
  regiment_tree_.build(regiment_boxes_);
  has_company_.assign(units.size(), 0);
  for (const Slot regiment : regiments.slots()) {
    bool found = false;
    const Rect& own = regiment_boxes_[raw(regiment)];
    regiment_tree_.search([&](const Rect& box) { return !found && box.overlaps(own); },
                          [&](std::uint32_t other) { found = other != raw(regiment); });
    const SlotRange members = regiments.members(regiment, units);
    if (found)
      std::fill_n(has_company_.begin() + static_cast<std::ptrdiff_t>(members.first), members.size(),
                  1);
  }
}

Crowd::Urgency Crowd::urgency_of(Slot unit, Engaged engaged) const {
  const Units& units = army_.state.units;
  const UnitConduct& conduct = army_.troops.conduct;
  if (units.arrived[unit] != 0 || engaged == Engaged::kInReach) return Urgency::kNone;
  const std::int32_t stalled_ticks = units.stalled_ticks[unit];
  if (conduct.veer[unit] != 0)
    return engaged == Engaged::kChasing ? Urgency::kUsual : Urgency::kKeen;
  if (engaged == Engaged::kChasing) {
    if (stalled_ticks == 0) return Urgency::kNone;
    return stalled_ticks > army_.ticks_in_ms(kPatienceMs) ? Urgency::kWaiting : Urgency::kUsual;
  }
  if (stalled_ticks > 0 || conduct.barred[unit] != 0 || conduct.slip_end_tick[unit] > army_.now())
    return Urgency::kUsual;
  if (conduct.course_of(unit) == Course::kPlace || units.order.straight[unit] != 0)
    return Urgency::kNone;
  if (has_company_[raw(unit)] != 0)
    return army_.type_of(unit).avoidance ? Urgency::kKeen : Urgency::kUsual;
  return conduct.near_goal_ticks[unit] > 0 ? Urgency::kUsual : Urgency::kNone;
}

void Crowd::update(const Engagements& engagements, const Grid& grid, Workers& workers) {
  const Units& units = army_.state.units;
  note_company();
  const auto every = [&](std::int32_t milliseconds) {
    return Stagger(army_.state.tick(), army_.ticks_in_ms(milliseconds));
  };
  const std::array turns{every(kKeenLookMs), every(kUsualLookMs), every(kWaitingLookMs)};
  verdicts_.fill(workers, units.size(), [&](Slot unit, std::vector<CrowdVerdict>& verdicts) {
    const Urgency urgency = urgency_of(unit, engagements.stance_of(unit));
    if (urgency != Urgency::kNone && turns[raw(urgency)].is_due(units.uid(unit)))
      verdicts.push_back(look_round(army_, blockers_, grid, engagements, unit));
  });
  verdicts_.for_each([&](const CrowdVerdict& verdict) { apply(verdict); });
}

void Crowd::apply(const CrowdVerdict& verdict) const {
  Units& units = army_.state.units;
  UnitConduct& conduct = army_.troops.conduct;
  const Slot unit = verdict.unit;
  conduct.veer[unit] = verdict.veer;
  conduct.barred[unit] = verdict.barred;
  if (verdict.slips) conduct.slip_end_tick[unit] = army_.now() + army_.ticks_in_ms(kSlipMs);
  if (verdict.is_lost) {
    conduct.lost[unit] = 1;
    units.stalled_ticks[unit] = 0;
  }
  // Traffic keeps to the right half of its path.
  std::int32_t& lane_milli = conduct.lane_milli[unit];
  if (verdict.meets_traffic && lane_milli > -kMilli / 4)
    lane_milli = (lane_milli - kMilli) * 3 / 8 - kMilli / 4;
  if (verdict.trade_with && gain_from_trade(army_, unit, *verdict.trade_with) > 0) {
    const Slot other = *verdict.trade_with;
    for (Vec2Column* column : {&units.order.goal, &conduct.place, &conduct.post}) {
      const Vec2 own = (*column)[unit];
      column->set(unit, (*column)[other]);
      column->set(other, own);
    }
    if (units.order.task_of(other) == Task::kIdle) units.order.task[other] = units.order.task[unit];
    for (const Slot trader : {unit, other}) {
      if (units.arrived[trader] != 0) set_off(army_, trader);
      units.leg[trader] = raw(Leg::kUnplanned);
      units.stalled_ticks[trader] = conduct.veer[trader] = 0;
    }
  } else if (verdict.stops && units.leg_of(unit) != Leg::kUnplanned) {
    arrive(army_, unit);
    units.returns_left[unit] = 0;
  }
}

}  // namespace phalanx::sim
