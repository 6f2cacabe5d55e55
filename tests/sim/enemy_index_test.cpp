#include "sim/combat/enemy_index.h"

#include <random>

#include "tests/sim/battles.h"

namespace phalanx::sim {
namespace {

Slot nearest_by_brute_force(Slot seeker, std::int32_t reach_subcm, const Scenario& scenario,
                            const Units& units) {
  std::pair best(reach_subcm, kNoUnit);
  for (const Slot unit : units.slots()) {
    const std::int32_t gap = length(units.position[unit] - units.position[seeker]) -
                             scenario.type(units.type_of(unit)).bound_subcm();
    if (units.team[unit] != units.team[seeker])
      best = std::min(best, std::pair(std::max(0, gap), unit));
  }
  return best.second;
}

// At the world's corner, where floats are coarsest, and on a lattice, so that many tie.
TEST(EnemyIndex, FindsWhatBruteForceFindsThroughMovesDeathsAndSpawns) {
  UnitType ogre = armed(footman(), sword());
  ogre.radius_subcm = cm(200);
  const Scenario scenario = scenario_of({armed(footman(), sword()), ogre});
  State state;
  Units& units = state.units;
  const ObstacleMap obstacles(scenario, state.obstacles);
  const auto workers = make_thread_pool(2);
  std::mt19937 random(7);
  const auto draw = [&](std::uint32_t count) {
    return static_cast<std::int32_t>(random() % count);
  };
  const auto place = [&] {
    return bounds::kWorld.max - at_cm(50 * draw(200), 50 * draw(200)) - Vec2{draw(2), draw(2)};
  };
  EnemyIndex index(scenario);
  std::int32_t last_uid = 0;
  int found = 0;
  for (int round = 0; round < 40; ++round) {
    for (const Slot unit : units.append_rows(last_uid + 1, round == 0   ? 3'000
                                                           : round == 5 ? 9
                                                                        : 0)) {
      units.team[unit] = draw(2);
      units.type[unit] = draw(50) == 0 ? 1 : 0;
      units.position.set(unit, place());
      last_uid = units.key()[unit];
    }
    index.update(units, *workers);
    for (int search = 0; search < 20; ++search) {
      const Slot seeker = slot_at(random() % units.size());
      const std::int32_t reach = cm(draw(400));
      const Slot expected = nearest_by_brute_force(seeker, reach, scenario, units);
      ASSERT_EQ(index.nearest_enemy(seeker, units.position[seeker], reach, units, obstacles),
                expected)
          << round;
      found += expected != kNoUnit ? 1 : 0;
    }

    std::vector<Slot> dead;
    for (const Slot unit : units.slots()) {
      if (draw(10) == 0) units.position.set(unit, place());
      if (round % 2 == 1 && draw(20) == 0) dead.push_back(unit);
    }
    units.remove_rows(dead, *workers);
  }
  EXPECT_GT(found, 400);
  EXPECT_LT(found, 780);
}

}  // namespace
}  // namespace phalanx::sim
