#include "sim/movement/intents.h"

#include "sim/kernels/motion_loops.h"
#include "sim/kernels/per_level.h"
#include "sim/movement/aim.h"
#include "sim/physics/body_kind.h"

namespace phalanx::sim {
namespace {

// Efforts, as parts or multiples of a type's acceleration.
constexpr std::int32_t kLeanDivisor = 12;
constexpr std::int32_t kDigInFactor = 4;
constexpr std::int32_t kWaitingSpeedDivisor = 4;
constexpr std::int32_t kInStepSubcm = bounds::cm(250);
// With this for the root of its acceleration, a unit goes as fast as its aim is long.
constexpr std::int32_t kNoBrakingRoot = 505;
static_assert(square(kNoBrakingRoot) <= bounds::kAccelerationSubcmPerTick2.max);
// A unit need not turn within half a degree of a facing that it was given, or within two of its way
// or its enemy. That spares most units the cost of turning on most ticks.
constexpr std::int32_t kFineCotangent = 128;
constexpr std::int32_t kRoughCotangent = 28;

constexpr std::int32_t has(std::int32_t traits, std::int32_t wanted) {
  return (traits & wanted) / wanted;  // a comparison of the lowest bit would not vectorise
}

// One tick's share of a way to a place. It is right for a unit that is in step.
Vec2 catch_up_step(Vec2 to_place, std::int32_t ticks) {
  constexpr std::int32_t kExactAsFloat = 1 << 23;
  return {per_substep(held_to(to_place.x, -kExactAsFloat, kExactAsFloat), ticks),
          per_substep(held_to(to_place.y, -kExactAsFloat, kExactAsFloat), ticks)};
}

bool choose_all_aims(const IntentScene& scene, IntentBatch& batch) {
  const Units& units = scene.army.state.units;
  const UnitConduct& conduct = scene.army.troops.conduct;
  const Engagements& engagements = scene.engagements;
  const std::int32_t* top_speeds = scene.paces.top_speeds().data();
  const std::int32_t* marching_speeds = scene.paces.marching_speeds().data();
  const std::int32_t* place_velocities = as_ints(scene.place_velocities.data());
  const std::int32_t catch_up_ticks = scene.army.ticks_in_ms(kCatchUpMs);
  const SlotRange slots = scene.slots;
  DriveBatch& drive = batch.drive;

  std::int32_t motion = 0;
  PHALANX_INDEPENDENT_ROUNDS
  for (std::size_t lane = 0; lane < slots.size(); ++lane) {
    const std::size_t row = slots.first + lane;
    const std::int32_t traits = batch.traits[lane];
    const std::int32_t is_free = flag(engagements.stance[row] == Engaged::kFree);
    const std::int32_t in_reach = flag(engagements.stance[row] == Engaged::kInReach);
    const std::int32_t is_under_way =
        has(traits, trait::kWalks) & flag(at(units.arrived, row) == 0);
    // Shooters in formation keep their places, and loose ones make room for those behind them.
    const std::int32_t keeps_place = is_under_way &
                                     flag(at(conduct.course, row) == raw(Course::kPlace)) &
                                     (is_free | (in_reach & has(traits, trait::kShoots)));
    const std::int32_t walks = is_under_way & unless(in_reach | keeps_place);

    const Vec2 to_place = at(conduct.post, row) - at(units.position, row);
    const Vec2 place_velocity{place_velocities[2 * row], place_velocities[2 * row + 1]};
    const Vec2 own_aim = aim_of(units, conduct, engagements, row);
    const std::int32_t leg = at(units.leg, row);
    const std::int32_t brakes =
        flag(leg == raw(Leg::kFinal)) | (is_free & flag(leg != raw(Leg::kVia)));
    const Vec2 aim = pick(keeps_place, place_velocity + catch_up_step(to_place, catch_up_ticks),
                          pick(walks, own_aim, {}));
    // Near its place, and on the last short stretch to its goal, it goes sideways as readily as
    // forward. So nobody spins round to correct a hand's breadth.
    const Vec2 way = pick(keeps_place, to_place, own_aim);
    const std::int32_t is_near =
        flag(wide_dot(way, way) <= wide_square(batch.bound[lane] + keeps_place * kInStepSubcm));
    const std::int32_t is_out_of_step = keeps_place & unless(is_near);
    const std::int32_t looks_ahead = is_out_of_step | (walks & unless(brakes & is_near));
    const Vec2 look =
        pick(in_reach, Vec2{engagements.to_target_x[row], engagements.to_target_y[row]},
             pick(looks_ahead, way, Vec2{drive.look_x[lane], drive.look_y[lane]}));
    const std::int32_t cotangent =
        pick(has(traits, trait::kAimsFinely) | unless(in_reach | looks_ahead), kFineCotangent,
             kRoughCotangent);
    const Vec2 velocity = at(units.velocity, row);

    drive.aim_x[lane] = aim.x;
    drive.aim_y[lane] = aim.y;
    drive.look_x[lane] = look.x;
    drive.look_y[lane] = look.y;
    drive.least_distance[lane] = pick(walks & unless(brakes), kFarAim, 0);
    drive.top_speed[lane] = pick(walks & is_free, marching_speeds[row], top_speeds[row]);
    drive.acceleration_root[lane] =
        pick(keeps_place, kNoBrakingRoot, drive.acceleration_root[lane]);
    drive.velocity_x[lane] = velocity.x;
    drive.velocity_y[lane] = velocity.y;
    batch.walks[lane] = walks;
    batch.footing[lane] = pick(walks | keeps_place, raw(Footing::kWalking), raw(Footing::kResting));
    batch.aim_cotangent[lane] = cotangent;
    const std::int32_t veers = walks & flag(at(conduct.veer, row) != 0);
    batch.marks[lane] = unless(flag(faces(at(units.facing, row), look, cotangent))) * mark::kTurns |
                        veers * mark::kVeers | is_out_of_step * mark::kIsOutOfStep |
                        (looks_ahead & (veers | has(traits, trait::kCapsule))) * mark::kLooksAhead;
    motion |= aim.x | aim.y | velocity.x | velocity.y;
  }
  return motion != 0;
}

void choose_all_efforts(const IntentScene& scene, IntentBatch& batch) {
  const Units& units = scene.army.state.units;
  UnitConduct& conduct = scene.army.troops.conduct;
  const Engaged* stances = scene.engagements.stance.data();
  std::int32_t* body_kinds = scene.body_kinds.data();
  const std::int32_t now = scene.army.now();
  const std::int32_t patience_ticks = scene.army.ticks_in_ms(kPatienceMs);
  const SlotRange slots = scene.slots;
  DriveBatch& drive = batch.drive;

  PHALANX_INDEPENDENT_ROUNDS
  for (std::size_t lane = 0; lane < slots.size(); ++lane) {
    const std::size_t row = slots.first + lane;
    const std::int32_t strikes_by_hand = unless(has(batch.traits[lane], trait::kShoots));
    const std::int32_t in_reach = flag(stances[row] == Engaged::kInReach);
    const std::int32_t is_free = flag(stances[row] == Engaged::kFree);
    const std::int32_t stands = flag(batch.footing[lane] == raw(Footing::kResting));
    const std::int32_t holds = flag(at(units.order.task, row) == raw(Task::kHold)) &
                               (in_reach | stands | (batch.walks[lane] & is_free));
    const std::int32_t fights = in_reach & strikes_by_hand;
    const std::int32_t slips = flag(at(conduct.slip_end_tick, row) > now);
    const std::int32_t loose =
        pick(slips & unless(stands), raw(Footing::kSlipping), batch.footing[lane]);
    const std::int32_t is_movable = unless(has(batch.traits[lane], trait::kImmovable));
    const std::int32_t footing = is_movable * pick(holds, raw(Footing::kHolding),
                                                   pick(fights, raw(Footing::kFighting), loose));
    batch.marks[lane] |= flag(footing != at(conduct.footing, row)) * mark::kHasNewFooting;
    conduct.footing.values()[row] = footing;
    body_kinds[row] = body_kind(TypeId{at(units.type, row)}, AllianceId{batch.alliance[lane]},
                                static_cast<Footing>(footing));

    // It only leans on those in front.
    const std::int32_t waits_its_turn = flag(stances[row] == Engaged::kChasing) & strikes_by_hand &
                                        flag(at(units.stalled_ticks, row) >= patience_ticks);
    const std::int32_t waits = batch.walks[lane] &
                               (waits_its_turn | flag(at(conduct.barred, row) != 0)) &
                               flag(at(conduct.veer, row) == 0) & unless(slips);
    // One that fights or holds digs in against a slow push; a charge or a blow still carries it
    // off.
    const std::int32_t digs_in = is_movable & (holds | fights);
    const std::int32_t own_speed = batch.own_speed[lane];
    const std::int32_t slow_below =
        pick(digs_in, own_speed / 2, own_speed / kWaitingSpeedDivisor + 1);
    const Vec2 velocity{drive.velocity_x[lane], drive.velocity_y[lane]};
    const std::int32_t is_slow = flag(wide_dot(velocity, velocity) < wide_square(slow_below));
    const std::int32_t usual = drive.acceleration[lane];
    const std::int32_t when_slow =
        pick(digs_in, std::min(kDigInFactor * usual, bounds::kAccelerationSubcmPerTick2.max),
             pick(waits, usual / kLeanDivisor + 1, usual));
    drive.acceleration[lane] = pick(is_slow, when_slow, usual);
    const std::int32_t speed = drive.top_speed[lane];
    drive.top_speed[lane] = pick(waits, speed / kWaitingSpeedDivisor, speed);
  }
}

// Rounding could otherwise take a unit at the very limit a step past it.
void store_all_velocities(const IntentScene& scene, const IntentBatch& batch) {
  constexpr Range kAllowed = bounds::kVelocity;
  const SlotRange slots = scene.slots;
  std::int32_t* x = &scene.army.state.units.velocity.x[*slots.begin()];
  std::int32_t* y = &scene.army.state.units.velocity.y[*slots.begin()];
  PHALANX_INDEPENDENT_ROUNDS
  for (std::size_t lane = 0; lane < slots.size(); ++lane) {
    x[lane] = held_to(batch.drive.velocity_x[lane], kAllowed.min, kAllowed.max);
    y[lane] = held_to(batch.drive.velocity_y[lane], kAllowed.min, kAllowed.max);
  }
}

}  // namespace

IntentLoops::IntentLoops(SimdLevel simd)
    : choose_aims(PerLevel<choose_all_aims>::at(simd)),
      choose_efforts(PerLevel<choose_all_efforts>::at(simd)),
      store_velocities(PerLevel<store_all_velocities>::at(simd)) {}

}  // namespace phalanx::sim
