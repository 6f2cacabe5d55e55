#include "protocol/replay/comparison.h"

#include <algorithm>

namespace phalanx::replay {
namespace {

std::optional<sim::TickHashes> hashes_at(std::span<const HashedTick> log, std::size_t index,
                                         sim::Tick tick) {
  if (index < log.size() && log[index].tick == tick) return log[index].hashes;
  return std::nullopt;
}

sim::Tick lowest_tick(std::span<const HashedTick> a, std::span<const HashedTick> b) {
  if (a.empty()) return b.empty() ? sim::Tick{0} : b.front().tick;
  return b.empty() ? a.front().tick : std::min(a.front().tick, b.front().tick);
}

}  // namespace

std::optional<Disagreement> first_disagreement(std::span<const HashedTick> a,
                                               std::span<const HashedTick> b) {
  const std::size_t count = std::max({a.size(), b.size(), std::size_t{1}});
  sim::Tick tick = lowest_tick(a, b);
  for (std::size_t index = 0; index < count; ++index, ++tick) {
    const Disagreement here{tick, hashes_at(a, index, tick), hashes_at(b, index, tick)};
    if (!here.a || here.a != here.b) return here;
  }
  return std::nullopt;
}

void keep_overlap(std::vector<HashedTick>& a, std::vector<HashedTick>& b) {
  if (a.empty() || b.empty()) return;
  const sim::Tick first = std::max(a.front().tick, b.front().tick);
  const sim::Tick last = std::min(a.back().tick, b.back().tick);
  if (first > last) return;  // nothing in common, which is best reported with the real ticks
  const auto is_outside = [&](const HashedTick& entry) {
    return entry.tick < first || entry.tick > last;
  };
  std::erase_if(a, is_outside);
  std::erase_if(b, is_outside);
}

Result<std::vector<HashedTick>> read_recorded_hashes(Reader& reader) {
  std::vector<HashedTick> log{{sim::Tick{0}, reader.header().hashes}};
  reader.rewind();
  return reader
      .for_each_tick([&](const TickRecord& tick) {
        log.push_back({tick.input.tick, tick.hashes});
      })
      .map([&] { return std::move(log); });
}

}  // namespace phalanx::replay
