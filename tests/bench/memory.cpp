#include <fcntl.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <fstream>
#include <stdexcept>

#include "tests/bench/sections.h"
#include "tests/bench/workloads.h"

namespace phalanx::bench {
namespace {

double peak_mib_of_run(const std::string& scenario_text) {
  std::array<std::string, 5> words{"build/bin/phalanx", "run", "build/memory_bench.toml", "--ticks",
                                   std::to_string(kPressTicks)};
  std::ofstream(words[2]) << scenario_text;
  std::array<char*, words.size() + 1> arguments{};
  for (std::size_t index = 0; index < words.size(); ++index) arguments[index] = words[index].data();

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
  pid_t child = 0;
  const int error = posix_spawn(&child, arguments[0], &actions, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  int status = 0;
  rusage usage{};
  if (error != 0 || wait4(child, &status, 0, &usage) != child || status != 0)
    throw std::runtime_error(words[0] + " run failed");
  return static_cast<double>(usage.ru_maxrss) / 1024;
}

}  // namespace

void measure_memory(Scoreboard& scores) {
  scores.at_most("peak MiB of run: 1,000,000 in the press", peak_mib_of_run(press_text(1'000'000)),
                 600);
  scores.at_most("peak MiB of run: 100,000, one to a block",
                 peak_mib_of_run(scattered_text(kUnits)), 400);
}

}  // namespace phalanx::bench
