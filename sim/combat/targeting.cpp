#include "sim/combat/targeting.h"

#include <algorithm>
#include <utility>

#include "sim/combat/engagement.h"
#include "sim/combat/leash.h"
#include "sim/parallel/small_tasks.h"
#include "sim/rules/weapon_use.h"

namespace phalanx::sim {
namespace {

constexpr std::int32_t kSearchRounds = 4;
constexpr std::size_t kSearchesPerTask = 32;
// How far beyond its reach a unit leaves its place for a large enemy, before and after the
// regiment has come to blows.
constexpr std::int32_t kLungeSubcm = bounds::cm(300);
constexpr std::int32_t kWrapRoundSubcm = bounds::cm(1'000);
// An enemy regiment so many times smaller gets a detachment, and does not turn the whole formation.
constexpr std::size_t kSmallEnemyRatio = 5;
constexpr std::int32_t kLeastSkirmishSubcm = bounds::cm(400);

bool is_chasing(Pursuit pursuit) {
  return pursuit == Pursuit::kChase || pursuit == Pursuit::kChaseInSight;
}

}  // namespace

Targeting::Targeting(const Army& army, const Ballistics& ballistics, Sides& sides,
                     SectorCache& sectors, SimdLevel simd)
    : army_(army),
      sectors_(sectors),
      has_weapons_(has_weapons(army.scenario)),
      sides_(sides),
      watch_(army, simd),
      claims_(army, ballistics),
      alarms_(army) {}

void Targeting::update(const Sight& sight, Workers& workers) {
  const Units& units = army_.state.units;
  targets_.resize(units.size(), kNoUnit);
  if (!has_weapons_) return;
  seekers_.fill_by_chunk(workers, units.size(),
                         [&](SlotRange slots, std::vector<TargetWatch::Seeker>& seekers) {
                           watch_.keep_targets(slots, sight, targets_, seekers);
                         });
  searches_.clear();
  seekers_.for_each([&](const TargetWatch::Seeker& seeker) {
    searches_.push_back({seeker.unit, seeker.had_no_target});
  });
  if (searches_.empty()) return;

  sides_.take_census(units, workers);
  workers.for_each(3, [&](std::size_t task, std::size_t /*worker*/) {
    if (task == 0) claims_.tally_missiles(targets_);
    if (task == 1) claims_.tally_fighters(targets_);
    if (task == 2) alarms_.list_the_hurt();
  });
  near_the_hurt_.resize(workers.count());
  while (means_.size() < workers.count())
    means_.push_back(std::make_unique<TargetSearch>(army_, sides_, claims_, sectors_));
  for (std::int32_t round = 0; round < kSearchRounds && !searches_.empty(); ++round) {
    for_each_in_tasks_of(kSearchesPerTask, workers, searches_.size(),
                         [&](std::size_t index, std::size_t worker) {
                           search(searches_[index], round, sight, worker);
                         });
    std::size_t left = 0;
    for (const Search& done : searches_) {
      if (grant(done, round + 1 < kSearchRounds)) searches_[left++] = {done.unit};
    }
    searches_.resize(left);
  }
}

void Targeting::search(Search& search, std::int32_t round, const Sight& sight, std::size_t worker) {
  const Units& units = army_.state.units;
  const UnitConduct& conduct = army_.troops.conduct;
  const Slot unit = search.unit;
  const UnitType& type = army_.type_of(unit);
  const Task task = units.order.task_of(unit);
  const Stance stance = conduct.stance_of(unit);
  TargetSearch& means = *means_[worker];
  search.draws =
      shoots(type) && units.ready_tick[unit] <= army_.now() && units.strike_tick[unit] == 0;
  // Missiles are long in the air, so a whole volley at the nearest enemy would be wasted on one
  // man.
  Quest quest{
      .seeker = unit,
      .present_target = targets_[raw(unit)],
      .had_no_target = search.had_no_target,
      .waits = !shoots(type) &&
               (units.stalled_ticks[unit] > 0 ||
                (!search.had_no_target && conduct.engaged[unit] == raw(Engaged::kFree))),
      .post = post_of(unit),
      .leash_subcm = leash_subcm(type, stance),
      .draws = search.draws,
      .scatters = search.draws && (round > 0 || type.weapon->delivery != Delivery::kInstant),
      .is_thorough = search.draws && (!search.had_no_target || units.ready_tick[unit] == 0),
      .round = round};
  if (has_quarry(task)) return search_on_orders(search, quest, sight, means);

  const bool is_free = can_walk(type) && task != Task::kHold && stance != Stance::kHoldRanks;
  if (is_free && flees(search, quest, sight, means)) return;
  const bool is_keen = task == Task::kAttackMove || task == Task::kPatrol ||
                       stance == Stance::kAggressive || is_chasing(conduct.pursuit_of(unit)) ||
                       foe_of_formation(unit) != kNoUnit;
  const Slot alarm = is_free && !is_keen ? alarms_.heard_by(unit, near_the_hurt_[worker]) : kNoUnit;
  quest.may_chase = is_free && (is_keen || alarm != kNoUnit);
  search.choice = means.choose(quest, sight);
  // The way round may well lead out of sight.
  const Pursuit chase = search.choice.roundabout ? Pursuit::kChase : Pursuit::kChaseInSight;
  search.pursuit = search.choice.may_chase ? chase : Pursuit::kStand;
  if (!search.choice.in_sight && quest.may_chase)
    avenge(search, is_keen ? alarms_.heard_by(unit, near_the_hurt_[worker]) : alarm, quest, sight,
           means);
}

// One who files through a defile has its place far ahead, which is no reason to pass an enemy by.
Vec2 Targeting::post_of(Slot unit) const {
  const std::optional<Slot> regiment = army_.formation_of(unit);
  const bool files = regiment && army_.troops.anchors.march_of(*regiment) == March::kFiling;
  return files ? army_.state.units.position[unit] : army_.troops.conduct.post[unit];
}

Slot Targeting::foe_of_formation(Slot unit) const {
  const Anchors& anchors = army_.troops.anchors;
  const std::optional<Slot> regiment = army_.formation_of(unit);
  if (!regiment || anchors.march_of(*regiment) != March::kClosing) return kNoUnit;
  return army_.state.units.find_key(anchors.foe[*regiment]).value_or(kNoUnit);
}

// Struck from out of sight, it goes for whoever did that, until it sees an enemy or its leash ends.
// It keeps to a chase that has led it out of sight in the same way.
void Targeting::avenge(Search& search, Slot hurt, const Quest& quest, const Sight& sight,
                       TargetSearch& means) const {
  const Units& units = army_.state.units;
  const UnitConduct& conduct = army_.troops.conduct;
  const Slot unit = search.unit;
  const UnitType& type = army_.type_of(unit);
  const auto is_worth_it = [&](Slot enemy) {
    return enemy != kNoUnit && army_.alliance_of(enemy) != army_.alliance_of(unit) &&
           (type.weapon->target_layers & army_.type_of(enemy).layers) != 0 &&
           length_squared(units.position[enemy] - quest.post) <=
               square(std::int64_t{leash_against(army_.type_of(enemy), quest.leash_subcm)} +
                      reach_subcm(type, army_.type_of(enemy))) &&
           means.can_get_at(unit, enemy);
  };
  const bool is_after_one = conduct.pursuit_of(unit) == Pursuit::kChase;
  Slot enemy = is_after_one ? targets_[raw(unit)] : foe_of_formation(unit);
  if (!is_worth_it(enemy) || !(is_after_one || shoots(army_.type_of(enemy)))) {
    enemy = hurt != kNoUnit ? units.find_key(conduct.aggressor[hurt]).value_or(kNoUnit) : kNoUnit;
    if (!is_worth_it(enemy)) return;
  }
  const Mark mark = sight.mark_of(army_.type_of(enemy), units.position[enemy]);
  search.choice = {.target = enemy,
                   .shot_blocked = is_in_range(army_, unit, enemy, sight) &&
                                   !sight.has_clear_shot(type, units.position[unit], mark)};
  search.pursuit = Pursuit::kChase;
}

// An enemy that its order does not name, and that is not in its way either.
bool Targeting::is_a_distraction(Slot unit, Slot enemy) const {
  const Units& units = army_.state.units;
  if (enemy == kNoUnit || units.key()[enemy] == units.order.quarry[unit] ||
      units.regiment[enemy] == army_.troops.conduct.order.quarry_regiment[unit])
    return false;
  const Vec2 position = units.position[unit];
  return extent_along(direction_of(units.position[enemy] - position),
                      direction_of(units.order.goal[unit] - position)) < 0;
}

// It goes for its quarry, or for the nearest of its quarry's regiment, and fights whoever bars the
// way.
void Targeting::search_on_orders(Search& search, Quest quest, const Sight& sight,
                                 TargetSearch& means) const {
  const Units& units = army_.state.units;
  const UnitConduct& conduct = army_.troops.conduct;
  const Slot unit = search.unit;
  const UnitType& type = army_.type_of(unit);
  const Slot quarry = units.order.task_of(unit) == Task::kAttackUnit
                          ? units.find_key(units.order.quarry[unit]).value_or(kNoUnit)
                          : kNoUnit;
  const bool is_engaged =
      targets_[raw(unit)] != kNoUnit && conduct.engaged[unit] == raw(Engaged::kInReach);
  // An enemy that it only brushes past does not bar the way.
  const bool is_held_up =
      conduct.barred[unit] != 0 && units.stalled_ticks[unit] >= army_.ticks_in_ms(kPatienceMs);
  const bool is_barred = is_held_up || (is_engaged && targets_[raw(unit)] != quarry);
  const bool has_quarry_in_range = quarry != kNoUnit && is_in_range(army_, unit, quarry, sight);
  search.pursuit = Pursuit::kChase;
  quest.is_ordered = true;
  quest.regiment = conduct.order.quarry_regiment[unit];
  quest.may_chase = quest.regiment != 0 && can_walk(type);
  if (quest.regiment != 0 || (is_barred && !has_quarry_in_range))
    search.choice = means.choose(quest, sight);
  if (!is_held_up && is_a_distraction(unit, search.choice.target)) {
    quest.minds_others = false;
    const TargetChoice wanted = quest.regiment != 0 ? means.choose(quest, sight) : TargetChoice{};
    const Slot next = wanted.target != kNoUnit ? wanted.target : quarry;
    if (next != kNoUnit &&
        length_squared(units.position[next] - units.position[unit]) >
            square(std::int64_t{kWrapRoundSubcm} + reach_subcm(type, army_.body_of(next))))
      search.choice = wanted;
  }
  if (search.choice.target != kNoUnit || quarry == kNoUnit) return;

  search.choice = {.target = quarry, .in_reach = has_quarry_in_range};
  if (has_quarry_in_range || conduct.shot_blocked[unit] != 0) {
    const Mark mark = sight.mark_of(army_.type_of(quarry), units.position[quarry]);
    search.choice.shot_blocked = !sight.has_clear_shot(type, units.position[unit], mark);
  }
}

// A skirmisher backs off from a third of its range to a half, for as far as its leash and the
// ground allow.
bool Targeting::flees(Search& search, const Quest& quest, const Sight& sight,
                      TargetSearch& means) const {
  const UnitConduct& conduct = army_.troops.conduct;
  const UnitType& type = army_.type_of(search.unit);
  if (conduct.stance_of(search.unit) != Stance::kSkirmish || !shoots(type) ||
      length_squared(army_.state.units.position[search.unit] - quest.post) >
          square(quest.leash_subcm)) {
    return false;
  }
  const std::int32_t divisor = conduct.pursuit_of(search.unit) == Pursuit::kFlee ? 2 : 3;
  const std::int32_t wary = std::max(kLeastSkirmishSubcm, type.weapon->range_subcm / divisor);
  const Slot threat = means.nearest_threat(search.unit, wary, sight);
  if (threat == kNoUnit || !means.has_room_to_flee(search.unit, threat)) return false;
  search.choice = {threat};
  search.pursuit = Pursuit::kFlee;
  return true;
}

void Targeting::report_foe(Slot regiment, Slot enemy) const {
  const Units& units = army_.state.units;
  Anchors& anchors = army_.troops.anchors;
  const auto distance_to = [&](Slot foe) {
    return length_squared(units.position[foe] - anchors.position[regiment]);
  };
  const auto known = units.find_key(anchors.foe[regiment]);
  const bool is_stale =
      army_.now() - anchors.foe_tick[regiment] > army_.scenario.combat.retarget_period_ticks;
  if (!known || is_stale || distance_to(enemy) <= distance_to(*known)) {
    anchors.foe[regiment] = units.key()[enemy];
    anchors.foe_tick[regiment] = army_.now();
  }
}

// A formation closes with a large enemy as one body, so its units only report that one. They leave
// their places for a near enemy or a small one, and only as many as find room around it.
Pursuit Targeting::pursuit_in_formation(const Search& search, Slot regiment) const {
  const Units& units = army_.state.units;
  const Regiments& regiments = army_.state.regiments;
  const UnitConduct& conduct = army_.troops.conduct;
  const Anchors& anchors = army_.troops.anchors;
  const Slot unit = search.unit;
  const Slot target = search.choice.target;
  const UnitType& type = army_.type_of(unit);
  if (anchors.march_of(regiment) == March::kLoose) return search.pursuit;
  if (search.choice.roundabout) return search.choice.was_taken ? Pursuit::kStand : search.pursuit;

  const auto enemy = regiments.find_key(units.regiment[target]);
  const bool is_small = enemy && regiments.members(*enemy, units).size() * kSmallEnemyRatio <=
                                     regiments.members(regiment, units).size();
  if (!is_small || shoots(type)) report_foe(regiment, target);
  if (shoots(type)) return search.choice.shot_blocked ? search.pursuit : Pursuit::kStand;
  const bool is_at_blows = anchors.in_melee[regiment] != 0 || is_chasing(conduct.pursuit_of(unit));
  const std::int32_t tether = std::max(
      is_at_blows ? kWrapRoundSubcm : kLungeSubcm,
      is_small ? leash_against(army_.type_of(target), leash_subcm(type, conduct.stance_of(unit)))
               : 0);
  const bool may_go = length_squared(units.position[target] - post_of(unit)) <=
                      square(std::int64_t{tether} + reach_subcm(type, army_.type_of(target)));
  const bool has_room = search.choice.in_reach ||
                        claims_.fighters_at(target) < room_around(army_.type_of(target), type);
  return may_go && has_room ? search.pursuit : Pursuit::kStand;
}

bool Targeting::grant(const Search& search, bool may_refuse) {
  Units& units = army_.state.units;
  UnitConduct& conduct = army_.troops.conduct;
  const Slot unit = search.unit;
  const TargetChoice& choice = search.choice;
  const bool draws = search.draws && choice.in_reach;
  const bool chose_freely =
      units.order.task_of(unit) != Task::kAttackUnit || conduct.order.quarry_regiment[unit] != 0;
  if (draws && may_refuse && chose_freely && !choice.was_taken &&
      claims_.is_doomed(choice.target)) {
    return true;
  }
  const Slot old = std::exchange(targets_[raw(unit)], choice.target);
  if (old != kNoUnit && conduct.engaged[unit] != raw(Engaged::kFree) &&
      !shoots(army_.type_of(unit)))
    claims_.remove_fighter(old);

  Pursuit pursuit = choice.target != kNoUnit ? search.pursuit : Pursuit::kStand;
  if (const auto regiment = is_chasing(pursuit) ? army_.formation_of(unit) : std::nullopt)
    pursuit = pursuit_in_formation(search, *regiment);
  if (choice.target != kNoUnit && (choice.in_reach || is_chasing(pursuit)))
    claims_.add(unit, choice.target, draws);
  if (old != choice.target && conduct.engaged[unit] == raw(Engaged::kChasing) &&
      units.stalled_ticks[unit] == 0 && !sectors_.blockers().is_bare())
    units.leg[unit] = raw(Leg::kUnplanned);
  units.target[unit] = choice.target != kNoUnit ? units.key()[choice.target] : 0;
  units.ready_tick[unit] = std::max(units.ready_tick[unit], 1);
  conduct.pursuit[unit] = raw(pursuit);
  conduct.shot_blocked[unit] = choice.shot_blocked ? 1 : 0;
  return false;
}

}  // namespace phalanx::sim
