#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "tests/server/render/support/made_up_views.h"
#include "tests/server/render/support/theatre.h"

namespace phalanx::render::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

std::string refusal_of(const std::string& presentation) {
  const auto loaded = config::parse_scenario(made_up_scenario(presentation));
  return loaded ? "accepted" : to_string(loaded.error());
}

frames::Setup setup_of(const std::string& toml) {
  Battle battle(toml);
  Watcher& watcher = battle.add_watcher({});
  EXPECT_TRUE(battle.poll(watcher));
  return watcher.picture().setup;
}

TEST(Presentation, AFrameRateThatWouldOverflowItsSixteenBitsIsRefused) {
  EXPECT_EQ(refusal_of("types.archer.clips.idle = { frames = [0, 9], fps = 4095 }"), "accepted");
  for (const std::string fps : {"4096", "4095.99", "0"}) {
    EXPECT_THAT(refusal_of("types.archer.clips.idle = { frames = [0, 9], fps = " + fps + " }"),
                HasSubstr("presentation.types.archer.clips.idle.fps"));
  }
}

TEST(Presentation, AMistakeIsRefusedWithItsKeyAndCause) {
  EXPECT_THAT(refusal_of("types.archer.clips.move.frames = [9, 3]"), HasSubstr("before the first"));
  EXPECT_THAT(refusal_of("types.archer.clips.move.frames = [0, 65536]"), HasSubstr("move.frames"));
  EXPECT_THAT(refusal_of("types.archer.clips.move.fps = 30"), HasSubstr("frames"));
  EXPECT_THAT(refusal_of("teams.red.colour = '#12345g'"), HasSubstr("is not a colour"));
  EXPECT_THAT(refusal_of("teams.red.color = '#123456'"), HasSubstr("colour"));
  EXPECT_THAT(refusal_of("types.archr.mesh = 'x'"), AllOf(HasSubstr("archr"), HasSubstr("archer")));
  EXPECT_THAT(refusal_of("types.archer.scale = nan"), HasSubstr("archer.scale"));
  EXPECT_THAT(refusal_of("lod_distances_cm = [9, 3]"), HasSubstr("must rise"));
}

TEST(Presentation, AnEffectThatNothingShowsIsWarnedOf) {
  const auto warnings = parse(made_up_scenario("effects.fier.radius_cm = 5")).warnings;
  ASSERT_EQ(warnings.size(), 1U);
  EXPECT_THAT(to_string(warnings[0]), AllOf(HasSubstr("no type shows"), HasSubstr("fire")));
}

TEST(Presentation, ThatIsLeftOutIsDerivedFromTheRules) {
  const std::string dressed = carnival_scenario();
  const frames::Setup setup = setup_of(dressed.substr(0, dressed.find("[presentation]")));
  std::map<std::string, frames::AgentStyle> styles;
  for (const frames::AgentStyle& style : setup.agent_styles) styles[style.name] = style;
  EXPECT_EQ(styles["knight"].mesh, "cavalry");
  EXPECT_EQ(styles["archer"].mesh, "archer");
  EXPECT_EQ(styles["wisp"].mesh, "flyer");
  EXPECT_GT(styles["wisp"].relative.location.z, 0);
  // Thirty frames in its wind-up of 0.2 s.
  EXPECT_EQ(styles["knight"].clips[2].fps_x16, 150 * 16);
  for (const frames::EffectStyle& effect : setup.effect_styles) {
    EXPECT_THAT(frames::kDefaultEffectNames, testing::Contains(effect.name));
  }
}

TEST(Presentation, ATeamNamedAfterAColourWearsItAndNoOtherDoes) {
  const frames::Setup setup = setup_of("[teams.north]\n" + made_up_scenario());
  ASSERT_EQ(setup.teams.size(), 2U);
  EXPECT_EQ(setup.teams[1].name, "red");
  EXPECT_EQ(setup.teams[1].colour, frames::colour_from_rgb(0xd9412f));
  EXPECT_NE(setup.teams[0].colour, setup.teams[1].colour);
}

TEST(Presentation, SurvivesARecordingAndIsCheckedWhenItIsRead) {
  frames::Presentation presentation = parse(carnival_scenario()).presentation;
  presentation.team_colours["red"] = 0xff010203;
  presentation.types["archer"] = {.mesh = "", .height_cm = 0, .snap_cm = 7, .popups = false};
  Bytes bytes = frames::write_presentation(presentation);
  EXPECT_EQ(frames::read_presentation(bytes), presentation);
  EXPECT_EQ(frames::read_presentation({}), frames::Presentation{});

  bytes.resize(bytes.size() / 2);
  EXPECT_FALSE(frames::read_presentation(bytes));
  presentation.types["archer"].height_cm = std::numeric_limits<float>::quiet_NaN();
  EXPECT_FALSE(frames::read_presentation(frames::write_presentation(presentation)));
}

}  // namespace
}  // namespace phalanx::render::test
