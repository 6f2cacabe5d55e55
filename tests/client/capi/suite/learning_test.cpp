#include "client/capi/include/phalanx_learning.h"
#include "tests/client/capi/calls.h"

// What Python's tests cannot reach: zeros as defaults, null pointers and stale handles.
namespace phalanx::capi_test {
namespace {

constexpr const char* kSlingers = "examples/python/slingers.toml";
constexpr std::size_t kSlingersUnits = 10;

TEST(Learning, ABatchOfZeroOptionsIsOneWorldOfEightTicksAStep) {
  const World world = load(kSlingers);
  const auto options = sized<phalanx_batch_options>();
  phalanx_batch* batch = nullptr;
  must(phalanx_batch_open(world.get(), &options, &batch));
  auto arrays = sized<phalanx_batch_arrays>();
  must(phalanx_batch_get_arrays(batch, &arrays));
  EXPECT_THAT((std::array{arrays.world_count, arrays.agent_count, arrays.row_count}),
              testing::ElementsAre(1, kSlingersUnits, 9));

  const auto nothing = sized<phalanx_batch_input>();
  must(phalanx_batch_step(batch, &nothing));
  step(world, 8);
  phalanx_world* copy = nullptr;
  must(phalanx_batch_open_world(batch, 0, &copy));
  EXPECT_EQ(hash_line(World(copy)), hash_line(world));
  EXPECT_EQ(arrays.tick[0], 8);
  EXPECT_GT(arrays.simulation_s[0], 0);

  auto start = sized<phalanx_batch_start>();
  start.count = 1;
  EXPECT_EQ(phalanx_batch_reset(batch, &start), PHALANX_ERROR_ARGUMENT);
  EXPECT_EQ(phalanx_batch_step(batch, nullptr), PHALANX_ERROR_ARGUMENT);
  EXPECT_EQ(phalanx_batch_open_world(batch, 1, &copy), PHALANX_ERROR_NOT_FOUND);
  EXPECT_EQ(phalanx_recording_close(reinterpret_cast<phalanx_recording*>(batch)),
            PHALANX_ERROR_HANDLE);
  must(phalanx_batch_close(batch));
  EXPECT_EQ(phalanx_batch_step(batch, &nothing), PHALANX_ERROR_HANDLE);
}

TEST(Learning, NoArrayIsWrittenOrReadUnlessItIsThereAndOfTheRightLength) {
  const World world = load(kSlingers);
  const auto options = sized<phalanx_observation_options>();
  std::array<float, kSlingersUnits * PHALANX_FEATURE_COUNT> features{};
  std::array<int32_t, kSlingersUnits> uids{};
  std::array<uint32_t, kSlingersUnits> seen_by{};
  const auto observe = [&](float* rows, uint32_t count) {
    return phalanx_world_observe(world.get(), &options, rows, uids.data(), count);
  };
  EXPECT_EQ(observe(features.data(), 9), PHALANX_ERROR_SIZE);
  EXPECT_EQ(observe(nullptr, kSlingersUnits), PHALANX_ERROR_ARGUMENT);
  EXPECT_EQ(observe(features.data(), kSlingersUnits), PHALANX_OK);
  EXPECT_EQ(uids.back(), 10);

  const phalanx_unit_orders orders{.struct_size = sizeof orders, .count = 1, .uids = uids.data()};
  phalanx_world* opened_world = nullptr;
  phalanx_recording* recording = nullptr;
  EXPECT_EQ(phalanx_world_get_visibility(world.get(), seen_by.data(), 11), PHALANX_ERROR_SIZE);
  for (const phalanx_error error :
       {phalanx_world_get_visibility(world.get(), nullptr, kSlingersUnits),
        phalanx_world_reset_at(world.get(), 1, nullptr, kSlingersUnits),
        phalanx_world_order_units(world.get(), &orders), phalanx_world_step_many(world.get(), 1, 4),
        phalanx_world_pack(world.get(), nullptr, nullptr),
        phalanx_world_unpack(nullptr, 99, &opened_world),
        phalanx_world_save_recording(world.get(), nullptr, 0),
        phalanx_recording_open(nullptr, &recording)}) {
    EXPECT_EQ(error, PHALANX_ERROR_ARGUMENT);
  }
}

}  // namespace
}  // namespace phalanx::capi_test
