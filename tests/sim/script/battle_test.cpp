#include "sim/state/diff.h"
#include "tests/sim/script/scripted.h"

// Red's van has the UIDs 1 to 3, blue's guard 4 and 5, and red's camp 6.
namespace phalanx::sim::script {
namespace {

using testing::Contains;

const std::string kCharge = R"(
  function on_start() battle.order("van", {kind = "attack_regiment", target_regiment = "guard"}) end
)";

TeamOrder of_reds_van(Order order) {
  order.units = {.kind = SelectionKind::kRegiment, .regiment = RegimentId{1}};
  return {TeamId{0}, order};
}

std::string refusal_in(const Scripted& game) {
  const auto refusals = game.world.game().refusals();
  return refusals.empty() ? "" : refusals[0].reason;
}

TEST(ScriptedBattle, FinishNamesTheWinnerAndTheLastTick) {
  Scripted game(R"(function on_tick(tick)
    if tick == 40 then battle.finish("blue", "the bell rang") end end)");
  game.play_to(100);
  EXPECT_EQ(game.world.tick(), Tick{40});
  EXPECT_EQ(game.world.winner_name(), "blue");
  EXPECT_EQ(game.world.game().end_reason(), "the bell rang");
}

TEST(ScriptedBattle, AScriptThatUsesEverythingAgreesWithALateJoinerOnEachTick) {
  Scripted game(fixture_text("workshop.lua"));
  EXPECT_EQ(game.play_to(120).failure(), "");
  EXPECT_THAT(game.said, AllOf(Contains("Wave 2 of 2"), Contains("Footman 4 fell")));
}

TEST(ScriptedBattle, AScriptThatDoesNothingLeavesTheHashesAlone) {
  Scripted game("function on_tick() battle.count() end function on_hit() end");
  Scenario plain = game.world.scenario();
  plain.lua.clear();
  World world = World::create(plain).value();
  for (int tick = 0; tick < 3; ++tick) world.step();
  EXPECT_TRUE(game.play_to(3).world.hashes() == world.hashes());
}

TEST(ScriptedBattle, HitsAreReportedBeforeSpawnsThoughNobodyDies) {
  Scripted rehearsal(kCharge + "function on_hit() print(battle.tick()) end");
  const int first_hit = std::stoi(rehearsal.play_to(300).said.at(0));
  Scripted game(kCharge + R"(
    function on_hit() print("hit") end
    function on_spawn() print("spawn") end)",
                {"spawners=[{team='red',type='footman',at_cm=[0,-9000],first_s=" +
                 std::to_string(first_hit / 20.0) + "}]"});
  game.play_to(first_hit - 1).said.clear();
  EXPECT_THAT(game.play_to(first_hit).said, ElementsAre("hit", "hit", "spawn"));
}

TEST(ScriptedBattle, ADeathsHandlerFindsAGiantThatHasJustMoved) {
  Scripted game(
      R"(
    function on_start()
      battle.spawn{team = "red", type = "giant", at_cm = {0, 9000}, order = {kind = "move", to_cm = {-9000, 9000}}}
    end
    function on_tick() battle.spawn{team = "blue", type = "doomed", at_cm = {0, -9000}} end
    function on_spawn(unit) if unit.type == "doomed" then battle.apply_status(unit, "doom") end end
    function on_death() print(battle.count{type = "giant", area = "all"}) end)",
      {"types.giant={radius_cm=300,speed_cm_s=900}", "types.doomed={radius_cm=40,health=1}",
       "statuses.doom.health_per_s=-1000", "areas.all=[-99000,-99000,99000,99000]"});
  EXPECT_EQ(game.play_to(60).failure(), "");
  EXPECT_THAT(game.said, AllOf(testing::SizeIs(testing::Gt(50)), testing::Each("1")));
}

TEST(ScriptState, EachKindStartsAtItsInitialValueAndLasts) {
  Scripted game(R"(
    battle.variable("count", 5)
    battle.variable("share", 0.5)
    battle.variable("mood", {"calm", "angry"})
    battle.variable("chief", "unit")
    battle.team_field("warned", true)
    battle.regiment_field("rival", "regiment")
    battle.unit_field("leg", 2)
    function on_tick()
      local van = battle.regiment("van")
      print(state.count, state.share, state.mood, state.chief, battle.team("blue").warned, van.rival,
            battle.unit(1).leg)
      state.count, state.share, state.mood, state.chief = -7, 1 / 3, "angry", battle.unit(4)
      battle.team("blue").warned, van.rival, battle.unit(1).leg = false, "guard", 9
    end)");
  EXPECT_THAT(game.play_to(2).said,
              ElementsAre("5 0.5 calm nil true nil 2", "-7 0.333 angry unit 4 false regiment 2 9"));
  EXPECT_THAT(game.world.fault_fields(), AllOf(Contains("teams.warned"), Contains("lua_leg")));
}

TEST(ScriptState, OnSpawnFindsTheFieldsOfAllWhoCameTogetherReady) {
  const Scripted game(R"(
    battle.unit_field("seen", 10)
    battle.regiment_field("seen", 20)
    function on_spawn()
      local last = battle.unit(6)
      last.seen, last.regiment.seen = last.seen + 1, last.regiment.seen + 1
    end
    function on_start() print(battle.unit(6).seen, battle.regiment("camp").seen) end)");
  EXPECT_THAT(game.said, ElementsAre("16 26"));
}

TEST(ScriptState, AFaultIsNamedByTheScriptsOwnName) {
  Scripted game(fixture_text("workshop.lua"));
  const Snapshot sound = game.world.snapshot();
  ASSERT_TRUE(game.world.inject_fault(1, "globals.wave") && game.world.inject_fault(2, "kills"));
  const std::vector<Difference> found = diff(sound, game.world.snapshot(), 10);
  ASSERT_EQ(found.size(), 2U);
  EXPECT_EQ(found[0].field, "kills");
  EXPECT_EQ(found[1].field, "wave");
}

TEST(ScriptState, OnlyFieldsMarkedVisibleAreShown) {
  const Scripted game(fixture_text("workshop.lua"));
  const std::vector<VisibleField> fields = game.world.game().visible_fields();
  ASSERT_EQ(fields.size(), 2U);
  EXPECT_EQ(std::tuple(fields[0].name, fields[0].divisor, fields[0].is_public),
            std::tuple("wave", 1, false));
  EXPECT_EQ(std::tuple(fields[1].name, fields[1].divisor, fields[1].is_public),
            std::tuple("score", 1'000, true));
}

TEST(ScriptState, MistakesAreExplained) {
  const std::string declared = "battle.variable('gold', 0)";
  EXPECT_THAT(failure_of("state.glod = 1", declared),
              HasSubstr("state.glod is not declared with battle.variable; it has gold"));
  EXPECT_THAT(failure_of("state.gold = 0.5", declared), HasSubstr("such as 0.0"));
  EXPECT_THAT(failure_of("state.gold = 1 << 31", declared), HasSubstr("to 2147483647"));
  EXPECT_THAT(failure_of("battle.unit(1).health = 1"), HasSubstr("read-only"));
  EXPECT_THAT(failure_of("print(battle.unit(99).x)"), HasSubstr("test its `alive`"));
  EXPECT_THAT(failure_of(declared), HasSubstr("top level"));
  EXPECT_THAT(load_error(declared + declared), HasSubstr("state.gold exists already"));
  EXPECT_THAT(load_error(declared + "state.gold = 1"), HasSubstr("on_start"));
}

TEST(ScriptHandlers, TimersFireInOrderWithTheirArguments) {
  Scripted game(R"(
    battle.on_timer("say", function(...) print(battle.tick(), ...) end)
    battle.every(0.1, function() print("every", battle.time_s()) end)
    battle.at(0.15, function() print("once") end)
    function on_start()
      battle.after(0.15, "say", battle.unit(2), "blue", 1.5, true)
      assert(battle.cancel(battle.after(0.05, "say", 0)))
      battle.after(0, "say", -3)
    end)");
  EXPECT_THAT(game.play_to(5).said, ElementsAre("1 -3 nil nil nil", "every 0.1", "once",
                                                "3 unit 2 blue 1.5 true", "every 0.2"));
  EXPECT_THAT(failure_of("battle.after(1, function() end)"), HasSubstr("battle.on_timer"));
}

TEST(ScriptHandlers, ABlowCanBeChangedAndADeathNamesItsKiller) {
  Scripted game(kCharge + R"(
    battle.unit_field("purse", 3)
    function on_blow(unit) return unit.team == "blue" and 1000 or 0 end
    function on_hit(unit, attacker, damage)
      if damage > 0 then print("hit", unit.team, attacker.team, damage) end
    end
    function on_death(unit, killer, team)
      print(unit.regiment.name, unit.purse, unit.alive, killer.type, team)
      battle.finish(team)
    end)");
  EXPECT_EQ(game.play_to(300).world.winner_name(), "red");
  EXPECT_THAT(game.said,
              AllOf(Contains("hit blue red 1000"), Contains("guard 3 false footman red")));
}

TEST(ScriptHandlers, OnBlowMayNotAct) {
  EXPECT_THAT(
      Scripted(kCharge + "function on_blow(unit) battle.kill(unit) end").play_to(300).failure(),
      HasSubstr("act in on_hit"));
}

TEST(ScriptHandlers, DeathsAndSpawnsThatAScriptCausesComeInTheSameTick) {
  Scripted game(R"(
    battle.unit_field("lives", 2)
    function on_tick(tick) if tick == 2 then battle.kill(battle.unit(4)) end end
    function on_death(unit, killer)
      print(battle.tick(), unit, killer)
      if unit.uid == 4 then battle.damage("guard", 1e9) else
        print(battle.spawn{team = unit.team, type = "hut", at_cm = unit})
      end
    end
    function on_spawn(unit) if battle.tick() > 0 then print(unit, unit.x, unit.lives) end end)");
  EXPECT_THAT(game.play_to(2).said,
              ElementsAre("2 unit 4 nil", "2 unit 5 nil", "regiment 4", "unit 7 1500 2"));
}

TEST(ScriptHandlers, EachCrossingOfAnAreaIsToldOnce) {
  Scripted game(R"(
    function on_start() battle.order(battle.unit(2), {kind = "move", to_cm = {500, 0}}) end
    battle.on_enter("ford", function(unit) print("in", unit, battle.inside(unit, "ford")) end)
    battle.on_leave("ford", function(unit) print("out", unit, unit.x > 200) end))");
  EXPECT_THAT(game.play_to(130).said, ElementsAre("in unit 2 true", "out unit 2 true"));
}

TEST(ScriptHandlers, TheEventsOfTheDataRulesReachScripts) {
  Scripted game(
      R"(
    function on_start()
      battle.change_morale("guard", -1000)
      battle.order("camp", {kind = "research", name = "drill"})
      battle.order(battle.unit(1), {kind = "cast", name = "mend"})
    end
    function on_cast(unit, ability) print(unit, ability, battle.cooldown_s(unit, ability) > 1) end
    function on_rout(regiment) print(regiment.name, regiment.routing) end
    function on_upgrade(team, name) print(team, name, battle.upgrade_level(team, name)) end
    function on_destroyed(obstacle, at) print(obstacle.name, obstacle.alive, at.y) end)",
      {R"(script=[{team="red", at_s=0.1, order={kind="destroy_obstacle", obstacle="gate"}}])"});
  EXPECT_THAT(game.play_to(20).said,
              testing::UnorderedElementsAre("unit 1 mend true", "guard true", "red drill 1",
                                            "gate false 3000"));
}

TEST(ScriptHandlers, ACustomOrderIsListedAndMayBeRefused) {
  Scripted game(R"(battle.on_order("horn", function(order)
    local paid, why_not = battle.spend(order.team, {gold = order.arguments[1]})
    if not paid then return why_not end
    print(#order.units, order.to_cm.x, order.target, battle.resource("red", "gold"))
  end))");
  EXPECT_THAT(game.world.game().custom_orders(), ElementsAre("horn"));
  const TeamOrder horn = of_reds_van({.kind = OrderKind::kCustom,
                                      .to_subcm = {bounds::cm(7), 0},
                                      .custom_name = "horn",
                                      .custom_arguments = {60}});
  EXPECT_EQ(refusal_in(game.step({horn})), "");
  EXPECT_EQ(refusal_in(game.step({horn})), "not enough gold");
  EXPECT_THAT(game.said, ElementsAre("3 7 nil 40"));
}

TEST(ScriptHandlers, ASeatsBuiltInOrderMayBeRefused) {
  Scripted game(R"(
    function on_seat_order(order) if order.kind == "hold" then return "keep moving" end end
    function on_tick() print(battle.unit(1).task) end)");
  EXPECT_EQ(refusal_in(game.step({of_reds_van({.kind = OrderKind::kHold})})), "keep moving");
  EXPECT_EQ(refusal_in(game.step({of_reds_van({.kind = OrderKind::kMove})})), "");
  EXPECT_THAT(game.said, ElementsAre("idle", "move"));
}

TEST(ScriptFunctions, QueriesCombineTheirFilters) {
  EXPECT_EQ(output_of(R"(
    battle.apply_status({battle.unit(2), "guard"}, "haste")
    print(battle.count(), battle.count{enemy_of = "blue", type = "footman"},
          battle.count{ally_of = "red", status = "haste"}, battle.count{area = {0, -900, 2000, 900}})
    print(table.unpack(battle.units{regiment = "van", near_cm = {-1500, 0}, radius_cm = 10}))
    print(battle.nearest{near_cm = battle.unit(4)}, battle.nearest{near_cm = "ford", type = "hut"})
    print(table.unpack(battle.regiments{team = "red"}))
    local van = battle.regiment("van")
    print(van.size, van.x, van.team, van.morale, battle.distance_cm(van, "ford"))
    print(battle.area("ford").max.y, battle.ground("ford"), table.unpack(battle.teams())))"),
            "6 3 1 2\nunit 2\nunit 5 unit 6\nregiment 1 regiment 3\n3 -1500 red 100 1500\n"
            "500 nil red blue");
}

TEST(ScriptFunctions, ActionsUseTheUnitsOfScenarioFiles) {
  EXPECT_EQ(output_of(R"(
    local unit = battle.unit(1)
    battle.damage(unit, 30.5) battle.heal(unit, 10) battle.push(unit, {0, 100})
    print(unit.health, unit.max_health, unit.speed_cm_s, battle.ammunition(unit))
    battle.apply_status(unit, "haste", 3) print(battle.stacks(unit, "haste"))
    battle.remove_status(unit, "haste") print(battle.stacks(unit, "haste"))
    battle.add_resource("blue", "gold", -0.25) battle.set_upgrade_level("blue", "drill", 1)
    print(battle.resource("blue", "gold"), battle.upgrade_level("blue", "drill")))"),
            "79.5 100 100 50\n1\n0\n99.75 1");
}

TEST(ScriptFunctions, AnObjectiveKeepsWhatAnUpdateLeavesOut) {
  const Scripted game(R"(function on_start()
    battle.objective("raid", {team = "blue", text = "Burn the huts", total = 3})
    battle.objective("raid", {team = "blue", progress = 3, state = "done"})
    battle.objective("gone") battle.remove_objective("gone")
    battle.message("Go", {team = "blue", at_cm = {1, 2}})
  end)");
  EXPECT_THAT(
      game.world.game().objectives(),
      ElementsAre(Objective{"raid", TeamId{1}, "Burn the huts", ObjectiveState::kDone, 3, 3}));
  EXPECT_TRUE(game.world.game().messages()[0] == (Message{TeamId{1}, "Go", Vec2{256, 512}}));
}

TEST(ScriptFunctions, WrongArgumentsSayWhatWasExpected) {
  EXPECT_THAT(failure_of("battle.finish('green')"),
              HasSubstr(R"(winner: expected one of red, blue, but got "green")"));
  EXPECT_THAT(failure_of("battle.units{teem = 'red'}"), HasSubstr(R"(but got "teem")"));
  EXPECT_THAT(failure_of("battle.order('van', {kind = 'move'})"),
              HasSubstr("to_cm: expected a point"));
  EXPECT_THAT(failure_of("battle.order('van', {kind = 'hold', to_cm = {0, 0}})"),
              HasSubstr("one of kind, queued"));
  EXPECT_THAT(failure_of("battle.spawn{team = 'red', type = 'hut', at_cm = {0/0, 0}}"),
              HasSubstr("at_cm: expected a number, but got nan"));
  EXPECT_THAT(failure_of("battle.damage(nil, 1)"),
              HasSubstr("expected a unit, a regiment or a list"));
}

TEST(ScriptFunctions, ACastAtAPointNeedsThePoint) {
  const auto failure_with = [](const std::string& keys) {
    return Scripted("function on_start() battle.order('van', {kind = 'cast', " + keys + "}) end",
                    {"abilities.mend.target='point'", "abilities.mend.range_cm=500",
                     "abilities.mend.area='radial'", "abilities.mend.area_radius_cm=100"})
        .failure();
  };
  EXPECT_THAT(failure_with("name = 'mend'"), HasSubstr("to_cm: expected a point"));
  EXPECT_EQ(failure_with("name = 'mend', to_cm = {0, 0}"), "");
}

}  // namespace
}  // namespace phalanx::sim::script
