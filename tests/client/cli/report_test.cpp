#include <cmath>
#include <filesystem>

#include "config/scenario_loader.h"
#include "sim/bots/all_teams.h"
#include "tests/client/cli/in_process.h"

namespace phalanx::cli::test {
namespace {

// Archers whose arrows burn, and whose victims may die long after; and waves.
const std::string kAmbush = R"(rules_version = 2
time_limit_s = 25
resources.gold = { start = 10, income_per_s = 2 }
types.footman = { radius_cm = 40, health = 40, weapon = { damage = 12.5, cooldown_s = 0.4 } }
[types.archer]
radius_cm = 35
health = 30
weapon = { damage = 4, range_cm = 1500, delivery = "homing", burn_per_s = 9, burn_s = 3 }

[[regiments]]
name = "van"
team = "red"
type = "footman"
at_cm = [-900, 0]
size = [3, 4]
order = { kind = "attack_move", to_cm = [900, 0] }

[[regiments]]
team = "blue"
type = "archer"
at_cm = [900, 0]
size = [1, 5]

[[spawners]]
name = "relief"
team = "blue"
type = "footman"
at_cm = [1200, 600]
size = [1, 3]
waves = 2
period_s = 2
order = { kind = "attack_move", to_cm = [0, 0] }
)";

class BattleReport : public InScratch {
 protected:
  std::string ambush = scratch.write("ambush.toml", kAmbush);
  std::string page = path("report.html");
};

struct Counted {
  std::int64_t kills = 0;
  std::int64_t damage_milli = 0;

  friend bool operator==(Counted, Counted) = default;
};

using CountedByPair = std::map<std::pair<std::string, std::string>, Counted>;

CountedByPair count_from_events(const std::string& file, int& deaths_by_fire) {
  sim::World world = sim::World::create(config::load_scenario(file).value().scenario).value();
  const auto name = [&](sim::TeamId team, sim::TypeId type) {
    return world.scenario().team(team).name + " " + world.scenario().type(type).name;
  };
  CountedByPair counted;
  std::map<sim::Uid, std::pair<std::string, sim::Tick>> last_hit;
  while (!world.outcome().finished()) {
    world.step(bots::input_of_bots(world));
    for (const sim::Event& event : world.events()) {
      const std::string victim = name(event.unit_team, event.unit_type);
      if (event.kind == sim::EventKind::kHit) {
        last_hit[event.unit] = {name(event.source_team, event.source_type), world.tick()};
        counted[{last_hit[event.unit].first, victim}].damage_milli += event.amount_milli;
      } else if (event.kind == sim::EventKind::kDeath) {
        ++counted[{last_hit.at(event.unit).first, victim}].kills;
        if (last_hit.at(event.unit).second < world.tick()) ++deaths_by_fire;
      }
    }
  }
  return counted;
}

Counted sum_of(const json& rows, const char* kills, const char* damage) {
  Counted sum;
  for (const json& row : rows) {
    sum.kills += row[kills].get<int>();
    sum.damage_milli += std::llround(row[damage].get<double>() * 1000);
  }
  return sum;
}

TEST_F(BattleReport, ItsKillsAndDamageAreThoseOfTheEvents) {
  int deaths_by_fire = 0;
  const CountedByPair counted = count_from_events(ambush, deaths_by_fire);
  ASSERT_GE(counted.size(), 4);
  ASSERT_GT(deaths_by_fire, 0);

  const json report = json_from({"run", ambush, "--bots", "--report", page})["report"];
  const auto name = [](const json& force) {
    return force["team"].get<std::string>() + " " + force["type"].get<std::string>();
  };
  CountedByPair reported;
  for (const json& pair : report["matchups"]) {
    reported[{name(pair["attacker"]), name(pair["victim"])}] =
        sum_of(json::array({pair}), "kills", "damage");
  }
  EXPECT_EQ(reported, counted);

  const Counted all = sum_of(report["matchups"], "kills", "damage");
  for (const char* list : {"teams", "types", "regiments"}) {
    EXPECT_EQ(sum_of(report[list], "kills", "damage_dealt"), all) << list;
    EXPECT_EQ(sum_of(report[list], "lost", "damage_taken"), all) << list;
  }
  EXPECT_EQ(sum_of(report["fallen"], "units", "units").kills, all.kills);
  const Counted arrows = counted.at({"blue archer", "red footman"});
  EXPECT_THAT(read_file(page), HasSubstr(">" + std::to_string(arrows.kills) + "<small>" +
                                         std::to_string(arrows.damage_milli / 1000) + "</small>"));
}

TEST_F(BattleReport, ItFollowsStrengthResourcesAndEachRegimentToTheLastTick) {
  const json result =
      json_from({"run", ambush, "--set", "tick_rate_hz=60", "--ticks", "301", "--report", page});
  const json& report = result["report"];
  EXPECT_LE(report["times_s"].size(), 257);
  EXPECT_EQ(report["times_s"].back(), 5.017);
  const json& red = report["teams"][0];
  EXPECT_EQ(red["timeline"]["units"].front(), 12);
  EXPECT_EQ(red["timeline"]["health"].front(), 480);
  EXPECT_EQ(red["timeline"]["units"].back(), red["alive"]);
  EXPECT_EQ(red["alive"].get<int>() + report["teams"][1]["alive"].get<int>(),
            result["units_alive"]);
  EXPECT_EQ(red["timeline"]["resources"]["gold"].front(), 10);
  EXPECT_EQ(red["timeline"]["resources"]["gold"].back(), 20);

  const json& regiments = report["regiments"];
  ASSERT_EQ(regiments.size(), 4);
  EXPECT_EQ(regiments[0]["path_cm"].front(), json({-900, 0}));
  EXPECT_GT(regiments[0]["path_cm"].back()[0], -500);
  EXPECT_EQ(regiments[3]["name"], "relief, wave 2");
  EXPECT_EQ(regiments[3]["arrived_tick"], 121);
  for (const json& regiment : regiments) {
    EXPECT_EQ(regiment["destroyed_tick"].is_null(), regiment["alive"] > 0);
  }
}

TEST_F(BattleReport, RunVerifyAndInspectWriteTheSamePageAndNumbers) {
  const json run =
      json_from({"run", ambush, "--bots", "--record", path("a.phx"), "--report", page});
  for (const char* command : {"verify", "inspect"}) {
    EXPECT_EQ(json_from({command, path("a.phx"), "--report", path("again.html")})["report"],
              run["report"]);
    EXPECT_EQ(read_file(path("again.html")), read_file(page));
  }
  EXPECT_EQ(json_from({"inspect", path("a.phx"), "--tick", "160", "--report", page})["report"],
            json_from({"verify", path("a.phx"), "--ticks", "160", "--report", page})["report"]);
}

TEST_F(BattleReport, ASurrenderIsNobodysKill) {
  const json report =
      json_from({"run", ambush, "--report", page, "--set",
                 "script=[{at_s=1.5, team='red', order={kind='surrender'}}]"})["report"];
  EXPECT_GT(report["teams"][0]["damage_taken"], 0);
  EXPECT_EQ(report["teams"][1]["kills"], 0);
  EXPECT_EQ(report["matchups"][0]["attacker"], nullptr);
  EXPECT_EQ(report["matchups"][0]["kills"], 12);
}

TEST_F(BattleReport, ARoutShowsInTheSummaryAndInStrength) {
  json_from({"run", ambush, "--ticks", "150", "--report", page});
  EXPECT_THAT(read_file(page), Not(HasSubstr("not routing")));

  const json report = json_from({"run", ambush, "--report", page, "--set",
                                 "types.footman.morale={level=30, losses=900}"})["report"];
  const json& van = report["regiments"][0];
  ASSERT_FALSE(van["routed_tick"].is_null());
  const std::string last_tick = van["routed_tick"].dump();
  const json red = json_from({"run", ambush, "--ticks", last_tick, "--report", page, "--set",
                              "types.footman.morale={level=30, losses=900}"})["report"]["teams"][0];
  EXPECT_EQ(red["timeline"]["routing"].front(), 0);
  EXPECT_EQ(red["timeline"]["routing"].back(), red["alive"]);
  EXPECT_THAT(read_file(page), HasSubstr(red["alive"].dump() + " ended in a rout"));
  EXPECT_THAT(read_file(page), HasSubstr("not routing"));
}

TEST_F(BattleReport, ATeamThatAnotherDwarfsHasAChartOfItsOwn) {
  json_from({"run", ambush, "--ticks", "90", "--report", page});
  EXPECT_THAT(read_file(page), Not(HasSubstr("close up")));
  json_from(
      {"run", ambush, "--ticks", "9", "--report", page, "--set", "regiments.van.size=[9,20]"});
  EXPECT_THAT(read_file(page), HasSubstr("Units alive, close up"));
}

TEST_F(BattleReport, NamesStayTextAndThePageNeedsNothingElse) {
  const std::string file = scratch.write("names.toml", R"(rules_version = 2
name = "</title><x-1>"
resources.'"><x-2>' = { start = 1 }
types."<x-3>" = { radius_cm = 40, weapon = { damage = 60 } }
teams."<x-4>".alliance = "<x-5>"
map = { rows = ["..~.", "...."], tile_cm = 1000, legend = { "." = "open", "~" = "water" } }
obstacles = [{ name = "<x-6>", at_cm = [0, -800], radius_cm = 50 }]
terrain = [{ name = "<x-7>", at_cm = [0, -500], radius_cm = 50 }]
regiments = [
  { name = "<x-8>&amp;", team = "<x-4>", type = "<x-3>", at_cm = [-900, 0], size = [1, 2] },
  { team = "b", type = "<x-3>", at_cm = [-800, 0] },
]
)");
  json_from({"run", file, "--record", path("a.phx")});
  json_from({"run", file, "--orders", path("a.phx"), "--report", page});
  const std::string html = read_file(page);
  EXPECT_THAT(html, Not(testing::ContainsRegex("<x-|&amp;|<script|src=|url\\(|href=\"[^d]")));
  for (int name = 1; name <= 8; ++name) {
    EXPECT_THAT(html, HasSubstr("&#60;x-" + std::to_string(name) + "&#62;"));
  }
  EXPECT_THAT(html, HasSubstr("href=\"data:image/png;base64,iVBOR"));
}

TEST_F(BattleReport, ABattleOfNoTicksHasOne) {
  json_from({"run", ambush, "--ticks", "0", "--report", page});
  EXPECT_THAT(read_file(page), HasSubstr("undecided at 0:00"));
  EXPECT_THAT(read_file(page), Not(testing::ContainsRegex("nan|inf[^i]")));
}

TEST_F(BattleReport, AMistakeStopsItBeforeTheBattle) {
  const Printed printed =
      invoke({"run", ambush, "--report", path("absent/a.html"), "--record", path("a.phx")});
  EXPECT_EQ(printed.status, 3);
  EXPECT_FALSE(std::filesystem::exists(path("a.phx")));
  EXPECT_THAT(invoke({"run", ambush, "--report", ambush}).err, HasSubstr("would overwrite"));
  EXPECT_THAT(invoke({"verify", path("a.phx"), "--from", "3", "--report", page}).err,
              HasSubstr("--from"));
}

}  // namespace
}  // namespace phalanx::cli::test
