// The bot, held to its fog, against that of rules version 1. Exits with 1 if it wins too seldom.

#include <iostream>

#include "tests/sim/bots/bench/contest.h"

int main() {
  constexpr int kBattles = 100;
  constexpr int kLeastWins = 70;
  int status = 0;
  for (const int side : {0, 1}) {
    const int wins =
        phalanx::bots::wins_against_version_1(phalanx::sim::TeamId{side}, {}, kBattles);
    std::cout << "from the " << (side == 0 ? "west" : "east") << ": " << wins << " wins in "
              << kBattles << " battles; the target is " << kLeastWins << '\n';
    if (wins < kLeastWins) status = 1;
  }
  return status;
}
