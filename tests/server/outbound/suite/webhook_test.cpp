#include "server/outbound/webhook.h"

#include <netdb.h>
#include <unistd.h>

#include <atomic>
#include <set>

#include "tests/server/outbound/suite/fixture.h"

namespace {
std::atomic<bool> is_looking_up_a_name = false;
}

// In this program every name lookup hangs. The mocks are reached by address.
// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name,readability-named-parameter)
[[gnu::visibility("default")]] int getaddrinfo(const char*, const char*, const addrinfo*,
                                               addrinfo**) {
  is_looking_up_a_name = true;
  while (true) pause();
}

namespace phalanx::outbound {
namespace {

constexpr const char* kResult = R"({"winner":"red"})";

class WebhookTest : public OutboundTest {
 protected:
  Delivery post_to(const MockServer& server) {
    settings.url = server.url("/results/hidden?key=hidden");
    return WebhookPost(settings, kResult, warn()).wait_until(patiently());
  }

  // Far beyond the test's own time limit, so a wait for either would fail it.
  void never_time_out() {
    settings.attempt_timeout = settings.first_retry_delay = settings.max_retry_delay = 1h;
  }

  WebhookSettings settings{
      .attempts = 4, .attempt_timeout = harness::kPatience, .first_retry_delay = 1ms};
  harness::Scratch scratch;
};

TEST_F(WebhookTest, TheResultIsPostedOnceAsJsonWithItsToken) {
  const MockServer server(mocks::in_turn({{204}}));
  settings.bearer_token = "abc";
  ASSERT_EQ(post_to(server), Delivery::kDelivered);
  ASSERT_EQ(server.requests().size(), 1U);
  const mocks::Request request = server.requests().front();
  EXPECT_EQ(request.method, "POST");
  EXPECT_EQ(request.target, "/results/hidden?key=hidden");
  EXPECT_EQ(request.body, kResult);
  EXPECT_EQ(request.headers.at("content-type"), "application/json");
  EXPECT_EQ(request.headers.at("authorization"), "Bearer abc");
  EXPECT_EQ(log(), "");
}

TEST_F(WebhookTest, PassingFailuresAreRetriedUnderOneKeyForEachResult) {
  const MockServer server(mocks::in_turn({{503}, {mocks::kHangUp}, {408}, {200}}));
  ASSERT_EQ(post_to(server), Delivery::kDelivered);
  const auto keys = [&] {
    std::set<std::string> seen;
    for (const auto& request : server.requests())
      seen.insert(request.headers.at("idempotency-key"));
    return seen.size();
  };
  EXPECT_EQ(server.requests().size(), 4U);
  EXPECT_EQ(keys(), 1U);
  ASSERT_EQ(post_to(server), Delivery::kDelivered);
  EXPECT_EQ(keys(), 2U);
}

TEST_F(WebhookTest, ItGivesUpAfterItsAttemptsAndLogsNoSecret) {
  const MockServer server(mocks::in_turn({{500}}));
  settings.bearer_token = "hidden";
  settings.first_retry_delay = 10ms;
  EXPECT_EQ(post_to(server), Delivery::kFailed);
  const auto requests = server.requests();
  ASSERT_EQ(requests.size(), 4U);
  EXPECT_GE(requests[3].arrived_at - requests[2].arrived_at, 40ms);
  EXPECT_THAT(log(), HasSubstr("127.0.0.1 failed on attempt 4: HTTP status 500; giving up"));
  EXPECT_THAT(log(), testing::Not(HasSubstr("hidden")));
}

TEST_F(WebhookTest, ARefusalOrARedirectIsFinal) {
  for (const mocks::Answer& answer : {mocks::Answer{401}, {307, "Location: /elsewhere"}}) {
    const MockServer server(mocks::in_turn({answer, {200}}));
    EXPECT_EQ(post_to(server), Delivery::kFailed);
    EXPECT_EQ(server.requests().size(), 1U);
  }
}

TEST_F(WebhookTest, RetryAfterIsHonouredUpToTheLongestDelay) {
  const MockServer server(mocks::in_turn({{429, "Retry-After: 9000000000000000000"}, {200}}));
  settings.max_retry_delay = 200ms;
  ASSERT_EQ(post_to(server), Delivery::kDelivered);
  EXPECT_GE(server.requests().at(1).arrived_at - server.requests().at(0).arrived_at, 200ms);
}

TEST_F(WebhookTest, AnAttemptThatGetsNoAnswerTimesOut) {
  const MockServer server(mocks::in_turn({{mocks::kStaySilent}}));
  settings.attempt_timeout = 20ms;
  EXPECT_EQ(post_to(server), Delivery::kFailed);
  EXPECT_THAT(log(), HasSubstr("attempt 4: Timeout"));
}

TEST_F(WebhookTest, HttpsNeedsATrustedCertificateForThatHost) {
  const std::string right = mocks::make_certificate(scratch, "127.0.0.1");
  const std::string wrong = mocks::make_certificate(scratch, "127.0.0.2");
  MockServer server(right);
  MockServer impostor(wrong);
  server.serve(mocks::in_turn({{200}}));
  impostor.serve(mocks::in_turn({{200}}));
  settings.attempts = 1;

  EXPECT_EQ(post_to(server), Delivery::kFailed);
  settings.ca_file = wrong;
  EXPECT_EQ(post_to(impostor), Delivery::kFailed);
  EXPECT_THAT(log(), HasSubstr("certificate"));
  settings.ca_file = right;
  EXPECT_EQ(post_to(server), Delivery::kDelivered);
  EXPECT_EQ(server.requests().size(), 1U);
  EXPECT_THAT(impostor.requests(), testing::IsEmpty());
}

TEST_F(WebhookTest, APostIsAbandonedInARequestOrInAPause) {
  never_time_out();
  for (const int status : {mocks::kStaySilent, 503}) {
    const MockServer server(mocks::in_turn({{status}}));
    settings.url = server.url("/");
    WebhookPost post(settings, kResult, warn());
    server.await_requests(1);
    if (status == 503) await_warning();
    EXPECT_EQ(post.wait_until(Clock::now()), Delivery::kPending);
  }
}

TEST_F(WebhookTest, APostIsAbandonedInANameLookup) {
  const MockServer unused;  // sets the user's proxy aside
  never_time_out();
  // The label is too long for a real resolver to send anywhere.
  settings.url = "http://" + std::string(70, 'a') + ".invalid/";
  WebhookPost post(settings, kResult, warn());
  harness::wait_until("the lookup has begun", [] { return is_looking_up_a_name.load(); });
  EXPECT_EQ(post.wait_until(Clock::now()), Delivery::kPending);
}

TEST(WebhookSettings, MistakesAreNamedWithoutTheirSecrets) {
  const auto objection = [](const WebhookSettings& settings) {
    const auto checked = check_webhook(settings);
    return checked ? "" : checked.error();
  };
  const std::string url = "https://example.com/hidden";
  EXPECT_EQ(objection({.url = url}), "");
  for (const char* bad :
       {"", "example.com/hidden", "file:///hidden", "http://a:99999/hidden", "http://a b/hidden"}) {
    EXPECT_THAT(objection({.url = bad}),
                testing::AllOf(HasSubstr("URL"), testing::Not(HasSubstr("hidden"))))
        << bad;
  }
  EXPECT_THAT(objection({.url = url, .bearer_token = "a\r\nX: y"}), HasSubstr("token"));
  EXPECT_THAT(objection({.url = url, .ca_file = "no/such.pem"}), HasSubstr("no/such.pem"));
  EXPECT_THAT(objection({.url = url, .ca_file = "docs"}), HasSubstr("docs"));
  EXPECT_THAT(objection({.url = url, .attempts = 0}), HasSubstr("attempt"));
}

}  // namespace
}  // namespace phalanx::outbound
