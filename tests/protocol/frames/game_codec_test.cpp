#include <gmock/gmock.h>
#include <phalanx_schema/frame_generated.h>

#include <functional>

#include "protocol/frames/frame_decoder.h"

namespace phalanx::frames {
namespace {

// No member has its default value, and neighbours differ, so one that is lost or moved shows.
Frame frame_of_a_game() {
  const WeaponInfo weapon{"bow", 1, 2, 1, 3, 4, 5, 6, 7, 8, true, Affects::kAll, {1}};
  const TypeInfo type{"hall",   true,     1,     2,  3,        4,
                      5,        {6, 7},   8,     9,  10,       {11, 12},
                      {13, 14}, {15, 16}, 17,    18, {weapon}, {{1, 19, Affects::kAll}},
                      {1},      {0, 1},   {1, 0}};
  const StatusInfo status{"haste", 1, 2, 3, 4, 5, 6, 7, 8, 9, {10, 11}};
  const AbilityInfo ability{"bolt", AbilityTarget::kPlace, weapon, {1, 2}, true, false, 1, 3};
  const UpgradeInfo upgrade{"drill", 1, 2, {3, 4}, 5};
  const Allowance allowance{{0, 1}, {1}, {2, 3, 4, 5}, 6};
  const FieldInfo field{"rank", FieldScope::kTeam, true};
  Frame frame{.header = {.arrays = {Array::kDynamicParameters}},
              .setup = Setup{.tick_rate_hz = 30,
                             .teams = {{}, {}},
                             .agent_styles = {{}, {.weapon_clips = {{1, 2, 3}, {4, 5, 6}}}},
                             .effect_styles = {{.weapon = "bow"}},
                             .obstacle_styles = {{}}}};
  frame.setup->catalogue = {2,
                            3,
                            {"west"},
                            {"normal", "fire"},
                            {type, type},
                            {{"gold", 1}, {"wood", 2}},
                            {status, status},
                            {ability, ability},
                            {upgrade, upgrade},
                            {{1, "fence", {2, 3, 4, 5, 6}, 7, 8, 9, {10, 11}, 12}},
                            {allowance, allowance},
                            {{"ford", {1, 2, 3, 4}}},
                            {"speak"},
                            {field, field}};
  frame.game = {1,
                {{2, 3, 0, 1}},
                {{0, 1, 2}},
                {{2, 1, -1, 0, 3, 4}},
                {{1, 2, 3}},
                {{1, 2, 3, true}},
                {{1, 2, 3, 4, 5, 6, true}},
                {{2, 1, 3, 4}},
                {{1, 2, 3}},
                {{2, 3, 4, 5, 6, 7, 0, 1, true}},
                {{"hold", 1, "Hold", ObjectiveState::kFailed, 2, 3}},
                {{2, 1, 3}},
                {4},
                {{2, 3, 4, 5, GameEventKind::kObstacleBuilt, 1}}};
  frame.status_sets = {0, ~std::uint64_t{0}};
  frame.agents.push_back(
      {.slot_count = 1, .dynamic_parameters = {{.status = 1U << kStatusSetShift}}});
  return frame;
}

TEST(GameFrame, ArrivesWholeAndItsNewsLastsOneFrame) {
  const Frame sent = frame_of_a_game();
  FrameDecoder decoder;
  ASSERT_TRUE(decoder.apply(FrameWriter().write(sent)));
  EXPECT_EQ(decoder.picture().setup, sent.setup);
  EXPECT_EQ(decoder.picture().game, sent.game);

  ASSERT_TRUE(decoder.apply(FrameWriter().write({.header = {.sequence = 1}})));
  Game standing = sent.game.value();
  standing.fallen.clear();
  standing.events.clear();
  EXPECT_EQ(decoder.picture().game, standing);
  EXPECT_EQ(decoder.picture().status_sets, sent.status_sets);
}

TEST(GameFrame, IsReadWithGeneratedCodeAlone) {
  const auto bytes = FrameWriter().write(frame_of_a_game());
  const auto* frame = fb::frames::GetFrame(bytes.data());
  EXPECT_EQ(frame->setup()->catalogue()->types()->Get(0)->weapons()->Get(0)->cooldown_s(), 7);
  EXPECT_EQ(frame->setup()->agent_styles()->Get(1)->clips()->Get(7)->start_frame(), 4);
  EXPECT_EQ(frame->game()->stocks()->Get(0)->income_per_s(), 3);
}

TEST(GameFrame, ThatWouldLeadAClientBeyondAListIsRefused) {
  const std::vector<std::function<void(Frame&, Catalogue&, Game&)>> faults{
      [](Frame& frame, Catalogue&, Game&) { frame.status_sets.pop_back(); },
      [](Frame&, Catalogue& rules, Game&) { rules.types[1].price.pop_back(); },
      [](Frame&, Catalogue& rules, Game&) { rules.types[1].armour.clear(); },
      [](Frame&, Catalogue& rules, Game&) { rules.types[1].trains = {2}; },
      [](Frame&, Catalogue& rules, Game&) { rules.abilities[0].effect.damage_type = -1; },
      [](Frame&, Catalogue& rules, Game&) { rules.placeables[0].obstacle = 2; },
      [](Frame&, Catalogue& rules, Game&) { rules.allowances.pop_back(); },
      [](Frame&, Catalogue&, Game& game) { game.stocks[0].resource = 2; },
      [](Frame&, Catalogue&, Game& game) { game.queues[0].upgrade = -1; },
      [](Frame&, Catalogue&, Game& game) { game.fields[0].field = 2; },
      [](Frame& frame, Catalogue&, Game&) { frame.setup->catalogue.reset(); }};
  for (std::size_t index = 0; index < faults.size(); ++index) {
    Frame frame = frame_of_a_game();
    faults[index](frame, frame.setup->catalogue.value(), frame.game.value());
    EXPECT_FALSE(FrameDecoder().apply(FrameWriter().write(frame))) << "fault " << index;
  }
}

}  // namespace
}  // namespace phalanx::frames
