#include "sim/kernels/pair_kernels.h"

#include <numeric>
#include <random>

#include "sim/state/state_digests.h"
#include "tests/sim/battles.h"
#include "tests/sim/solver_rig.h"

namespace phalanx::sim {
namespace {

std::int32_t draw_between(std::mt19937& random, std::int32_t low, std::int32_t high) {
  return low + static_cast<std::int32_t>(random() % static_cast<std::uint32_t>(high - low + 1));
}

// From 1 cm to 50 m, as likely small as large.
UnitType body_of_any_size(std::mt19937& random, bool is_capsule) {
  UnitType type = footman();
  type.speed_subcm_per_tick = 0;
  type.radius_subcm = std::max(cm(1), draw_between(random, 0, cm(5'000)) >> random() % 13);
  type.mass_milli = draw_between(random, 500, 2'000);
  const std::int32_t longest = std::min(cm(5'000), bounds::kMaxHalfLengthRadii * type.radius_subcm);
  if (is_capsule) type.half_length_subcm = draw_between(random, 1, longest) >> random() % 4;
  return type;
}

// One substep of two types, whose bodies lie at random within about their own size of each other.
struct Huddle {
  Huddle(std::uint32_t seed, std::size_t bodies) {
    std::mt19937 random(seed);
    scenario = scenario_of(
        {body_of_any_size(random, seed % 3 > 0), body_of_any_size(random, seed % 3 > 1)});
    scenario.rules_version = 2;
    scenario.physics.substeps = 1;
    scenario.grid.cell_size_cm = 20'000;
    const std::int32_t reach =
        (scenario.types[0].bound_subcm() + scenario.types[1].bound_subcm()) * 2 / 3;
    for (const Slot unit : state.units.append_rows(1, bodies)) {
      state.units.type[unit] = static_cast<std::int32_t>(raw(unit) % 2);
      if (raw(unit) % 10 != 9)
        state.units.position.set(
            unit, {draw_between(random, -reach, reach), draw_between(random, -reach, reach)});
      state.units.facing.set(unit, direction_at(draw_between(random, 0, kFullTurnQ16 - 1) &
                                                (seed % 4 == 0 ? 0xc000 : 0xffff)));
    }
  }

  std::vector<Vec2> solve(const Kernels& kernels) {
    SolverRig rig(scenario, state, 1, kernels);
    rig.find_neighbours();
    rig.solve();
    std::vector<Vec2> positions;
    for (const Slot unit : state.units.slots()) positions.push_back(state.units.position[unit]);
    return positions;
  }

  Scenario scenario;
  State state;
};

TEST(Kernels, EveryLevelFindsAndPushesPairsExactlyAsTheScalarDefinition) {
  for (std::uint32_t seed = 0; seed < 600; ++seed) {
    const std::size_t bodies = 2 + seed % 40;
    const std::vector<Vec2> expected = Huddle(seed, bodies).solve(kScalarKernels);
    for (const SimdLevel level : available_simd_levels())
      ASSERT_EQ(Huddle(seed, bodies).solve(*kernels_for(level)), expected)
          << name_of(level) << ", " << seed;
  }
}

// The exact geometry of math/segment.h is the oracle.
TEST(Kernels, APairIsPushedApartByItsShareOfTheOverlapAtEverySizeAndAngle) {
  int touching = 0;
  for (std::uint32_t seed = 0; seed < 1'500; ++seed) {
    Huddle huddle(seed, 2);
    Units& units = huddle.state.units;
    const auto gap_now = [&] {
      return offset_between(shaft_of(huddle.scenario, units, Slot{0}),
                            shaft_of(huddle.scenario, units, Slot{1}));
    };
    const PairRule rule = BodyRules(huddle.scenario, 1).pair(0, 1, Meeting::kByMass);
    if (length(gap_now()) < rule.rest_subcm / 8) continue;
    // To an overlap of 3%, or as far out of touch.
    const std::int32_t overlap = rule.rest_subcm * (seed % 5 == 0 ? -3 : 3) / 100;
    const Vec2 normal = direction_of(gap_now());
    const Vec2 start =
        units.position[Slot{0}] + along(normal, rule.rest_subcm - overlap - length(gap_now()));
    units.position.set(Slot{0}, start);
    const Vec2 moved = huddle.solve(kScalarKernels).front() - start;
    if (overlap < 0) {
      ASSERT_EQ(moved, Vec2{}) << seed;
      continue;
    }
    const std::int32_t wanted = std::min(scale(overlap, rule.share, kWholeShare),
                                         huddle.scenario.types[0].radius_subcm / 4);
    if (wanted == huddle.scenario.types[0].radius_subcm / 4) continue;
    ASSERT_LE(length(moved - along(normal, wanted)), wanted / 8 + rule.rest_subcm / 16'384 + 3)
        << seed;
    ++touching;
  }
  EXPECT_GT(touching, 700);
}

TEST(Kernels, EveryLevelGivesTheSameDigests) {
  std::vector<std::int32_t> words(kKeysPerDigest);
  std::iota(words.begin(), words.end(), -5);
  for (std::size_t size = 0; size <= words.size(); ++size) {
    for (const SimdLevel level : available_simd_levels()) {
      ASSERT_EQ(kernels_for(level)->digest(std::span(words).first(size), size),
                portable_digest(std::span(words).first(size), size))
          << name_of(level) << ", " << size;
    }
  }
}

}  // namespace
}  // namespace phalanx::sim
