#include "server/host/network/handshake_queue.h"

#include <gtest/gtest.h>

#include <string>

namespace phalanx::host {
namespace {

class HandshakeQueueTest : public testing::Test {
 protected:
  void add(std::uint8_t address, char name, bool is_closed = false) {
    queue.add(IpAddress{address},
              {[is_closed] { return is_closed; }, [this, name] { started += name; },
               [this, name] { abandoned += name; }});
  }

  void drain() {
    while (const auto next = queue.advance(now)) now = *next;
  }

  HandshakeQueue queue;
  const wire::Instant start = wire::Instant() + std::chrono::hours(1);
  wire::Instant now = start;
  std::string started;
  std::string abandoned;
};

TEST_F(HandshakeQueueTest, TheFirstStartsAtOnceAndTheRestOneAnInterval) {
  add(1, 'a');
  EXPECT_EQ(queue.advance(now), std::nullopt);
  add(1, 'b');
  add(1, 'c');
  EXPECT_EQ(queue.advance(now + kTlsHandshakeInterval / 2), start + kTlsHandshakeInterval);
  EXPECT_EQ(started, "a");
  drain();
  EXPECT_EQ(now, start + 2 * kTlsHandshakeInterval);
}

TEST_F(HandshakeQueueTest, AddressesTakeTurnsAndEachOnesNewestGoesFirst) {
  for (const char name : std::string("abcd")) add(1, name);
  add(2, 'X');
  add(3, 'Y');
  drain();
  EXPECT_EQ(started, "dXYcba");
}

TEST_F(HandshakeQueueTest, AClosedConnectionTakesNoTurn) {
  add(1, 'a');
  add(1, 'b', /*is_closed=*/true);
  drain();
  EXPECT_EQ(started, "a");
  EXPECT_EQ(abandoned, "b");
  EXPECT_EQ(now, start);
}

}  // namespace
}  // namespace phalanx::host
