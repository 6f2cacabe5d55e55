#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cmath>
#include <csignal>
#include <map>
#include <sstream>

#include "tests/end_to_end/harness/process.h"

namespace phalanx::harness {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Key;

const std::string kSkirmish = "config/scenarios/skirmish_1k.toml";

struct Place {
  double x_cm = 0;
  double y_cm = 0;
};

std::map<int, Place> read_places(const std::string& path, std::size_t x_column) {
  const std::vector<std::string> lines = lines_of(read_file(path));
  std::map<int, Place> places;
  for (std::size_t row = 1; row < lines.size(); ++row) {
    std::istringstream line(lines[row]);
    std::vector<std::string> cells;
    for (std::string cell; std::getline(line, cell, ',');) cells.push_back(cell);
    places[std::stoi(cells.at(0))] = {std::stod(cells.at(x_column)),
                                      std::stod(cells.at(x_column + 1))};
  }
  return places;
}

void expect_within(const std::map<int, Place>& shown, const std::map<int, Place>& actual,
                   double tolerance_cm) {
  ASSERT_EQ(shown.size(), actual.size());
  for (const auto& [uid, place] : actual) {
    ASSERT_TRUE(shown.contains(uid)) << uid;
    EXPECT_LE(std::hypot(shown.at(uid).x_cm - place.x_cm, shown.at(uid).y_cm - place.y_cm),
              tolerance_cm);
  }
}

TEST(Watch, DumpsTheLastTicksLivingUnitsInBothEncodingsAndAnyView) {
  const Scratch scratch;
  Process run("phalanx", {"run", kSkirmish, "--ticks", "300", "--dump", scratch.path("run")});
  Daemon daemon({kSkirmish, "--pace", "lockstep", "--ticks", "300", "--wait-for", "3"});
  Process plain("phalanx", {"watch", daemon.tcp(), "--encoding", "plain", "--json", "--dump",
                            scratch.path("plain")});
  Process packed("phalanx", {"watch", daemon.tcp(), "--json", "--dump", scratch.path("packed")});
  Process half("phalanx", {"watch", daemon.tcp(), "--view", "-1e6,0,1000000,-1000000.5", "--rate",
                           "0.5", "--dump", scratch.path("half")});
  for (Process* process : std::initializer_list<Process*>{&run, &daemon, &plain, &packed, &half}) {
    ASSERT_EQ(process->wait(), 0) << process->err();
  }

  std::map<int, Place> actual = read_places(scratch.path("run"), 3);
  ASSERT_LT(actual.size(), static_cast<std::size_t>(actual.rbegin()->first)) << "nobody has died";
  EXPECT_EQ(lines_of(read_file(scratch.path("plain"))).at(0), "uid,x_cm,y_cm");
  expect_within(read_places(scratch.path("plain"), 1), actual, 0.002);
  expect_within(read_places(scratch.path("packed"), 1), actual, 2);
  EXPECT_GE(std::stoul(packed.result("unit_updates")),
            std::stoul(packed.result("frames")) * actual.size());
  EXPECT_GT(std::stod(plain.result("bytes")) / std::stod(plain.result("unit_updates")), 90);

  std::erase_if(actual, [](const auto& unit) { return unit.second.y_cm > 0; });
  expect_within(read_places(scratch.path("half"), 1), actual, 2);
}

TEST(Watch, WithASeatSeesOnlyWhatItsTeamSees) {
  const Scratch scratch;
  const std::string scenario = scratch.write("apart.toml", R"(
    types.scout.radius_cm = 40
    regiments = [{ team = "red", type = "scout", at_cm = [0, 0] },
                 { team = "blue", type = "scout", at_cm = [900, 0] },
                 { team = "blue", type = "scout", at_cm = [9000, 0] }]
  )");
  Daemon daemon({scenario, "--ticks", "3", "--wait-for", "1"});
  Process stranger("phalanx", {"watch", daemon.tcp(), "--seat", "green"});
  EXPECT_EQ(stranger.wait(), 2);
  EXPECT_THAT(stranger.err(), HasSubstr("unknown_seat"));

  Process red("phalanx", {"watch", daemon.tcp(), "--seat", "red", "--dump", scratch.path("red")});
  ASSERT_EQ(red.wait(), 0) << red.err();
  EXPECT_THAT(read_places(scratch.path("red"), 1), ElementsAre(Key(1), Key(2)));
}

TEST(Watch, ReportsADaemonThatVanishesAsANetworkFailure) {
  const Scratch scratch;
  Daemon daemon({kSkirmish, "--wait-for", "1", "--hashes", scratch.path("hashes")});
  Process watch("phalanx", {"watch", daemon.tcp()});
  wait_until("the match starts",
             [&] { return read_file(scratch.path("hashes")).find("\n2 ") != std::string::npos; });
  daemon.signal(SIGKILL);
  EXPECT_EQ(watch.wait(), 3);
}

TEST(Watch, RefusesBadFlagsBeforeItConnects) {
  const std::vector<std::array<std::string, 3>> cases{
      {"--view", "1,2,3", "four numbers"}, {"--view", "1,2,3,nan", "four numbers"},
      {"--rate", "0", "0.01 to 240"},      {"--rate", "1e99", "0.01 to 240"},
      {"--rate", "fast", "not a number"},  {"--encoding", "zip", "packed"}};
  const Daemon daemon({kSkirmish, "--wait-for", "2"});
  for (const auto& [flag, value, cause] : cases) {
    Process watch("phalanx", {"watch", daemon.tcp(), flag, value});
    EXPECT_EQ(watch.wait(), 2) << value;
    EXPECT_THAT(watch.err(), HasSubstr(cause));
  }
  const Scratch scratch;
  EXPECT_EQ(Process("phalanx", {"watch", daemon.tcp(), "--dump", scratch.path("no/such")}).wait(),
            3);
}

}  // namespace
}  // namespace phalanx::harness
