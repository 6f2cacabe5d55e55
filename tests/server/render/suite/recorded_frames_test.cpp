#include "tests/server/render/support/recorded_frames.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <random>

namespace phalanx::render::test {
namespace {

using testing::HasSubstr;

const std::string kFixture = "tests/fixtures/frames/carnival";

// The browser viewer's decoder is held to the same two files.
TEST(RecordedFrames, OfVersionOneDecodeToTheRecordedArrays) {
  const std::vector<Bytes> packed = read_recorded_frames(kFixture + ".packed");
  const std::vector<Bytes> plain = read_recorded_frames(kFixture + ".plain");
  ASSERT_EQ(packed.size(), plain.size());
  frames::FrameDecoder decoder;
  std::size_t removals = 0;
  std::size_t reuses = 0;
  std::size_t between_ticks = 0;
  std::size_t popup_count = 0;
  for (std::size_t i = 0; i < packed.size(); ++i) {
    ASSERT_TRUE(decoder.apply(packed[i]));
    const auto expected = frames::read_frame(plain[i]);
    ASSERT_TRUE(expected);
    ASSERT_TRUE(as_plain_frame(decoder.picture()) == frames::FrameWriter().write(*expected)) << i;

    removals += frames::read_frame(packed[i])->removed_effect_batches.size();
    between_ticks += decoder.picture().header.time_since_tick_s > 0 ? 1 : 0;
    popup_count += popups(decoder.picture()).size();
    for (const frames::AgentBatch& batch : expected->agents) {
      reuses += std::ranges::count_if(batch.token, [](std::int32_t token) { return token < 0; });
    }
  }
  EXPECT_GT(removals, 0U);
  EXPECT_GT(reuses, 0U);
  EXPECT_GT(between_ticks, 0U);
  EXPECT_GT(popup_count, 20U);
}

TEST(RecordedFrames, ThatSkipOneAreRefusedFromThereOn) {
  const std::vector<Bytes> packed = read_recorded_frames(kFixture + ".packed");
  frames::FrameDecoder decoder;
  ASSERT_TRUE(decoder.apply(packed[0]));
  EXPECT_THAT(decoder.apply(packed[2]).error(), HasSubstr("frame 2 came in place of 1"));
  EXPECT_FALSE(decoder.apply(packed[1]));
}

// Damage inside the compressed bytes would rarely get past zstd, so columns are damaged before it.
Bytes damaged(Bytes bytes, std::mt19937& random) {
  auto frame = frames::read_frame(bytes);
  const auto flip = [&](Bytes& target) {
    if (!target.empty())
      target[random() % target.size()] ^= static_cast<std::uint8_t>(1U << random() % 8);
  };
  if (!frame->packed || random() % 4 == 0) {
    flip(bytes);
    return bytes;
  }
  flip(random() % 2 == 0 ? frame->packed->columns.masks : frame->packed->columns.residuals);
  return frames::FrameWriter().write(*frame);
}

TEST(RecordedFrames, WithABitFlippedAreRefusedOrKeepEveryStyleInRange) {
  std::mt19937 random(1);
  for (const char* encoding : {".packed", ".plain"}) {
    frames::FrameDecoder sound;
    int refused = 0;
    for (const Bytes& frame : read_recorded_frames(kFixture + encoding)) {
      for (int attempt = 0; attempt < 30; ++attempt) {
        frames::FrameDecoder decoder = sound;
        if (!decoder.apply(damaged(frame, random))) {
          ++refused;
          continue;
        }
        const std::size_t styles = decoder.picture().setup.agent_styles.size();
        for (const auto& [index, batch] : decoder.picture().agents) {
          EXPECT_THAT(batch.style, testing::Each(testing::Lt(styles)));
        }
      }
      ASSERT_TRUE(sound.apply(frame));
    }
    EXPECT_GT(refused, 100);
  }
}

}  // namespace
}  // namespace phalanx::render::test
