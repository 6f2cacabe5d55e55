#pragma once

#include "tests/bench/scoreboard.h"

// Each prints its figures, and adds its ratios to the scoreboard.
namespace phalanx::bench {

inline constexpr int kUnits = 100'000;

// The press, the battle and resting units, beside Box2D.
void measure_speed(Scoreboard& scores);
// From small armies to a million, with a plot in build/scale.svg.
void measure_scale(Scoreboard& scores);
// The worst ticks of sudden events, and a pile.
void measure_cliffs(Scoreboard& scores);
// A wall in 170 pieces beside the same wall in one, for the tick and for a fogged frame.
void measure_walls(Scoreboard& scores);
// The battle with morale, auras and a status, beside the same battle without.
void measure_studio_rules(Scoreboard& scores);
// Of `phalanx run`, as a process of its own.
void measure_memory(Scoreboard& scores);

}  // namespace phalanx::bench
