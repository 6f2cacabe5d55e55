#include "sim/combat/plain_engagements.h"

#include "sim/combat/attack.h"
#include "sim/kernels/per_level.h"

namespace phalanx::sim {

struct PlainEngagements::Batch {
  Batch(const Army& own_army, Engagements& own_engagements, SlotRange own_slots)
      : army(own_army), engagements(own_engagements), slots(own_slots) {}

  const Army& army;
  Engagements& engagements;
  SlotRange slots;

  // From the unit's centre to a target's surface, on level ground.
  Lanes reach;
  Lanes sight;
  Lanes leeway;  // what its length and high ground may add to those
  Lanes has_dead_zone;

  Lanes target_radius;  // 0 for none
  Lanes target_half_length;
};

namespace {

void judge_engagements(const PlainEngagements::Batch& batch, Lanes& marks) {
  const Units& units = batch.army.state.units;
  const UnitConduct& conduct = batch.army.troops.conduct;
  Engaged* stances = batch.engagements.stance.data();
  const std::int32_t* to_target_x = batch.engagements.to_target_x.data();
  const std::int32_t* to_target_y = batch.engagements.to_target_y.data();
  const std::int32_t now = batch.army.now();
  const SlotRange slots = batch.slots;
  PHALANX_INDEPENDENT_ROUNDS
  for (std::size_t lane = 0; lane < slots.size(); ++lane) {
    const std::size_t row = slots.first + lane;
    const Vec2 to_target{to_target_x[row], to_target_y[row]};
    const double distance_squared = wide_dot(to_target, to_target);
    const auto is_within = [&](std::int32_t subcm) {
      return flag(distance_squared <= wide_square(subcm));
    };
    const std::int32_t has_target = flag(batch.target_radius[lane] != 0);
    const std::int32_t reach = batch.reach[lane] + batch.target_radius[lane];
    const std::int32_t sight =
        batch.sight[lane] + batch.target_radius[lane] + batch.target_half_length[lane];
    const std::int32_t pursuit = at(conduct.pursuit, row);
    const std::int32_t needs_sight = flag(pursuit == raw(Pursuit::kChaseInSight));
    const std::int32_t in_reach = is_within(reach) & flag(at(conduct.shot_blocked, row) == 0);
    const std::int32_t chases =
        flag(pursuit == raw(Pursuit::kChase)) | (needs_sight & is_within(sight));
    stances[row] = Engaged{
        pick(has_target, pick(in_reach, raw(Engaged::kInReach), chases * raw(Engaged::kChasing)),
             raw(Engaged::kFree))};

    const std::int32_t leeway = batch.leeway[lane] + batch.target_half_length[lane];
    const std::int32_t is_in_doubt = (is_within(reach) ^ is_within(reach + leeway)) |
                                     (needs_sight & (is_within(sight) ^ is_within(sight + leeway)));
    const std::int32_t strike_tick = at(units.strike_tick, row);
    const std::int32_t may_begin =
        in_reach & flag(strike_tick == 0) & flag(at(units.ready_tick, row) <= now);
    const std::int32_t is_busy = (flag(strike_tick != 0) & flag(strike_tick <= now)) |
                                 flag(at(conduct.breach, row) != 0) |
                                 flag(at(units.order.task, row) == raw(Task::kAttackObstacle));
    const std::int32_t may_flee = batch.has_dead_zone[lane] | flag(pursuit == raw(Pursuit::kFlee));
    marks[lane] = is_busy | (has_target & (is_in_doubt | may_begin | may_flee));
  }
}

}  // namespace

PlainEngagements::PlainEngagements(const Army& army, SimdLevel simd)
    : army_(army), judge_(PerLevel<judge_engagements>::at(simd)) {
  for (const UnitType& type : army.scenario.types)
    sizes_.push_back({type.radius_subcm, type.half_length_subcm});
}

void PlainEngagements::measure_targets(Batch& batch, std::span<const Slot> targets) const {
  const Units& units = army_.state.units;
  std::int32_t* to_target_x = batch.engagements.to_target_x.data();
  std::int32_t* to_target_y = batch.engagements.to_target_y.data();
  const SlotRange slots = batch.slots;
  for (std::size_t lane = 0; lane < slots.size(); ++lane) {
    const std::size_t row = slots.first + lane;
    const Slot target = targets[row];
    Size size;
    if (target != kNoUnit) {
      size = sizes_[units.type[target]];
      to_target_x[row] = units.position.x[target] - at(units.position.x, row);
      to_target_y[row] = units.position.y[target] - at(units.position.y, row);
    }
    batch.target_radius[lane] = size.radius_subcm;
    batch.target_half_length[lane] = size.half_length_subcm;
  }
}

void PlainEngagements::engage(SlotRange slots, std::span<const Slot> targets, const Sight& sight,
                              Engagements& engagements, Lanes& marks) const {
  Batch batch(army_, engagements, slots);
  army_.for_each_alike(slots, [&](SlotRange run, const UnitType& type) {
    const Weapon* weapon = type.weapon ? &*type.weapon : nullptr;
    fill_lanes(batch.reach, slots, run,
               type.radius_subcm + (weapon != nullptr ? weapon->range_subcm : 0));
    fill_lanes(batch.sight, slots, run, Sight::range_of_sight_subcm(type));
    fill_lanes(batch.leeway, slots, run,
               type.half_length_subcm + sight.most_high_ground_subcm(type));
    fill_lanes(batch.has_dead_zone, slots, run,
               flag(weapon != nullptr && weapon->min_range_subcm > 0));
    // It may have been disarmed in the middle of a blow.
    if (weapon == nullptr)
      std::ranges::fill(army_.state.units.strike_tick.values().subspan(run.first, run.size()), 0);
  });
  measure_targets(batch, targets);
  judge_(batch, marks);
}

}  // namespace phalanx::sim
