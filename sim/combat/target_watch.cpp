#include "sim/combat/target_watch.h"

#include "sim/combat/engagement.h"
#include "sim/combat/target_search.h"
#include "sim/kernels/lanes.h"
#include "sim/kernels/per_level.h"
#include "sim/math/random.h"
#include "sim/math/stagger.h"
#include "sim/rules/weapon_use.h"

namespace phalanx::sim {

struct TargetWatch::Batch {
  const Units& units;
  const UnitConduct& conduct;
  std::span<const Slot> targets;
  SlotRange slots;
  Stagger turns;
  std::int32_t shuffle;
  std::int32_t now;
  Lanes arms;
};

namespace {

// A unit looks for a better target half as often beyond each of these from its reach, and half as
// often again while it is not gaining on its target.
constexpr std::int32_t kUnhurriedSubcm = bounds::cm(200);
constexpr std::int32_t kDistantSubcm = bounds::cm(600);

// What Batch::arms holds.
constexpr std::int32_t kUnarmed = 0;
constexpr std::int32_t kHandToHand = 1;
constexpr std::int32_t kShooter = 2;

// The marks of mark_watchers.
constexpr std::int32_t kHasItsTurn = 1;
constexpr std::int32_t kHasNews = 2;
constexpr std::int32_t kTurnsPassive = 4;

void mark_watchers(const TargetWatch::Batch& batch, Lanes& marks) {
  const Units& units = batch.units;
  const UnitConduct& conduct = batch.conduct;
  const SlotRange slots = batch.slots;
  const Slot* targets = batch.targets.data();
  const Stagger turns = batch.turns;
  const std::int32_t shuffle = batch.shuffle;
  const std::int32_t now = batch.now;
  PHALANX_INDEPENDENT_ROUNDS
  for (std::size_t lane = 0; lane < slots.size(); ++lane) {
    const std::size_t row = slots.first + lane;
    const std::int32_t task = at(units.order.task, row);
    const std::int32_t is_ordered = flag(task == raw(Task::kAttackUnit));
    const std::int32_t is_passive =
        flag(batch.arms[lane] == kUnarmed) |
        (flag(task == raw(Task::kMove)) & flag(at(units.arrived, row) == 0)) |
        (flag(at(conduct.stance, row) == raw(Stance::kHoldFire)) & unless(is_ordered));
    const std::int32_t traces = at(units.target, row) | at(conduct.shot_blocked, row);
    const std::int32_t ready_tick = at(units.ready_tick, row);
    const std::int32_t has_target = flag(targets[row] != kNoUnit);
    const std::int32_t may_draw = flag(batch.arms[lane] == kShooter) & flag(ready_tick <= now) &
                                  flag(at(units.strike_tick, row) == 0);
    const std::int32_t has_news =
        pick(is_passive, flag((traces | at(conduct.pursuit, row)) != 0),
             pick(has_target, may_draw, flag(traces != 0) | flag(ready_tick == 0) | is_ordered));
    const std::int32_t has_turn =
        unless(is_passive) & flag(turns.is_due(Uid{at(units.key(), row) ^ shuffle}));
    marks[lane] = has_turn * kHasItsTurn | has_news * pick(is_passive, kTurnsPassive, kHasNews);
  }
}

}  // namespace

bool is_in_range(const Army& army, Slot unit, Slot target, const Sight& sight) {
  const Units& units = army.state.units;
  const UnitType& type = army.type_of(unit);
  const std::int32_t reach = reach_subcm(type, army.body_of(target));
  const std::int64_t distance_squared =
      length_squared(units.position[target] - units.position[unit]);
  return distance_squared <= square(reach) ||
         (distance_squared <= square(reach + sight.most_high_ground_subcm(type)) &&
          distance_squared <= square(reach + sight.high_ground_subcm(type, units.position[unit],
                                                                     units.position[target])));
}

TargetWatch::TargetWatch(const Army& army, SimdLevel simd)
    : army_(army),
      shuffle_(static_cast<std::int32_t>(
          Random(army.scenario.seed, Tick{}).bits({}, Purpose("turns to search")) >> 1)),
      mark_(PerLevel<mark_watchers>::at(simd)) {}

void TargetWatch::keep_targets(SlotRange slots, const Sight& sight, std::span<Slot> targets,
                               std::vector<Seeker>& seekers) const {
  const Units& units = army_.state.units;
  const Stagger turns(army_.state.tick(), army_.scenario.combat.retarget_period_ticks);
  Batch batch{units, army_.troops.conduct, targets, {}, turns, shuffle_, army_.now(), {}};
  for_each_batch(slots, [&](SlotRange part) {
    batch.slots = part;
    army_.for_each_alike(part, [&](SlotRange run, const UnitType& type) {
      fill_lanes(batch.arms, part, run,
                 !type.weapon ? kUnarmed : pick(flag(shoots(type)), kShooter, kHandToHand));
    });
    for (const Slot unit : part) {
      const std::int32_t uid = units.target[unit];
      targets[raw(unit)] = uid != 0 ? units.find_key(uid).value_or(kNoUnit) : kNoUnit;
    }
    Lanes marks;
    mark_(batch, marks);
    for_each_marked(part, marks, [&](Slot unit, std::int32_t mark) {
      const bool had_no_target = units.target[unit] == 0;
      if (must_search(unit, targets[raw(unit)], mark, sight))
        seekers.push_back({unit, had_no_target});
    });
  });
}

bool TargetWatch::must_search(Slot unit, Slot& target, std::int32_t mark,
                              const Sight& sight) const {
  Units& units = army_.state.units;
  UnitConduct& conduct = army_.troops.conduct;
  const UnitType& type = army_.type_of(unit);
  const Task task = units.order.task_of(unit);
  const bool had_target = units.target[unit] != 0;
  const bool is_due = (mark & kHasItsTurn) != 0;
  if (mark == kTurnsPassive) {
    target = kNoUnit;
    units.target[unit] = conduct.shot_blocked[unit] = 0;
    conduct.pursuit[unit] = raw(Pursuit::kStand);
    return false;
  }
  if (target == kNoUnit && had_target) {
    target = stand_in_for_the_fallen(unit, sight);
    if (target != kNoUnit) units.target[unit] = units.key()[target];
  }
  if (target == kNoUnit) {
    units.target[unit] = conduct.shot_blocked[unit] = 0;
    // ready_tick is 0 until the unit's first search.
    return had_target || is_due || units.ready_tick[unit] == 0 || task == Task::kAttackUnit;
  }
  if (units.strike_tick[unit] != 0) return false;
  if (shoots(type) && units.ready_tick[unit] <= army_.now() && conduct.shot_blocked[unit] == 0 &&
      conduct.pursuit_of(unit) != Pursuit::kFlee && is_in_range(army_, unit, target, sight)) {
    return true;
  }
  if (!is_due || conduct.stance_of(unit) == Stance::kSkirmish) return is_due;
  if (conduct.engaged[unit] == raw(Engaged::kInReach))
    return task == Task::kAttackUnit && units.target[unit] != units.order.quarry[unit];
  const std::uint32_t turn =
      static_cast<std::uint32_t>(army_.now() / army_.scenario.combat.retarget_period_ticks) +
      static_cast<std::uint32_t>(units.key()[unit] ^ shuffle_);
  return (turn & (turns_between_searches(unit, target) - 1)) == 0;
}

// Scores of units may have had their eye on one enemy, and most cannot strike for a while yet.
// Those make do with the next man in his ranks until their next search.
Slot TargetWatch::stand_in_for_the_fallen(Slot unit, const Sight& sight) const {
  const Units& units = army_.state.units;
  const UnitConduct& conduct = army_.troops.conduct;
  const UnitType& type = army_.type_of(unit);
  const auto engaged = static_cast<Engaged>(conduct.engaged[unit]);
  const bool can_wait =
      shoots(type) ? engaged == Engaged::kInReach && units.ready_tick[unit] > army_.now() &&
                         units.strike_tick[unit] == 0
                   : engaged == Engaged::kFree ||
                         (engaged == Engaged::kChasing && units.stalled_ticks[unit] > 0);
  if (!can_wait || has_quarry(units.order.task_of(unit)) || conduct.barred[unit] == 1 ||
      conduct.shot_blocked[unit] != 0 || type.weapon->min_range_subcm > 0)
    return kNoUnit;

  constexpr std::int32_t kMostFallenInARow = 4;
  std::optional<Slot> next;
  for (std::int32_t step = 1; !next && step <= kMostFallenInARow; ++step)
    next = units.find_key(std::min(units.target[unit], bounds::kId.max - step) + step);
  if (!next || army_.alliance_of(*next) == army_.alliance_of(unit) ||
      (army_.body_of(*next).layers & type.weapon->target_layers) == 0)
    return kNoUnit;
  const std::int64_t distance_squared =
      length_squared(units.position[*next] - units.position[unit]);
  const bool will_do =
      shoots(type)
          ? is_in_range(army_, unit, *next, sight)
          : distance_squared > square(reach_subcm(type, army_.body_of(*next)) + kUnhurriedSubcm) &&
                distance_squared <= square(Sight::range_of_sight_subcm(type));
  if (!will_do) return kNoUnit;
  const Mark mark = sight.mark_of(army_.type_of(*next), units.position[*next]);
  return sight.has_line_of_sight(type, units.position[unit], mark) ? *next : kNoUnit;
}

// A power of two.
std::uint32_t TargetWatch::turns_between_searches(Slot unit, Slot target) const {
  const Units& units = army_.state.units;
  const UnitConduct& conduct = army_.troops.conduct;
  const std::int32_t reach = reach_subcm(army_.type_of(unit), army_.body_of(target));
  const std::int64_t distance_squared =
      length_squared(units.position[target] - units.position[unit]);
  const bool is_hit =
      conduct.hurt_tick[unit] != 0 &&
      army_.now() - conduct.hurt_tick[unit] <= army_.scenario.combat.retarget_period_ticks;
  if (conduct.barred[unit] == 1 || is_hit) return 1;
  const bool is_gaining =
      conduct.engaged[unit] == raw(Engaged::kChasing) && units.stalled_ticks[unit] == 0;
  const auto turns = static_cast<std::uint32_t>(is_gaining ? 1 : 2);
  if (distance_squared <= square(reach + kUnhurriedSubcm)) return turns;
  return distance_squared <= square(reach + kDistantSubcm) ? 2 * turns : 4 * turns;
}

}  // namespace phalanx::sim
