#include "tests/protocol/contract/bare_client.h"

#include <gmock/gmock.h>
#include <phalanx_schema/frame_generated.h>
#include <phalanx_schema/rules_generated.h>

#include <fstream>
#include <map>

#include "tests/end_to_end/harness/process.h"

namespace phalanx::contract {
namespace {

using Builder = flatbuffers::FlatBufferBuilder;
using testing::ElementsAre;

constexpr std::uint32_t kWireVersion = 1;
constexpr std::uint32_t kOrderTick = 5;
constexpr std::uint32_t kLastTick = 150;
constexpr int kGoalXCm = 300;
constexpr int kGoalYCm = -700;
constexpr int kSubcmPerCm = 256;

const char* const kKeptRequests = "tests/fixtures/wire/version_1_player.messages";

// Red's one unit is UID 1. Blue's is out of its sight.
const char* const kTwoScouts = R"(
types.scout.radius_cm = 40
regiments = [{ team = "red", type = "scout", at_cm = [0, 0], size = [1, 1] },
             { team = "blue", type = "scout", at_cm = [9000, 0], size = [1, 1] }]
)";

Bytes hello(fb::Role role, const std::vector<std::string>& seats,
            std::uint32_t wire_version = kWireVersion) {
  Builder builder;
  const auto seat_names = builder.CreateVectorOfStrings(seats);
  fb::HelloBuilder fields(builder);
  fields.add_wire_version(wire_version);
  fields.add_role(role);
  fields.add_seats(seat_names);
  fields.add_closes_orders(!seats.empty());
  if (role == fb::Role::Peer) fields.add_rules_version(1);
  return seal(builder, fields.Finish());
}

Bytes subscribe_to_places() {
  using fb::frames::Arrays;
  Builder inner;
  inner.Finish(fb::frames::CreateSubscription(
      inner, static_cast<std::uint32_t>(Arrays::Identity | Arrays::Location),
      fb::frames::Encoding::Plain));
  Builder builder;
  return seal(builder, fb::CreateSubscribe(builder, add_payload(builder, bytes_of(inner))));
}

Bytes order_to_the_goal(std::uint32_t sequence, std::int32_t uid) {
  Builder inner;
  const auto uids = inner.CreateVector(&uid, 1);
  const fb::WorldPoint goal(kGoalXCm * kSubcmPerCm, kGoalYCm * kSubcmPerCm);
  fb::OrderBuilder order(inner);
  order.add_kind(fb::OrderKind::Move);
  order.add_selection(fb::SelectionKind::Uids);
  order.add_uids(uids);
  order.add_to_subcm(&goal);
  inner.Finish(order.Finish());
  Builder builder;
  return seal(builder, fb::CreateSubmitOrder(builder, 0, sequence, kOrderTick,
                                             add_payload(builder, bytes_of(inner))));
}

Bytes close_all_orders() {
  Builder builder;
  return seal(builder, fb::CreateCloseOrders(builder, kLastTick));
}

// All that red's player says unprompted: one order for its own unit, and one for the enemy's.
std::vector<Bytes> player_requests() {
  return {hello(fb::Role::Thin, {"red"}), subscribe_to_places(), order_to_the_goal(1, 1),
          order_to_the_goal(2, 2), close_all_orders()};
}

struct Seen {
  std::map<std::uint32_t, std::uint32_t> sealed_tick_by_sequence;
  std::vector<std::uint32_t> refused_sequences;
  std::map<std::int32_t, std::pair<float, float>> place_cm_by_uid;
  std::vector<std::string> teams;
  std::uint32_t frame_tick = 0;
  std::uint32_t end_tick = 0;

  void take_frame(const fb::frames::Frame& frame) {
    frame_tick = frame.tick();
    if (frame.setup() != nullptr) {
      for (const auto* team : *frame.setup()->teams()) teams.push_back(team->name()->str());
    }
    if (frame.agents() == nullptr) return;
    for (const fb::frames::AgentBatch* batch : *frame.agents()) {
      const auto& location = *batch->transforms()->location();
      for (std::uint32_t slot = 0; slot < batch->slot_count(); ++slot) {
        const std::int32_t uid = batch->token()->Get(slot) & 0x7fffffff;
        if (uid != 0) place_cm_by_uid[uid] = {location[3 * slot], location[3 * slot + 1]};
      }
    }
  }

  void take_result(const fb::OrderResult& result) {
    if (result.refusal() == fb::OrderRefusal::None) {
      sealed_tick_by_sequence[result.sequence()] = result.tick();
    } else {
      refused_sequences.push_back(result.sequence());
    }
  }
};

class Contract : public testing::Test {
 protected:
  Seen play_as_thin_client(const std::vector<Bytes>& requests) const {
    BareClient client(daemon.tcp());
    client.send(requests.at(0));
    if (client.receive().body_as_Welcome() == nullptr) throw std::runtime_error("no Welcome");
    for (const Bytes& request : std::span(requests).subspan(1)) client.send(request);

    Seen seen;
    while (true) {
      const fb::Message& message = client.receive();
      if (const auto* data = message.body_as_FrameData()) {
        seen.take_frame(read_payload<fb::frames::Frame>(data->payload()));
        Builder builder;
        client.send(seal(builder, fb::CreateFrameAck(builder)));
      } else if (const auto* result = message.body_as_OrderResult()) {
        seen.take_result(*result);
      } else if (const auto* end = message.body_as_MatchEnd()) {
        seen.end_tick = end->tick();
      } else if (const auto* goodbye = message.body_as_Goodbye()) {
        EXPECT_EQ(goodbye->reason(), fb::GoodbyeReason::MatchOver);
        return seen;
      }
    }
  }

  void expect_the_scout_to_arrive(const std::vector<Bytes>& requests) {
    const Seen seen = play_as_thin_client(requests);
    EXPECT_THAT(seen.teams, ElementsAre("red", "blue"));
    EXPECT_THAT(seen.sealed_tick_by_sequence, ElementsAre(std::pair(1, kOrderTick)));
    EXPECT_THAT(seen.refused_sequences, ElementsAre(2));
    EXPECT_EQ(seen.frame_tick, kLastTick);
    EXPECT_EQ(seen.end_tick, kLastTick);
    ASSERT_EQ(seen.place_cm_by_uid.size(), 1) << "fog hides blue";
    EXPECT_NEAR(seen.place_cm_by_uid.at(1).first, kGoalXCm, 40);
    EXPECT_NEAR(seen.place_cm_by_uid.at(1).second, kGoalYCm, 40);
    EXPECT_EQ(daemon.wait(), 0);
  }

  harness::Scratch scratch;
  std::string scenario = scratch.write("scouts.toml", kTwoScouts);
  harness::Daemon daemon{
      {scenario, "--pace", "lockstep", "--wait-for", "1", "--ticks", std::to_string(kLastTick)}};
};

TEST_F(Contract, AThinClientTakesASeatGivesAnOrderAndSeesItObeyed) {
  if (std::getenv("PHALANX_WRITE_FIXTURES") != nullptr) {
    std::ofstream file(kKeptRequests, std::ios::binary);
    for (const Bytes& bytes : player_requests()) file << std::string(bytes.begin(), bytes.end());
  }
  expect_the_scout_to_arrive(player_requests());
}

TEST_F(Contract, TheBytesThatAClientOfVersionOneSentStillPlay) {
  expect_the_scout_to_arrive(read_messages(kKeptRequests));
}

TEST_F(Contract, AnotherWireVersionIsToldWhy) {
  BareClient client(daemon.tcp());
  client.send(hello(fb::Role::Thin, {}, 999));
  const fb::Goodbye* const goodbye = client.receive().body_as_Goodbye();
  ASSERT_NE(goodbye, nullptr);
  EXPECT_EQ(goodbye->reason(), fb::GoodbyeReason::WrongWireVersion);
}

// Having no simulation, it answers each of the server's hashes with the same.
TEST_F(Contract, APeerGetsTheScenarioASnapshotAndEveryTickWithItsOrders) {
  BareClient client(daemon.tcp());
  client.send(hello(fb::Role::Peer, {"red"}));
  const fb::Welcome* const welcome = client.receive().body_as_Welcome();
  ASSERT_NE(welcome, nullptr);
  EXPECT_EQ(read_payload<fb::rules::Scenario>(welcome->payload()).name()->str(), "scouts");
  client.send(order_to_the_goal(welcome->seats()->Get(0)->next_sequence(), 1));
  client.send(close_all_orders());

  std::uint32_t snapshot_bytes = 0;
  std::uint32_t next_hashed_tick = 0;
  std::vector<std::uint32_t> ticks_with_orders;
  const fb::Message* message = &client.receive();
  for (; message->body_as_MatchEnd() == nullptr; message = &client.receive()) {
    Builder builder;
    if (const auto* chunk = message->body_as_SnapshotChunk()) {
      snapshot_bytes += chunk->data()->size();
      client.send(seal(builder, fb::CreateSnapshotProgress(builder, snapshot_bytes)));
    } else if (const auto* sealed = message->body_as_SealedTick()) {
      ASSERT_EQ(sealed->tick(), next_hashed_tick);
      const auto* orders = read_payload<fb::rules::TickInput>(sealed->payload()).orders();
      if (orders != nullptr && orders->size() > 0) ticks_with_orders.push_back(sealed->tick());
    } else if (const auto* hashes = message->body_as_HashReport()) {
      ASSERT_EQ(hashes->tick(), next_hashed_tick++);
      client.send(seal(builder, fb::CreateHashReport(builder, hashes->tick(), hashes->state_hash(),
                                                     hashes->grid_hash())));
    }
  }
  const std::uint64_t last_hash = message->body_as_MatchEnd()->state_hash();
  EXPECT_GT(snapshot_bytes, 0);
  EXPECT_EQ(next_hashed_tick, kLastTick + 1);
  EXPECT_THAT(ticks_with_orders, ElementsAre(kOrderTick));
  while (client.receive().body_as_Goodbye() == nullptr) continue;
  EXPECT_EQ(daemon.wait(), 0);
  EXPECT_EQ(std::stoull(daemon.result("state_hash"), nullptr, 16), last_hash);
}

}  // namespace
}  // namespace phalanx::contract
