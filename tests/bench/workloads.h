#pragma once

#include <string>

#include "tests/bench/timed_world.h"

// The benchmarks' scenarios, as the text of their files.
namespace phalanx::bench {

inline constexpr int kPressTicks = 150;

// Pairs of unarmed regiments of 1,000 that are ordered through each other.
std::string press_text(int units);
// The same regiments with no orders.
std::string resting_text(int units);
// The press, with a giant that wades through one pair of regiments.
std::string giant_text(int units);
// One unit in each block of the grid, all on the march.
std::string scattered_text(int units);
std::string pile_text(int units);

// Lines of swordsmen with archers behind them, which meet in the first second and fight on.
std::string battle_text(int units);
inline constexpr int kBattleWarmUpTicks = 60;
inline constexpr int kBattleTicks = 200;

sim::Scenario compile(const std::string& text);

Times time_press(const std::string& text, std::size_t threads);

}  // namespace phalanx::bench
