#include <cmath>
#include <numbers>
#include <random>
#include <set>

#include "sim/math/box_tree.h"
#include "sim/math/placed_shape.h"
#include "sim/math/random.h"
#include "tests/sim/battles.h"

namespace phalanx::sim {
namespace {

TEST(FixedMath, SquareRootIsTheFloorOnBothSidesOfEverySquare) {
  for (std::int64_t root = 1; root < (std::int64_t{1} << 31); root += root / 7 + 1) {
    EXPECT_EQ(square_root(root * root), root);
    EXPECT_EQ(square_root(root * root - 1), root - 1);
  }
}

TEST(FixedMath, DivisionFloorsBelowZero) {
  EXPECT_EQ(floor_divide(-1, 100), -1);
  EXPECT_EQ(floor_divide(-100, 100), -1);
  EXPECT_EQ(floor_divide(-101, 100), -2);
  EXPECT_EQ(floor_divide(99, 100), 0);
}

TEST(FixedMath, DirectionsAndAnglesAgreeWithTrigonometry) {
  for (std::int32_t angle = 0; angle < kFullTurnQ16; angle += 37) {
    const double radians = angle * 2 * std::numbers::pi / kFullTurnQ16;
    const Vec2 direction = direction_at(angle);
    ASSERT_NEAR(direction.x, std::cos(radians) * kUnitLength, 0.51);
    ASSERT_NEAR(direction.y, std::sin(radians) * kUnitLength, 0.51);
    ASSERT_NEAR(angle_q16_of(direction), angle, 2);
  }
}

TEST(KeyedRandom, DrawsAreEvenAndDependOnEveryPartOfTheKey) {
  const Purpose purpose("test");
  std::array<int, 4> counts{};
  for (std::int32_t uid = 1; uid <= 8000; ++uid)
    ++counts.at(Random(1, Tick{1}).between(0, 3, Uid{uid}, purpose));
  for (const int count : counts) EXPECT_NEAR(count, 2000, 150);

  const std::set<std::uint32_t> draws{
      Random(1, Tick{1}).bits(Uid{1}, purpose), Random(2, Tick{1}).bits(Uid{1}, purpose),
      Random(1, Tick{2}).bits(Uid{1}, purpose), Random(1, Tick{1}).bits(Uid{2}, purpose),
      Random(1, Tick{1}).bits(Uid{1}, purpose.numbered(1))};
  EXPECT_EQ(draws.size(), 5U);
}

TEST(PlacedShape, ASweptDiscMeetsItExactlyWhenSomePointOfTheWayIsWithinReach) {
  std::mt19937 random(3);
  const auto coordinate = [&] { return static_cast<std::int32_t>(random() % 200'001) - 100'000; };
  int met = 0;
  for (int round = 0; round < 400; ++round) {
    const PlacedShape shape({coordinate(), coordinate()}, {cm(5), cm(200)}, round % 2 * cm(30),
                            round * 700);
    const Vec2 from{coordinate(), coordinate()};
    const Vec2 to{coordinate(), coordinate()};
    std::int32_t nearest = bounds::kAny.max;
    for (int step = 0; step <= 1000; ++step) {
      nearest =
          std::min(nearest, shape.offset_of(from + scale(to - from, step, 1000)).distance_subcm);
    }
    if (std::abs(nearest - cm(40)) < cm(1)) continue;
    ASSERT_EQ(shape.meets(from, to, cm(40)), nearest < cm(40)) << round;
    met += nearest < cm(40) ? 1 : 0;
  }
  EXPECT_GT(met, 50);
}

TEST(BoxTree, FindsWhatBruteForceFindsBesideFarOutliers) {
  std::mt19937 random(4);
  std::vector<Rect> boxes{Rect::around(bounds::kWorld.min, 5), Rect::around(bounds::kWorld.max, 5)};
  const auto point = [&] {
    return Vec2{static_cast<int>(random() % 90'000), -static_cast<int>(random() % 90'000)};
  };
  while (boxes.size() < 3000) boxes.push_back(Rect::around(point(), 300));
  BoxTree tree;
  tree.build(boxes);
  for (int round = 0; round < 50; ++round) {
    const Rect area = Rect::around(point(), 5000);
    std::set<std::uint32_t> expected;
    for (std::uint32_t item = 0; item < boxes.size(); ++item) {
      if (boxes[item].overlaps(area)) expected.insert(item);
    }
    std::set<std::uint32_t> found;
    tree.for_each_overlapping(area, [&](std::uint32_t item) { found.insert(item); });
    ASSERT_FALSE(expected.empty());
    ASSERT_EQ(found, expected);
  }
}

}  // namespace
}  // namespace phalanx::sim
