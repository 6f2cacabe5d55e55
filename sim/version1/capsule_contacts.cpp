#include "sim/version1/capsule_contacts.h"

#include <cstdlib>

#include "sim/math/random.h"

namespace phalanx::sim::version1 {
namespace {

// Below this distance, two shafts have no reliable direction between them.
constexpr std::int32_t kCoincidentSubcm = 64;

// It depends on nothing but the UID, so a whole pile agrees on who goes where.
Vec2 place_in_pile(Uid uid) {
  return Random(0, Tick{}).offset_within(1 << 20, uid, Purpose("place in a pile"));
}

// From the second shaft to the first. Swapping the bodies negates it exactly.
Vec2 offset_between_shafts(const CapsulePair& pair, const Bodies& bodies, const Units& units) {
  const Segment first = Segment::around(bodies.predicted[pair.first], pair.first_half_shaft);
  const Segment second = Segment::around(bodies.predicted[pair.second], pair.second_half_shaft);
  const Slot first_unit = bodies.slot[pair.first];
  const Slot second_unit = bodies.slot[pair.second];
  // Parallel shafts have many nearest points, and the choice must not follow the order of the pair.
  const Vec2 offset =
      first_unit < second_unit ? offset_between(first, second) : -offset_between(second, first);
  if (length_squared(offset) >= square(kCoincidentSubcm)) return offset;

  Vec2 heading = bodies.predicted[pair.first] - bodies.predicted[pair.second];
  if (heading == Vec2{}) {
    heading = place_in_pile(units.uid(first_unit)) - place_in_pile(units.uid(second_unit));
  }
  if (heading == Vec2{}) heading = {first_unit < second_unit ? -1 : 1, 0};
  return along(direction_of(heading), kCoincidentSubcm);
}

bool are_clearly_apart(const CapsulePair& pair, const Bodies& bodies) {
  const Vec2 offset = bodies.predicted[pair.first] - bodies.predicted[pair.second];
  const auto apart_on = [&](std::int32_t Vec2::*axis) {
    return std::abs(offset.*axis) > std::abs(pair.first_half_shaft.*axis) +
                                        std::abs(pair.second_half_shaft.*axis) + pair.rest_subcm;
  };
  return apart_on(&Vec2::x) || apart_on(&Vec2::y);
}

}  // namespace

void push_capsules(std::span<const CapsulePair> pairs, const Bodies& bodies, const Units& units,
                   std::uint32_t first_body, Vec2* corrections) {
  for (const CapsulePair& pair : pairs) {
    if (are_clearly_apart(pair, bodies)) continue;
    const Vec2 offset = offset_between_shafts(pair, bodies, units);
    if (length_squared(offset) >= square(pair.rest_subcm)) continue;
    const std::int32_t distance = length(offset);
    const Vec2 overlap = scale(offset, pair.rest_subcm - distance, distance);
    add_wrapping(corrections[pair.first - first_body],
                 scale(overlap, pair.first_share, kWholeShare));
    if (pair.second_share == 0) continue;
    add_wrapping(corrections[pair.second - first_body],
                 scale(overlap, -pair.second_share, kWholeShare));
  }
}

}  // namespace phalanx::sim::version1
