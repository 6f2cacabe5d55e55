#include "sim/kernels/kernels.h"

#include <numeric>
#include <random>

#include "sim/kernels/motion_loops.h"
#include "sim/version1/group_rules.h"
#include "tests/sim/battles.h"

namespace phalanx::sim {
namespace {

// As likely to be tiny as huge.
std::int32_t of_any_size(std::mt19937& random, std::int32_t limit) {
  const std::uint32_t value =
      static_cast<std::uint32_t>(random() % (static_cast<std::uint32_t>(limit) + 1));
  return random() % 16 == 0 ? limit
                            : static_cast<std::int32_t>(value >> (random() % 2 * (random() % 24)));
}

std::int32_t of_any_sign(std::mt19937& random, std::int32_t limit) {
  const std::int32_t size = of_any_size(random, limit);
  return random() % 2 == 0 ? size : -size;
}

TEST(Kernels, EveryLevelDrivesExactlyAsTheScalarDefinition) {
  std::mt19937 random(1);
  for (int round = 0; round < 400; ++round) {
    DriveBatch input;
    for (std::size_t lane = 0; lane < kBatchSize; ++lane) {
      input.aim_x[lane] = of_any_sign(random, 1 << 30);
      input.aim_y[lane] = of_any_sign(random, 1 << 30);
      input.least_distance[lane] = lane % 4 == 0 ? kFarAim : 0;
      input.top_speed[lane] = of_any_size(random, bounds::kSpeedSubcmPerTick.max);
      input.acceleration[lane] = of_any_size(random, bounds::kAccelerationSubcmPerTick2.max);
      input.acceleration_root[lane] =
          static_cast<std::int32_t>(square_root(input.acceleration[lane]));
      input.velocity_x[lane] = of_any_sign(random, bounds::kVelocity.max);
      input.velocity_y[lane] = of_any_sign(random, bounds::kVelocity.max);
    }
    DriveBatch expected = input;
    kScalarKernels.drive(expected, kBatchSize);
    for (const SimdLevel level : available_simd_levels()) {
      DriveBatch batch = input;
      kernels_for(level)->drive(batch, kBatchSize);
      ASSERT_EQ(batch.velocity_x, expected.velocity_x) << name_of(level);
      ASSERT_EQ(batch.velocity_y, expected.velocity_y) << name_of(level);
    }
  }
}

version1::GroupRule rule_between(std::int32_t first_radius, std::int32_t second_radius,
                                 std::int32_t second_mass_milli = 1000) {
  std::vector<UnitType> types(2, footman());
  types[0].radius_subcm = first_radius;
  types[1].radius_subcm = second_radius;
  types[1].mass_milli = second_mass_milli;
  return version1::GroupRules(BodyRules(scenario_of(types), 6)).pair(0, 1);
}

struct Pushed {
  std::vector<Vec2> corrections;
  std::vector<std::uint32_t> stacked;

  friend bool operator==(const Pushed&, const Pushed&) = default;
};

// The first `own` points against all of them, which are an even number.
Pushed push(const Kernels& kernels, const DiscProfile& profile, std::vector<Vec2> points,
            std::uint32_t own) {
  std::vector<std::uint32_t> candidates(points.size());
  std::iota(candidates.begin(), candidates.end(), 0);
  const DiscRun run{{0, own}, {0, static_cast<std::uint32_t>(points.size())}, &profile, true};
  points.resize(points.size() + kMaxGroupBodies);
  Pushed pushed{std::vector<Vec2>(2 * kMaxGroupBodies), {}};
  kernels.push_discs(
      {{&run, 1}, candidates.data(), points.data(), 0, pushed.corrections.data(), &pushed.stacked});
  return pushed;
}

TEST(Kernels, EveryLevelPushesExactlyAsTheScalarDefinition) {
  std::mt19937 random(2);
  const auto radius = [&] {
    return cm(1) + of_any_size(random, random() % 2 == 0 ? cm(70) : cm(4'999));
  };
  int pushes = 0;
  std::size_t stacked = 0;
  for (int round = 0; round < 2000; ++round) {
    const std::int32_t first_radius = radius();
    const version1::GroupRule rule =
        rule_between(first_radius, radius(), 1 + of_any_size(random, 1'000'000));
    // Every other round has hundreds on one side of a body, whose pushes overflow 16 bits.
    std::vector<Vec2> points(2 * (8 + random() % (round % 2 == 0 ? 12 : 200)));
    for (Vec2& point : points) {
      const std::int32_t reach = random() % 8 == 0 ? 1 << 29 : rule.rest_subcm;
      point = {of_any_size(random, reach), of_any_sign(random, reach)};
    }
    const auto own = static_cast<std::uint32_t>(1 + random() % kMaxGroupBodies);
    const Pushed expected = push(kScalarKernels, rule.discs, points, own);
    pushes += static_cast<int>(
        own - std::count(expected.corrections.begin(), expected.corrections.begin() + own, Vec2{}));
    stacked += expected.stacked.size();
    for (const SimdLevel level : available_simd_levels()) {
      ASSERT_TRUE(push(*kernels_for(level), rule.discs, points, own) == expected)
          << name_of(level) << ", round " << round;
    }
  }
  EXPECT_GT(pushes, 8'000);
  EXPECT_GT(stacked, 500U);
}

TEST(Kernels, ASmallOverlapIsPushedOutByItsShareAtEverySize) {
  for (const std::int32_t radius_cm : {5, 23, 24, 40, 63, 64, 700, 5'000}) {
    const version1::GroupRule rule = rule_between(cm(radius_cm), cm(radius_cm));
    const auto push_at = [&](std::int32_t distance) {
      return push(kScalarKernels, rule.discs, {{distance, 0}, {}}, 1).corrections[0].x;
    };
    const double wanted = rule.rest_subcm / 50.0 * rule.share / kWholeShare;
    EXPECT_NEAR(push_at(rule.rest_subcm - rule.rest_subcm / 50), wanted, wanted / 20 + 1)
        << radius_cm;
    EXPECT_EQ(push_at(rule.rest_subcm), 0) << radius_cm;
  }
}

TEST(Kernels, AFloatQuotientIsTheIntegerOneForEverySpeedAndSubstepCount) {
  for (std::int32_t substeps = 1; substeps <= 64; ++substeps) {
    int wrong = 0;
    for (std::int32_t speed = bounds::kVelocity.min; speed <= bounds::kVelocity.max; ++speed) {
      wrong += per_substep(speed, substeps) != speed / substeps ? 1 : 0;
    }
    ASSERT_EQ(wrong, 0) << substeps;
  }
}

}  // namespace
}  // namespace phalanx::sim
