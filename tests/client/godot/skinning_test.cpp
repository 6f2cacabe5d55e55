#include "client/godot/instances/skinning.h"

#include <gtest/gtest.h>

#include <stdexcept>

namespace phalanx::godot {
namespace {

constexpr std::array<Point, 1> kVertex{Point{1, 0, 0}}, kUp{Point{0, 1, 0}};
constexpr std::array kWeights{0.75F, 0.25F};

TEST(GodotSkinning, AVertexFollowsItsJointsByTheirWeightsInEveryPose) {
  const Placement rest = upright_at({}, 1);
  const std::array transforms{rest, rest, rest, upright_at({0, 4, 0}, 1)};
  const std::array joints{0, 1};
  const std::vector<PosedVertex> posed = skin({kVertex, kUp, joints, kWeights}, transforms, 2);
  ASSERT_EQ(posed.size(), 2);
  EXPECT_EQ(posed[0].position.y, 0);
  EXPECT_EQ(posed[1].position.y, 1);
  EXPECT_EQ(posed[1].position.x, 1);
  EXPECT_EQ(posed[1].normal, 127 + (254 << 8) + (127 << 16));
}

TEST(GodotSkinning, AJointThatTheSkinLacksAndUnevenArraysAreRefused) {
  const std::vector<Placement> transforms(1, upright_at({}, 1));
  const std::array joints{0, 1};
  EXPECT_THROW(skin({kVertex, kUp, joints, kWeights}, transforms, 1), std::invalid_argument);
  EXPECT_THROW(skin({kVertex, {}, {}, {}}, transforms, 1), std::invalid_argument);
  EXPECT_THROW(skin({kVertex, kUp, {}, {}}, transforms, 2), std::invalid_argument);
}

}  // namespace
}  // namespace phalanx::godot
