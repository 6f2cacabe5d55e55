#include "protocol/replay/evidence.h"

namespace phalanx::replay {
namespace {

// Collects the way to `tick` from the last checkpoint before it, and the recording's side there.
Result<DesyncBundle> read_approach(Reader& reader, sim::Tick tick) {
  const Header& header = reader.header();
  DesyncBundle bundle{
      .scenario = header.scenario,
      .tick = tick,
      .expected = {.name = reader.path(), .build = header.build, .hashes = header.hashes}};

  Result<std::optional<Checkpoint>> start = reader.seek(tick - 1);
  if (!start) return tl::unexpected(start.error());
  sim::Tick reached{0};
  if (std::optional<Checkpoint>& checkpoint = *start; checkpoint) {
    reached = checkpoint->tick;
    bundle.checkpoint = std::move(checkpoint->snapshot);
  }
  for (; reached < tick; ++reached) {
    Result<std::optional<TickRecord>> next = reader.next_tick();
    if (!next) return tl::unexpected(next.error());
    std::optional<TickRecord>& record = *next;
    if (!record) return tl::unexpected(reader.check_holds(tick).error());
    bundle.expected.hashes = record->hashes;
    bundle.inputs.push_back(std::move(record->input));
  }

  if (reader.has_checkpoint(tick)) {
    Result<std::optional<Checkpoint>> end = reader.seek(tick);
    if (!end) return tl::unexpected(end.error());
    if (std::optional<Checkpoint>& checkpoint = *end; checkpoint) {
      bundle.expected.state = std::move(checkpoint->snapshot);
    }
  }
  return bundle;
}

std::optional<sim::World> simulate_inputs(const DesyncBundle& bundle,
                                          const sim::WorldOptions& options) {
  auto world = bundle.checkpoint ? sim::World::restore(bundle.scenario, *bundle.checkpoint, options)
                                 : sim::World::create(bundle.scenario, options);
  if (!world) return std::nullopt;
  for (const sim::TickInput& input : bundle.inputs) {
    if (input.tick != world->tick() + 1) return std::nullopt;
    world->step(input);
  }
  return std::move(*world);
}

}  // namespace

Result<DesyncSide> recorded_side(Reader& reader, sim::Tick tick, const sim::WorldOptions& options) {
  return read_approach(reader, tick).map([&](DesyncBundle bundle) {
    recover_missing_state(bundle, options);
    return std::move(bundle.expected);
  });
}

Result<DesyncBundle> bundle_against(Reader& reader, const sim::World& world) {
  return read_approach(reader, world.tick()).map([&](DesyncBundle bundle) {
    bundle.expected.name = "recording";
    bundle.actual = capture_side("verifier", world);
    return bundle;
  });
}

void recover_missing_state(DesyncBundle& bundle, const sim::WorldOptions& options) {
  if (bundle.expected.state && bundle.actual.state) return;
  const std::optional<sim::World> world = simulate_inputs(bundle, options);
  if (!world) return;
  for (DesyncSide* side : {&bundle.expected, &bundle.actual}) {
    if (side->state || side->hashes != world->hashes()) continue;
    side->state = world->snapshot();
    side->cells = world->occupied_cells(sim::bounds::kWorld);
  }
}

}  // namespace phalanx::replay
