#include "sim/movement/crowd.h"

#include <algorithm>
#include <bit>
#include <cstdlib>

#include "sim/kernels/lanes.h"
#include "sim/kernels/per_level.h"
#include "sim/math/stagger.h"
#include "sim/movement/progress.h"

namespace phalanx::sim {

struct Crowd::Batch {
  const Army& army;
  const Engaged* stances;
  const std::int32_t* company;
  SlotRange slots;
};

namespace {

constexpr std::int32_t kOutOfPlaceSubcm = bounds::cm(70);
constexpr std::int32_t kSlipMs = 700;
// The shortest time between two looks is about this. All others are multiples of it.
constexpr std::int32_t kKeenLookMs = 100;
constexpr std::int32_t kKeen = 1;
constexpr std::int32_t kUsual = 2;
constexpr std::int32_t kWaiting = 4;
constexpr std::int32_t kQueueing = 8;
constexpr std::int32_t kLongestWait = 16;
// So many ranks behind the enemy, or held up for so long, one only queues.
constexpr std::int32_t kQueueingMs = 2'500;
constexpr std::int32_t kQueueingRanks = 3;

// Marks those whose turn it is to look round. The more bodies a look takes in, the more it costs
// and the less can come of it, so those in a throng look less often.
void mark_lookers(const Crowd::Batch& batch, Lanes& marks) {
  const Units& units = batch.army.state.units;
  const UnitConduct& conduct = batch.army.troops.conduct;
  const Engaged* stances = batch.stances;
  const std::int32_t* company = batch.company;
  const SlotRange slots = batch.slots;
  const std::int32_t now = batch.army.now();
  const std::int32_t patience_ticks = batch.army.ticks_in_ms(kPatienceMs);
  const std::int32_t queueing_ticks = batch.army.ticks_in_ms(kQueueingMs);
  const std::uint32_t keen_ticks =
      std::bit_ceil(static_cast<std::uint32_t>(batch.army.ticks_in_ms(kKeenLookMs)));
  PHALANX_INDEPENDENT_ROUNDS
  for (std::size_t lane = 0; lane < slots.size(); ++lane) {
    const std::size_t row = slots.first + lane;
    const std::int32_t chases = flag(stances[row] == Engaged::kChasing);
    const std::int32_t stalled_ticks = at(units.stalled_ticks, row);
    const std::int32_t barred = at(conduct.barred, row);
    const std::int32_t throng = at(conduct.throng, row);
    const std::int32_t slips = flag(at(conduct.slip_end_tick, row) > now);

    const std::int32_t keeps_place = flag(at(conduct.course, row) == raw(Course::kPlace));
    const std::int32_t is_wary = flag(company[row] == Company::kNearAndWary) & flag(throng != 0);
    const std::int32_t has_cause = flag((company[row] | at(conduct.near_goal_ticks, row)) != 0) &
                                   flag(at(units.order.straight, row) == 0);
    // It may be caught behind a comrade, with whom it should trade places.
    const Vec2 to_place = at(conduct.post, row) - at(units.position, row);
    const std::int32_t is_out_of_place = flag(std::abs(to_place.x) > kOutOfPlaceSubcm) |
                                         flag(std::abs(to_place.y) > kOutOfPlaceSubcm);
    const std::int32_t on_the_march =
        pick(keeps_place, is_out_of_place * kQueueing, has_cause * pick(is_wary, kKeen, kUsual));
    const std::int32_t is_hemmed_in = keeps_place & flag(throng >= raw(Throng::kMany));
    const std::int32_t waits =
        flag(stalled_ticks > patience_ticks) & (chases | flag(barred != 0) | is_hemmed_in);
    const std::int32_t queues =
        flag(barred >= kQueueingRanks) | flag(stalled_ticks > queueing_ticks);
    const std::int32_t when_held_up = pick(waits, pick(queues, kQueueing, kWaiting), kUsual);
    const std::int32_t is_held_up =
        flag(stalled_ticks != 0) | (unless(chases) & (flag(barred != 0) | slips));
    const std::int32_t when_veering =
        pick(flag(stalled_ticks > patience_ticks), kWaiting, pick(chases, kUsual, kKeen));
    const std::int32_t urgency =
        pick(flag(at(conduct.veer, row) != 0), when_veering,
             pick(is_held_up, when_held_up, unless(chases) * on_the_march));
    const std::int32_t ease = pick(flag(throng == raw(Throng::kDense)), 4, std::max(throng, 1));
    // A slip must be renewed before it ends.
    const std::int32_t wait = std::min(urgency * ease, pick(slips, kWaiting, kLongestWait));

    const std::uint32_t phase = Stagger::scrambled(Uid{at(units.key(), row)}) >> 16;
    const std::int32_t is_due = flag(((phase + now) & (keen_ticks * wait - 1)) == 0);
    marks[lane] = is_due & flag(urgency != 0) & flag(at(units.arrived, row) == 0) &
                  flag(stances[row] != Engaged::kInReach);
  }
}

}  // namespace

Crowd::Crowd(const Army& army, const Blockers& blockers, Sides& sides, const Paces& paces,
             SimdLevel simd)
    : army_(army),
      blockers_(blockers),
      sides_(sides),
      paces_(paces),
      company_(army, simd),
      mark_(PerLevel<mark_lookers>::at(simd)) {}

void Crowd::list_lookers(const Engagements& engagements, Workers& workers) {
  lookers_.fill_by_chunk(
      workers, army_.state.units.size(), [&](SlotRange slots, std::vector<Slot>& lookers) {
        for_each_batch(slots, [&](SlotRange batch) {
          Lanes marks;
          mark_({army_, engagements.stance.data(), company_.of_units().data(), batch}, marks);
          for_each_marked(batch, marks,
                          [&](Slot unit, std::int32_t /*mark*/) { lookers.push_back(unit); });
        });
      });
}

void Crowd::update(const Engagements& engagements, Workers& workers) {
  const Units& units = army_.state.units;
  company_.update(workers);
  list_lookers(engagements, workers);
  if (lookers_.empty()) return;

  sides_.take_census(units, workers);
  scratch_.resize(workers.count());
  const CrowdScene scene{army_, blockers_, sides_, paces_, engagements};
  verdicts_.fill_by_chunk_and_worker(
      workers, units.size(),
      [&](SlotRange slots, std::size_t worker, std::vector<CrowdVerdict>& verdicts) {
        for (const Slot unit : lookers_.of_chunk(slots))
          verdicts.push_back(look_round(scene, unit, scratch_[worker]));
      });
  verdicts_.for_each([&](const CrowdVerdict& verdict) { apply(verdict); });
}

void Crowd::apply(const CrowdVerdict& verdict) const {
  Units& units = army_.state.units;
  UnitConduct& conduct = army_.troops.conduct;
  const Slot unit = verdict.unit;
  conduct.veer[unit] = verdict.veer;
  conduct.barred[unit] = verdict.barred;
  conduct.throng[unit] = raw(verdict.throng);
  if (verdict.slips) conduct.slip_end_tick[unit] = army_.now() + army_.ticks_in_ms(kSlipMs);
  if (verdict.shoves) units.returns_left[*verdict.shoves] = 1;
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
    // It will jostle no more, but may come back once if it is swept away.
    if (units.leg_of(unit) == Leg::kFinal)
      units.returns_left[unit] = std::min(units.returns_left[unit], 1);
  }
}

}  // namespace phalanx::sim
