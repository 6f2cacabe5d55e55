#include <gmock/gmock.h>

#include "tests/config/loading.h"

namespace phalanx::config::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

constexpr const char* kThreeRegiments = R"(types.footman.radius_cm = 40
regiments = [
  { name = "left", team = "red", type = "footman", at_cm = [0, 0] },
  { name = "right", team = "red", type = "footman", at_cm = [0, 500] },
  { name = "foe", team = "blue", type = "footman", at_cm = [900, 0] },
]
)";

LoadResult with_seats(const std::string& seats) { return parse_scenario(kThreeRegiments + seats); }

// "SEAT of ALLIANCE" for each regiment.
std::vector<std::string> commanders(const std::string& seats) {
  const sim::Scenario scenario = scenario_of(with_seats(seats));
  std::vector<std::string> names;
  for (const sim::Regiment& regiment : scenario.regiments) {
    const sim::Team& team = scenario.team(regiment.team);
    names.push_back(team.name + " of " + scenario.alliances[raw(team.alliance)]);
  }
  return names;
}

TEST(Seats, ByDefaultEachTeamHasOne) {
  EXPECT_THAT(commanders(""), ElementsAre("red of red", "red of red", "blue of blue"));
}

TEST(Seats, OneTakesItsRegimentsAndStaysOnTheirSide) {
  EXPECT_THAT(commanders("seats.ann.regiments = 'right'"),
              ElementsAre("red of red", "ann of red", "blue of blue"));
  EXPECT_THAT(commanders("teams.red.alliance = 'north'\nseats.ann.regiments = ['right']"),
              ElementsAre("red of north", "ann of north", "blue of blue"));
}

TEST(Seats, OneMayNameItsAllianceOrHaveItsTeamsName) {
  EXPECT_THAT(commanders("seats.ann = { regiments = ['right'], alliance = 'blue' }"),
              ElementsAre("red of red", "ann of blue", "blue of blue"));
  EXPECT_THAT(commanders("seats.red.alliance = 'north'"),
              ElementsAre("red of north", "red of north", "blue of blue"));
}

TEST(Seats, ATeamThatIsWhollySharedOutHasNoSeatOfItsOwn) {
  const std::string seats = "seats.ann.regiments = ['left']\nseats.bob.regiments = ['right']\n";
  for (const char* team : {"", "teams.red.alliance = 'north'"}) {
    const sim::Scenario scenario = scenario_of(with_seats(seats + team));
    EXPECT_EQ(scenario.teams.size(), 3U);
    EXPECT_EQ(scenario.find_team("red"), std::nullopt);
  }
}

TEST(Seats, OneHasItsOwnColourAllowanceAndWaves) {
  const LoadResult loaded = with_seats(R"(
spawners = [{ name = "waves", team = "red", type = "footman", at_cm = [0, 900] }]
seats.ann = { regiments = "waves", colour = "#010203", spawn = { types = "footman", budget = 7 } })");
  const sim::Scenario scenario = scenario_of(loaded);
  EXPECT_EQ(scenario.team(scenario.spawners.at(0).wave.team).name, "ann");
  EXPECT_EQ(scenario.team(scenario.spawners.at(0).wave.team).spawn.budget, 7);
  EXPECT_EQ(loaded->presentation.team_colours.at("ann"), frames::colour_from_rgb(0x010203));
}

TEST(Seats, ASlipIsRefusedWithItsLineAndCause) {
  EXPECT_THAT(errors_of(with_seats("seats.ann.regiments = ['rihgt']")),
              testing::AllOf(HasSubstr(":7"), HasSubstr("no regiment"), HasSubstr("right")));
  EXPECT_THAT(errors_of(with_seats("seats.ann.regiments = 'left'\nseats.bob.regiments = 'left'")),
              HasSubstr("already belongs to the seat"));
  EXPECT_THAT(errors_of(with_seats("seats.ann.regiments = ['left', 'foe']")),
              HasSubstr("give it an alliance"));
  EXPECT_THAT(errors_of(with_seats("seats.ann.color = '#010203'")), HasSubstr("colour"));
  EXPECT_THAT(errors_of(with_seats("seats.red.spawn.budget = 1\nteams.red.spawn.budget = 2")),
              HasSubstr("also given"));
}

TEST(Seats, TheShippedTwoOnTwoHasFourInTwoAlliances) {
  const sim::Scenario scenario = scenario_of(load_scenario("config/scenarios/two_on_two.toml"));
  EXPECT_EQ(scenario.teams.size(), 4U);
  EXPECT_THAT(scenario.alliances, ElementsAre("west", "east"));
}

}  // namespace
}  // namespace phalanx::config::test
