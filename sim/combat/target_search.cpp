#include "sim/combat/target_search.h"

#include <algorithm>

#include "sim/combat/leash.h"
#include "sim/math/random.h"
#include "sim/rules/weapon_use.h"

namespace phalanx::sim {
namespace {

constexpr std::int32_t kMostCellsTried = 96;
constexpr std::int32_t kMostEnemiesRated = 256;  // of one square
// When the best enemy is hidden, so many of the nearest squares are always tried, and one in so
// many of the others.
constexpr std::uint32_t kCellsAlwaysTried = 4;
constexpr std::uint32_t kCellsPerTry = 4;
// Among enemies this far beyond the reach of a blow, the choice only gives a direction.
constexpr std::int32_t kFarEnemySubcm = bounds::cm(400);
// Of a far square, a scattered choice weighs so many that are worth a shot, and it is content with
// so many squares.
constexpr std::int32_t kFewEnemies = 2;
constexpr std::int32_t kFewCells = 3;
constexpr std::size_t kMostEnemiesSampled = 12;
// A unit changes targets only for one that is nearer by this part of the way that it has to go.
constexpr std::int32_t kLoyaltyDivisor = 8;
constexpr std::int32_t kWaitingLoyaltyDivisor = 2;
constexpr std::int32_t kWidestFirstRingSubcm = bounds::cm(6'400);
// What each drawback counts as, in distance.
constexpr std::int32_t kCrowdedSubcm = bounds::cm(250);
constexpr std::int32_t kRoundaboutSubcm = bounds::cm(800);
constexpr std::int64_t kOutOfRangeRanges = 2;
// A scattered choice counts each enemy as up to this much further off, out of 1,024.
constexpr std::int64_t kScatterPart = 320;
// Rocks up to this size are stepped round, and do not shut a way.
constexpr std::int32_t kSteppedRoundSubcm = bounds::cm(600);
// A shooter under orders is barred only by enemies this near.
constexpr std::int32_t kBarringSubcm = bounds::cm(300);
constexpr std::int32_t kRoomToFleeSubcm = bounds::cm(100);

std::int64_t scatter_of(std::int32_t gap_subcm, std::uint32_t dice, std::int32_t uid) {
  const std::uint32_t roll = (dice ^ static_cast<std::uint32_t>(uid)) * 0x9e37'79b9U >> 22;
  return std::int64_t{gap_subcm} * roll * kScatterPart >> 20;
}

const Census::Member& nearest_of(std::span<const Census::Member> members, Vec2 point) {
  const Census::Member* nearest = members.data();
  std::int64_t least_squared = INT64_MAX;
  for (const Census::Member& member : members) {
    const std::int64_t own_squared = length_squared(member.position - point);
    nearest = own_squared < least_squared ? &member : nearest;
    least_squared = std::min(least_squared, own_squared);
  }
  return *nearest;
}

bool can_aim_at(const UnitType& type, Vec2 facing, const UnitType& target, Vec2 to_target,
                std::int32_t gap_subcm) {
  const Weapon& weapon = *type.weapon;
  return (weapon.target_layers & target.layers) != 0 && !is_too_near(weapon, gap_subcm) &&
         (can_turn(type) || is_within_arc(weapon, facing, to_target));
}

}  // namespace

// As many as stand shoulder to shoulder round it, with a little to spare.
std::int32_t room_around(const UnitType& target, const UnitType& attacker) {
  constexpr std::int32_t kFewest = 3;
  const std::int64_t ring = std::int64_t{target.bound_subcm()} + attacker.radius_subcm +
                            std::min(attacker.weapon->range_subcm / 2, 2 * attacker.radius_subcm);
  return std::max(kFewest, static_cast<std::int32_t>(ring * 8 / (3 * attacker.radius_subcm)));
}

struct TargetSearch::Seeker {
  const Quest& quest;
  const Sight& sight;
  const UnitType& type;
  Vec2 position;
  bool is_shooter;
  bool is_choosy;  // false if can_aim_at is true of all on the sides that it searches
  // How much nearer an enemy can come before the next search. Looking that much further keeps whose
  // turn comes first from deciding who strikes first.
  std::int32_t closing_subcm;
  std::int32_t furthest_subcm;
  std::int32_t far_subcm;
  std::int32_t most_high_ground_subcm;
  std::uint32_t dice;
};

TargetSearch::TargetSearch(const Army& army, const Sides& sides, const Claims& claims,
                           SectorCache& sectors)
    : army_(army),
      sides_(sides),
      claims_(claims),
      blockers_(sectors.blockers()),
      reachability_(sectors) {
  for (const UnitType& type : army.scenario.types)
    top_speed_subcm_per_tick_ = std::max(top_speed_subcm_per_tick_, type.speed_subcm_per_tick);
}

std::optional<TargetSearch::Candidate> TargetSearch::rate(const Seeker& seeker,
                                                          const Census::Member& member,
                                                          std::int64_t to_beat) const {
  const Units& units = army_.state.units;
  const Quest& quest = seeker.quest;
  const Slot unit = slot_at(member.row);
  const UnitType& type = army_.body_of(unit);
  const std::int32_t gap =
      std::max(0, length(member.position - seeker.position) - type.bound_subcm());
  const std::int64_t score =
      gap + (quest.scatters ? scatter_of(gap, seeker.dice, units.key()[unit]) : 0);
  if (score >= to_beat) return std::nullopt;
  if (seeker.is_choosy &&
      !can_aim_at(seeker.type, units.facing[quest.seeker], type, member.position - seeker.position,
                  gap - seeker.type.bound_subcm())) {
    return std::nullopt;
  }

  const std::int32_t high_ground =
      seeker.sight.high_ground_subcm(seeker.type, seeker.position, member.position);
  const std::int32_t beyond_reach =
      gap - seeker.type.bound_subcm() - seeker.type.weapon->range_subcm - high_ground;
  const std::int32_t beyond_sight = gap - Sight::range_of_sight_subcm(seeker.type) - high_ground;
  Candidate candidate{unit, score, beyond_reach <= 0, beyond_sight <= 0};
  const bool is_wanted = !quest.is_ordered || units.regiment[unit] == quest.regiment;
  if (!is_wanted) {
    const bool bars = quest.minds_others && candidate.in_reach &&
                      (!seeker.is_shooter || gap - seeker.type.bound_subcm() <= kBarringSubcm);
    return bars ? std::optional(candidate) : std::nullopt;
  }
  candidate.may_chase =
      quest.may_chase && beyond_sight <= seeker.closing_subcm &&
      (quest.is_ordered ||
       length_squared(member.position - quest.post) <=
           square(std::int64_t{leash_against(army_.type_of(unit), quest.leash_subcm)} +
                  reach_subcm(seeker.type, type)));
  if (!candidate.may_chase && beyond_reach > seeker.closing_subcm) return std::nullopt;

  weigh_claims(seeker, candidate);
  return candidate.score < to_beat ? std::optional(candidate) : std::nullopt;
}

void TargetSearch::weigh_claims(const Seeker& seeker, Candidate& candidate) const {
  const Units& units = army_.state.units;
  const Quest& quest = seeker.quest;
  const Slot unit = candidate.unit;
  if (seeker.is_shooter) {
    candidate.is_taken = quest.draws && claims_.is_doomed(unit);
    // Any living enemy in range is better than one of the doomed, and that than one out of range.
    if (candidate.is_taken || (quest.draws && !candidate.in_reach))
      candidate.score += std::int64_t{seeker.type.weapon->range_subcm} *
                         (candidate.in_reach ? 1 : kOutOfRangeRanges);
  } else if (!candidate.in_reach && units.target[quest.seeker] != units.key()[unit]) {
    candidate.is_taken = claims_.fighters_at(unit) >= room_around(army_.type_of(unit), seeker.type);
    if (candidate.is_taken) candidate.score += kCrowdedSubcm;
  }
}

bool TargetSearch::can_get_at(Slot seeker, Slot target) {
  const Units& units = army_.state.units;
  const UnitType& type = army_.type_of(seeker);
  const UnitType& target_type = army_.type_of(target);
  const Vec2 from = units.position[seeker];
  Vec2 to = units.position[target];
  if (target_type.immovable)
    to = to + along(direction_of(from - to), target_type.bound_subcm() + type.radius_subcm);
  to = bounds::kWorld.nearest_to(to);
  return blockers_.is_clear(from, to, Probe::of(Walker::of(type))) ||
         reachability_.connects(Walker::of(type), from, to);
}

void TargetSearch::try_candidate(const Seeker& seeker, Candidate candidate, TargetChoice& choice,
                                 std::int64_t& best) {
  const Units& units = army_.state.units;
  const UnitType& type = army_.type_of(candidate.unit);
  const Mark mark = seeker.sight.mark_of(type, units.position[candidate.unit]);
  if (!seeker.sight.has_line_of_sight(seeker.type, seeker.position, mark)) return;
  TargetChoice found{.target = candidate.unit,
                     .in_reach = candidate.in_reach,
                     .in_sight = candidate.in_sight,
                     .may_chase = candidate.may_chase,
                     .was_taken = candidate.is_taken};
  if (candidate.in_reach) {
    found.shot_blocked = !seeker.sight.shot_arrives(seeker.type, seeker.position, mark);
    found.roundabout = found.shot_blocked;
    found.in_reach = !found.shot_blocked;
  } else if (candidate.may_chase && !blockers_.is_bare()) {
    const Vec2 offset = mark.position - seeker.position;
    const std::int32_t to_walk = std::max(0, length(offset) - reach_subcm(seeker.type, type));
    Probe probe = Probe::of(Walker::of(seeker.type)).past_islands(kSteppedRoundSubcm);
    probe.unit = units.uid(candidate.unit);
    found.roundabout = !blockers_.is_clear(
        seeker.position, seeker.position + along(direction_of(offset), to_walk), probe);
  }
  if (found.roundabout) {
    candidate.score += kRoundaboutSubcm + (seeker.is_shooter ? seeker.type.weapon->range_subcm : 0);
    if (!candidate.may_chase || candidate.score >= best ||
        !can_get_at(seeker.quest.seeker, candidate.unit)) {
      return;
    }
  }
  choice = found;
  best = candidate.score;
}

TargetSearch::Candidate TargetSearch::best_of_all(const Seeker& seeker, const Census::Cell& cell,
                                                  Candidate leader) const {
  const std::int32_t bound = sides_.largest_bound_subcm(cell.side);
  std::int64_t limit_squared =
      square(std::min<std::int64_t>(leader.score, seeker.furthest_subcm) + bound + 1);
  std::int32_t rated = 0;
  for (const Census::Member& member : sides_.census().members_to_search(cell)) {
    if (length_squared(member.position - seeker.position) >= limit_squared) continue;
    if (++rated > kMostEnemiesRated) break;
    if (const auto better = rate(seeker, member, leader.score)) {
      leader = *better;
      limit_squared = std::min(limit_squared, square(leader.score + bound + 1));
    }
  }
  return leader;
}

TargetSearch::Candidate TargetSearch::best_of_a_few(const Seeker& seeker,
                                                    std::span<const Census::Member> members,
                                                    Candidate leader) const {
  std::size_t index = seeker.dice % members.size();
  std::int32_t worthy = 0;
  for (std::size_t left = std::min(members.size(), kMostEnemiesSampled);
       left > 0 && worthy < kFewEnemies; --left) {
    const std::optional<Candidate> candidate = rate(seeker, members[index], bounds::kAny.max);
    index = index + 1 < members.size() ? index + 1 : 0;
    if (!candidate) continue;
    worthy += flag(candidate->in_reach && !candidate->is_taken);
    if (candidate->score < leader.score) leader = *candidate;
  }
  return leader;
}

bool TargetSearch::is_far(const Seeker& seeker, const Census::Cell& cell) const {
  return length_squared(cell.box.nearest_to(seeker.position) - seeker.position) >
         square(seeker.far_subcm + sides_.largest_bound_subcm(cell.side));
}

TargetSearch::Candidate TargetSearch::best_of(const Seeker& seeker, const Census::Cell& cell,
                                              Candidate leader) const {
  const Quest& quest = seeker.quest;
  if (seeker.is_choosy || !is_far(seeker, cell)) return best_of_all(seeker, cell, leader);
  const std::span<const Census::Member> members = sides_.census().members_to_search(cell);
  // If all who wait chose the nearest, each death at the front would send scores to search again.
  const Census::Member& sample =
      quest.waits ? members[seeker.dice % members.size()] : nearest_of(members, seeker.position);
  if (quest.is_ordered && army_.state.units.regiment[slot_at(sample.row)] != quest.regiment)
    return best_of_all(seeker, cell, leader);
  if (!quest.draws) return rate(seeker, sample, leader.score).value_or(leader);

  const std::optional<Candidate> nearest = rate(seeker, sample, bounds::kAny.max);
  if (nearest && nearest->score < leader.score) leader = *nearest;
  if (!nearest || !nearest->in_reach) return leader;
  return quest.scatters ? best_of_a_few(seeker, members, leader)
                        : best_of_all(seeker, cell, leader);
}

// Its score bounds the search from the start.
TargetSearch::Candidate TargetSearch::rate_present_target(const Seeker& seeker) const {
  const Candidate nobody{.score = bounds::kAny.max};
  const Slot target = seeker.quest.present_target;
  if (target == kNoUnit || seeker.quest.draws ||
      army_.alliance_of(target) == army_.alliance_of(seeker.quest.seeker) ||
      (seeker.type.weapon->target_layers & army_.body_of(target).layers) == 0) {
    return nobody;
  }
  Candidate present = rate(seeker, {army_.state.units.position[target], raw(target)}, nobody.score)
                          .value_or(nobody);
  if (present.unit == kNoUnit) return nobody;
  const auto way_beyond = [&](std::int32_t subcm) {
    return std::max<std::int64_t>(0, present.score - subcm);
  };
  present.score -= std::max(
      way_beyond(seeker.type.bound_subcm() + seeker.type.weapon->range_subcm) / kLoyaltyDivisor,
      seeker.quest.waits ? way_beyond(seeker.far_subcm) / kWaitingLoyaltyDivisor : 0);
  return present;
}

// How far off the surface of an enemy may be that scores under `best`.
std::int32_t TargetSearch::furthest_gap_subcm(const Seeker& seeker, std::int64_t best,
                                              std::int32_t high_ground_subcm) {
  const std::int32_t range = seeker.type.weapon->range_subcm;
  const std::int64_t in_reach = std::int64_t{seeker.type.bound_subcm()} + range + high_ground_subcm;
  if (seeker.quest.draws && best > in_reach)
    best = std::max(in_reach, best - kOutOfRangeRanges * range);
  return static_cast<std::int32_t>(std::min<std::int64_t>(
      best, seeker.furthest_subcm - seeker.most_high_ground_subcm + high_ground_subcm));
}

template <class Visit>
void TargetSearch::for_each_cell(const Seeker& seeker, const std::int64_t& best,
                                 const Visit& visit) {
  const Units& units = army_.state.units;
  const Quest& quest = seeker.quest;
  for (const std::uint16_t& side :
       sides_.enemies_of(units.team_of(quest.seeker), units.type_of(quest.seeker))) {
    const std::int32_t bound = sides_.largest_bound_subcm(side);
    std::int32_t high_ground = seeker.most_high_ground_subcm;
    std::int32_t reach = furthest_gap_subcm(seeker, best, high_ground) + bound;
    std::int32_t cells = 0;
    const auto visit_cell = [&](const Census::Cell& cell) {
      visit(cell);
      ++cells;
      const Vec2 nearest = cell.box.nearest_to(seeker.position);
      // Those behind the enemies that lie at the end of its range stand about as high as these.
      if (high_ground > 0 &&
          length_squared(nearest - seeker.position) > square(seeker.type.weapon->range_subcm)) {
        high_ground = std::min(
            high_ground,
            kFarEnemySubcm + seeker.sight.high_ground_subcm(seeker.type, seeker.position, nearest));
      }
      reach = furthest_gap_subcm(seeker, best, high_ground) + bound;
      const bool has_seen_enough = quest.waits || (quest.scatters && cells >= kFewCells);
      const bool is_content =
          has_seen_enough && is_far(seeker, cell) && best <= seeker.furthest_subcm;
      return !is_content && cells < kMostCellsTried;
    };
    // With a bound, or with no enemy in sight so far, few cells lie within the whole reach.
    const bool expects_few = best <= seeker.furthest_subcm || quest.had_no_target;
    sides_.census().search(
        {&side, 1}, seeker.position, reach, near_, visit_cell,
        expects_few ? std::min(reach, kWidestFirstRingSubcm) : Census::kFirstRingSubcm);
  }
}

TargetChoice TargetSearch::choose(const Quest& quest, const Sight& sight) {
  const Units& units = army_.state.units;
  const UnitType& type = army_.type_of(quest.seeker);
  const auto closing = static_cast<std::int32_t>(
      std::int64_t{type.speed_subcm_per_tick + top_speed_subcm_per_tick_} *
      army_.scenario.combat.retarget_period_ticks);
  const Seeker seeker{.quest = quest,
                      .sight = sight,
                      .type = type,
                      .position = units.position[quest.seeker],
                      .is_shooter = shoots(type),
                      .is_choosy = type.weapon->min_range_subcm > 0 || !can_turn(type) ||
                                   !army_.body_of(quest.seeker).other_weapons.empty(),
                      .closing_subcm = closing,
                      .furthest_subcm = std::max(type.bound_subcm() + type.weapon->range_subcm,
                                                 quest.may_chase ? type.sight_subcm : 0) +
                                        sight.most_high_ground_subcm(type) + closing,
                      .far_subcm = kFarEnemySubcm + type.bound_subcm() +
                                   (shoots(type) ? 0 : type.weapon->range_subcm),
                      .dice = Random(army_.scenario.seed, army_.state.tick())
                                  .bits(units.uid(quest.seeker),
                                        Purpose("choice of target").numbered(quest.round))};

  // Nothing is usually in the way of the best, and then no other needs a look.
  const Candidate present = rate_present_target(seeker);
  Candidate favourite = present;
  for_each_cell(seeker, favourite.score,
                [&](const Census::Cell& cell) { favourite = best_of(seeker, cell, favourite); });
  TargetChoice choice;
  if (favourite.unit == kNoUnit) return choice;
  std::int64_t best = bounds::kAny.max;
  try_candidate(seeker, favourite, choice, best);
  if (best == favourite.score) return choice;

  if (present.unit != favourite.unit && present.score < best)
    try_candidate(seeker, present, choice, best);
  if (best == present.score && present.unit != kNoUnit && best > seeker.far_subcm) return choice;
  look_past(seeker, favourite.unit, choice, best);
  return choice;
}

// Over a few searches, this finds the one who shows round a corner.
void TargetSearch::look_past(const Seeker& seeker, Slot tried, TargetChoice& choice,
                             std::int64_t& best) {
  std::uint32_t cells = 0;
  for_each_cell(seeker, best, [&](const Census::Cell& cell) {
    ++cells;
    const bool is_near = cells <= kCellsAlwaysTried || seeker.quest.is_thorough;
    if (!is_near && (cells + (seeker.dice >> 16)) % kCellsPerTry != 0) return;
    const Candidate leader = best_of(seeker, cell, {.score = best});
    if (leader.unit == kNoUnit) return;
    if (leader.unit != tried) try_candidate(seeker, leader, choice, best);
    if (best == leader.score || (seeker.quest.waits && is_far(seeker, cell))) return;
    const std::span<const Census::Member> members = sides_.census().members_to_search(cell);
    const auto other = rate(seeker, members[seeker.dice % members.size()], best);
    if (other && other->unit != leader.unit) try_candidate(seeker, *other, choice, best);
  });
}

bool TargetSearch::has_room_to_flee(Slot seeker, Slot threat) const {
  const Units& units = army_.state.units;
  const UnitType& type = army_.type_of(seeker);
  const Vec2 from = units.position[seeker];
  const Vec2 away =
      along(direction_of(from - units.position[threat]), type.bound_subcm() + kRoomToFleeSubcm);
  return blockers_.is_clear(from, bounds::kWorld.nearest_to(from + away), {0, type.layers});
}

Slot TargetSearch::nearest_threat(Slot seeker, std::int32_t within_subcm, const Sight& sight) {
  const Units& units = army_.state.units;
  const Vec2 position = units.position[seeker];
  const UnitType& own = army_.type_of(seeker);
  Slot threat = kNoUnit;
  const auto consider = [&](const Census::Member& member) {
    if (length_squared(member.position - position) >= square(within_subcm)) return;
    const Slot enemy = slot_at(member.row);
    const UnitType& type = army_.type_of(enemy);
    if (!type.weapon || (type.weapon->target_layers & own.layers) == 0 || shoots(type) ||
        !can_walk(type) ||
        !sight.has_line_of_sight(own, position, sight.mark_of(type, member.position)) ||
        !can_get_at(enemy, seeker)) {
      return;
    }
    threat = enemy;
    within_subcm = length(member.position - position);
  };
  const Census& census = sides_.census();
  census.search(sides_.enemies_of(units.team_of(seeker), units.type_of(seeker)), position,
                within_subcm, near_, [&](const Census::Cell& cell) {
                  std::ranges::for_each(census.members_to_search(cell), consider);
                  return true;
                });
  return threat;
}

}  // namespace phalanx::sim
