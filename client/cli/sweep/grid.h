#pragma once

#include <cstdint>
#include <string>
#include <tl/expected.hpp>
#include <vector>

// What --vary, --seeds and --shard say.
namespace phalanx::cli::sweep {

inline constexpr std::int64_t kMaxSettings = 10'000;
inline constexpr std::int64_t kMaxBattles = 1'000'000;

// A key of the scenario and the values to try, each as --set would take it.
struct Axis {
  std::string key;
  std::vector<std::string> values;
};

struct Seeds {
  std::int64_t first = 1;
  std::int64_t count = 20;
};

struct Shard {
  std::int64_t index = 0;
  std::int64_t count = 1;

  // Its battles are first(battles) up to, but not including, end(battles).
  std::int64_t first(std::int64_t battles) const { return battles * index / count; }
  std::int64_t end(std::int64_t battles) const { return battles * (index + 1) / count; }
};

// KEY=A,B,C, where an item may be FROM..TO or FROM..TO:STEP.
tl::expected<Axis, std::string> parse_axis(const std::string& text);
// N, for 1 to N, or FIRST..LAST.
tl::expected<Seeds, std::string> parse_seeds(const std::string& text);
// I/N, with I from 0.
tl::expected<Shard, std::string> parse_shard(const std::string& text);

}  // namespace phalanx::cli::sweep
