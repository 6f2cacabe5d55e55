#include "server/match/orders/visibility.h"

#include <gtest/gtest.h>

#include <array>
#include <random>
#include <set>

#include "config/scenario_loader.h"
#include "sim/sight/lookouts.h"
#include "tests/server/match/simulation.h"

namespace phalanx::match::testing {
namespace {

// Nobody dies or moves.
constexpr const char* kSentries = R"(
rules_version = 2
[types]
lobber = { radius_cm = 40, health = 1e6, weapon = { range_cm = 2500, delivery = "ballistic" } }
gunner = { radius_cm = 30, health = 1e6, weapon = { range_cm = 3000, delivery = "straight" } }
tower = { radius_cm = 45, health = 1e6, height_cm = 900, weapon = { range_cm = 2000, delivery = "homing" } }
hawk = { radius_cm = 45, health = 1e6, layers = "air", weapon = { range_cm = 1500, delivery = "straight" } }
)";
constexpr int kFieldTiles = 60;

class RandomField {
 public:
  explicit RandomField(std::uint32_t seed) : random_(seed) {}

  sim::Scenario scenario() {
    std::string text = kSentries + tiles();
    text += walls();
    text += sentries();
    sim::Scenario scenario = config::parse_scenario(text).value().scenario;
    for (sim::UnitType& type : scenario.types) type.immovable = true;
    sim::Heights& heights = scenario.map.value().heights;
    heights = {.size_x = 9, .size_y = 7, .highest_subcm = sim::bounds::cm(between(0, 900))};
    for (int pixel = 0; pixel < heights.size_x * heights.size_y; ++pixel)
      heights.levels.push_back(static_cast<std::uint16_t>(between(0, 65'535)));
    return scenario;
  }

  // Two crowds with no map, among walls, rocks and a fence of posts.
  sim::Scenario crowds() {
    std::string text = kSentries + walls();
    for (int post = 0; post < 30; ++post) {
      text += "[[obstacles]]\nradius_cm = 90\nat_cm = " + point(3000) + "\n";
      text += "[[obstacles]]\nradius_cm = 50\nat_cm = " + pair(post % 2 * 20, post * 96) + "\n";
    }
    for (const std::string team : {"red", "blue"}) {
      for (const char* type : {"lobber", "gunner", "tower", "hawk"}) {
        text += "[[regiments]]\nteam = '" + team + "'\ntype = '" + type + "'\n";
        text += "size = [9, 9]\njitter_cm = 30\nat_cm = " + point(3000) + "\n";
      }
    }
    return config::parse_scenario(text).value().scenario;
  }

 private:
  int between(int low, int high) { return low + static_cast<int>(random_() % (high - low + 1U)); }
  static std::string pair(int x, int y) {
    return "[" + std::to_string(x) + ", " + std::to_string(y) + "]";
  }
  std::string point(int reach_cm) {
    const int x = between(-reach_cm, reach_cm);
    return pair(x, between(-reach_cm, reach_cm));
  }

  // Sentries stand on the even rows, which have no rocks.
  std::string tiles() {
    std::string text =
        "[map]\nlegend = { '.' = 'open', '#' = 'rock', 'T' = 'woods' }\nrows = '''\n";
    for (int row = kFieldTiles - 1; row >= 0; --row) {
      for (int column = 0; column < kFieldTiles; ++column) {
        const int roll = between(0, 99);
        text += roll < 4 && row % 2 == 1 ? '#' : roll < 85 ? '.' : 'T';
      }
      text += '\n';
    }
    return text + "'''\n";
  }

  std::string walls() {
    std::string text;
    for (int wall = 0; wall < 9; ++wall) {
      text += "[[obstacles]]\nat_cm = " + point(2500);
      text += "\nheight_cm = " + std::to_string(between(50, 700));
      text += "\nangle_deg = " + std::to_string(between(0, 359));
      text += wall % 4 == 0 ? "\nblocks_sight = false\n" : "\n";
      constexpr std::array kShapes{
          "size_cm = [60, 1200]\n", "shape = 'line'\npoints_cm = [[0, 0], [600, 0], [600, 500]]\n",
          "shape = 'polygon'\npoints_cm = [[0, 0], [500, 0], [100, 100], [0, 500]]\n"};
      text += kShapes.at(wall % kShapes.size());
    }
    return text;
  }

  std::string sentries() {
    constexpr std::array kTypes{"lobber", "gunner", "lobber", "gunner",
                                "lobber", "gunner", "tower",  "hawk"};
    std::string text;
    for (int row = 0; row < kFieldTiles; row += 2) {
      text += row % 4 == 0 ? "[[regiments]]\nteam = 'red'" : "[[regiments]]\nteam = 'blue'";
      text += std::string("\ntype = '") + kTypes.at(between(0, kTypes.size() - 1)) +
              "'\nsize = " + pair(1 + row % 3, 1);
      text += "\nspacing_cm = 200\nat_cm = " + pair(between(-2500, 2500), row * 100 - 2950) + "\n";
    }
    return text;
  }

  std::mt19937 random_;
};

bool is_shown(const sim::World& world, sim::TeamId team, sim::Slot enemy) {
  const sim::Units& units = world.state().units;
  const auto sight = world.sight();
  return sim::Lookouts(world.scenario(), *sight, world.scenario().alliance_of(team),
                       {units.type.values(), units.team.values(), units.position.x.values(),
                        units.position.y.values(), units.target.values()})
      .see_unit(units.uid(enemy), units.type_of(enemy), units.position[enemy]);
}

bool has_an_eye_on(const sim::World& world, sim::TeamId team, sim::Slot enemy) {
  const sim::Units& units = world.state().units;
  const auto sight = world.sight();
  const sim::Mark mark =
      sight->mark_of(world.scenario().type(units.type_of(enemy)), units.position[enemy]);
  bool seen = false;
  for (const sim::Slot eye : units.slots())
    seen =
        seen || (units.team_of(eye) == team &&
                 sight->sees(world.scenario().type(units.type_of(eye)), units.position[eye], mark));
  return seen;
}

bool may_be_attacked(const sim::World& world, sim::TeamId team, sim::Order order) {
  std::size_t examined = 0;
  return sees_target(world, {team, std::move(order)}, examined);
}

// Returns how many are hidden.
int expect_orders_to_agree_with_fog(const sim::World& world) {
  const sim::Units& units = world.state().units;
  int hidden = 0;
  std::set<std::int32_t> shown_regiments;
  const auto enemy_of = [&](sim::Slot unit) { return sim::TeamId{1 - units.team[unit]}; };
  for (const sim::Slot unit : units.slots()) {
    const bool shown = is_shown(world, enemy_of(unit), unit);
    hidden += shown ? 0 : 1;
    if (shown) shown_regiments.insert(units.regiment[unit]);
    EXPECT_TRUE(!shown || has_an_eye_on(world, enemy_of(unit), unit));
    EXPECT_EQ(may_be_attacked(world, enemy_of(unit),
                              {.kind = sim::OrderKind::kAttackUnit, .target = units.uid(unit)}),
              shown);
  }
  for (const sim::Slot unit : units.slots()) {
    EXPECT_EQ(may_be_attacked(world, enemy_of(unit),
                              {.kind = sim::OrderKind::kAttackRegiment,
                               .target_regiment = sim::RegimentId{units.regiment[unit]}}),
              shown_regiments.contains(units.regiment[unit]));
  }
  return hidden;
}

// Returns how many were launched in the last tick.
int expect_shots_at_the_shown_to_arrive(const sim::World& world) {
  const sim::Units& units = world.state().units;
  int shots = 0;
  for (const sim::Event& event : world.events()) {
    if (event.kind == sim::EventKind::kImpact) {
      EXPECT_NE(event.unit, sim::Uid{}) << "a shot of " << raw(event.source) << " was stopped";
    } else if (event.kind == sim::EventKind::kLaunch) {
      ++shots;
      const sim::Slot target =
          units.find_key(units.target[units.find(event.source).value()]).value();
      EXPECT_TRUE(is_shown(world, event.source_team, target));
    }
  }
  return shots;
}

TEST(Visibility, TargetingFogOrdersAndMissilesAgreeOnRandomGround) {
  int shots = 0;
  int hidden = 0;
  for (std::uint32_t seed = 1; seed <= 40; ++seed) {
    SCOPED_TRACE(seed);
    sim::World world = sim::World::create(RandomField(seed).scenario()).value();
    for (int tick = 0; tick < 70; ++tick) {
      world.step();
      shots += expect_shots_at_the_shown_to_arrive(world);
    }
    hidden += expect_orders_to_agree_with_fog(world);
  }
  EXPECT_GT(shots, 2000);
  EXPECT_GT(hidden, 50);
}

TEST(Visibility, WhatLookoutsRememberOfEarlierMarksChangesNoAnswer) {
  std::array<int, 2> answers{};
  for (std::uint32_t seed = 1; seed <= 16; ++seed) {
    RandomField field(seed);
    const auto world =
        sim::World::create(seed % 4 == 0 ? field.scenario() : field.crowds()).value();
    const sim::Units& units = world.state().units;
    const auto sight = world.sight();
    sim::Lookouts lookouts(world.scenario(), *sight, world.scenario().alliance_of(sim::TeamId{0}),
                           {units.type.values(), units.team.values(), units.position.x.values(),
                            units.position.y.values(), units.target.values()});
    for (const sim::Slot unit : units.slots()) {
      if (units.team[unit] == 0) continue;
      const bool seen =
          lookouts.see_unit(units.uid(unit), units.type_of(unit), units.position[unit]);
      ASSERT_EQ(seen, is_shown(world, sim::TeamId{0}, unit)) << seed << ": " << raw(unit);
      ++answers.at(seen ? 1 : 0);
    }
  }
  EXPECT_GT(answers[0], 200);
  EXPECT_GT(answers[1], 500);
}

TEST(Visibility, AFoggedSeatMayAttackARegimentOnlyIfItSeesOneOfIt) {
  Simulation simulation({.settings = {.wait_for = 1}, .scenario = R"(
rules_version = 2
types.guard = { radius_cm = 40, sight_cm = 1000, weapon = { damage = 1 } }
obstacles = [{ at_cm = [-300, 0], size_cm = [50, 900] }]
regiments = [{ team = "red", type = "guard", at_cm = [0, 0] },
             { team = "blue", type = "guard", at_cm = [2900, 0], size = [41, 1] },
             { team = "blue", type = "guard", at_cm = [0, 3000], size = [3, 3] },
             { team = "blue", type = "guard", at_cm = [-600, 0], size = [1, 3] }])"});
  Node& red = simulation.add_thin_client({.seats = {"red"}});
  simulation.run_for(100ms);
  std::uint32_t sequence = 0;
  const auto attack = [&](std::int32_t regiment) {
    sim::Order order{.kind = sim::OrderKind::kAttackRegiment,
                     .units = {.kind = sim::SelectionKind::kUids, .uids = {sim::Uid{1}}},
                     .target_regiment = sim::RegimentId{regiment}};
    simulation.say(red, submission(sim::TeamId{0}, sequence, order));
    simulation.run_for(500ms);
    return red.got<wire::OrderResult>().at(sequence++).refusal;
  };
  EXPECT_EQ(attack(3), wire::OrderRefusal::kNotVisible) << "too far off";
  EXPECT_EQ(attack(4), wire::OrderRefusal::kNotVisible) << "behind the wall";
  EXPECT_EQ(attack(9), wire::OrderRefusal::kNotVisible) << "there is no such regiment";
  EXPECT_EQ(attack(2), wire::OrderRefusal::kNone) << "its nearest man is in sight";
}

}  // namespace
}  // namespace phalanx::match::testing
