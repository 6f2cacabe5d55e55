#include "sim/kernels/kernels.h"

#include <random>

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

TEST(Kernels, EveryLevelPushesExactlyAsTheScalarDefinition) {
  std::mt19937 random(2);
  int pushes = 0;
  for (int round = 0; round < 1000; ++round) {
    ContactBatch input;
    BatchArray<std::int32_t> sizes{};
    BatchArray<std::int32_t> shares{};
    for (std::size_t pair = 0; pair < kBatchSize; ++pair) {
      const std::int32_t rest = 512 + of_any_size(random, 32'767 - 512);
      const auto shift = static_cast<int>(random() % 8);
      sizes[pair] = rest | shift << 16;
      shares[pair] = of_any_size(random, 14'336) << 16;
      shares[pair] |= of_any_size(random, 14'336);
      const std::int32_t reach = pair % 8 == 0 ? 1 << 30 : rest << shift;
      input.offsets[pair] = {of_any_sign(random, reach), of_any_sign(random, reach)};
    }
    ContactBatch expected = input;
    const bool coincident =
        kScalarKernels.push_pairs(sizes.data(), shares.data(), kBatchSize, expected);
    for (const Vec2 push : expected.first_pushes) pushes += push != Vec2{} ? 1 : 0;
    for (const SimdLevel level : available_simd_levels()) {
      ContactBatch batch = input;
      ASSERT_EQ(kernels_for(level)->push_pairs(sizes.data(), shares.data(), kBatchSize, batch),
                coincident);
      ASSERT_TRUE(batch.first_pushes == expected.first_pushes) << name_of(level);
      ASSERT_TRUE(batch.second_pushes == expected.second_pushes) << name_of(level);
    }
  }
  EXPECT_GT(pushes, 100'000);
}

}  // namespace
}  // namespace phalanx::sim
