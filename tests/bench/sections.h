#pragma once

#include "tests/bench/scoreboard.h"

// Each prints its figures, and adds its ratios to the scoreboard.
namespace phalanx::bench {

inline constexpr int kUnits = 100'000;

// The war beside Box2D, a bare field, a map and one thread.
void measure_war(Scoreboard& scores);
// The press under each rules version, beside Box2D and resting units.
void measure_press(Scoreboard& scores);
// The largest war that holds 30 Hz, with a plot in build/scale.svg.
void measure_scale(Scoreboard& scores);
// The worst ticks of sudden events, and a pile.
void measure_cliffs(Scoreboard& scores);
// A wall in 170 pieces beside the same wall in one, for the tick and for a fogged frame.
void measure_walls(Scoreboard& scores);
// The battle with morale, auras and a status, beside the same battle without.
void measure_studio_rules(Scoreboard& scores);
// The war of a million, and other peaks of memory, in `phalanx run` as a process of its own.
void measure_memory(Scoreboard& scores);

}  // namespace phalanx::bench
