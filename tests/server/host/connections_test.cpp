#include "server/host/network/connections.h"

#include <gmock/gmock.h>

#include "server/host/network/http_pool.h"
#include "tests/server/host/hand_link.h"

namespace phalanx::host {
namespace {

using namespace std::chrono_literals;
using wire::GoodbyeReason;

constexpr wire::Instant kStart{};

struct Doorman final : RequestHandler {
  void on_request(const HttpRequest& /*request*/, const Respond& /*respond*/) override {}
  std::optional<HttpReply> check_upgrade(const HttpRequest& /*request*/) override { return {}; }
  std::optional<wire::Goodbye> check_hello(const wire::Hello& hello) override {
    if (hello.token.empty()) return std::nullopt;
    return wire::Goodbye{GoodbyeReason::kTokenInvalid};
  }
  void on_refused(const std::string& /*origin*/, const wire::Goodbye& /*cause*/) override {}
  void on_accept_failure(const std::string& /*cause*/) override {}
};

class Admission : public ::testing::Test {
 protected:
  std::shared_ptr<HandLink> open(const std::string& host, const std::string& forwarded_for = "") {
    std::shared_ptr<HandLink> link;
    connections.adopt(
        identify({host, 1}, forwarded_for, limits.trusted_proxies),
        [&link](const LinkContext& context) { return link = std::make_shared<HandLink>(context); },
        kStart);
    return link;
  }

  // Gives the reason if it is refused.
  std::optional<GoodbyeReason> join(const std::string& host,
                                    const std::string& forwarded_for = "") {
    const auto link = open(host, forwarded_for);
    link->receive(wire::Hello{});
    return link->told;
  }

  ConnectionLimits limits;
  Doorman doorman;
  Witness witness;
  Traffic traffic;
  Connections connections{limits, doorman, witness, traffic, kStart};
};

TEST_F(Admission, OneConnectionMoreThanTheLimitIsToldThatTheServerIsFull) {
  for (int i = 0; i < 768; ++i) ASSERT_EQ(join("127.0.0.1"), std::nullopt);
  EXPECT_EQ(join("192.0.2.1"), GoodbyeReason::kServerFull);
  EXPECT_EQ(witness.opened, 768);
}

TEST_F(Admission, OneAddressIsHeldToItsShareAndSoIsOneIpv6Network) {
  for (int i = 0; i < 64; ++i) {
    ASSERT_EQ(join("192.0.2.1"), std::nullopt);
    ASSERT_EQ(join("2001:db8::" + std::to_string(i)), std::nullopt);
  }
  EXPECT_EQ(join("192.0.2.1"), GoodbyeReason::kTooManyConnections);
  EXPECT_EQ(join("::ffff:192.0.2.1"), GoodbyeReason::kTooManyConnections);
  EXPECT_EQ(join("2001:db8::1:1"), GoodbyeReason::kTooManyConnections);
  EXPECT_EQ(join("192.0.2.2"), std::nullopt);
  EXPECT_EQ(join("2001:db8:0:1::1"), std::nullopt);
}

TEST_F(Admission, BehindATrustedProxyTheClientsOwnAddressesAreCounted) {
  limits.max_connections_per_address = 1;
  limits.trusted_proxies = {parse_subnet("10.0.0.0/9").value()};
  EXPECT_EQ(join("10.0.0.1"), std::nullopt);
  EXPECT_EQ(join("10.0.0.1"), std::nullopt);
  EXPECT_EQ(join("10.0.0.1", "192.0.2.1"), std::nullopt);
  EXPECT_EQ(join("10.0.0.1", "203.0.113.9, 192.0.2.1:500, 10.127.0.2"),
            GoodbyeReason::kTooManyConnections);

  EXPECT_EQ(join("10.128.0.1", "192.0.2.2"), std::nullopt);
  EXPECT_EQ(join("10.128.0.1", "192.0.2.3"), GoodbyeReason::kTooManyConnections);
  EXPECT_FALSE(parse_subnet("10.0.0.0/33"));
  EXPECT_FALSE(parse_subnet("proxy.example"));
}

TEST_F(Admission, ANewcomerTakesThePlaceOfTheOldestThatHasNotSaidHello) {
  limits.max_connections = 3;
  EXPECT_EQ(join("192.0.2.1"), std::nullopt);
  const auto oldest = open("192.0.2.2");
  const auto younger = open("192.0.2.2");
  EXPECT_EQ(join("192.0.2.3"), std::nullopt);
  EXPECT_EQ(oldest->told, GoodbyeReason::kServerFull);
  EXPECT_EQ(younger->told, std::nullopt);
}

TEST_F(Admission, TheHandshakeTimesOutOnTheDot) {
  const auto idle = open("192.0.2.1");
  const auto late = open("192.0.2.1");
  connections.sweep(kStart + 10s - 1ns);
  EXPECT_EQ(idle->told, std::nullopt);
  late->receive(wire::Hello{});
  connections.sweep(kStart + 10s);
  EXPECT_EQ(idle->told, GoodbyeReason::kHandshakeTimeout);
  EXPECT_EQ(late->told, std::nullopt);
  connections.sweep(kStart + 11s);
  EXPECT_TRUE(idle->is_closed);
}

TEST_F(Admission, TheTickHearsNothingOfThoseWhoAreNotLetIn) {
  const auto pinger = open("192.0.2.1");
  pinger->receive(wire::Ping{}, kMaxMessagesBeforeHello);
  EXPECT_EQ(pinger->told, std::nullopt);
  pinger->receive(wire::Ping{});
  EXPECT_EQ(pinger->told, GoodbyeReason::kBadMessage);

  const auto forger = open("192.0.2.1");
  forger->receive(wire::Hello{.token = "forged"}, 2);
  EXPECT_EQ(forger->told, GoodbyeReason::kTokenInvalid);
  open("192.0.2.1")->broke("reset");
  EXPECT_EQ(witness.opened + witness.messages + witness.pauses, 0);
  EXPECT_TRUE(witness.failures.empty());
}

TEST_F(Admission, OnlyAClientThatIsLetInMaySendLargeMessages) {
  const auto link = open("192.0.2.1");
  EXPECT_EQ(link->max_message_bytes(), kMaxHelloBytes);
  link->receive(wire::Hello{});
  EXPECT_EQ(link->max_message_bytes(), limits.max_message_bytes);
}

TEST_F(Admission, RefusedConnectionsThatDoNotHangUpCannotPileUp) {
  limits.max_connections = 1;
  const auto first = open("192.0.2.1");
  for (std::size_t i = 0; i < kMaxRefusedConnections; ++i) open("192.0.2.1");
  connections.sweep(kStart);
  EXPECT_FALSE(first->is_closed);
  open("192.0.2.1");
  connections.sweep(kStart);
  EXPECT_TRUE(first->is_closed);
}

TEST_F(Admission, ALostClientsPlaceIsFreeOnceTheTickHasDealtWithIt) {
  limits.max_connections = 1;
  const auto lost = open("192.0.2.1");
  lost->receive(wire::Hello{});
  lost->broke("reset");
  EXPECT_EQ(join("192.0.2.1"), GoodbyeReason::kServerFull);
  connections.find(ClientId{1})->close(kStart + 1s);
  EXPECT_EQ(join("192.0.2.1"), std::nullopt);
}

struct IdleHttp final : HttpConnection {
  wire::Instant waiting_since() const override { return since; }
  bool is_done() const override { return is_aborted; }
  void retry() override {}
  void abort() override { is_aborted = true; }

  wire::Instant since;
  bool is_aborted = false;
};

TEST(HttpPools, EachAddressIsAnsweredAtTheRateAndTwoSecondsWorthAtOnce) {
  const ConnectionLimits limits{.max_http_requests_per_second = 10};
  HttpPool pool(limits);
  const auto turns_of = [&pool](const char* host, wire::Duration at) {
    pool.sweep(kStart + at);
    int turns = 0;
    while (pool.take_turn(identify({host, 1}, "", {}), kStart + at)) ++turns;
    return turns;
  };
  EXPECT_EQ(turns_of("192.0.2.1", 0s), 20);
  EXPECT_EQ(turns_of("192.0.2.2", 0s), 20);
  EXPECT_EQ(turns_of("192.0.2.1", 100ms - 1ns), 0);
  EXPECT_EQ(turns_of("192.0.2.1", 100ms), 1);
  EXPECT_EQ(turns_of("192.0.2.1", 1h), 20);
}

TEST(HttpPools, TheGreediestAddressMakesRoomAndIdleConnectionsTimeOut) {
  const ConnectionLimits limits{.max_http_connections = 3};
  HttpPool pool(limits);
  const auto open = [&pool](const char* host, wire::Duration at) {
    auto connection = std::make_shared<IdleHttp>();
    connection->since = kStart + at;
    pool.add(identify({host, 1}, "", {}), connection);
    return connection;
  };
  const auto scraper = open("192.0.2.1", 0s);
  const auto oldest_of_two = open("192.0.2.2", 1s);
  open("192.0.2.2", 2s);
  EXPECT_FALSE(oldest_of_two->is_aborted);
  EXPECT_FALSE(open("192.0.2.3", 3s)->is_aborted);
  EXPECT_TRUE(oldest_of_two->is_aborted);

  pool.sweep(kStart + 10s - 1ns);
  EXPECT_FALSE(scraper->is_aborted);
  pool.sweep(kStart + 10s);
  EXPECT_TRUE(scraper->is_aborted);
  EXPECT_EQ(pool.size(), 2U);
}

}  // namespace
}  // namespace phalanx::host
