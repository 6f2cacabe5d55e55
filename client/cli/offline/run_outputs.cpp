#include "client/cli/offline/run_outputs.h"

#include "client/cli/offline/unit_dump.h"
#include "protocol/replay/build_info.h"

namespace phalanx::cli {

template <class File, class Write>
void RunOutputs::write_to(std::optional<File>& file, const Write& write) {
  if (!file) return;
  if (const replay::Result<> written = write(*file); !written) {
    context_->warn(written.error().message + "; nothing more goes to this file");
    file.reset();
    complete_ = false;
  }
}

OrFailure<RunOutputs> RunOutputs::open(const Context& context, const RunOutputSettings& settings,
                                       const sim::World& world, replay::Bytes presentation) {
  // A refusal comes before anything is overwritten, and the recording is made last, so that a
  // mistyped path leaves nothing in the way of the next attempt.
  const bool records = !settings.record_path.empty();
  if (records && !settings.force) {
    if (const auto vacant = replay::check_vacant(settings.record_path); !vacant) {
      return fail(vacant.error());
    }
  }

  RunOutputs outputs(context, settings.checkpoint_period_ticks);
  auto hash_log = replay::HashLogWriter::create(settings.hashes_path);
  if (!hash_log) return fail(hash_log.error());
  outputs.hash_log_ = std::move(*hash_log);

  if (!settings.dump_path.empty()) {
    auto dump =
        replay::OutputFile::open(settings.dump_path, replay::OutputFile::IfExists::kOverwrite);
    if (!dump) return fail(dump.error());
    outputs.dump_ = std::move(*dump);
  }

  const sim::TickHashes hashes = world.hashes();
  if (records) {
    auto recording = replay::Writer::create(settings.record_path, settings.force,
                                            {.scenario = world.scenario(),
                                             .hashes = hashes,
                                             .presentation = std::move(presentation),
                                             .build = replay::describe_build(world.simd_level())});
    if (!recording) return fail(recording.error());
    outputs.recording_ = std::move(*recording);
  }
  outputs.write_to(outputs.hash_log_, [&](auto& log) { return log.write(world.tick(), hashes); });
  return outputs;
}

void RunOutputs::add_tick(const sim::World& world, const sim::TickInput& input,
                          sim::TickHashes hashes) {
  write_to(hash_log_, [&](auto& log) { return log.write(input.tick, hashes); });
  write_to(recording_, [&](auto& file) { return file.write_tick(input, hashes); });
  if (raw(input.tick) % checkpoint_period_ticks_ == 0) {
    write_to(recording_,
             [&](auto& file) { return file.write_checkpoint(world.snapshot(), hashes); });
  }
}

bool RunOutputs::finish(const sim::World& world) {
  write_to(hash_log_, [](auto& log) { return log.flush(); });
  // With the last world in them, any two recordings of one length can be compared by field.
  write_to(recording_,
           [&](auto& file) { return file.write_checkpoint(world.snapshot(), world.hashes()); });
  write_to(recording_, [](auto& file) { return file.finish(); });
  write_to(dump_, [&](auto& file) { return file.write(dump_units(world)); });
  write_to(dump_, [](auto& file) { return file.close(); });
  return complete_;
}

}  // namespace phalanx::cli
