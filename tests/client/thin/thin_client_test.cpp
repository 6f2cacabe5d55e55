#include "client/thin/thin_client.h"

#include <gtest/gtest.h>

#include "client/thin/living_units.h"

namespace phalanx::client {
namespace {

using frames::Array;

// Unit 9 has just taken a reused slot, unit 5 is dead, and the third slot is empty.
wire::FrameData first_frame() {
  const auto dead = static_cast<std::uint32_t>(frames::Pose::kDead);
  frames::Frame frame{
      .header = {.arrays = {Array::kIdentity, Array::kLocation, Array::kDynamicParameters}},
      .setup = frames::Setup{.tick_rate_hz = 30}};
  frame.agents.push_back({.slot_count = 4,
                          .transforms = {.location = {{90, 0}, {50, 0}, {}, {20, 0}}},
                          .token = {9 ^ static_cast<std::int32_t>(frames::kReuseBit), 5, 0, 2},
                          .dynamic_parameters = {{}, {.status = dead}, {}, {}}});
  return {frames::FrameWriter().write(frame)};
}

TEST(ThinClient, OpensWithHelloAndItsSubscription) {
  ThinClient client({.seat = "red", .subscription = {.rate_hz = 5}});
  const std::vector<wire::Message> sent = client.take_messages();
  ASSERT_EQ(sent.size(), 2U);
  EXPECT_EQ(std::get<wire::Hello>(sent[0]).role, wire::Role::kThin);
  EXPECT_EQ(std::get<wire::Hello>(sent[0]).seats, std::vector<std::string>{"red"});
  EXPECT_EQ(frames::read_subscription(std::get<wire::Subscribe>(sent[1]).payload)->rate_hz, 5);
}

TEST(ThinClient, ShowsItsBufferedFramesAfterTheDaemonsGoodbyeButNotAfterItsOwn) {
  ThinClient dismissed({.uses_jitter_buffer = true});
  dismissed.receive(first_frame(), {});
  ThinClient leaving = dismissed;
  dismissed.receive(wire::Goodbye{wire::GoodbyeReason::kMatchOver}, {});
  leaving.leave();
  const wire::Instant later = wire::Instant{} + std::chrono::seconds(5);
  EXPECT_TRUE(dismissed.advance(later));
  EXPECT_FALSE(leaving.has_buffered_frames());
  EXPECT_FALSE(leaving.advance(later));
}

TEST(ThinClient, ShowsNothingUntilTheMapIsWhole) {
  const frames::Map map{{.grid = {.cell_cm = 100, .columns = 2, .rows = 1}, .grounds = {{}, {}}},
                        {1, 0}};
  const frames::Frame opening{.header = {.map_only = true},
                              .setup = frames::Setup{.tick_rate_hz = 30, .map = map.layout}};
  const frames::Frame rest{.header = {.sequence = 1}, .map_pieces = frames::encode_map(map)};
  ThinClient client({});
  client.take_messages();
  EXPECT_FALSE(client.receive(wire::FrameData{frames::FrameWriter().write(opening)}, {}));
  EXPECT_TRUE(std::holds_alternative<wire::FrameAck>(client.take_messages().at(0)));
  ASSERT_TRUE(client.receive(wire::FrameData{frames::FrameWriter().write(rest)}, {}));
  EXPECT_EQ(*client.picture().map, map);
}

TEST(ThinClient, AcknowledgesAFrameAndListsItsLivingUnitsByUid) {
  ThinClient client({});
  client.take_messages();
  ASSERT_TRUE(client.receive(first_frame(), {}));
  EXPECT_TRUE(std::holds_alternative<wire::FrameAck>(client.take_messages().at(0)));
  const std::vector<LivingUnit> units = living_units(client.picture());
  ASSERT_EQ(units.size(), 2U);
  EXPECT_EQ(units[0].uid, 2);
  EXPECT_EQ(units[1].uid, 9);
  EXPECT_EQ(units[1].location.x, 90);
}

TEST(ThinClient, LeavesWithTheReasonWhenAFrameIsDamaged) {
  ThinClient client({});
  client.take_messages();
  EXPECT_FALSE(client.receive(wire::FrameData{{1, 2, 3}}, {}));
  EXPECT_EQ(std::get<wire::Goodbye>(client.take_messages().at(0)).reason,
            wire::GoodbyeReason::kBadMessage);
  EXPECT_FALSE(client.receive(first_frame(), {}));
}

TEST(ThinClient, NumbersItsOrdersFromWhereItsSeatLeftOff) {
  ThinClient client({.seat = "blue"});
  EXPECT_EQ(client.submit_order({1}), std::nullopt);
  client.receive(wire::Welcome{.seats = {{.team = 1, .next_sequence = 40}}}, {});
  client.take_messages();
  EXPECT_EQ(client.submit_order({1}), 40U);
  EXPECT_EQ(client.submit_order({2}), 41U);
  EXPECT_EQ(std::get<wire::SubmitOrder>(client.take_messages().at(1)).team, 1);
}

}  // namespace
}  // namespace phalanx::client
