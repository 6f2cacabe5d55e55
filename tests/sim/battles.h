#pragma once

#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "sim/world.h"

// Short ways to write a battle and to read one. Lengths are in cm, at 30 ticks a second.
namespace phalanx::sim {

using bounds::cm;

inline constexpr TeamId kRed{0};
inline constexpr TeamId kBlue{1};

constexpr Vec2 at_cm(std::int32_t x, std::int32_t y) { return {cm(x), cm(y)}; }
constexpr std::int32_t cm_per_s(std::int32_t speed) { return cm(speed) / 30; }

UnitType footman();
UnitType armed(UnitType type, const Weapon& weapon);
Weapon sword();
Weapon bow(Delivery delivery);

// The tests run once for each version of the rules, which PHALANX_TEST_RULES_VERSION names.
std::int32_t rules_version_under_test();

// Teams red and blue, and these types.
Scenario scenario_of(std::vector<UnitType> types);
Regiment& add_block(Scenario& scenario, TeamId team, int type, Vec2 at, Vec2 size = {1, 1},
                    std::int32_t spacing_cm = 100);
Obstacle& add_wall(Scenario& scenario, Vec2 at, Vec2 size_cm, std::int32_t angle_deg = 0);

Order order_to(OrderKind kind, Vec2 to);
Order for_regiment(std::int32_t regiment, Order order);

// A small battle with every mechanic in it.
Scenario every_mechanic();

World start(const Scenario& scenario, WorldOptions options = {});
void run(World& world, int ticks);
void give(World& world, TeamId team, const Order& order);
// Returns the events of that kind on the way.
std::vector<Event> run_collecting(World& world, int ticks, EventKind kind);

Vec2 position_of(const World& world, std::int32_t uid);
// 0 for the dead.
std::int32_t health_of(const World& world, std::int32_t uid);
double distance_cm(Vec2 a, Vec2 b);
std::vector<Vec2> positions(const World& world);
Rect extent(const std::vector<Vec2>& points);
// How far the deepest pair of discs of this radius overlaps.
double worst_overlap_cm(const World& world, double radius_cm);

}  // namespace phalanx::sim
