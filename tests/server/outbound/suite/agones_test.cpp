#include "server/outbound/agones.h"

#include <atomic>

#include "tests/server/outbound/suite/fixture.h"

namespace phalanx::outbound {
namespace {

class AgonesTest : public OutboundTest {
 protected:
  Agones connect() {
    const auto is_healthy = [this] {
      const bool answer = healthy;
      if (!answer) ++times_found_sick;
      return answer;
    };
    return {
        {.port = sidecar.port(), .health_period = 10ms, .retry_period = 5ms}, is_healthy, warn()};
  }

  MockServer sidecar;
  std::atomic<bool> healthy = true;
  std::atomic<int> times_found_sick = 0;
};

TEST_F(AgonesTest, PingsFromTheStartIsReadyOnceAndShutsDownLast) {
  sidecar.serve(mocks::agones_sidecar);
  Agones agones = connect();
  sidecar.await_accepted("/health", 2);
  EXPECT_EQ(sidecar.accepted("/ready"), 0U);

  agones.ready();
  sidecar.await_accepted("/ready");
  agones.ready();
  sidecar.await_accepted("/health", sidecar.accepted("/health") + 2);
  ASSERT_TRUE(agones.shut_down(patiently()));
  agones.ready();
  EXPECT_TRUE(agones.shut_down(patiently()));

  EXPECT_EQ(sidecar.accepted("/ready"), 1U);
  EXPECT_EQ(sidecar.accepted("/shutdown"), 1U);
  EXPECT_EQ(sidecar.requests().back().target, "/shutdown");
}

TEST_F(AgonesTest, ASidecarThatStartsLateStillHearsReady) {
  Agones agones = connect();
  agones.ready();
  await_warning();
  EXPECT_THAT(log(), HasSubstr("127.0.0.1:" + std::to_string(sidecar.port())));
  sidecar.serve(mocks::agones_sidecar);
  sidecar.await_accepted("/ready");
}

TEST_F(AgonesTest, ARunOfFailuresIsLoggedOnce) {
  sidecar.serve(mocks::in_turn({{503}}));
  Agones agones = connect();
  agones.ready();
  sidecar.await_requests(6);
  EXPECT_THAT(harness::lines_of(log()), testing::ElementsAre(HasSubstr("503")));
}

TEST_F(AgonesTest, PingsStopWhileTheServerIsUnhealthy) {
  sidecar.serve(mocks::agones_sidecar);
  healthy = false;
  const Agones agones = connect();
  harness::wait_until("three pings were due", [&] { return times_found_sick >= 3; });
  EXPECT_THAT(sidecar.requests(), testing::IsEmpty());
  healthy = true;
  sidecar.await_accepted("/health");
}

TEST_F(AgonesTest, ShutdownIsRepeatedUntilItIsTaken) {
  healthy = false;
  sidecar.serve(mocks::in_turn({{500}, {mocks::kHangUp}, {200}}));
  EXPECT_TRUE(connect().shut_down(patiently()));
  EXPECT_EQ(sidecar.requests().size(), 3U);
}

TEST_F(AgonesTest, ASilentSidecarDoesNotHoldTheShutdownPastItsDeadline) {
  sidecar.serve(mocks::in_turn({{mocks::kStaySilent}}));
  EXPECT_FALSE(connect().shut_down(Clock::now() + 20ms));
}

}  // namespace
}  // namespace phalanx::outbound
