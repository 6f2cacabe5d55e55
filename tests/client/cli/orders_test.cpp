#include "config/scenario_loader.h"
#include "protocol/replay/writer.h"
#include "sim/world.h"
#include "tests/client/cli/in_process.h"

namespace phalanx::cli::test {
namespace {

using sim::OrderKind;

const std::string kHead = "rules_version = 2\ntime_limit_s = 20\n";
const std::string kTypes = R"(
types.footman = { radius_cm = 40, weapon = { damage = 10 } }
types.scout = { radius_cm = 30, speed_cm_s = 900 }
teams.red.spawn = { types = ["footman", "scout"], obstacles = "fence", budget = 10 }
)";
const std::string kWalls = R"(
[[obstacles]]
name = "gate"
at_cm = [0, 9000]
size_cm = [100, 600]
owner = "red"

[[obstacles]]
name = "fence"
present = false
size_cm = [100, 100]
)";

std::string block(const std::string& name, const std::string& team, int x_cm,
                  const std::string& list = "regiments") {
  return "[[" + list + "]]\n" + (name.empty() ? "" : "name = '" + name + "'\n") + "team = '" +
         team + "'\ntype = 'footman'\nsize = [2, 2]\nat_cm = [" + std::to_string(x_cm) + ", 0]\n";
}

// UIDs 1-4, 5-8 and 9-12, and from tick 1 on 13-16.
const std::string kArmies = block("van", "red", -3000) + block("", "red", -6000) +
                            block("foe", "blue", 9000) + block("aid", "red", -9000, "spawners");

sim::Selection of_regiment(int id) { return {sim::SelectionKind::kRegiment, sim::RegimentId{id}}; }

sim::Selection of_units(const std::vector<int>& uids) {
  sim::Selection selection{sim::SelectionKind::kUids};
  for (const int uid : uids) selection.uids.push_back(sim::Uid{uid});
  return selection;
}

sim::Order march(sim::Selection units) {
  return {
      .kind = OrderKind::kMove, .units = std::move(units), .to_subcm = {0, sim::bounds::cm(-2000)}};
}

sim::Order recruit(int type, int count) {
  return {.kind = OrderKind::kSpawn,
          .to_subcm = {0, sim::bounds::cm(3000)},
          .type = sim::TypeId{type},
          .count = count};
}

class RecordedOrders : public InScratch {
 protected:
  // Red gives each order on its tick.
  void record(const std::multimap<int, sim::Order>& orders, int ticks = 12,
              const Arguments& overrides = {}) {
    const sim::Scenario scenario = config::load_scenario(original, {overrides}).value().scenario;
    sim::World world = sim::World::create(scenario).value();
    auto writer = replay::Writer::create(recording, true, {scenario, world.hashes()}).value();
    for (int tick = 1; tick <= ticks; ++tick) {
      sim::TickInput input{sim::Tick{tick}};
      const auto [first, last] = orders.equal_range(tick);
      for (auto entry = first; entry != last; ++entry)
        input.orders.push_back({sim::TeamId{0}, entry->second});
      world.step(input);
      ASSERT_TRUE(writer.write_tick(input, world.hashes()));
    }
    ASSERT_TRUE(writer.finish());
  }

  // Gives the comparison, and keeps the orders as the changed battle got them.
  json play(const std::string& toml, const Arguments& overrides = {}) {
    Arguments arguments{"run",      scratch.write("changed.toml", toml),
                        "--orders", recording,
                        "--record", path("now.phx"),
                        "--force"};
    for (const std::string& assignment : overrides) arguments.push_back("--set=" + assignment);
    json comparison = json_from(arguments)["comparison"];
    given = json_from({"inspect", path("now.phx"), "--orders"})["order_list"];
    return comparison;
  }

  const json& order(std::size_t index) const { return given.at(index)["order"]; }

  std::string text = kHead + kTypes + kWalls + kArmies;
  std::string original = scratch.write("original.toml", text);
  std::string recording = path("match.phx");
  json given;
};

TEST_F(RecordedOrders, AnUnchangedScenarioGivesTheRecordedHashesToTheEnd) {
  const std::string file = "config/scenarios/siege.toml";
  const Arguments small{"--set", "regiments[1].size=[3,4]", "--set", "regiments[4].size=[2,3]",
                        "--set", "time_limit_s=20"};
  const auto run = [&](Arguments arguments) {
    arguments.insert(arguments.end(), small.begin(), small.end());
    return json_from(arguments);
  };
  run({"run", file, "--bots", "--record", recording, "--hashes", path("a.log")});
  const json comparison =
      run({"run", file, "--orders", recording, "--hashes", path("b.log")})["comparison"];
  EXPECT_EQ(read_file(path("b.log")), read_file(path("a.log")));
  EXPECT_EQ(comparison["now"], comparison["recorded"]);
  EXPECT_EQ(comparison["now"]["winner"], "blue");
  EXPECT_GT(comparison["orders_applied"], 0);
  EXPECT_EQ(comparison["orders_lapsed"], 0);
  EXPECT_NE(run({"run", file})["state_hash"], comparison["now"]["state_hash"]);
}

TEST_F(RecordedOrders, EvenOrdersThatCameToNothingAreGivenAsTheyWere) {
  record({{1, march(of_units({13, 2, 2, 999}))},
          {2, march(of_regiment(77))},
          {2, march(of_regiment(3))},
          {3, {.kind = OrderKind::kAttackUnit, .units = of_regiment(1), .target = sim::Uid{17}}},
          {4, recruit(1, 11)},
          {5, recruit(1, 2)},
          {6, march(of_regiment(5))}});
  const json comparison = play(text);
  EXPECT_EQ(given, json_from({"inspect", recording, "--orders"})["order_list"]);
  EXPECT_EQ(comparison["first_different_tick"], nullptr);
  EXPECT_EQ(comparison["now"]["ticks"], 12);
  EXPECT_EQ(comparison["orders_applied"], 3);
  EXPECT_EQ(comparison["orders_lapsed"], 0);
}

TEST_F(RecordedOrders, TheyFollowWhatTheyNamedWhenEverythingIsRenumbered) {
  record({{2, march(of_regiment(1))},
          {2, march(of_units({6, 14}))},
          {3, {.kind = OrderKind::kAttackUnit, .units = of_regiment(2), .target = sim::Uid{10}}},
          {3,
           {.kind = OrderKind::kAttackRegiment,
            .units = of_regiment(4),
            .target_regiment = sim::RegimentId{3}}},
          {4, recruit(1, 2)},
          {5, march(of_units({18}))},
          {5, {.kind = OrderKind::kOpenObstacle, .obstacle = sim::ObstacleId{1}}},
          {6, {.kind = OrderKind::kPlaceObstacle, .obstacle = sim::ObstacleId{2}}},
          {7, {.kind = OrderKind::kDestroyObstacle, .obstacle = sim::ObstacleId{3}}}});
  const json comparison = play(
      kHead + "teams.blue = {}\ntypes.ox.radius_cm = 90" + kTypes +
      "[[obstacles]]\nat_cm = [0, -9000]\nradius_cm = 5\n" + kWalls + block("foe", "blue", 9000) +
      block("", "red", -12000) + block("", "red", -6000) + block("van", "red", -2000) +
      block("raid", "blue", 12000, "spawners") + block("aid", "red", -9000, "spawners"));
  EXPECT_EQ(comparison["orders_applied"], 9);
  EXPECT_EQ(comparison["orders_lapsed"], 0);
  EXPECT_EQ(comparison["first_different_tick"], 0);
  EXPECT_EQ(given[0]["team"], "red");
  EXPECT_EQ(order(0)["regiment"], "van");
  EXPECT_EQ(order(1)["uids"], json({10, 22}));
  EXPECT_EQ(order(2), json({{"kind", "attack_unit"}, {"regiment", 3}, {"target", 2}}));
  EXPECT_EQ(order(3),
            json({{"kind", "attack_regiment"}, {"regiment", 6}, {"target_regiment", "foe"}}));
  EXPECT_EQ(order(4)["type"], "scout");
  EXPECT_EQ(order(5)["uids"], json({26}));
  EXPECT_EQ(order(6)["obstacle"], "gate");
  EXPECT_EQ(order(7)["obstacle"], "fence");
  EXPECT_EQ(order(8)["obstacle"], 4);
}

TEST_F(RecordedOrders, PartOfARegimentIsTheSamePartOfALargerOne) {
  record({{1, march(of_units({2, 4}))}, {2, march(of_units({5}))}});
  play(text, {"regiments.van.size=[4,3]", "regiments[1].type=scout"});
  EXPECT_EQ(order(0)["uids"], json({3, 4, 7, 8, 11, 12}));
  EXPECT_EQ(order(1)["uids"], json({13}));
}

TEST_F(RecordedOrders, AllOfARegimentsSurvivorsStandForAllThatSurviveNow) {
  const Arguments sniper{
      "types.sniper={radius_cm=30, weapon={damage=100, range_cm=9000, cooldown_s=60}}",
      "regiments[3]={team='blue', type='sniper', at_cm=[-3000, -1000], order={kind='attack_unit', "
      "target=1}}"};
  record({{11, march(of_units({2, 3, 4}))}, {12, march(of_units({2, 3}))}}, 12, sniper);
  play(text, {sniper[0], sniper[1], "types.sniper.weapon.damage=1"});
  EXPECT_EQ(order(0)["uids"], json({2, 3, 4, 1}));
  EXPECT_EQ(order(1)["uids"], json({2, 3}));
}

TEST_F(RecordedOrders, ThoseThatNoLongerApplyAreCountedByCause) {
  record({{2, march(of_regiment(1))},
          {3, recruit(0, 6)},
          {4, recruit(0, 1)},
          {5, march(of_regiment(5))},
          {6, march(of_regiment(6))},
          {7,
           {.kind = OrderKind::kAttackRegiment,
            .units = of_regiment(2),
            .target_regiment = sim::RegimentId{3}}},
          {11, march(of_regiment(2))}});
  const json comparison = play(kHead + kTypes + kWalls + block("", "red", -6000) +
                                   block("foe", "blue", 9000) + block("", "green", 15000),
                               {"types.footman.cost=2", "time_limit_s=0.3",
                                "script=[{team='blue', order={kind='surrender'}}]"});
  EXPECT_EQ(comparison["orders_applied"], 2);
  EXPECT_EQ(comparison["orders_lapsed"], 5);
  const json& lapses = comparison["lapses"];
  EXPECT_EQ(lapses["not_in_scenario"]["first_order"], "red move: nothing like regiment \"van\"");
  EXPECT_THAT(lapses["refused"]["first_order"].dump(), HasSubstr("it costs 12"));
  EXPECT_EQ(lapses["no_units"]["first_tick"], 5);
  EXPECT_EQ(lapses["no_target"]["first_tick"], 7);
  EXPECT_EQ(lapses["battle_over"]["first_tick"], 11);
  EXPECT_EQ(order(2)["regiment"], 4) << "the second that was spawned, though the first was not";
}

TEST_F(RecordedOrders, TheyKeepTheirTimesAtAnotherTickRate) {
  record({{1, recruit(0, 1)}, {9, march(of_regiment(4))}});
  EXPECT_EQ(play(text, {"tick_rate_hz=60"})["now"]["ticks"], 24);
  EXPECT_EQ(given[1]["tick"], 18);
  EXPECT_EQ(order(1)["regiment"], 5) << "the wave now comes a tick before the spawn";
}

TEST_F(RecordedOrders, BothOutcomesArePrintedSideBySide) {
  record({{3, {.kind = OrderKind::kSurrender}}}, 3);
  const Printed printed =
      invoke({"run", original, "--orders", recording, "--set", "seed=2", "--set",
              "time_limit_s=0.05", "--set", "victory.at_time_limit=most_units"});
  EXPECT_THAT(printed.out, testing::ContainsRegex("recorded +now\n +winner +blue +red\n"));
  EXPECT_THAT(printed.out, HasSubstr("0 applied, and 1 no longer apply"));
  EXPECT_THAT(printed.err, HasSubstr("--set seed=1"));
}

TEST_F(RecordedOrders, InspectListsThemAsAScenarioWouldGiveThem) {
  sim::Order walk = march(of_regiment(1));
  walk.walk = true;
  walk.facing_q16 = sim::kFullTurnQ16 / 4;
  record({{2, walk}, {5, recruit(1, 2)}});
  const std::string listing = invoke({"inspect", recording, "--orders", "--tick", "4"}).out;
  EXPECT_THAT(listing, testing::EndsWith("\ntick 2 red: { kind = \"move\", regiment = \"van\", "
                                         "to_cm = [0,-2000], facing_deg = 90, walk = true }\n"));
}

TEST_F(RecordedOrders, ASweepGivesThemAtEverySettingAndEachRowPlaysAgain) {
  record({{3, recruit(0, 6)}, {5, march(of_regiment(5))}});
  const Arguments sweep{
      "sweep",    original,  "--seeds", "1",          "--vary", "types.footman.cost=1,2",
      "--orders", recording, "--out",   path("a.csv")};
  const json result = json_from(sweep);
  EXPECT_EQ(result["settings"][0]["mean_orders_lapsed"], 0);
  EXPECT_EQ(result["settings"][1]["mean_orders_lapsed"], 2);
  const std::vector<std::string> rows = harness::lines_of(read_file(path("a.csv")));
  EXPECT_THAT(rows[1], HasSubstr(result["recorded"]["state_hash"].get<std::string>()));
  EXPECT_THAT(rows[2], HasSubstr("--set seed=1 --orders " + recording));
  EXPECT_THAT(
      rows[2],
      HasSubstr(play(text, {"types.footman.cost=2"})["now"]["state_hash"].get<std::string>()));
  EXPECT_EQ(json_from({"merge", path("a.csv"), "--out", path("m.csv")})["settings"],
            result["settings"]);

  record({{3, recruit(0, 5)}});
  EXPECT_THAT(invoke(sweep).err, HasSubstr("different sweep"));
}

TEST_F(RecordedOrders, AMistakeNamesItsCause) {
  record({});
  for (const auto& [more, cause] : std::vector<std::pair<Arguments, std::string>>{
           {{"--orders", recording, "--bots"}, "would both command"},
           {{"--orders", recording, "--record", recording, "--force"}, "would overwrite"},
           {{"--orders", original}, "not a recording"}}) {
    Arguments arguments{"run", original};
    arguments.insert(arguments.end(), more.begin(), more.end());
    const Printed printed = invoke(arguments);
    EXPECT_EQ(printed.status, 2);
    EXPECT_THAT(printed.err, HasSubstr(cause));
  }
}

}  // namespace
}  // namespace phalanx::cli::test
