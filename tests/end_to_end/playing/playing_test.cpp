#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <sys/stat.h>

#include <csignal>
#include <fstream>

#include "protocol/replay/reader.h"
#include "tests/end_to_end/harness/process.h"

namespace phalanx::harness {
namespace {

using testing::HasSubstr;

const std::string kTwoOnTwo = "config/scenarios/two_on_two.toml";

void await_words(const Process& process, const std::string& words) {
  wait_until("it says " + words, [&] { return process.err().find(words) != std::string::npos; });
}

// `phalanx ... --interactive`, with a keyboard.
class Player {
  Scratch scratch_;

 public:
  explicit Player(const Arguments& arguments)
      : process("/bin/sh", with_keyboard(arguments)), keyboard_(scratch_.path("keyboard")) {}

  void type(const std::string& line) { keyboard_ << line << '\n' << std::flush; }

  Process process;

 private:
  Arguments with_keyboard(const Arguments& arguments) const {
    const std::string fifo = scratch_.path("keyboard");
    EXPECT_EQ(mkfifo(fifo.c_str(), 0600), 0);
    Arguments all{"-c", R"(exec "$@" --interactive <"$0")", fifo, program_path("phalanx")};
    all.insert(all.end(), arguments.begin(), arguments.end());
    return all;
  }

  std::ofstream keyboard_;
};

TEST(PlayingFromATerminal, APeerThatIsToldToLeaveAtOnceEndsWell) {
  const Daemon daemon({kTwoOnTwo, "--wait-for", "2"});
  Player player({"join", daemon.tcp(), "--json"});
  player.type("leave");
  EXPECT_EQ(player.process.wait(), 0) << player.process.err();
  EXPECT_EQ(player.process.result("ticks"), "0");
}

TEST(PlayingFromATerminal, TwoBotsAgainstTheDaemonsTwoAgreeAndGetEachSeatsOutcome) {
  const Scratch scratch;
  Daemon daemon({kTwoOnTwo, "--pace", "lockstep", "--required-seats", "all", "--bot-seats", "east",
                 "--set", "time_limit_s=8", "--record", scratch.path("match.phx")});
  Process first("phalanx", {"join", daemon.tcp(), "--seat", "west", "--bot", "--json"});
  await_words(first, "took the seat red");
  Process second("phalanx", {"join", daemon.tcp(), "--seat", "west", "--bot"});
  for (Process* process : std::initializer_list<Process*>{&daemon, &first, &second}) {
    ASSERT_EQ(process->wait(), 0) << process->err();
  }
  EXPECT_EQ(first.result("state_hash"), daemon.result("state_hash"));
  EXPECT_EQ(first.result("cause"), "decided");
  EXPECT_EQ(first.result("winner"), daemon.result("winner"));
  EXPECT_THAT(first.result("seats"), HasSubstr(R"("name":"red")"));
  EXPECT_GT(std::stoi(first.result("orders")), 0);
  EXPECT_THAT(second.out(), testing::ContainsRegex("orange \\(bot#[0-9]+\\): (won|lost|drew)"));
  EXPECT_EQ(Process("phalanx", {"verify", scratch.path("match.phx")}).wait(), 0);
}

TEST(PlayingFromATerminal, PlayersGetReadyPauseAndWinByForfeit) {
  Daemon daemon({"config/scenarios/skirmish_1k.toml", "--required-seats", "all",
                 "--pauses-per-seat", "1", "--pause-timeout", "0", "--grace-period", "0",
                 "--on-absence", "forfeit"});
  Player red({"join", daemon.tcp(), "--seat", "red"});
  Player blue({"watch", daemon.tcp(), "--seat", "blue"});
  red.type("ready");
  await_words(red.process, "waiting for blue");
  blue.type("go");
  await_words(blue.process, "there is no command 'go'");
  blue.type(" ready\r");
  await_words(red.process, "playing");

  red.type("pause");
  await_words(blue.process, "paused by red");
  blue.type("resume");
  await_words(blue.process, "only whoever paused");
  red.type("resume\npause");
  await_words(red.process, "no pauses left");

  blue.process.signal(SIGKILL);
  ASSERT_EQ(red.process.wait(), 0) << red.process.err();
  EXPECT_THAT(red.process.out(), HasSubstr("result: decided, won by red"));
  EXPECT_THAT(red.process.out(), HasSubstr("forfeited, 0 units left"));
  EXPECT_EQ(daemon.wait(), 0);
}

TEST(PlayingFromATerminal, ATypedOrderReachesTheSimulationAndABadOneIsExplained) {
  const Scratch scratch;
  Daemon daemon({"tests/fixtures/scenarios/every_key_v2.toml", "--required-seats", "red", "--ticks",
                 "2", "--record", scratch.path("match.phx")});
  Player red({"join", daemon.tcp(), "--seat", "red"});
  red.type("order { kind = 'set_stance', stance = 'skirmsh' }");
  await_words(red.process, "did you mean \"skirmish\"?");
  red.type("order { regiment = 'van', to_cm = [0, 0], frontage_cm = 900, walk = true }\nready");
  ASSERT_EQ(daemon.wait(), 0) << daemon.err();

  replay::Reader recording = replay::Reader::open(scratch.path("match.phx")).value();
  const sim::Order typed{.kind = sim::OrderKind::kMove,
                         .units = {sim::SelectionKind::kRegiment, sim::RegimentId{1}},
                         .frontage_subcm = sim::bounds::cm(900),
                         .walk = true};
  EXPECT_THAT(recording.next_tick().value().value().input.orders,
              testing::ElementsAre(sim::TeamOrder{sim::TeamId{0}, typed}));
}

TEST(PlayingFromATerminal, AMatchEndsOnceItsLastPlayerHasLeft) {
  Daemon daemon({kTwoOnTwo, "--required-seats", "teal", "--abandon-timeout", "1"});
  Player teal({"watch", daemon.tcp(), "--seat", "teal"});
  teal.type("ready");
  await_words(teal.process, "playing");
  teal.type("leave");
  EXPECT_EQ(teal.process.wait(), 0) << teal.process.err();
  EXPECT_EQ(daemon.wait(), 0);
  EXPECT_EQ(daemon.result("cause"), "abandoned");
}

}  // namespace
}  // namespace phalanx::harness
