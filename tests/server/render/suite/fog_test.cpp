#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <random>

#include "sim/terrain/obstacle_map.h"
#include "tests/server/render/support/theatre.h"

namespace phalanx::render::test {
namespace {

using frames::Encoding;
using sim::bounds::cm;
using testing::ElementsAre;

constexpr sim::TeamId kRed{0};
constexpr sim::TeamId kBlue{1};

std::string scout(const std::string& team, int x_cm, int y_cm, const std::string& more = "") {
  return "[[regiments]]\nteam = '" + team + "'\ntype = 'scout'\nat_cm = [" + std::to_string(x_cm) +
         ", " + std::to_string(y_cm) + "]\n" + more + "\n";
}

const std::string kScouts = "[types.scout]\nradius_cm = 40\nsight_cm = 1000\n";

std::vector<std::int32_t> seen_by_red(const std::string& toml) {
  Battle battle(toml);
  Watcher& red = battle.add_watcher({}, battle.world.scenario().find_team("red"));
  EXPECT_TRUE(battle.poll(red));
  return shown_uids(red.picture());
}

sim::TeamOrder order_for(sim::TeamId team, sim::OrderKind kind, int regiment, sim::Vec2 to_subcm) {
  return {team,
          {.kind = kind,
           .units = {.kind = sim::SelectionKind::kRegiment, .regiment = sim::RegimentId{regiment}},
           .to_subcm = to_subcm}};
}

TEST(Fog, ATeamSeesAnEnemyWhoseBodyReachesIntoItsSight) {
  EXPECT_THAT(
      seen_by_red(kScouts + scout("red", 0, 0) + scout("blue", 1040, 0) + scout("blue", -1041, 0)),
      ElementsAre(1, 2));
}

TEST(Fog, AlliesShareSight) {
  EXPECT_THAT(seen_by_red(kScouts + "[teams]\nred.alliance = 'west'\ngreen.alliance = 'west'\n" +
                          scout("red", 0, 0) + scout("green", 9000, 0) + scout("blue", 9500, 0) +
                          scout("blue", 5000, 0)),
              ElementsAre(1, 2, 3));
}

TEST(Fog, AWallHidesWhatIsBehindItUnlessItIsOpenOrClear) {
  const std::string walled =
      kScouts + scout("red", 0, 0) + scout("blue", 600, 0) +
      "[[obstacles]]\nshape = 'box'\nat_cm = [300, 0]\nsize_cm = [20, 400]\n";
  EXPECT_THAT(seen_by_red(walled), ElementsAre(1));
  EXPECT_THAT(seen_by_red(walled + "open = true"), ElementsAre(1, 2));
  EXPECT_THAT(seen_by_red(walled + "blocks_sight = false"), ElementsAre(1, 2));
}

TEST(Fog, ASeatIsShownWhatItsFlyerAttacksBehindAWall) {
  Battle battle(config::load_scenario("tests/behaviour/cases/flyer_in_fog.toml").value());
  Watcher& red = battle.add_watcher(everything(Encoding::kPlain), kRed);
  Watcher& blue = battle.add_watcher(everything(Encoding::kPlain), kBlue);
  for (int tick = 0; tick < 100; ++tick) {
    battle.step();
    for (Watcher* watcher : {&red, &blue}) {
      ASSERT_TRUE(battle.poll(*watcher));
      ASSERT_THAT(shown_uids(watcher->picture()), ElementsAre(1, 2)) << tick;
    }
  }
  EXPECT_LT(battle.world.state().units.health[sim::Slot{1}], 100'000);
}

TEST(Fog, AScenarioCanLiftIt) {
  EXPECT_THAT(seen_by_red(kScouts + scout("red", 0, 0) + scout("blue", 9000, 0) +
                          "[presentation]\nfog_of_war = false"),
              ElementsAre(1, 2));
}

std::vector<std::int32_t> seen_by_brute_force(const sim::World& world, sim::TeamId team) {
  const sim::Units& units = world.state().units;
  const sim::Scenario& scenario = world.scenario();
  std::vector<std::int32_t> uids;
  for (const sim::Slot target : units.slots()) {
    bool seen = units.team_of(target) == team;
    for (const sim::Slot eye : units.slots()) {
      const std::int32_t reach = scenario.type(units.type_of(eye)).sight_subcm +
                                 scenario.type(units.type_of(target)).bound_subcm();
      seen = seen ||
             (units.team_of(eye) == team &&
              length_squared(units.position[eye] - units.position[target]) <= sim::square(reach) &&
              !world.obstacle_map()->blocks_sight(units.position[eye], units.position[target]));
    }
    if (seen) uids.push_back(raw(units.uid(target)));
  }
  return uids;
}

std::string random_maze(std::uint32_t seed) {
  std::mt19937 random(seed);
  const auto between = [&](int low, int high) {
    return low + static_cast<int>(random() % static_cast<unsigned>(high - low));
  };
  const auto place = [&] {
    const int x_cm = between(-4000, 4000);
    return "at_cm = [" + std::to_string(x_cm) + ", " + std::to_string(between(-4000, 4000)) + "]\n";
  };
  std::string toml = kScouts + "[types.hawk]\nradius_cm = 90\nsight_cm = 3500\n";
  for (int regiment = 0; regiment < 16; ++regiment) {
    toml += regiment % 2 == 0 ? "[[regiments]]\nteam = 'red'\n" : "[[regiments]]\nteam = 'blue'\n";
    toml += (regiment < 4 ? "type = 'hawk'\n" : "type = 'scout'\n") + place();
    toml += "size = [4, 4]\njitter_cm = 50\n";
  }
  for (int obstacle = 0; obstacle < 12; ++obstacle) {
    toml += "[[obstacles]]\n" + place();
    toml += obstacle % 3 == 0 ? "shape = 'circle'\nradius_cm = 400\n"
                              : "shape = 'box'\nsize_cm = [60, 3000]\nangle_deg = " +
                                    std::to_string(between(0, 180)) + "\n";
  }
  return toml;
}

TEST(Fog, ShowsExactlyWhatBruteForceSeesAmongRandomWalls) {
  for (std::uint32_t seed = 1; seed <= 12; ++seed) {
    Battle battle(random_maze(seed));
    for (const sim::TeamId team : {kRed, kBlue}) {
      Watcher& watcher = battle.add_watcher({}, team);
      ASSERT_TRUE(battle.poll(watcher));
      EXPECT_EQ(shown_uids(watcher.picture()), seen_by_brute_force(battle.world, team)) << seed;
    }
  }
}

// Red skirmishes with blue's first regiment. Far away, blue's second can be sent against green.
const std::string kTwoFronts = kScouts + R"(
  [types.scout.weapon]
  damage = 30
  range_cm = 800
  cooldown_s = 0.5
  delivery = "ballistic"
  projectile_speed_cm_s = 2000
  burn_per_s = 5
  burn_s = 1
  [[obstacles]]
  shape = "circle"
  at_cm = [9000, 3000]
  radius_cm = 100
  owner = "blue"
)" + scout("red", 0, 0, "size = [2, 3]") +
                               scout("blue", 700, 0, "size = [1, 3]") +
                               scout("blue", 9000, 0, "size = [2, 4]") +
                               scout("green", 10500, 0, "size = [1, 4]");

TEST(Fog, ATeamsStreamIsTheSameByteForByteWhateverHappensOutOfItsSight) {
  for (const Encoding encoding : {Encoding::kPlain, Encoding::kPacked}) {
    frames::Subscription subscription = everything(encoding);
    subscription.overview_cells = 64;
    Battle calm(kTwoFronts);
    Battle stormy(kTwoFronts);
    Watcher& calm_red = calm.add_watcher(subscription, kRed);
    Watcher& stormy_red = stormy.add_watcher(subscription, kRed);
    Watcher& spectator = stormy.add_watcher(subscription);

    calm.step();
    stormy.step(
        {order_for(kBlue, sim::OrderKind::kAttackMove, 3, {cm(10500), 0}),
         {kBlue, {.kind = sim::OrderKind::kDestroyObstacle, .obstacle = sim::ObstacleId{1}}}});
    std::size_t red_popups = 0;
    std::size_t all_popups = 0;
    for (int tick = 0; tick < 200; ++tick) {
      ASSERT_TRUE(calm.poll(calm_red) && stormy.poll(stormy_red) && stormy.poll(spectator));
      ASSERT_EQ(stormy_red.last_frame, calm_red.last_frame) << tick;
      red_popups += popups(stormy_red.picture()).size();
      all_popups += popups(spectator.picture()).size();
      calm.step();
      stormy.step();
    }
    EXPECT_LT(stormy.world.state().units.size(), calm.world.state().units.size());
    EXPECT_GT(red_popups, 0U);
    EXPECT_GT(all_popups, red_popups);
    EXPECT_EQ(stormy_red.picture().obstacles.size(), 1U);
    EXPECT_EQ(spectator.picture().obstacles.size(), 0U);
  }
}

TEST(Fog, ATeamLearnsThatAGateOpenedOnlyWhenItComesNear) {
  Battle battle(
      kScouts + scout("red", 0, 0) + scout("blue", 9000, 0) +
      "[[obstacles]]\nshape = 'circle'\nat_cm = [1500, 0]\nradius_cm = 50\nowner = 'blue'");
  Watcher& red = battle.add_watcher({}, kRed);
  battle.step({{kBlue, {.kind = sim::OrderKind::kOpenObstacle, .obstacle = sim::ObstacleId{1}}},
               order_for(kRed, sim::OrderKind::kMove, 1, {cm(800), 0})});
  ASSERT_TRUE(battle.poll(red));
  EXPECT_FALSE(red.picture().obstacles.at(0).open);
  for (int tick = 0; tick < 90; ++tick) battle.step();
  ASSERT_TRUE(battle.poll(red));
  EXPECT_TRUE(red.picture().obstacles.at(0).open);
}

TEST(Viewers, ChangeNoHashHoweverManyThereAreAndWhateverTheySubscribeTo) {
  Battle unwatched(carnival_scenario());
  Battle watched(parse(carnival_scenario()), {.workers = sim::make_thread_pool(3)});
  std::vector<Watcher*> watchers;
  for (std::uint32_t i = 0; i < 12; ++i) {
    watchers.push_back(&watched.add_watcher(
        {.arrays = frames::ArraySet::from_bits(~0U << i ^ i * 2654435761U),
         .encoding = i % 2 == 0 ? Encoding::kPlain : Encoding::kPacked,
         .rate_hz = 3 * static_cast<float>(i + 1)},
        i % 3 == 2 ? std::nullopt : std::optional(static_cast<sim::TeamId>(i % 3))));
  }
  for (int tick = 0; tick < 200; ++tick) {
    unwatched.world.step();
    watched.step();
    for (Watcher* watcher : watchers) watched.poll(*watcher);
    ASSERT_EQ(watched.world.hashes(), unwatched.world.hashes());
  }
  EXPECT_EQ(watchers[11]->picture().header.state_hash, unwatched.world.hashes().state);
}

TEST(Presentation, ChangesNothingInTheCompiledScenario) {
  const std::string dressed = carnival_scenario();
  EXPECT_EQ(parse(dressed).scenario,
            parse(dressed.substr(0, dressed.find("[presentation]"))).scenario);
}

}  // namespace
}  // namespace phalanx::render::test
