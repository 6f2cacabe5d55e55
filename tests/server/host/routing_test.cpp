#include <gmock/gmock.h>

#include <set>

#include "protocol/token/token.h"
#include "server/host/routing/router.h"
#include "server/host/startup.h"

namespace phalanx::host {
namespace {

using namespace std::chrono_literals;

const token::Secret kPolicySecret = token::Secret::from_text(std::string(32, 's')).value();

bool lets_page_in(const AccessRules& rules, const char* origin, const char* host) {
  return !AccessPolicy(rules).check_origin({.host = host, .origin = origin});
}

TEST(Origins, OnlyTheDaemonsOwnPageAndThoseThatAreAllowedMayConnect) {
  AccessRules rules{.secret = kPolicySecret};
  EXPECT_TRUE(lets_page_in(rules, "", "game.example"));
  EXPECT_TRUE(lets_page_in(rules, "https://game.example:8443", "Game.example:8443"));
  for (const char* origin : {"https://game.example", "https://game.example:8443.evil.example",
                             "null", "https://lobby.example"}) {
    EXPECT_FALSE(lets_page_in(rules, origin, "game.example:8443")) << origin;
  }
  EXPECT_FALSE(lets_page_in(rules, "null", ""));

  rules.allowed_origins = {parse_origin("HTTPS://Lobby.example:443/").value()};
  EXPECT_TRUE(lets_page_in(rules, "https://lobby.example", "game.example"));
  EXPECT_FALSE(lets_page_in(rules, "http://lobby.example", "game.example"));
  rules.allowed_origins = {"*"};
  EXPECT_TRUE(lets_page_in(rules, "null", "game.example"));
  EXPECT_FALSE(parse_origin("lobby.example"));
  EXPECT_FALSE(parse_origin("https://*.example"));
}

TEST(Origins, ANameThatWasPointedAtLoopbackDoesNotReachAnOpenDaemon) {
  EXPECT_TRUE(lets_page_in({}, "http://localhost:7778", "localhost:7778"));
  EXPECT_TRUE(lets_page_in({}, "http://[::1]", "[::1]"));
  EXPECT_FALSE(lets_page_in({}, "http://evil.example:7778", "evil.example:7778"));
  EXPECT_TRUE(lets_page_in({.listens_beyond_loopback = true}, "http://box:7778", "box:7778"));
}

TEST(AccessPolicies, WithNoSecretOnlyADirectLocalCallerIsAnAdmin) {
  const AccessPolicy local({});
  EXPECT_FALSE(local.check_admin({.host = "127.0.0.1:7778"}, 0));
  EXPECT_TRUE(local.check_admin({.host = "127.0.0.1:7778", .origin = "https://evil.example"}, 0));
  EXPECT_TRUE(local.check_admin({.host = "127.0.0.1:7778", .is_forwarded = true}, 0));
  EXPECT_TRUE(local.check_admin({.host = "evil.example:7778"}, 0));
  EXPECT_TRUE(
      AccessPolicy({.listens_beyond_loopback = true}).check_admin({.host = "127.0.0.1:7778"}, 0));
}

TEST(AccessPolicies, APageThatMayPlayIsNoAdmin) {
  const AccessPolicy access_policy({.allowed_origins = {"*"}});
  EXPECT_TRUE(
      access_policy.check_admin({.host = "localhost", .origin = "https://evil.example"}, 0));
  EXPECT_FALSE(access_policy.check_admin({.host = "localhost", .origin = "http://localhost"}, 0));
}

TEST(AccessPolicies, ADelayedSpectatorCannotBeAPeer) {
  const wire::Hello hello{
      .token = token::mint({.match_id = "m", .expires_at_s = 9}, kPolicySecret).value()};
  for (const bool delays : {false, true}) {
    const AccessPolicy access_policy(
        {.secret = kPolicySecret, .match_id = "m", .delays_spectators = delays});
    EXPECT_EQ(access_policy.authorise(hello, 0).value().may_be_peer, !delays);
  }
}

TEST(Startup, ARecordingWithOtherHashesIsAFailedComparison) {
  EXPECT_EQ(fail({replay::Error::Kind::kMismatch, ""}).value().status,
            config::ExitStatus::kMismatch);
}

TEST(AccessPolicies, TokensWithOneSubjectAreOnePlayer) {
  const AccessPolicy access_policy({.secret = kPolicySecret, .match_id = "m"});
  const auto identity = [&access_policy](const char* subject, const char* id) {
    const token::Claims claims{.match_id = "m", .expires_at_s = 9, .subject = subject, .id = id};
    return access_policy.authorise({.token = token::mint(claims, kPolicySecret).value()}, 0)
        .value()
        .identity;
  };
  EXPECT_EQ(identity("ann", "1"), identity("ann", "2"));
  EXPECT_NE(identity("ann", "1"), identity("bob", "1"));
  EXPECT_NE(identity("", "1"), identity("", "2"));
}

TEST(Probes, LoadingIsHealthyAStuckLoopIsNotAndOnlyAnOpenMatchIsReady) {
  const wire::Instant start;
  Health health(15s);
  EXPECT_FALSE(health.why_unhealthy(start + 1h));
  EXPECT_EQ(health.why_unready(start), "the match is loading");

  health.note_loop_pass(start, /*takes_clients=*/true);
  EXPECT_FALSE(health.why_unready(start + 15s));
  EXPECT_TRUE(health.why_unhealthy(start + 15s + 1ns));
  EXPECT_TRUE(health.why_unready(start + 15s + 1ns));

  health.note_loop_pass(start + 16s, /*takes_clients=*/false);
  EXPECT_FALSE(health.why_unhealthy(start + 17s));
  EXPECT_EQ(health.why_unready(start + 17s), "the match is over");
}

struct StuckQueue final : AdminQueue {
  void submit(AdminCall /*call*/, Respond respond) override {
    waiting.push_back(std::move(respond));
  }
  std::vector<Respond> waiting;
};

TEST(Routers, AdminCallsCannotPileUpBehindAStuckTick) {
  const AccessPolicy access_policy({});
  const Health health(15s);
  const Traffic traffic;
  Monitor monitor(traffic);
  const Logger log({.level = LogLevel::kError}, "");
  Router router(access_policy, health, monitor, nullptr, log);
  std::vector<unsigned> answers;
  const auto ask = [&](const std::string& query = "") {
    router.on_request({.target = "/admin/status" + query, .host = "localhost"},
                      [&answers](const HttpReply& reply) { answers.push_back(reply.status); });
  };
  ask();  // while loading

  StuckQueue queue;
  router.open(queue);
  ask("?" + std::string(1024, 'q'));
  ask("?" + std::string(1023, 'q'));
  for (int i = 1; i <= Router::kMaxWaitingAdminCalls; ++i) ask();
  EXPECT_EQ(queue.waiting.size(), 64U);
  queue.waiting.front()({});
  ask();
  EXPECT_THAT(answers, ::testing::ElementsAre(503, 400, 503, 200));
}

TEST(Routers, ServeTheFilesThatTheyAreHandedUnderTheirOwnPolicy) {
  const AccessPolicy access_policy({});
  const Health health(15s);
  const Traffic traffic;
  Monitor monitor(traffic);
  const Logger log({.level = LogLevel::kError}, "");
  const auto get = [&](const FindStaticFile& find_file, const std::string& target) {
    HttpReply reply;
    Router(access_policy, health, monitor, find_file, log)
        .on_request({.target = target}, [&reply](HttpReply given) { reply = std::move(given); });
    return reply;
  };
  const auto find_index = [](std::string_view target) {
    return target == "/" ? std::optional(StaticFile{"text/html", "<p>", "default-src 'self'"})
                         : std::nullopt;
  };
  EXPECT_EQ(get(find_index, "/").body, "<p>");
  EXPECT_EQ(get(find_index, "/").content_security_policy, "default-src 'self'");
  EXPECT_TRUE(
      get(find_index, "/healthz").content_security_policy.starts_with("default-src 'none'"));
  EXPECT_EQ(get(find_index, "/other").status, 404U);
  EXPECT_EQ(get(nullptr, "/").status, 404U);
}

TEST(Routers, TheMetricsPageIsMadeAgainButAtMostTenTimesASecond) {
  const AccessPolicy access_policy({});
  const Health health(15s);
  Traffic traffic;
  Monitor monitor(traffic);
  const Logger log({.level = LogLevel::kError}, "");
  Router router(access_policy, health, monitor, nullptr, log);
  std::set<std::string> pages;
  const auto start = std::chrono::steady_clock::now();
  while (pages.size() < 3 && std::chrono::steady_clock::now() < start + 1min) {
    ++traffic.sent_bytes;
    router.on_request({.target = "/metrics"},
                      [&pages](const HttpReply& reply) { pages.insert(reply.body); });
  }
  EXPECT_EQ(pages.size(), 3U);
  EXPECT_GE(std::chrono::steady_clock::now() - start, 200ms);
}

}  // namespace
}  // namespace phalanx::host
