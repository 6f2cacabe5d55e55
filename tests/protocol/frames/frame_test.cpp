#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <phalanx_schema/frame_generated.h>

#include <limits>

#include "protocol/frames/frame_decoder.h"

namespace phalanx::frames {
namespace {

using Bytes = std::vector<std::uint8_t>;
using testing::HasSubstr;

Frame first_frame() {
  Frame frame{.header = {.arrays = {Array::kIdentity, Array::kLocation, Array::kAnimationA}},
              .setup = Setup{.tick_rate_hz = 30, .teams = {{}}, .agent_styles = {{}}}};
  frame.agents.push_back({.slot_count = 2,
                          .transforms = {.location = {{1, 2, 3}, {4, 5, 6}}},
                          .token = {7, 8},
                          .animation_a = {{0x7fc00001, 1, 0, 0}, {}}});
  return frame;
}

std::string refusal_of(const Bytes& bytes) {
  const auto applied = FrameDecoder().apply(bytes);
  return applied ? "accepted" : applied.error();
}

std::string refusal_of(const Frame& frame) { return refusal_of(FrameWriter().write(frame)); }

Bytes bytes_of(flatbuffers::FlatBufferBuilder& builder,
               flatbuffers::Offset<fb::frames::Frame> root) {
  builder.Finish(root);
  return {builder.GetBufferPointer(), builder.GetBufferPointer() + builder.GetSize()};
}

TEST(PlainFrame, IsReadInPlaceWithGeneratedCodeAlone) {
  const Bytes bytes = FrameWriter().write(first_frame());
  const auto* batch = fb::frames::GetFrame(bytes.data())->agents()->Get(0);
  EXPECT_EQ(batch->token()->Get(1), 8);
  EXPECT_EQ(batch->transforms()->location()->Get(4), 5);
  // As a float this word would be a NaN, and the next a denormal.
  EXPECT_EQ(batch->animation_a()->Get(0), 0x7fc00001U);
  EXPECT_EQ(batch->animation_a()->Get(1), 1U);
  EXPECT_EQ(batch->health_bar(), nullptr);
}

TEST(PlainFrame, IsReadFromAnyAddress) {
  Bytes bytes = FrameWriter().write(first_frame());
  bytes.insert(bytes.begin(), 0);
  EXPECT_TRUE(read_frame(std::span(bytes).subspan(1)));
}

TEST(PlainFrame, WithArraysOfDifferentLengthsIsRefused) {
  Frame frame = first_frame();
  EXPECT_EQ(refusal_of(frame), "accepted");
  frame.agents[0].token.pop_back();
  EXPECT_THAT(refusal_of(frame), HasSubstr("wrong length"));
}

TEST(Frame, ThatIsEmptyOrCutIsRefused) {
  Bytes bytes = FrameWriter().write(first_frame());
  bytes.resize(bytes.size() / 2);
  EXPECT_THAT(refusal_of(bytes), HasSubstr("damaged"));
  EXPECT_THAT(refusal_of(Bytes{}), HasSubstr("damaged"));
}

TEST(Frame, OfAnotherVersionIsRefusedByNumber) {
  flatbuffers::FlatBufferBuilder builder;
  EXPECT_THAT(refusal_of(bytes_of(builder, fb::frames::CreateFrame(builder, 0, 2))),
              HasSubstr("of version 2"));
}

TEST(Frame, ThatOpensAStreamNeedsTheSetup) {
  Frame frame = first_frame();
  frame.setup.reset();
  EXPECT_THAT(refusal_of(frame), HasSubstr("setup"));
}

TEST(PackedFrame, ThatClaimsAHugeSizeIsRefusedBeforeAnythingIsAllocated) {
  // zstd's magic number, a header byte for a single segment, and a size of 2^40.
  const Bytes header{0x28, 0xb5, 0x2f, 0xfd, 0xe0, 0, 0, 0, 0, 0, 1, 0, 0, 1, 0, 0};
  flatbuffers::FlatBufferBuilder builder;
  EXPECT_THAT(refusal_of(bytes_of(builder, fb::frames::CreateFrameDirect(builder, &header))),
              HasSubstr("128 MiB"));
}

TEST(PackedFrame, BeyondABatchsLimitsIsRefused) {
  const auto refusal_of_batch = [](PackedBatch batch) {
    Frame frame = first_frame();
    frame.agents.clear();
    frame.packed = {.agents = {batch}, .columns = {.masks = Bytes(15)}};
    return refusal_of(frame);
  };
  EXPECT_EQ(refusal_of_batch({.index = 1023, .slot_count = 4096}), "accepted");
  EXPECT_THAT(refusal_of_batch({.index = 1024, .slot_count = 1}), HasSubstr("limits"));
  EXPECT_THAT(refusal_of_batch({.slot_count = 4097}), HasSubstr("limits"));
  EXPECT_THAT(refusal_of_batch({.one_shot_count = ~0U, .slot_count = 1}), HasSubstr("limits"));
}

TEST(Subscription, SurvivesTheWire) {
  const Subscription subscription{.arrays = {Array::kLod, Array::kHud},
                                  .encoding = Encoding::kPlain,
                                  .rate_hz = 0.5,
                                  .view = Area{-1, -2, 3, 4},
                                  .camera = Vec3{5, 6, 7},
                                  .overview_cells = 512,
                                  .max_units = 0};
  EXPECT_EQ(read_subscription(write_subscription(subscription)), subscription);
  EXPECT_EQ(read_subscription(write_subscription({})), Subscription{});
}

TEST(Subscription, ThatMakesNoSenseIsRefusedWithItsCause) {
  constexpr float kNan = std::numeric_limits<float>::quiet_NaN();
  const std::vector<std::pair<Subscription, std::string>> cases{
      {{.encoding = Encoding{2}}, "encoding"},
      {{.rate_hz = 0}, "rate"},
      {{.rate_hz = 241}, "rate"},
      {{.rate_hz = kNan}, "rate"},
      {{.view = Area{1, 0, 0, 0}}, "view"},
      {{.view = Area{0, kNan, 0, 0}}, "view"},
      {{.camera = Vec3{0, 0, kNan}}, "camera"},
      {{.overview_cells = 7}, "overview"},
      {{.overview_cells = 513}, "overview"}};
  for (const auto& [subscription, cause] : cases) {
    const auto read = read_subscription(write_subscription(subscription));
    EXPECT_THAT(read ? "accepted" : read.error(), HasSubstr(cause));
  }
  EXPECT_FALSE(read_subscription(Bytes{1, 2, 3}));
}

}  // namespace
}  // namespace phalanx::frames
