#include <cstdio>
#include <exception>
#include <string>
#include <vector>

#include "tests/path_bench/sections.h"

int main(int argc, char** argv) try {
  constexpr int kWalkersAMap = 100;
  const std::vector<std::string> words(argv + 1, argv + argc);
  std::setvbuf(stdout, nullptr, _IOLBF, 0);
  phalanx::bench::Scoreboard scores;
  if (words == std::vector<std::string>{"goals"}) {
    phalanx::bench::measure_goals(scores);
  } else if ((words.size() == 2 || words.size() == 3) && words[0] == "maps") {
    phalanx::bench::measure_maps(words[1], words.size() == 3 ? std::stoi(words[2]) : kWalkersAMap,
                                 scores);
  } else {
    std::fputs("usage: path_bench goals | maps FOLDER [WALKERS_A_MAP]\n", stderr);
    return 2;
  }
  scores.print();
  return scores.all_met() ? 0 : 1;
} catch (const std::exception& error) {
  std::fprintf(stderr, "path_bench: %s\n", error.what());
  return 3;
}
