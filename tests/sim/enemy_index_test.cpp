#include "sim/version1/enemy_index.h"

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
struct Crowd {
  std::int32_t draw(std::uint32_t count) { return static_cast<std::int32_t>(random() % count); }
  Vec2 place() {
    return bounds::kWorld.max - Vec2{cm(50 * draw(200)) + draw(2), cm(50 * draw(200)) + draw(2)};
  }

  void spawn(std::size_t count) {
    for (const Slot unit : units.append_rows(last_uid + 1, count)) {
      units.team[unit] = draw(2);
      units.type[unit] = draw(50) == 0 ? 1 : 0;
      units.position.set(unit, place());
      last_uid = units.key()[unit];
    }
  }

  void churn(bool with_deaths, Workers& workers) {
    std::vector<Slot> dead;
    for (const Slot unit : units.slots()) {
      if (draw(10) == 0) units.position.set(unit, place());
      if (with_deaths && draw(30) == 0) dead.push_back(unit);
    }
    units.remove_rows(dead, workers);
  }

  std::mt19937 random{7};
  Units units;
  std::int32_t last_uid = 0;
};

TEST(EnemyIndex, FindsWhatBruteForceFindsThroughMovesDeathsAndSpawns) {
  UnitType ogre = armed(footman(), sword());
  ogre.radius_subcm = cm(200);
  const Scenario scenario = scenario_of({armed(footman(), sword()), ogre});
  const ObstacleMap obstacles(scenario, Obstacles());
  const auto workers = make_thread_pool(2);
  version1::EnemyIndex index(scenario);
  Crowd crowd;
  const Units& units = crowd.units;
  crowd.spawn(3'000);
  int found = 0;
  for (int round = 0; round < 80; ++round) {
    if (round == 5) crowd.spawn(9);
    index.update(units, *workers);
    for (int search = 0; search < 10; ++search) {
      const Slot seeker = slot_at(crowd.random() % units.size());
      const std::int32_t reach = cm(crowd.draw(400));
      const Slot expected = nearest_by_brute_force(seeker, reach, scenario, units);
      ASSERT_EQ(index.nearest_enemy(seeker, units.position[seeker], reach, units, obstacles),
                expected)
          << round;
      found += expected != kNoUnit ? 1 : 0;
    }
    crowd.churn(round % 2 == 1, *workers);
  }
  EXPECT_GT(found, 300);
  EXPECT_LT(found, 780);
}

}  // namespace
}  // namespace phalanx::sim
