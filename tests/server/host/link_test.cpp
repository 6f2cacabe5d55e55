#include "server/host/network/link.h"

#include <gmock/gmock.h>

#include "server/host/monitor.h"

namespace phalanx::host {
namespace {

using namespace std::chrono_literals;

struct Witness final : NetworkObserver {
  void on_open(ClientId /*client*/, std::string /*origin*/) override {}
  void on_message(ClientId /*client*/, wire::Message /*message*/) override { ++messages; }
  void on_reading_paused(ClientId /*client*/) override { ++pauses; }
  void on_frame_gone(ClientId /*client*/) override { ++frames_gone; }
  void on_failure(ClientId /*client*/, wire::Goodbye cause) override {
    failures.push_back(cause.reason);
  }
  void on_stop_signal() override {}
  HttpReply on_http_get(std::string_view /*target*/) override { return {}; }

  int messages = 0;
  int pauses = 0;
  int frames_gone = 0;
  std::vector<wire::GoodbyeReason> failures;
};

// A transport whose reads and writes finish only when a test says so.
class HandLink final : public Link {
 public:
  using Link::Link;
  using Link::write_finished;

  // False if the link is not reading.
  bool receive(const wire::Message& message) {
    if (!std::exchange(is_reading_, false)) return false;
    deliver(message);
    read_finished(wire::encode(message).size());
    return true;
  }

  int writes() const { return writes_; }
  bool has_ended_output() const { return has_ended_output_; }
  void abort() override {}

 private:
  void start_read() override { is_reading_ = true; }
  void start_write(const std::vector<Packet>& /*packets*/) override { ++writes_; }
  std::size_t max_packets_per_write() const override { return 1; }
  void end_output() override { has_ended_output_ = true; }

  bool is_reading_ = false;
  bool has_ended_output_ = false;
  int writes_ = 0;
};

class Links : public ::testing::Test {
 protected:
  static Packet packet_of(std::size_t size) { return std::make_shared<const wire::Bytes>(size); }

  Witness witness;
  Traffic traffic;
  HandLink link{{ClientId{1}, witness, traffic}};
};

TEST_F(Links, AClientThatStopsReadingIsDroppedOnceItsOutboxIsFull) {
  const Packet mebibyte = packet_of(std::size_t{1} << 20);
  for (int i = 0; i < 64; ++i) link.send(mebibyte, false);
  EXPECT_TRUE(witness.failures.empty());
  EXPECT_EQ(link.writes(), 1);

  link.send(mebibyte, false);
  link.send(mebibyte, false);
  EXPECT_THAT(witness.failures, ::testing::ElementsAre(wire::GoodbyeReason::kOutboxFull));
  EXPECT_TRUE(link.is_done({}));
}

TEST_F(Links, AFrameOfAnySizeFitsAndIsGoneOnlyWhenItIsWritten) {
  link.send(packet_of(kMaxOutboxBytes + 1), true);
  link.send(packet_of(10), false);
  EXPECT_EQ(witness.frames_gone, 0);
  link.write_finished();
  EXPECT_EQ(witness.frames_gone, 1);
  EXPECT_TRUE(witness.failures.empty());
}

TEST_F(Links, AFloodIsNotReadFasterThanItIsDealtWith) {
  link.resume_reading();
  for (int i = 0; i < 1000; ++i) link.receive(wire::Ping{});
  EXPECT_EQ(witness.messages, 256);
  EXPECT_EQ(witness.pauses, 1);
  link.resume_reading();
  EXPECT_TRUE(link.receive(wire::Ping{}));
}

TEST_F(Links, ClosingSendsWhatIsQueuedFirstButNotForEver) {
  link.send(packet_of(10), false);
  link.close(wire::Instant{} + 5s);
  EXPECT_FALSE(link.has_ended_output());
  link.write_finished();
  EXPECT_TRUE(link.has_ended_output());
  EXPECT_FALSE(link.is_done(wire::Instant{} + 4s));
  EXPECT_TRUE(link.is_done(wire::Instant{} + 5s));
}

TEST(Probes, AStuckLoopIsUnhealthyAndAFinishedMatchIsNotReady) {
  const Traffic traffic;
  const wire::Instant start;
  Monitor monitor(traffic, start);
  EXPECT_EQ(monitor.page("/readyz", start + 15s).status, 200U);
  EXPECT_EQ(monitor.page("/healthz", start + 16s).status, 503U);

  monitor.loop_came_round(start + 16s, /*takes_clients=*/false);
  EXPECT_EQ(monitor.page("/healthz", start + 17s).status, 200U);
  EXPECT_EQ(monitor.page("/readyz", start + 17s).status, 503U);
}

}  // namespace
}  // namespace phalanx::host
