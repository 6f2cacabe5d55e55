// libFuzzer's entry points. scripts/fuzz passes these in the environment:
//   FUZZ_TARGET   a target's name
//   FUZZ_SEEDS    a folder to write its seeds to, if any
//   FUZZ_SECONDS  the CPU time after which to stop, if any
// libFuzzer's own limits go by the wall clock, which says little on a busy machine.
#include <sys/time.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <cstdlib>
#include <ctime>
#include <fstream>
#include <iostream>

#include "tests/fuzz/targets/targets.h"

// NOLINTBEGIN(readability-identifier-naming): libFuzzer chose these names
extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t max_size);

namespace {

using phalanx::fuzz::Bytes;
using phalanx::fuzz::Target;

constexpr int kHangCpuSeconds = 20;

std::string setting(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

const Target& chosen_target() {
  static const Target target = [] {
    for (const Target& each : phalanx::fuzz::all_targets()) {
      if (each.name == setting("FUZZ_TARGET")) return each;
    }
    std::cerr << "fuzzer: FUZZ_TARGET names no target\n";
    std::exit(2);
  }();
  return target;
}

void write_seeds(const std::string& folder) {
  int count = 0;
  for (const Bytes& seed : chosen_target().make_seeds()) {
    std::ofstream(folder + "/seed-" + std::to_string(count++), std::ios::binary)
        .write(reinterpret_cast<const char*>(seed.data()), std::ssize(seed));
  }
}

void report_hang(int /*signal*/) {
  constexpr std::string_view kMessage = "fuzzer: this input takes too much CPU time\n";
  static_cast<void>(write(STDERR_FILENO, kMessage.data(), kMessage.size()));
  std::abort();
}

void stop_when_time_is_up() {
  static const std::string limit = setting("FUZZ_SECONDS");
  // At this signal libFuzzer prints its totals and exits with 0.
  if (!limit.empty() && std::clock() / CLOCKS_PER_SEC >= std::stol(limit)) {
    static_cast<void>(std::raise(SIGUSR1));
  }
}

}  // namespace

extern "C" int LLVMFuzzerInitialize(int* /*argc*/, char*** /*argv*/) {
  if (const std::string folder = setting("FUZZ_SEEDS"); !folder.empty()) write_seeds(folder);
  static_cast<void>(std::signal(SIGPROF, report_hang));
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const itimerval hang{.it_value = {.tv_sec = kHangCpuSeconds}};
  setitimer(ITIMER_PROF, &hang, nullptr);
  chosen_target().run({data, size});
  stop_when_time_is_up();
  return 0;
}

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size,
                                               std::size_t max_size, unsigned seed) {
  if (chosen_target().mutate == nullptr || seed % 2 == 0) {
    return LLVMFuzzerMutate(data, size, max_size);
  }
  const Bytes mutated = chosen_target().mutate({data, size}, seed);
  return std::copy_n(mutated.begin(), std::min(mutated.size(), max_size), data) - data;
}
// NOLINTEND(readability-identifier-naming)
