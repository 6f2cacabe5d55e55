#include <gmock/gmock.h>

#include <set>

#include "server/render/audience/status_palette.h"
#include "tests/server/herald.h"
#include "tests/server/render/support/theatre.h"

namespace phalanx::render::test {
namespace {

using frames::Encoding;
using testing::Contains;
using testing::Each;
using testing::ElementsAre;
using testing::Field;
using testing::IsEmpty;
using testing::Not;

constexpr std::uint64_t kHasteBit = 1, kDrilledBit = 2, kInspiredBit = 4;

// The market, with one viewer that takes every frame.
class Market : public Theatre {
 public:
  explicit Market(std::optional<sim::TeamId> team,
                  const frames::Subscription& subscription = everything(Encoding::kPacked))
      : Market(config::parse_scenario(market::scenario_text(), {.extensions = market::extensions()})
                   .value(),
               team, subscription) {}

  void play(int ticks, std::vector<sim::TeamOrder> orders = {}) {
    for (int tick = 0; tick < ticks; ++tick) {
      world.step({world.tick() + 1, std::exchange(orders, {})});
      EXPECT_THAT(world.game().refusals(), IsEmpty());
      show(capture_view(world, {}));
      look();
    }
  }

  const frames::Picture& picture() const { return watcher.picture(); }
  const frames::Game& game() const { return picture().game; }

  std::uint32_t status_word(sim::Uid unit) const {
    const AgentSlot found = agent(picture(), raw(unit));
    return found.batch->dynamic_parameters[found.slot].status;
  }
  std::uint64_t statuses(sim::Uid unit) const {
    return picture().status_sets.at(frames::status_set_of(status_word(unit)));
  }

  sim::World world;
  Watcher& watcher;
  // Of all frames so far. An effect is "NAME of WEAPON".
  std::vector<frames::GameEvent> events;
  std::vector<std::int32_t> fallen;
  std::set<std::string> effects;
  std::vector<Bytes> frames;

 private:
  Market(const config::LoadedScenario& loaded, std::optional<sim::TeamId> team,
         const frames::Subscription& subscription)
      : Theatre(loaded, {.game_in_every_frame = true}),
        world(sim::World::create(loaded.scenario, {.extensions = market::extensions()}).value()),
        watcher(add_watcher(subscription, team)) {
    show(capture_view(world, {}));
    look();
  }

  void look() {
    ASSERT_TRUE(poll(watcher));
    frames.push_back(watcher.last_frame);
    events.insert(events.end(), game().events.begin(), game().events.end());
    fallen.insert(fallen.end(), game().fallen.begin(), game().fallen.end());
    const auto note = [this](std::uint16_t index) {
      const frames::EffectStyle& style = picture().setup.effect_styles[index];
      effects.insert(style.name + " of " + style.weapon);
    };
    for (const ShownEffect& effect : attached_effects(picture()))
      note(effect.batch->style[effect.row]);
    for (const ShownEffect& burst : bursts(picture())) note(burst.batch->burst_style[burst.row]);
  }
};

sim::Order research_drill(sim::Uid hall) {
  return {.kind = sim::OrderKind::kResearch, .units = market::only(hall), .custom_name = "drill"};
}

sim::Order rally_at(sim::Uid hall, sim::Vec2 point) {
  return {.kind = sim::OrderKind::kSetRally, .units = market::only(hall), .to_subcm = point};
}

sim::Order tower_at(sim::Vec2 point) {
  return {.kind = sim::OrderKind::kSpawn, .to_subcm = point, .type = market::kTower};
}

auto is_game_event(frames::GameEventKind kind, std::int32_t subject) {
  return AllOf(Field(&frames::GameEvent::kind, kind), Field(&frames::GameEvent::subject, subject));
}

std::vector<std::int32_t> keys_of_field(const frames::Game& game, std::int32_t field) {
  std::vector<std::int32_t> keys;
  for (const frames::FieldValue& value : game.fields) {
    if (value.field == field) keys.push_back(value.key);
  }
  return keys;
}

TEST(Catalogue, TellsTheRulesInAPlayersUnits) {
  const Market play(market::kRed);
  const frames::Catalogue& rules = play.picture().setup.catalogue.value();
  EXPECT_EQ(rules.time_limit_ticks, 1800);
  EXPECT_THAT(rules.alliances, ElementsAre("west", "blue"));
  EXPECT_EQ(rules.resources.at(1), (frames::ResourceInfo{"wood", 80}));
  EXPECT_TRUE(rules.types.at(0).is_building);
  EXPECT_THAT(rules.types[0].trains, ElementsAre(2));
  EXPECT_THAT(rules.types[0].researches, ElementsAre(0));

  const frames::TypeInfo& archer = rules.types.at(2);
  EXPECT_THAT(archer.price, ElementsAre(20, 0));
  EXPECT_THAT(archer.armour, ElementsAre(0, 0.25));
  EXPECT_EQ(archer.squad_size, 2);
  EXPECT_NEAR(archer.speed_cm_s, 400, 0.1);
  EXPECT_EQ(archer.weapons.at(0).ammunition, 2);
  EXPECT_EQ(archer.weapons.at(1).area_radius_cm, 120);

  const frames::AbilityInfo& fireball = rules.abilities.at(0);
  EXPECT_EQ(fireball.target, frames::AbilityTarget::kPlace);
  EXPECT_EQ(fireball.effect.range_cm, 3000);
  EXPECT_EQ(fireball.effect.cooldown_s, 2);
  EXPECT_EQ(rules.damage_types.at(fireball.effect.damage_type), "fire");
  EXPECT_EQ(rules.statuses.at(0).speed_factor, 1.5);
  EXPECT_THAT(rules.upgrades, ElementsAre(frames::UpgradeInfo{"drill", 1, 2, {0, 5}, 0.5}));
  EXPECT_THAT(rules.placeables, ElementsAre(frames::PlaceableInfo{
                                    1, "fence", {0, 0, 200, 20}, 300, 50, 1, {0, 1}, 2}));
  EXPECT_EQ(rules.allowances.at(0), (frames::Allowance{{1}, {1}, {-4000, -2000, 0, 2000}, 10}));
  EXPECT_THAT(rules.areas, ElementsAre(frames::NamedArea{"ford", {0, -100, 200, 100}}));
  EXPECT_THAT(rules.custom_orders, Contains("speak"));
  EXPECT_EQ(rules.fields.at(5), (frames::FieldInfo{"wave?", frames::FieldScope::kMatch, true}));
}

TEST(Game, FollowsProductionFromItsPriceToItsEnd) {
  Market play(market::kRed);
  play.play(1, {{market::kRed, research_drill(market::kRedHall)},
                {market::kRed, market::train(market::kRedHall)},
                {market::kRed, rally_at(market::kRedHall, market::at_cm(-3000, 900))}});
  EXPECT_EQ(play.game().stocks.at(1), (frames::Stock{45, 0, 0, 1}));
  EXPECT_NEAR(play.game().stocks[0].amount, 100 - 2 * 20, 0.2);
  EXPECT_THAT(play.game().queues, ElementsAre(frames::QueueEntry{1, 0, -1, 0, 1, 16},
                                              frames::QueueEntry{1, 0, 2, -1, 0, 0}));
  EXPECT_THAT(play.game().rally_points, ElementsAre(frames::RallyPoint{1, -3000, 900}));

  play.play(50);
  EXPECT_THAT(play.game().queues, IsEmpty());
  EXPECT_EQ(play.game().stocks[0].income_per_s, 3);
  EXPECT_THAT(play.game().upgrades, ElementsAre(frames::UpgradeLevel{0, 0, 1}));
  EXPECT_THAT(play.events, ElementsAre(is_game_event(frames::GameEventKind::kResearched, 0)));
  EXPECT_EQ(play.statuses(market::kRedArcher), kDrilledBit);
  EXPECT_EQ(play.game().regiments.back().moving, 2);
  play.play(150);
  EXPECT_EQ(play.game().regiments.back().moving, 0);
}

TEST(Game, ShowsWhatIsGoingUp) {
  Market play(market::kRed);
  const sim::Order fence{.kind = sim::OrderKind::kPlaceObstacle,
                         .to_subcm = market::at_cm(-3000, -1500),
                         .obstacle = sim::ObstacleId{1}};
  play.play(1, {{market::kRed, tower_at(market::at_cm(-3000, 1500))}, {market::kRed, fence}});
  EXPECT_THAT(play.game().construction,
              ElementsAre(frames::Construction{11, 1, 31}, frames::Construction{2, 1, 61, true}));
  play.play(60);
  EXPECT_THAT(play.game().construction, IsEmpty());
  EXPECT_THAT(play.events, ElementsAre(is_game_event(frames::GameEventKind::kBuilt, 11),
                                       is_game_event(frames::GameEventKind::kObstacleBuilt, 2)));
}

TEST(Game, AnAbilityHasItsCooldownAndItsOwnLook) {
  Market play(market::kRed);
  EXPECT_EQ(play.game().cooldowns.at(0), (frames::Cooldown{2, 0, 1, 0}));
  play.play(
      30, {{market::kRed, market::cast(market::kRedMage, "fireball", {}, market::at_cm(-600, 0))}});
  EXPECT_EQ(play.game().cooldowns.at(0), (frames::Cooldown{2, 0, 0, 61}));
  EXPECT_THAT(play.effects,
              testing::IsSupersetOf({"cast of fireball", "bolt of fireball", "blast of fireball"}));
  for (const frames::EffectStyle& style : play.picture().setup.effect_styles) {
    EXPECT_EQ(style.colour == frames::colour_from_rgb(0xff0000), style.weapon == "fireball");
  }
}

TEST(Game, AHealShowsOverTheHealed) {
  Market play(market::kRed);
  play.play(1, {{market::kRed, market::custom("wound")}});
  play.play(1, {{market::kRed, market::cast(market::kRedMage, "mend", market::kRedArcher)}});
  ASSERT_THAT(popups(play.picture()), testing::SizeIs(1));
  EXPECT_EQ(popups(play.picture())[0].value, 20);
  const auto style = static_cast<std::size_t>(popups(play.picture())[0].style);
  EXPECT_EQ(play.picture().setup.popup_styles.at(style).name, "heal");
  EXPECT_THAT(play.effects, Contains("heal of "));
}

TEST(Game, ASideArmTakesOverWithItsOwnMissileAndAnimation) {
  Market play(market::kRed);
  EXPECT_THAT(play.game().ammunition, ElementsAre(frames::Ammunition{3, 0, 2}));
  play.play(10, {{market::kRed,
                  {.kind = sim::OrderKind::kAttackUnit,
                   .units = market::only(market::kRedArcher),
                   .target = market::kNearPicket}}});
  EXPECT_THAT(play.effects, Contains("arrow of bow"));
  EXPECT_THAT(play.effects, Not(Contains("boulder of grenade")));
  EXPECT_EQ(play.game().regiments.at(2).fighting, 1);

  while (frames::weapon_of(play.status_word(market::kRedArcher)) == 0 ||
         frames::pose_of(play.status_word(market::kRedArcher)) != frames::Pose::kWindingUp) {
    ASSERT_LT(play.game().tick, 90);
    play.play(1);
  }
  const AgentSlot archer = agent(play.picture(), raw(market::kRedArcher));
  EXPECT_EQ(archer.batch->animation_a[archer.slot][3] >> 16U, 16 * 30 / 0.5);
  play.play(45);
  EXPECT_THAT(play.game().ammunition, ElementsAre(frames::Ammunition{3, 0, 0}));
  EXPECT_THAT(play.effects, testing::IsSupersetOf({"boulder of grenade", "blast of grenade"}));
}

TEST(Game, EachAgentHasItsStatusesInBothEncodings) {
  for (const Encoding encoding : {Encoding::kPlain, Encoding::kPacked}) {
    Market play(market::kRed, everything(encoding));
    play.play(20, {{market::kRed, market::cast(market::kRedMage, "sprint")}});
    EXPECT_EQ(play.statuses(market::kRedMage), kHasteBit | kInspiredBit);
    EXPECT_EQ(play.statuses(market::kGreenPicket), kInspiredBit);
    EXPECT_EQ(play.statuses(market::kRedArcher), 0);
    EXPECT_EQ(play.game().regiments.at(3).morale, 60 + 10);
    play.play(20);
    EXPECT_EQ(play.statuses(market::kRedMage), kInspiredBit);
  }
}

TEST(Game, AViewerThatDoesNotAskGetsNoneOfIt) {
  frames::Subscription released = everything(Encoding::kPacked);
  released.game = false;
  Market play(market::kRed, released);
  play.stage.subscribe(play.watcher.id, everything(Encoding::kPacked));
  play.play(20);
  EXPECT_FALSE(play.picture().setup.catalogue);
  EXPECT_EQ(play.game(), frames::Game{});
  EXPECT_EQ(play.status_word(market::kGreenPicket), 1U << frames::kTeamShift);
}

TEST(Game, TellsOfRoutsAndOfTheFallenWhereverTheViewIs) {
  frames::Subscription elsewhere = everything(Encoding::kPacked);
  elsewhere.view = frames::Area{50'000, 0, 60'000, 1};
  Market red(market::kRed, elsewhere);
  Market blue(market::kBlue, elsewhere);
  sim::Order shake = market::custom("shake");
  shake.units = {.kind = sim::SelectionKind::kRegiment, .regiment = sim::RegimentId{5}};
  for (Market* play : {&red, &blue}) {
    play->play(20, {{market::kRed, market::cast(market::kRedMage, "curse", sim::Uid{6})},
                    {market::kBlue, shake}});
  }
  EXPECT_THAT(blue.fallen, ElementsAre(6));
  EXPECT_THAT(blue.events, ElementsAre(is_game_event(frames::GameEventKind::kRouted, 5)));
  EXPECT_TRUE(blue.game().regiments.at(0).is_routing);
  EXPECT_THAT(keys_of_field(blue.game(), 0), IsEmpty());
  EXPECT_THAT(red.fallen, IsEmpty());
  EXPECT_THAT(red.events, IsEmpty());
  EXPECT_TRUE(red.game().sighted.at(0).is_routing);
}

TEST(Game, UnderFogItIsTheAlliancesOwnAndWhatItSees) {
  const Market red(market::kRed);
  const frames::Game& game = red.game();
  EXPECT_THAT(game.stocks, Each(Field(&frames::Stock::team, testing::AnyOf(0, 1))));
  EXPECT_THAT(game.sighted, ElementsAre(frames::SightedRegiment{5, 5, 6, 2, -100, 0, 2, 4}));
  EXPECT_THAT(game.objectives,
              ElementsAre(frames::Objective{"hold", -1, "Hold the ford?", {}, 1, 3}));
  EXPECT_THAT(keys_of_field(game, 0), ElementsAre(1, 2, 3, 4, 5, 6));
  EXPECT_THAT(keys_of_field(game, 1), ElementsAre(1, 2, 3, 4));
  EXPECT_THAT(keys_of_field(game, 2), ElementsAre(1, 2, 3, 4, 5));
  EXPECT_THAT(keys_of_field(game, 3), ElementsAre(0, 1, 2));
  EXPECT_THAT(keys_of_field(game, 4), ElementsAre(0, 1));
  EXPECT_THAT(game.fields, testing::IsSupersetOf({frames::FieldValue{0.5, 1, 1}, {500, 5, 0}}));

  const Market spectator(std::nullopt);
  EXPECT_EQ(spectator.game().stocks.size(), 6);
  EXPECT_EQ(spectator.game().objectives.size(), 2);
  EXPECT_EQ(spectator.game().ammunition.size(), 2);
  EXPECT_EQ(keys_of_field(spectator.game(), 1).size(), 10);
}

TEST(Game, NothingThatAHiddenEnemyDoesChangesAByte) {
  const auto frames_with = [](std::optional<sim::TeamId> viewer, bool is_busy) {
    Market play(viewer);
    std::vector<sim::TeamOrder> orders{
        {market::kBlue, market::train(market::kBlueHall)},
        {market::kBlue, research_drill(market::kBlueHall)},
        {market::kBlue, rally_at(market::kBlueHall, market::at_cm(20'000, 900))},
        {market::kBlue, tower_at(market::at_cm(20'000, -1500))},
        {market::kBlue, market::cast(market::kBlueMage, "sprint")}};
    play.play(5, is_busy ? orders : std::vector<sim::TeamOrder>{});
    orders = {
        {market::kBlue, market::cast(market::kBlueMage, "fireball", {}, market::at_cm(22'000, 0))}};
    play.play(35, is_busy ? orders : std::vector<sim::TeamOrder>{});
    return play.frames;
  };
  EXPECT_TRUE(frames_with(market::kRed, true) == frames_with(market::kRed, false));
  EXPECT_FALSE(frames_with(std::nullopt, true) == frames_with(std::nullopt, false));
}

TEST(Game, NewsOfTicksWithoutAFrameComesWithTheNext) {
  Market play(market::kBlue);
  play.world.step({sim::Tick{1},
                   {{market::kRed, market::cast(market::kRedMage, "curse", market::kNearPicket)}}});
  play.world.step();
  play.play(1);
  EXPECT_THAT(play.fallen, ElementsAre(5));
}

TEST(LastFrame, HoldsTheWholeFieldOnRequest) {
  for (const bool is_whole : {false, true}) {
    frames::Subscription zoomed = everything(Encoding::kPacked);
    zoomed.view = frames::Area{-3100, -100, -2900, 100};
    zoomed.whole_last_frame = is_whole;
    Market play(std::nullopt, zoomed);
    EXPECT_THAT(shown_uids(play.picture()), ElementsAre(1));
    play.stage.finish();
    play.poll(play.watcher);
    EXPECT_EQ(shown_uids(play.picture()).size(), is_whole ? 10 : 1);
  }
}

TEST(StatusPalette, KeepsItsNumbersUntilItHasGrownLarge) {
  StatusPalette palette;
  for (std::uint64_t set = 1; set < frames::kMaxStatusSets; ++set) {
    ASSERT_EQ(palette.index_of(set << 40U), set);
    if (set == 100) palette.forget_if_large();
  }
  EXPECT_EQ(palette.index_of(std::uint64_t{7} << 40U), 7);
  EXPECT_EQ(palette.index_of(1), 0);
  palette.forget_if_large();
  EXPECT_EQ(palette.index_of(1), 1);
  EXPECT_THAT(palette.sets(), ElementsAre(0, 1));
}

}  // namespace
}  // namespace phalanx::render::test
