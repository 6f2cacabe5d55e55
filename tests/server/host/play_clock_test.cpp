#include "server/host/play_clock.h"

#include <gtest/gtest.h>

namespace phalanx::host {
namespace {

using namespace std::chrono_literals;

TEST(PlayClocks, OnlyALongTimeWithoutRunningIsAStall) {
  const wire::Instant start = wire::Instant{} + 1h;
  PlayClock clock(start, 0s);
  EXPECT_EQ(clock.observe(start + 900ms, 0s), 0s);
  EXPECT_EQ(clock.observe(start + 5900ms, 4800ms), 0s) << "a slow tick";
  EXPECT_EQ(clock.observe(start + 13910ms, 4810ms), 8s);

  clock.leave_out(8s);
  EXPECT_EQ(clock.now(), start + 5910ms);
  EXPECT_EQ(clock.real_time_of(clock.now() + 1s), start + 14910ms);
}

}  // namespace
}  // namespace phalanx::host
