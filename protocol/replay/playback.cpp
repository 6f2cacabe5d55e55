#include "protocol/replay/playback.h"

namespace phalanx::replay {
namespace {

struct Landing {
  sim::World world;
  sim::TickHashes recorded;
};

Result<Landing> land_by(Reader& reader, sim::Tick tick, const sim::WorldOptions& options) {
  const Result<std::optional<Checkpoint>> found = reader.seek(tick);
  if (!found) return tl::unexpected(found.error());
  const std::optional<Checkpoint>& checkpoint = *found;
  const Header& header = reader.header();

  auto world = checkpoint ? sim::World::restore(header.scenario, checkpoint->snapshot, options)
                          : sim::World::create(header.scenario, options);
  if (!world) return bad_file(reader.path(), world.error());
  if (checkpoint && world->tick() != checkpoint->tick) {
    return bad_file(reader.path(), "the checkpoint of tick " +
                                       std::to_string(raw(checkpoint->tick)) +
                                       " holds the world of another");
  }
  return Landing{std::move(*world), checkpoint ? checkpoint->hashes : header.hashes};
}

}  // namespace

Playback::Playback(Reader reader, sim::WorldOptions options, sim::World world,
                   sim::TickHashes hashes)
    : reader_(std::move(reader)),
      options_(std::move(options)),
      world_(std::move(world)),
      last_{{world_.tick(), {}}, hashes} {}

Result<Playback> Playback::open(const std::string& path, sim::WorldOptions options,
                                sim::Tick start_by) {
  Result<Reader> reader = Reader::open(path);
  if (!reader) return tl::unexpected(reader.error());
  Result<Landing> landing = land_by(*reader, start_by, options);
  if (!landing) return tl::unexpected(landing.error());
  return Playback(std::move(*reader), std::move(options), std::move(landing->world),
                  landing->recorded);
}

Result<bool> Playback::step() {
  Result<std::optional<TickRecord>> found = reader_.next_tick();
  if (!found) return tl::unexpected(found.error());
  std::optional<TickRecord>& record = *found;
  if (!record) return false;
  last_ = std::move(*record);
  world_.step(last_.input);
  return true;
}

Result<> Playback::seek(sim::Tick tick) {
  if (Result<> held = reader_.check_holds(tick); !held) return held;
  const std::optional<IndexEntry> checkpoint = reader_.checkpoint_by(tick);
  if (tick < world_.tick() || (checkpoint && checkpoint->tick > world_.tick())) {
    Result<Landing> landing = land_by(reader_, tick, options_);
    if (!landing) return tl::unexpected(landing.error());
    world_ = std::move(landing->world);
    last_ = {{world_.tick(), {}}, landing->recorded};
  }
  while (world_.tick() < tick) {
    if (const Result<bool> stepped = step(); !stepped) return tl::unexpected(stepped.error());
  }
  if (world_.hashes() != last_.hashes) {
    return tl::unexpected(
        Error{Error::Kind::kMismatch,
              reader_.path() + ": this build does not reproduce the hashes of tick " +
                  std::to_string(raw(tick)) + "; `phalanx verify` finds the cause"});
  }
  return {};
}

}  // namespace phalanx::replay
