#include "client/cli/desync/recording_diff.h"

#include "client/cli/desync/desync_report.h"
#include "client/cli/output/text.h"
#include "protocol/replay/evidence.h"

namespace phalanx::cli {
namespace {

using replay::Reader;
using replay::Result;

bool have_same_rules(sim::Scenario a, const sim::Scenario& b) {
  a.name = b.name;  // neither of these two reaches a hash
  a.grid.block_cells = b.grid.block_cells;
  return a == b;
}

Result<std::optional<sim::Tick>> first_different_input(Reader& a, Reader& b, sim::Tick last) {
  a.rewind();
  b.rewind();
  for (sim::Tick tick{1}; tick <= last; ++tick) {
    const auto in_a = a.next_tick();
    if (!in_a) return tl::unexpected(in_a.error());
    const auto in_b = b.next_tick();
    if (!in_b) return tl::unexpected(in_b.error());
    const std::optional<replay::TickRecord>& record_a = *in_a;
    const std::optional<replay::TickRecord>& record_b = *in_b;
    if (!record_a || !record_b || record_a->input != record_b->input) return tick;
  }
  return std::nullopt;
}

std::optional<sim::Tick> next_common_checkpoint(const Reader& a, const Reader& b, sim::Tick from) {
  for (const replay::IndexEntry& entry : a.checkpoints()) {
    if (entry.tick >= from && b.has_checkpoint(entry.tick)) return entry.tick;
  }
  return std::nullopt;
}

struct SidesAtTick {
  sim::Tick tick;
  replay::DesyncSide a;
  replay::DesyncSide b;

  bool have_states() const { return a.state && b.state; }
};

Result<SidesAtTick> sides_at(Reader& a, Reader& b, sim::Tick tick,
                             const sim::WorldOptions& options) {
  Result<replay::DesyncSide> side_a = replay::recorded_side(a, tick, options);
  if (!side_a) return tl::unexpected(side_a.error());
  Result<replay::DesyncSide> side_b = replay::recorded_side(b, tick, options);
  if (!side_b) return tl::unexpected(side_b.error());
  return SidesAtTick{tick, std::move(*side_a), std::move(*side_b)};
}

}  // namespace

Result<> explain_recordings(Verdict& verdict, Reader& a, Reader& b, sim::Tick tick,
                            const sim::WorldOptions& options) {
  const Result<std::optional<sim::Tick>> found = first_different_input(a, b, tick);
  if (!found) return tl::unexpected(found.error());
  const bool same_rules = have_same_rules(a.header().scenario, b.header().scenario);
  verdict.json.add("same_scenario", same_rules).add("same_orders", !found->has_value());
  if (!same_rules) verdict.lines.emplace_back("their scenarios differ");
  if (const std::optional<sim::Tick>& orders_tick = *found; orders_tick) {
    verdict.lines.push_back("their orders differ from " + describe(*orders_tick));
  }

  Result<SidesAtTick> sides = sides_at(a, b, tick, options);
  if (!sides) return tl::unexpected(sides.error());
  if (!sides->have_states()) {
    verdict.lines.push_back("this build cannot reproduce both worlds of " + describe(tick) +
                            "; `phalanx verify` one recording with the other's build for a bundle");
    if (const std::optional<sim::Tick> later = next_common_checkpoint(a, b, tick)) {
      sides = sides_at(a, b, *later, options);
      if (!sides) return tl::unexpected(sides.error());
      verdict.lines.push_back("their next snapshots, of " + describe(*later) + ":");
    }
  }
  verdict.json.add("compared_tick", raw(sides->tick));
  add_explanation(verdict, sides->a, sides->b, a.header().scenario);
  return {};
}

}  // namespace phalanx::cli
