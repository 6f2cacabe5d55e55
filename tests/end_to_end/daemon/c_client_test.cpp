// TLS and reconnection through the C API.

#include <csignal>
#include <map>

#include "tests/client/capi/calls.h"
#include "tests/end_to_end/daemon/relay.h"
#include "tests/end_to_end/daemon/tls_fixture.h"

namespace phalanx::capi_test {
namespace {

using harness::Daemon;
using harness::Relay;
using testing::ElementsAre;
using testing::HasSubstr;

class CConnection : public harness::TlsTest, public testing::WithParamInterface<Connect> {
 protected:
  void TearDown() override { EXPECT_EQ(phalanx_wait_for_threads(60'000), PHALANX_OK); }

  static Client connect(const std::string& address, phalanx_client_options options) {
    const char* const seat = "red";
    options.struct_size = sizeof options;
    options.address = address.c_str();
    options.seats = &seat;
    options.seat_count = 1;
    return opened(GetParam(), &options);
  }

  Client connect_for_good(const std::string& address) const {
    return connect("tls://" + address,
                   {.flags = PHALANX_CLIENT_FLAG_RECONNECT, .ca_file = authority.c_str()});
  }

  static uint32_t hold(const Client& client) {
    const phalanx_order order{
        .struct_size = sizeof order, .kind = PHALANX_ORDER_HOLD, .select = PHALANX_SELECT_ALL};
    uint32_t sequence = 0;
    must(phalanx_client_order(client.get(), &order, &sequence));
    return sequence;
  }

  // Polls until that many notices of the kind have come since the start.
  Polled await(const Client& client, int32_t kind, std::size_t count) {
    const Polled last = poll_until(client, [&](const Polled&) {
      for (phalanx_notice notice{}; (notice = got(phalanx_client_next_notice, client)).kind != 0;) {
        sequences[notice.kind].push_back(notice.sequence);
        reasons[notice.kind] = notice.reason;
      }
      return sequences[kind].size() >= count;
    });
    EXPECT_EQ(sequences[kind].size(), count) << phalanx_last_error();
    return last;
  }

  std::string recorded(const std::string& key) const {
    harness::Process inspect("phalanx", {"inspect", path("m.phx"), "--json"});
    return inspect.wait() == 0 ? inspect.result(key) : "";
  }

  // By the kind of notice.
  std::map<int32_t, std::vector<uint32_t>> sequences;
  std::map<int32_t, std::string> reasons;
};

INSTANTIATE_TEST_SUITE_P(, CConnection, testing::Values(phalanx_peer_connect, phalanx_thin_connect),
                         [](const auto& each) { return each.index == 0 ? "Peer" : "Thin"; });

TEST_P(CConnection, OverTlsEveryOrderIsAppliedAndAnsweredOnceWhereverTheCutFalls) {
  Daemon daemon(serving({"--required-seats=red", "--on-absence=forfeit", "--heartbeat-timeout=600",
                         "--record", path("m.phx")}));
  Relay relay(daemon.tcp());
  const Client client = connect_for_good(relay.address());
  poll_until(client, [](const Polled& polled) { return polled.tick > 0; });
  hold(client);
  await(client, PHALANX_NOTICE_ORDER_SEALED, 1);

  relay.lose_what_the_daemon_sends();
  hold(client);
  harness::wait_until("it is sealed", [&] { return recorded("orders") == "2"; });
  relay.lose_what_the_client_sends();
  hold(client);
  relay.cut_and_stay_down();
  const Polled away = await(client, PHALANX_NOTICE_DISCONNECTED, 1);
  EXPECT_EQ(away.state, PHALANX_CLIENT_RECONNECTING);
  EXPECT_EQ(got(phalanx_frame_get_info, opened(phalanx_client_open_frame, client.get())).tick,
            away.tick);
  hold(client);
  relay.mend();
  await(client, PHALANX_NOTICE_RECONNECTED, 1);
  await(client, PHALANX_NOTICE_ORDER_SEALED, 4);
  EXPECT_EQ(poll_to_next(client).state, PHALANX_CLIENT_PLAYING);

  daemon.signal(SIGTERM);
  const Polled end = poll_to_end(client);
  EXPECT_EQ(end.error, PHALANX_OK) << phalanx_last_error();
  ASSERT_TRUE(exits(daemon, 0));
  await(client, PHALANX_NOTICE_ORDER_SEALED, 4);
  EXPECT_THAT(sequences[PHALANX_NOTICE_ORDER_SEALED], ElementsAre(0, 1, 2, 3));
  EXPECT_EQ(recorded("orders"), "4");
  EXPECT_EQ(std::to_string(end.tick), daemon.result("ticks"));
}

TEST_P(CConnection, ItRejoinsAResumedDaemonAndItsOrdersKeepTheirNumbers) {
  const harness::Arguments recording = serving({"--record", path("m.phx")});
  std::optional<Daemon> daemon(recording);
  Relay relay(daemon->tcp());
  const Client client = connect_for_good(relay.address());
  poll_to_next(client);
  hold(client);
  await(client, PHALANX_NOTICE_ORDER_SEALED, 1);
  harness::wait_until("it is recorded", [&] { return recorded("orders") == "1"; });
  relay.cut_and_stay_down();
  daemon.reset();
  hold(client);

  daemon.emplace(with_tls({"--resume", path("m.phx")}));
  relay.mend(daemon->tcp());
  await(client, PHALANX_NOTICE_ORDER_LOST, 1);
  EXPECT_EQ(reasons[PHALANX_NOTICE_RECONNECTED], "restarted");
  EXPECT_THAT(sequences[PHALANX_NOTICE_ORDER_LOST], ElementsAre(1));
  EXPECT_EQ(hold(client), 2U);
  await(client, PHALANX_NOTICE_ORDER_SEALED, 2);
  EXPECT_THAT(sequences[PHALANX_NOTICE_ORDER_SEALED], ElementsAre(0, 2));
  const uint32_t tick = poll_to_next(client).tick;
  EXPECT_EQ(got(phalanx_frame_get_info, opened(phalanx_client_open_frame, client.get())).tick,
            tick);
}

TEST_P(CConnection, ItGivesUpInTimeOrWhenItIsClosed) {
  const Daemon daemon({scenario});
  for (const uint32_t timeout_ms : {300U, 600'000U}) {
    Relay relay(daemon.tcp());
    const Client client = connect(relay.address(), {.flags = PHALANX_CLIENT_FLAG_RECONNECT,
                                                    .token = "same",
                                                    .reconnect_timeout_ms = timeout_ms});
    poll_to_next(client);
    relay.cut_and_stay_down();
    await_notice(client, PHALANX_NOTICE_DISCONNECTED);
    if (timeout_ms > 300) break;  // its thread must end long before that
    EXPECT_EQ(poll_to_end(client).error, PHALANX_ERROR_IO);
    EXPECT_THAT(phalanx_last_error(), HasSubstr("gave up reconnecting after 0.3 s"));
  }
}

TEST_P(CConnection, AWrongNameAnExpiredCertificateAndAnUnknownAuthorityAreEachRefused) {
  const auto refusal_by = [](const Daemon& daemon, const std::string& host, const char* pem) {
    const std::string address = "tls://" + host + daemon.tcp().substr(daemon.tcp().find(':'));
    const Client client = connect(address, {.flags = PHALANX_CLIENT_FLAG_RECONNECT, .ca_pem = pem});
    EXPECT_EQ(poll_to_next(client).error, PHALANX_ERROR_IO);
    EXPECT_THAT(daemon.err(), testing::Not(HasSubstr("joined")));
    return std::string(phalanx_last_error());
  };
  const std::string ours = harness::read_file(authority);
  const Daemon good(serving());
  certify("DNS:game.example");
  const Daemon misnamed(serving());
  EXPECT_THAT(refusal_by(misnamed, "localhost", ours.c_str()), HasSubstr("hostname mismatch"));
  EXPECT_THAT(refusal_by(misnamed, "127.0.0.1", ours.c_str()), HasSubstr("IP address mismatch"));
  certify("IP:127.0.0.1", "-1");
  EXPECT_THAT(refusal_by(Daemon(serving()), "127.0.0.1", ours.c_str()), HasSubstr("has expired"));

  const std::string strangers = harness::read_file(make_foreign_authority());
  EXPECT_THAT(refusal_by(good, "127.0.0.1", strangers.c_str()), HasSubstr("issuer"));
  EXPECT_THAT(refusal_by(good, "127.0.0.1", nullptr), HasSubstr("issuer"));
  const std::string both = strangers + ours;
  EXPECT_EQ(poll_to_next(connect("tls://" + good.tcp(), {.ca_pem = both.c_str()})).error,
            PHALANX_OK);
}

TEST_P(CConnection, BadOptionsAreRefusedAtOnceAndTheFirstVersionsStructStillWorks) {
  const Daemon daemon({scenario});
  const auto error_of = [](const std::string& address, phalanx_client_options options) {
    options.struct_size = sizeof options;
    options.address = address.c_str();
    phalanx_client* client = nullptr;
    return GetParam()(&options, &client);
  };
  const std::string secure = "tls://" + daemon.tcp();
  const std::string pem = harness::read_file(authority);
  const std::string cut_short = pem + pem.substr(0, pem.size() / 2);
  EXPECT_EQ(error_of(daemon.tcp(), {.ca_file = authority.c_str()}), PHALANX_ERROR_ARGUMENT);
  EXPECT_EQ(error_of(secure, {.ca_file = authority.c_str(), .ca_pem = pem.c_str()}),
            PHALANX_ERROR_ARGUMENT);
  EXPECT_EQ(error_of(secure, {.ca_pem = cut_short.c_str()}), PHALANX_ERROR_ARGUMENT);
  for (const std::string& file : {path("none"), scratch.write("empty", ""), scenario, path("")}) {
    EXPECT_EQ(error_of(secure, {.ca_file = file.c_str()}), PHALANX_ERROR_IO) << file;
  }
  EXPECT_EQ(error_of(secure, {.reconnect_timeout_ms = ~0U}), PHALANX_ERROR_ARGUMENT);
  EXPECT_EQ(error_of(secure, {.reserved = 1}), PHALANX_ERROR_ARGUMENT);

  const phalanx_client_options first{.struct_size = offsetof(phalanx_client_options, ca_file),
                                     .address = daemon.tcp().c_str(),
                                     .ca_file = "beyond the struct"};
  EXPECT_EQ(poll_to_next(opened(GetParam(), &first)).error, PHALANX_OK);
}

using CPeerConnection = CConnection;
INSTANTIATE_TEST_SUITE_P(, CPeerConnection, testing::Values(phalanx_peer_connect));

// Red has had tick 0, and its orders for tick 1 are closed while it is away. The match cannot
// start until blue comes.
TEST_P(CPeerConnection, InLockstepATickIsNotShownTwiceAndItsOrdersStillCount) {
  const Daemon daemon({scenario, "--pace=lockstep", "--wait-for=2", "--heartbeat-timeout=600"});
  Relay relay(daemon.tcp());
  const Client red = connect(relay.address(), {.flags = PHALANX_CLIENT_FLAG_RECONNECT});
  ASSERT_EQ(poll_to_next(red).tick, 0U);
  relay.cut_and_stay_down();
  hold(red);
  await(red, PHALANX_NOTICE_DISCONNECTED, 1);
  relay.mend();
  await(red, PHALANX_NOTICE_RECONNECTED, 1);

  const harness::Process blue("phalanx", {"join", daemon.tcp(), "--seat=blue"});
  EXPECT_EQ(poll_to_next(red).tick, 1U);
  EXPECT_EQ(await_notice(red, PHALANX_NOTICE_ORDER_SEALED).tick, 1U);
}

}  // namespace
}  // namespace phalanx::capi_test
