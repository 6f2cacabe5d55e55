#include <fstream>
#include <nlohmann/json.hpp>

#include "tests/bench/child.h"
#include "tests/bench/sections.h"
#include "tests/bench/war.h"
#include "tests/bench/workloads.h"

namespace phalanx::bench {
namespace {

ChildRun run_alone(const std::string& scenario_text, int ticks) {
  constexpr const char* kPath = "build/memory_bench.toml";
  std::ofstream(kPath) << scenario_text;
  return run_child({"build/bin/phalanx", "run", kPath, "--json", "--threads", "2", "--ticks",
                    std::to_string(ticks)});
}

double mean_ms_of(const ChildRun& run) {
  return nlohmann::json::parse(run.output).at("tick_ms").at("mean");
}

}  // namespace

void measure_memory(Scoreboard& scores) {
  const ChildRun usual = run_alone(war_text(kUnits), kWarTicks);
  const ChildRun huge = run_alone(war_text(10 * kUnits), kWarTicks);
  std::printf("\nThe war in `phalanx run`, on two threads\n");
  std::printf("    100,000 units: mean %6.1f ms, peak %4.0f MiB\n", mean_ms_of(usual),
              usual.peak_mib);
  std::printf("  1,000,000 units: mean %6.1f ms, peak %4.0f MiB\n", mean_ms_of(huge),
              huge.peak_mib);
  scores.at_most("war: time a unit at 1,000,000 against 100,000",
                 mean_ms_of(huge) / 10 / mean_ms_of(usual), 1.3);
  scores.at_most("war: peak MiB of 1,000,000", huge.peak_mib, 1'024);
  scores.at_most("peak MiB of 100,000, one to a block",
                 run_alone("rules_version = 2\n" + scattered_text(kUnits), kPressTicks).peak_mib,
                 400);
}

}  // namespace phalanx::bench
