#include <gmock/gmock.h>

#include "tests/server/host/hand_link.h"

namespace phalanx::host {
namespace {

using namespace std::chrono_literals;

class Links : public ::testing::Test {
 protected:
  static Packet packet_of(std::size_t size) { return std::make_shared<const wire::Bytes>(size); }

  ConnectionLimits limits{
      .max_outbox_bytes = 10'000, .max_messages_per_second = 200, .max_bytes_per_second = 2 << 20};
  Witness witness;
  Traffic traffic;
  HandLink link{{ClientId{1}, witness, limits, traffic}};
};

TEST_F(Links, AClientThatStopsReadingIsDroppedOnceItsOutboxIsOverTheLimit) {
  link.send(packet_of(10'000 - Link::kOutboxEntryBytes), false);
  link.send(packet_of(1), false);
  EXPECT_TRUE(witness.failures.empty());
  EXPECT_EQ(link.writes, 1);

  link.send(packet_of(1), false);
  link.send(packet_of(1), false);
  EXPECT_THAT(witness.failures, ::testing::ElementsAre(wire::GoodbyeReason::kOutboxFull));
  EXPECT_TRUE(link.is_done({}));
}

TEST_F(Links, AFrameOfAnySizeFitsAndIsGoneOnlyWhenItIsWritten) {
  link.send(packet_of(20'000), true);
  link.send(packet_of(10), false);
  EXPECT_EQ(witness.frames_gone, 0);
  link.write_finished();
  EXPECT_EQ(witness.frames_gone, 1);
  EXPECT_TRUE(witness.failures.empty());
}

TEST_F(Links, AFloodIsNotReadFasterThanItIsDealtWithEvenIfItCameInOneRead) {
  link.let_in();
  link.resume_reading();
  link.receive(wire::Ping{}, 150);
  EXPECT_EQ(witness.messages, 128);
  EXPECT_EQ(witness.pauses, 1);
  EXPECT_FALSE(link.receive(wire::Ping{}));
  link.resume_reading();
  EXPECT_EQ(witness.messages, 150);

  link.receive(wire::Ping{}, 1, Link::kBytesBetweenPauses);
  EXPECT_EQ(witness.pauses, 2);
}

TEST_F(Links, MessagesBeyondTheRateWaitAndAreNotLost) {
  link.let_time_pass(1h);  // saves up no more than a second's worth
  link.resume_reading();
  link.receive(wire::Ping{}, 250);
  EXPECT_EQ(witness.messages, 200);
  link.let_time_pass(125ms);
  EXPECT_EQ(witness.messages, 225);
  link.let_time_pass(1s);
  EXPECT_EQ(witness.messages, 250);
}

TEST_F(Links, ReadingWaitsOnceASecondsBytesAreSpent) {
  link.resume_reading();
  EXPECT_TRUE(link.receive(wire::Ping{}, 0, 2 << 20));
  EXPECT_TRUE(link.receive(wire::Ping{}, 0, 1));
  EXPECT_FALSE(link.receive(wire::Ping{}));
  link.let_time_pass(1ms);
  EXPECT_TRUE(link.receive(wire::Ping{}));
}

TEST_F(Links, ClosingSendsWhatIsQueuedFirstButNotForEver) {
  link.send(packet_of(10), false);
  link.close(wire::Instant{} + 5s);
  EXPECT_FALSE(link.has_ended_output);
  link.write_finished();
  EXPECT_TRUE(link.has_ended_output);
  EXPECT_FALSE(link.is_done(wire::Instant{} + 4s));
  EXPECT_TRUE(link.is_done(wire::Instant{} + 5s));
}

}  // namespace
}  // namespace phalanx::host
