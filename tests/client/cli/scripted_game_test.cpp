#include "config/order_parser.h"
#include "config/scenario_loader.h"
#include "protocol/replay/writer.h"
#include "sim/world.h"
#include "tests/client/cli/in_process.h"

namespace phalanx::cli::test {
namespace {

const std::string kTown = R"(rules_version = 2
lua = "town.lua"
time_limit_s = 4
resources.gold.start = 100
statuses.sharp.damage = 2
upgrades.steel = { status = "sharp", price = { gold = 10 }, build_s = 0.2 }
abilities.bolt = { target = "unit", damage = 7, range_cm = 9000 }
types.footman = { radius_cm = 40, price = { gold = 10 }, build_s = 0.2, squad_size = 2, abilities = "bolt" }
types.hall = { radius_cm = 200, immovable = true, health = 5000, trains = "footman", researches = "steel" }
regiments = [
  { name = "hall", team = "red", type = "hall", at_cm = [-3000, 0] },
  { name = "van", team = "red", type = "footman", at_cm = [-1000, 0] },
  { name = "foe", team = "blue", type = "footman", at_cm = [3000, 0], size = [1, 2] },
]
)";

// It spawns UID 5 at the start, and 8 for the horn. The hall trains 6 and 7.
const std::string kTownRules = R"(
local function raid() battle.spawn { team = "blue", type = "footman", at_cm = { 0, 3000 } } end
function on_start() raid() end
battle.on_order("horn", raid)
)";

class ScriptedGame : public InScratch {
 protected:
  void record() {
    const std::map<int, std::string> orders{
        {1, "{kind='train', regiment='hall', type='footman'}"},
        {2, "{kind='research', regiment='hall', name='steel'}"},
        {3, "{kind='cast', regiment='van', name='bolt', target=5}"},
        {30, "{kind='custom', name='horn'}"},
        {31, "{kind='cast', uids=[7], name='bolt', target=8}"}};
    const sim::Scenario scenario = config::load_scenario(town).value().scenario;
    sim::World world = sim::World::create(scenario).value();
    auto writer = replay::Writer::create(recording, true, {scenario, world.hashes()}).value();
    while (!world.outcome().finished()) {
      sim::TickInput input{world.tick() + 1};
      if (const auto order = orders.find(raw(input.tick)); order != orders.end()) {
        input.orders.push_back(config::parse_order(order->second, scenario, {}, {}).value());
      }
      world.step(input);
      ASSERT_TRUE(writer.write_tick(input, world.hashes()));
    }
    ASSERT_TRUE(writer.finish());
  }

  json comparison_with(const Arguments& overrides) {
    Arguments arguments{"run", town, "--orders", recording, "--record", path("now.phx"), "--force"};
    for (const std::string& assignment : overrides) arguments.push_back("--set=" + assignment);
    return json_from(arguments)["comparison"];
  }

  std::string town = scratch.write("town.toml", kTown);
  std::string rules = scratch.write("town.lua", kTownRules);
  std::string recording = path("match.phx");
};

TEST_F(ScriptedGame, ItsRecordedOrdersGiveTheRecordedHashes) {
  record();
  const json comparison = comparison_with({});
  EXPECT_EQ(comparison["first_different_tick"], nullptr);
  EXPECT_EQ(comparison["now"], comparison["recorded"]);
  EXPECT_EQ(comparison["orders_applied"], 5);
}

TEST_F(ScriptedGame, OrdersFollowTrainedAndScriptedUnitsToTheirNewNumbers) {
  record();
  EXPECT_EQ(comparison_with({"regiments.foe.size=[1,12]"})["orders_applied"], 5);
  const json given = json_from({"inspect", path("now.phx"), "--orders"})["order_list"];
  EXPECT_EQ(given[2]["order"]["target"], 15);
  EXPECT_EQ(given[4]["order"],
            json({{"kind", "cast"}, {"uids", {17}}, {"target", 18}, {"name", "bolt"}}));
}

TEST_F(ScriptedGame, APatchToPricesOrToTheScriptMakesOrdersLapse) {
  record();
  const json dear = comparison_with({"types.footman.price.gold=500"})["lapses"];
  EXPECT_THAT(dear["refused"]["first_order"].dump(), HasSubstr("red train: it costs"));
  EXPECT_EQ(dear["no_units"]["first_tick"], 31);

  const json renamed =
      comparison_with({"abilities={arrow={heal=1}}", "types.footman.abilities=arrow"})["lapses"];
  EXPECT_EQ(renamed["not_in_scenario"]["first_order"], "red cast: no ability \"bolt\"");

  scratch.write("town.lua", "battle.on_order('horn', function() return 'no horns' end)");
  const json hushed = comparison_with({})["lapses"];
  EXPECT_EQ(hushed["refused"]["first_order"], "red custom: no horns");
  EXPECT_EQ(hushed["no_target"]["count"], 2);
}

TEST_F(ScriptedGame, TheReportCountsThoseWhoDieAsTheyArrive) {
  scratch.write("town.lua", R"(
function on_start()
  battle.kill(battle.regiment("van"))
  battle.spawn { team = "blue", type = "footman", count = 3, at_cm = { 0, 3000 } }
end
battle.at(1, function() battle.spawn { team = "red", type = "footman", count = 4, at_cm = { 0, 0 } } end)
function on_spawn(unit) if unit.uid > 4 then battle.kill(unit) end end
)");
  const json report = json_from({"run", town, "--report", path("a.html")})["report"];
  json fates;
  for (const json& regiment : report["regiments"]) {
    fates.push_back({regiment["units"], regiment["alive"], regiment["destroyed_tick"]});
  }
  EXPECT_EQ(fates, json::parse("[[1,1,null], [1,0,0], [2,2,null], [3,0,0], [4,0,30]]"));
  EXPECT_EQ(report["teams"][0]["timeline"]["health"].front(), 0) << "the hall is a building";
}

TEST_F(ScriptedGame, RunShowsItsMessagesUpToALimit) {
  scratch.write("town.lua", R"(
function on_start() print("hi\27[2J") end
function on_tick(tick)
  if tick == 2 then battle.message("psst", { team = "blue" }) end
  for line = 1, tick > 2 and 1000 or 0 do print(line) end
end
)");
  const std::vector<std::string> lines =
      harness::lines_of(invoke({"run", town, "--ticks", "15"}).err);
  ASSERT_EQ(lines.size(), 10'001);
  EXPECT_THAT(lines[0], testing::AllOf(testing::StartsWith("tick 0: hi"), Not(HasSubstr("\x1b"))));
  EXPECT_EQ(lines[1], "tick 2: to blue: psst");
  EXPECT_EQ(lines.back(), "warning: further messages are not shown");
}

TEST_F(ScriptedGame, AFailureIsExit2WithItsLineAndStillHasAReport) {
  scratch.write("town.lua", "function on_tick(tick)\n  if tick == 9 then error('<oops>') end\nend");
  const Printed printed = invoke({"run", town, "--report", path("a.html")});
  EXPECT_EQ(printed.status, 2);
  EXPECT_THAT(printed.err, HasSubstr("town.lua:2"));
  EXPECT_THAT(read_file(path("a.html")), HasSubstr("&#60;oops&#62;"));
}

}  // namespace
}  // namespace phalanx::cli::test
