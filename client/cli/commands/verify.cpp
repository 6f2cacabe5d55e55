#include "client/cli/commands/commands.h"
#include "client/cli/desync/desync_report.h"
#include "client/cli/output/text.h"
#include "client/cli/report/report_flag.h"
#include "client/cli/shared_flags.h"
#include "config/command_line/simulation_flags.h"
#include "protocol/replay/evidence.h"
#include "protocol/replay/hash_log.h"
#include "protocol/replay/playback.h"

namespace phalanx::cli {
namespace {

class VerifyCommand final : public Command {
 public:
  config::Usage usage() override {
    config::Flags flags;
    flags.argument("FILE", path_, "A recording");
    flags.number("--from", kTickNumbers, first_tick_, "Seek to this tick, and check from there");
    flags.number("--ticks", kTickNumbers, last_tick_, "Stop at this tick at the latest");
    flags.text("--hashes", "FILE", hashes_path_, "Write each tick's hashes as simulated here");
    flags.toggle("--self-check", self_check_, "Snapshot, restore and compare on every tick");
    report_.declare(flags);
    desyncs_.declare(flags);
    results_.declare(flags);
    simulation_.declare(flags);
    return {.name = "verify",
            .summary = "Simulate a recording again and check every hash",
            .example = "phalanx verify match.phx --from 9000 --junit verify.xml",
            .flags = std::move(flags)};
  }

  OrFailure<ExitStatus> run(const Context& context) override {
    return check_distinct_files({path_}, {hashes_path_, results_.junit_path(), report_.path()})
        .and_then(
            [&] { return results_.report(context, "phalanx.verify", path_, verify(context)); })
        .map([&](ExitStatus status) {
          return status == ExitStatus::kSuccess && !is_reported_ ? ExitStatus::kIoFailure : status;
        });
  }

 private:
  OrFailure<Verdict> verify(const Context& context) {
    if (first_tick_ > sim::Tick{} && !report_.path().empty()) {
      return fail(ExitStatus::kBadInput,
                  "--report follows a battle from its start, so it cannot go with --from");
    }
    if (last_tick_ < first_tick_) return fail(ExitStatus::kBadInput, "--ticks is before --from");
    const sim::WorldOptions options = simulation_.world_options(context.extensions);
    auto playback = replay::Playback::open(path_, options, first_tick_);
    if (!playback) return fail(playback.error());
    if (const auto warning = playback->reader().warning()) context.warn(*warning);
    if (const auto held = playback->reader().check_holds(first_tick_); !held) {
      return fail(held.error());
    }

    const auto started =
        report_.start(context, playback->world(), playback->reader().header().presentation);
    if (!started) return tl::unexpected(started.error());
    auto log = replay::HashLogWriter::create(hashes_path_);
    if (!log) return fail(log.error());
    replay::Result<Verdict> verdict = follow(*playback, options, *log);
    if (!verdict) return fail(verdict.error());
    if (const auto flushed = log->flush(); !flushed) return fail(flushed.error());
    is_reported_ = report_.finish(context, playback->world(), *verdict);
    return std::move(*verdict);
  }

  // The ticks between the checkpoint and --from are checked too, but not logged.
  replay::Result<Verdict> follow(replay::Playback& playback, const sim::WorldOptions& options,
                                 replay::HashLogWriter& log) {
    const sim::World& world = playback.world();
    replay::SelfCheck self_check(options);
    for (bool more = true; more;) {
      const sim::TickHashes hashes = world.hashes();
      if (world.tick() >= first_tick_) {
        const replay::Result<> logged = log.write(world.tick(), hashes);
        if (!logged) return tl::unexpected(logged.error());
      }
      if (hashes != playback.recorded_hashes()) return mismatch(playback);
      if (const auto failure =
              self_check_ ? self_check.check(world, playback.input()) : std::nullopt) {
        Verdict verdict = reached(playback, false);
        desyncs_.report(verdict, world.tick(), *failure);
        return verdict;
      }

      const replay::Result<bool> stepped = world.tick() < last_tick_ ? playback.step() : false;
      if (!stepped) return tl::unexpected(stepped.error());
      more = *stepped;
      if (more) report_.add_tick(world, playback.input());
    }
    Verdict verdict = reached(playback, true);
    verdict.lines = {path_ + ": verified from " + describe(first_tick_) + " to " +
                     describe(world.tick()) + ": " + describe(world.hashes())};
    return verdict;
  }

  replay::Result<Verdict> mismatch(replay::Playback& playback) const {
    return replay::bundle_against(playback.reader(), playback.world())
        .map([&](const replay::DesyncBundle& bundle) {
          Verdict verdict = reached(playback, false);
          desyncs_.report(verdict, path_ + ": desync at " + describe(bundle.tick), bundle);
          return verdict;
        });
  }

  static Verdict reached(const replay::Playback& playback, bool verified) {
    Verdict verdict;
    verdict.json.add("ticks", raw(playback.world().tick()))
        .add_hashes(playback.world().hashes())
        .add("verified", verified)
        .add("cut_short", playback.reader().warning().has_value());
    return verdict;
  }

  std::string path_;
  std::string hashes_path_;
  sim::Tick first_tick_{0};
  sim::Tick last_tick_{sim::bounds::kTick.max};
  bool self_check_ = false;
  config::SimulationFlags simulation_;
  DesyncFlags desyncs_;
  VerdictFlags results_;
  ReportFlag report_;
  bool is_reported_ = true;
};

}  // namespace

std::unique_ptr<Command> make_verify_command() { return std::make_unique<VerifyCommand>(); }

}  // namespace phalanx::cli
