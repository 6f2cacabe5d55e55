#include <csignal>

#include "protocol/token/token.h"
#include "tests/end_to_end/daemon/fixture.h"
#include "tests/end_to_end/daemon/raw_socket.h"

namespace phalanx::harness {
namespace {

using ::testing::Not;

const std::string kSecretText = "7f3a9c1e5b8d2046a1c3e5f7092b4d6e";

class Access : public DaemonTest {
 protected:
  std::string mint(Arguments flags, const std::string& match_id = "final") const {
    flags.insert(flags.begin(), {"token", "--secret-file", secret_path, "--match-id", match_id});
    Process command("phalanx", flags);
    EXPECT_TRUE(exits(command, 0));
    return lines_of(command.out()).at(0);
  }

  std::string verdict_on(const std::string& token,
                         const std::vector<std::string>& seats = {}) const {
    return RawSocket(daemon.tcp()).greet({.seats = seats, .token = token});
  }

  HttpAnswer call(const std::string& request, const std::string& token) const {
    return ask(daemon.http(), request, "Authorization: Bearer " + token + "\r\n");
  }

  std::string secret_path = scratch.write("secret", kSecretText + "\n");
  Daemon daemon{{scenario, "--match-id", "final", "--record", path("match.phx"), "--result",
                 path("result.json")},
                {"/usr/bin/env", "PHALANX_SECRET=" + kSecretText}};
};

TEST_F(Access, ATokenMayListSeveralSeats) {
  const wire::Hello hello{.seats = {"blue"}, .token = mint({"--seat", "red,blue"})};
  EXPECT_EQ(RawSocket(daemon.tcp()).greet(hello), "welcome");
}

TEST_F(Access, ForgedExpiredAndOtherMatchTokensAreRefusedAtBothDoors) {
  const auto signed_with = [](const std::string& secret, std::int64_t life_s) {
    return token::mint({.match_id = "final", .expires_at_s = token::unix_time_s() + life_s},
                       token::Secret::from_text(secret).value())
        .value();
  };
  EXPECT_EQ(verdict_on(signed_with(kSecretText, 600)), "welcome");
  for (const auto& [token, reason] :
       {std::pair{std::string(), "token_required"},
        std::pair{signed_with(std::string(32, 'x'), 600), "token_invalid"},
        std::pair{signed_with(kSecretText, 0), "token_expired"},
        std::pair{mint({"--admin"}, "semi"), "token_for_other_match"}}) {
    EXPECT_EQ(verdict_on(token), reason);
    const HttpAnswer answer = call("POST /admin/stop", token);
    EXPECT_EQ(answer.status, 401);
    EXPECT_EQ(member(answer.body, "error"), reason);
  }
  const RawSocket page(daemon.http());
  ASSERT_EQ(page.upgrade(), 101);
  page.write(websocket_frame(wire::encode(wire::Hello{.role = wire::Role::kThin})));
  EXPECT_THAT(page.read_until("takes a token"), HasSubstr("takes a token"));
  EXPECT_EQ(ask(daemon.http(), "GET /readyz").status, 200);
}

TEST_F(Access, ATokenOpensOnlyWhatItNames) {
  const std::string red = mint({"--seat", "red"});
  const std::string spectator = mint({"--spectator", "--thin-only"});
  const std::string admin = mint({"--admin"});
  EXPECT_EQ(verdict_on(red, {"blue"}), "not_permitted");
  EXPECT_EQ(verdict_on(red, {"red"}), "welcome");
  EXPECT_EQ(verdict_on(spectator, {"blue"}), "not_permitted");
  EXPECT_EQ(verdict_on(spectator), "welcome");
  EXPECT_EQ(verdict_on(admin), "not_permitted");
  EXPECT_EQ(call("GET /admin/status", red).status, 403);
  EXPECT_EQ(call("GET /admin/status", spectator).status, 403);
  EXPECT_EQ(call("GET /admin/status", admin).status, 200);

  Process peer("phalanx", {"join", daemon.tcp(), "--token", spectator});
  EXPECT_NE(peer.wait(), 0);
  EXPECT_THAT(peer.err(), HasSubstr("not_permitted"));
}

TEST_F(Access, AKickedPlayerStaysOutEvenWithANewToken) {
  RawSocket ann(daemon.tcp());
  ASSERT_EQ(ann.greet({.token = mint({"--seat", "red", "--subject", "7", "--name", "Ann"})}),
            "welcome");
  const std::string admin = mint({"--admin"});
  EXPECT_THAT(member(call("GET /admin/status", admin).body, "seats"), HasSubstr("Ann"));
  EXPECT_EQ(call("POST /admin/kick?seat=r%65d", admin).status, 200);
  EXPECT_EQ(ann.verdict(), "kicked");
  EXPECT_EQ(verdict_on(mint({"--seat", "red", "--subject", "7"})), "kicked");
  EXPECT_EQ(verdict_on(mint({"--seat", "red", "--subject", "8"})), "welcome");
  EXPECT_THAT(call("POST /admin/stop", admin).body, HasSubstr(R"("subject":"8"},{"name":"blue")"));
}

TEST_F(Access, TheManualsPythonMintsATokenThatIsAccepted) {
  const std::string manual = read_file("docs/access.md");
  const std::string fence = "```python\n";
  const std::size_t start = manual.find(fence) + fence.size();
  const std::string script = manual.substr(start, manual.find("```", start) - start);
  Process python("/usr/bin/env", {"PHALANX_SECRET=" + kSecretText, "python3", "-c", script});
  ASSERT_TRUE(exits(python, 0));
  EXPECT_EQ(verdict_on(lines_of(python.out()).at(0), {"red"}), "welcome");
}

TEST_F(Access, NoSecretOrTokenReachesAnythingThatTheDaemonWrites) {
  const std::vector<std::string> tokens{mint({"--seat", "red"}), mint({"--admin"}),
                                        mint({"--spectator"}, "semi")};
  Process bot("phalanx", {"join", daemon.tcp(), "--seat", "red", "--bot", "--token", tokens[0],
                          "--hashes", path("h")});
  await_lines("h", 5);
  EXPECT_EQ(verdict_on(tokens[2]), "token_for_other_match");
  std::string written = call("GET /admin/status?token=" + tokens[2], tokens[2]).text +
                        call("POST /admin/pause?token=" + tokens[1], tokens[1]).text +
                        ask(daemon.http(), "GET /metrics").text;
  daemon.signal(SIGTERM);
  ASSERT_TRUE(exits(daemon, 0));
  EXPECT_TRUE(exits(bot, 0));

  written += daemon.out() + daemon.err() + bot.err() + read_file(path("match.phx")) +
             read_file(path("result.json"));
  EXPECT_THAT(written, HasSubstr("token_for_other_match"));
  EXPECT_THAT(written, Not(HasSubstr(kSecretText)));
  for (const std::string& token : tokens) {
    EXPECT_THAT(written, Not(HasSubstr(token.substr(token.rfind('.') + 1, 16))));
  }
}

using Secrets = DaemonTest;

TEST_F(Secrets, ASlipStopsTheDaemonInsteadOfOpeningIt) {
  const auto refusal = [this](const std::string& variable, const Arguments& flags) {
    Arguments words{variable, program_path("phalanxd"), scenario, "--ticks", "0"};
    words.insert(words.end(), flags.begin(), flags.end());
    Process daemon("/usr/bin/env", words);
    EXPECT_TRUE(exits(daemon, 2));
    EXPECT_THAT(daemon.err(), Not(HasSubstr(kSecretText)));
    return daemon.err();
  };
  EXPECT_THAT(refusal("PHALANX_SECRET=", {"--match-id", "m"}), HasSubstr("from 32 to"));
  EXPECT_THAT(refusal("PHALANX_SECRET_FILE=", {"--match-id", "m"}), HasSubstr("is empty"));
  EXPECT_THAT(refusal("PHALANX_SECRET=" + kSecretText, {}), HasSubstr("--match-id"));
  EXPECT_THAT(refusal("PHALANX_MATCH_ID=m", {"--secret-file", kSecretText}),
              HasSubstr("cannot be read"));
  EXPECT_THAT(
      refusal("PHALANX_CONFIG=" + scratch.write("s.toml", "secret = '" + kSecretText + "'"), {}),
      HasSubstr("secret_file"));
}

TEST_F(Secrets, WithNoneADaemonBeyondLoopbackSaysSoAndKeepsTheAdminApiOff) {
  Process daemon("phalanxd", {scenario, "--listen", "0.0.0.0:0", "--http", "127.0.0.1:0"});
  wait_until("the daemon is ready", [&] { return !daemon.result("tcp").empty(); });
  EXPECT_EQ(ask(daemon.result("http"), "GET /admin/status").status, 403);
  EXPECT_EQ(RawSocket(daemon.result("tcp")).greet({.seats = {"red"}}), "welcome");
  daemon.signal(SIGTERM);
  ASSERT_TRUE(exits(daemon, 0));
  EXPECT_THAT(daemon.err(), HasSubstr("open development server"));

  Daemon local({scenario, "--ticks", "0"});
  ASSERT_TRUE(exits(local, 0));
  EXPECT_THAT(local.err(), Not(HasSubstr("open development server")));
}

}  // namespace
}  // namespace phalanx::harness
