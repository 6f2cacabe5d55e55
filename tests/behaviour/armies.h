#pragma once

#include <string>

#include "tests/behaviour/stage.h"

// Unit types and pieces of scenario text for the tests of fighting.
namespace phalanx::behaviour {

// These tables, with the types footman, brute (hard to kill), archer (lobs 20 m), sniper (shoots
// flat for 35 m), runner (unarmed) and dummy (unarmed, with 100,000 health).
sim::Scenario battle_of(const std::string& tables, const std::vector<std::string>& overrides = {});

std::string block_of(const std::string& team, const std::string& type, Point at_cm, int size_x = 1,
                     int size_y = 1, const std::string& more_keys = "");
std::string order_to(const std::string& kind, Point to_cm);

inline const std::string kInLine = "formation = 'line'\n";
inline const std::string kHolding = "order.kind = 'hold'\n";

inline constexpr double kDummyHealth = 100'000;
inline constexpr double kBruteHealth = 3'000;

// How many of these units stand further than this from where they stood.
int count_moved(const std::vector<Point>& before, const std::vector<Point>& after, double by_cm);

// Steps to the tick, and returns the events of this kind on the way.
std::vector<sim::Event> events_until(Stage& stage, int last_tick, sim::EventKind kind);

}  // namespace phalanx::behaviour
