#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

// What libFuzzer drives. The ordinary tests run the same code on the seeds and on past findings.
namespace phalanx::fuzz {

using Bytes = std::vector<std::uint8_t>;
using Input = std::span<const std::uint8_t>;

struct Target {
  std::string_view name;
  // Whether the input got past every check. It throws when the product breaks a promise.
  bool (*run)(Input);
  // Made from the checkout's fixtures, so that they follow the formats. Each gets past every check.
  std::vector<Bytes> (*make_seeds)();
  // Optional: a mutation that knows the format, for half of the runs.
  Bytes (*mutate)(Input, std::uint32_t seed) = nullptr;
};

extern const Target kFrames;
extern const Target kMaps;
extern const Target kMessages;
extern const Target kReplays;
extern const Target kScenarios;
extern const Target kScripts;
extern const Target kSnapshots;

inline std::vector<Target> all_targets() {
  return {kFrames, kMaps, kMessages, kReplays, kScenarios, kScripts, kSnapshots};
}

Bytes read_file(const std::string& path);

}  // namespace phalanx::fuzz
