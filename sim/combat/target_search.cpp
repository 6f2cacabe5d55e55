#include "sim/combat/target_search.h"

#include <algorithm>
#include <bit>
#include <tuple>

#include "sim/math/random.h"

namespace phalanx::sim {
namespace {

constexpr std::int32_t kMostCellsTried = 96;
// What each drawback counts as, in distance.
constexpr std::int32_t kCrowdedSubcm = bounds::cm(250);
constexpr std::int32_t kRoundaboutSubcm = bounds::cm(800);
// A scattered choice counts each enemy as up to this much further off, out of 1,024.
constexpr std::int64_t kScatterPart = 320;
// Rocks up to this size are stepped round, and do not shut a way.
constexpr std::int32_t kSteppedRoundSubcm = bounds::cm(600);

// Bodies up to 128 cm in bound share a side, and larger ones do so by doublings. So a giant widens
// only the search for giants.
int size_class_of(const UnitType& type) {
  return static_cast<int>(std::bit_width(static_cast<std::uint32_t>(type.bound_subcm()) >> 15));
}

}  // namespace

// As many as stand shoulder to shoulder round it, with a little to spare.
std::int32_t room_around(const UnitType& target, const UnitType& attacker) {
  constexpr std::int32_t kFewest = 3;
  const std::int64_t ring = std::int64_t{target.bound_subcm()} + attacker.radius_subcm +
                            std::min(attacker.weapon->range_subcm / 2, 2 * attacker.radius_subcm);
  return std::max(kFewest, static_cast<std::int32_t>(ring * 8 / (3 * attacker.radius_subcm)));
}

Sides::Sides(const Scenario& scenario) : type_count_(scenario.types.size()) {
  std::vector<std::tuple<AllianceId, std::int32_t, int>> keys;
  for (const Team& team : scenario.teams) {
    for (const UnitType& type : scenario.types) {
      const std::tuple key{team.alliance, type.layers, size_class_of(type)};
      const auto side = static_cast<std::uint16_t>(std::ranges::find(keys, key) - keys.begin());
      if (side == keys.size()) keys.push_back(key);
      largest_bounds_.resize(keys.size());
      largest_bounds_[side] = std::max(largest_bounds_[side], type.bound_subcm());
      side_by_team_and_type_.push_back(side);
    }
  }
  for (const Team& team : scenario.teams) {
    for (const UnitType& type : scenario.types) {
      std::vector<std::uint16_t>& enemies = enemies_.emplace_back();
      for (std::uint16_t side = 0; type.weapon && side < keys.size(); ++side) {
        const auto& [alliance, layers, size_class] = keys[side];
        if (alliance != team.alliance && (layers & type.weapon->target_layers) != 0)
          enemies.push_back(side);
      }
    }
  }
}

void Sides::take_census(const Units& units) {
  side_by_slot_.resize(units.size());
  for (const Slot unit : units.slots())
    side_by_slot_[raw(unit)] =
        side_by_team_and_type_[units.team[unit] * type_count_ + units.type[unit]];
  census_.build(units.position.x.values(), units.position.y.values(), side_by_slot_);
}

struct TargetSearch::Seeker {
  const Quest& quest;
  const Sight& sight;
  const UnitType& type;
  Vec2 position;
  Uid uid;
  bool is_shooter;
  // How much nearer an enemy can come before the next search. Looking that much further keeps whose
  // turn comes first from deciding who strikes first.
  std::int32_t closing_subcm;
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
  const UnitType& type = army_.type_of(unit);
  const std::int32_t gap =
      std::max(0, length(member.position - seeker.position) - type.bound_subcm());
  if (gap >= to_beat) return std::nullopt;

  const std::int32_t high_ground =
      seeker.sight.high_ground_subcm(seeker.type, seeker.position, member.position);
  const std::int32_t beyond_reach =
      gap - seeker.type.bound_subcm() - seeker.type.weapon->range_subcm - high_ground;
  Candidate candidate{unit, gap, beyond_reach <= 0};
  const bool is_wanted = quest.regiment == 0 || units.regiment[unit] == quest.regiment;
  const bool may_chase =
      quest.may_chase && is_wanted &&
      gap <= seeker.type.sight_subcm + high_ground + seeker.closing_subcm &&
      length_squared(member.position - quest.post) <=
          square(std::int64_t{quest.leash_subcm} + reach_subcm(seeker.type, type));
  const std::int32_t awaited = quest.only_in_reach || !is_wanted ? 0 : seeker.closing_subcm;
  if (!may_chase && beyond_reach > awaited) return std::nullopt;
  if (!is_wanted && seeker.is_shooter) return std::nullopt;

  if (quest.scatters) {
    const std::uint32_t roll =
        (seeker.dice ^ static_cast<std::uint32_t>(units.key()[unit])) * 0x9e37'79b9U >> 22;
    candidate.score += std::int64_t{gap} * roll * kScatterPart >> 20;
  }
  if (seeker.is_shooter) {
    candidate.is_taken = quest.draws && claims_.incoming_milli[member.row] >= units.health[unit];
    // Any living enemy in range is better than one of the doomed, and that than one out of range.
    if (candidate.is_taken || (quest.draws && !candidate.in_reach))
      candidate.score += seeker.type.weapon->range_subcm * (candidate.in_reach ? 1 : 2);
  } else if (!candidate.in_reach && units.target[quest.seeker] != units.key()[unit]) {
    candidate.is_taken = claims_.fighters[member.row] >= room_around(type, seeker.type);
    if (candidate.is_taken) candidate.score += kCrowdedSubcm;
  }
  return candidate.score < to_beat ? std::optional(candidate) : std::nullopt;
}

bool TargetSearch::can_get_at(Slot seeker, Slot target) {
  const Units& units = army_.state.units;
  const UnitType& type = army_.type_of(seeker);
  const UnitType& target_type = army_.type_of(target);
  const Vec2 from = units.position[seeker];
  Vec2 to = units.position[target];
  if (target_type.immovable)
    to = to + along(direction_of(from - to), target_type.bound_subcm() + type.radius_subcm);
  return reachability_.connects(Walker::of(type), from, bounds::kWorld.nearest_to(to));
}

void TargetSearch::try_candidate(const Seeker& seeker, Candidate candidate, TargetChoice& choice,
                                 std::int64_t& best) {
  const Units& units = army_.state.units;
  const UnitType& type = army_.type_of(candidate.unit);
  const Mark mark = seeker.sight.mark_of(type, units.position[candidate.unit]);
  if (!seeker.sight.has_line_of_sight(seeker.type, seeker.position, mark)) return;
  TargetChoice found{
      .target = candidate.unit, .in_reach = candidate.in_reach, .was_taken = candidate.is_taken};
  if (candidate.in_reach) {
    found.shot_blocked = !seeker.sight.shot_arrives(seeker.type, seeker.position, mark);
    found.roundabout = found.shot_blocked;
    found.in_reach = !found.shot_blocked;
  } else if (seeker.quest.may_chase && !blockers_.is_bare()) {
    const Vec2 offset = mark.position - seeker.position;
    const std::int32_t to_walk = std::max(0, length(offset) - reach_subcm(seeker.type, type));
    Probe probe = Probe::of(Walker::of(seeker.type)).past_islands(kSteppedRoundSubcm);
    probe.unit = units.uid(candidate.unit);
    found.roundabout = !blockers_.is_clear(
        seeker.position, seeker.position + along(direction_of(offset), to_walk), probe);
  }
  if (found.roundabout) {
    candidate.score += kRoundaboutSubcm + (seeker.is_shooter ? seeker.type.weapon->range_subcm : 0);
    if (!seeker.quest.may_chase || candidate.score >= best ||
        !can_get_at(seeker.quest.seeker, candidate.unit)) {
      return;
    }
  }
  choice = found;
  best = candidate.score;
}

TargetChoice TargetSearch::choose(const Quest& quest, const Sight& sight) {
  const Units& units = army_.state.units;
  const UnitType& type = army_.type_of(quest.seeker);
  const std::int32_t closing = static_cast<std::int32_t>(
      std::int64_t{type.speed_subcm_per_tick + top_speed_subcm_per_tick_} *
      army_.scenario.combat.retarget_period_ticks);
  const Uid uid = units.uid(quest.seeker);
  const Seeker seeker{quest,
                      sight,
                      type,
                      units.position[quest.seeker],
                      uid,
                      shoots(type),
                      closing,
                      Random(army_.scenario.seed, army_.state.tick())
                          .bits(uid, Purpose("choice of target").numbered(quest.round))};
  const std::int32_t furthest = std::max(type.bound_subcm() + type.weapon->range_subcm,
                                         quest.may_chase ? type.sight_subcm : 0) +
                                sight.most_high_ground_subcm(type) + closing;
  TargetChoice choice;
  std::int64_t best = bounds::kAny.max;
  const Census& census = sides_.census();
  for (const std::uint16_t& side :
       sides_.enemies_of(units.team_of(quest.seeker), units.type_of(quest.seeker))) {
    const std::int32_t bound = sides_.largest_bound_subcm(side);
    const auto limit = [&] {
      return static_cast<std::int32_t>(std::min<std::int64_t>(best, furthest)) + bound;
    };
    std::int32_t reach = limit();
    std::int32_t cells = 0;
    census.search({&side, 1}, seeker.position, reach, near_, [&](const Census::Cell& cell) {
      const std::span<const Census::Member> members = census.members(cell);
      Candidate leader{.score = best};
      for (const Census::Member& member : members) {
        if (length_squared(member.position - seeker.position) > square(leader.score + bound))
          continue;
        leader = rate(seeker, member, leader.score).value_or(leader);
      }
      if (leader.unit != kNoUnit) try_candidate(seeker, leader, choice, best);
      if (leader.unit != kNoUnit && choice.target != leader.unit && members.size() > 1) {
        // Over a few searches, this finds the one who shows round a corner.
        const auto other = rate(seeker, members[seeker.dice % members.size()], best);
        if (other && other->unit != leader.unit) try_candidate(seeker, *other, choice, best);
      }
      reach = limit();
      return ++cells < kMostCellsTried;
    });
  }
  return choice;
}

Slot TargetSearch::nearest_threat(Slot seeker, std::int32_t within_subcm, const Sight& sight) {
  const Units& units = army_.state.units;
  const Vec2 position = units.position[seeker];
  Slot threat = kNoUnit;
  const Census& census = sides_.census();
  census.search(sides_.enemies_of(units.team_of(seeker), units.type_of(seeker)), position,
                within_subcm, near_, [&](const Census::Cell& cell) {
                  for (const Census::Member& member : census.members(cell)) {
                    if (length_squared(member.position - position) >= square(within_subcm))
                      continue;
                    const UnitType& type = army_.type_of(slot_at(member.row));
                    if (!type.weapon || shoots(type) || !can_walk(type) ||
                        !sight.has_line_of_sight(army_.type_of(seeker), position,
                                                 sight.mark_of(type, member.position))) {
                      continue;
                    }
                    threat = slot_at(member.row);
                    within_subcm = length(member.position - position);
                  }
                  return true;
                });
  return threat;
}

}  // namespace phalanx::sim
