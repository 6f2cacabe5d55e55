#include <algorithm>
#include <array>
#include <cstdio>
#include <exception>
#include <string_view>
#include <vector>

#include "tests/bench/overlap.h"
#include "tests/bench/sections.h"
#include "tests/bench/timed_world.h"
#include "tests/bench/workloads.h"

namespace phalanx::bench {
namespace {

struct Section {
  std::string_view name;
  void (*measure)(Scoreboard&);
};

void check_overlap(Scoreboard& scores) {
  for (const char* top : {"rules_version = 1\n", "rules_version = 2\n"}) {
    TimedWorld press(compile(top + press_text(8'000)), 1);
    score_overlap(measure_overlap(press.run(kPressTicks).world()), scores);
  }
}

// Memory comes first, since a child's peak counts that of its parent at the time.
constexpr std::array<Section, 8> kSections{{{"memory", measure_memory},
                                            {"war", measure_war},
                                            {"press", measure_press},
                                            {"scale", measure_scale},
                                            {"cliffs", measure_cliffs},
                                            {"walls", measure_walls},
                                            {"rules", measure_studio_rules},
                                            {"overlap", check_overlap}}};

int run(const std::vector<std::string_view>& names) {
  const auto is_known = [](std::string_view name) {
    return std::ranges::count(kSections, name, &Section::name) > 0;
  };
  if (names.empty() || !std::ranges::all_of(names, is_known)) {
    std::fputs(
        "usage: speed_bench (memory | war | press | scale | cliffs | walls | rules | overlap)...\n",
        stderr);
    return 2;
  }
  std::setvbuf(stdout, nullptr, _IOLBF, 0);
  Scoreboard scores;
  for (const Section& section : kSections) {
    if (std::ranges::count(names, section.name) > 0) section.measure(scores);
  }
  scores.print();
  return scores.all_met() ? 0 : 1;
}

}  // namespace
}  // namespace phalanx::bench

int main(int argc, char** argv) try {
  return phalanx::bench::run({argv + 1, argv + argc});
} catch (const std::exception& error) {
  std::fprintf(stderr, "speed_bench: %s\n", error.what());
  return 3;
}
