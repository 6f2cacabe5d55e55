#include <algorithm>

#include "client/cli/commands/commands.h"
#include "client/cli/desync/desync_report.h"
#include "client/cli/offline/run_outputs.h"
#include "client/cli/offline/tick_timer.h"
#include "client/cli/output/text.h"
#include "client/cli/shared_flags.h"
#include "config/command_line/simulation_flags.h"
#include "sim/bots/all_teams.h"

namespace phalanx::cli {
namespace {

class RunCommand final : public Command {
 public:
  config::Usage usage() override {
    config::Flags flags;
    scenario_.declare(flags);
    flags.number("--ticks", kTickNumbers, last_tick_, "Stop at this tick at the latest");
    flags.toggle("--bots", bots_, "Let the built-in bot play every team");
    declare_bot_flags(flags, bot_options_);
    flags.text("--hashes", "FILE", outputs_.hashes_path, "Write each tick's hashes");
    flags.text("--dump", "FILE", outputs_.dump_path, "Write the last tick's units as CSV");
    flags.text("--record", "FILE", outputs_.record_path, "Write a recording");
    flags.toggle("--force", outputs_.force, "Let --record overwrite a file");
    flags.number("--checkpoint-ticks", {1, kTickNumbers.max}, outputs_.checkpoint_period_ticks,
                 "Ticks between the recording's snapshots (default: " +
                     std::to_string(replay::kCheckpointPeriodTicks) + ")");
    flags.toggle("--self-check", self_check_, "Snapshot, restore and compare on every tick");
    desyncs_.declare(flags);
    flags.toggle("--json", json_, "Print the result as one JSON object");
    simulation_.declare(flags);
    return {.name = "run",
            .summary = "Simulate a scenario offline, as fast as it can go",
            .example = "phalanx run config/scenarios/skirmish_1k.toml --ticks 300 --hashes a.log",
            .flags = std::move(flags)};
  }

  OrFailure<ExitStatus> run(const Context& context) override {
    const auto distinct = check_distinct_files(
        {scenario_.path()}, {outputs_.hashes_path, outputs_.dump_path, outputs_.record_path});
    if (!distinct) return tl::unexpected(distinct.error());
    OrFailure<config::LoadedScenario> loaded = scenario_.load(context);
    if (!loaded) return tl::unexpected(loaded.error());

    sim::WorldOptions options = simulation_.world_options(context.extensions);
    options.on_phase_end = [this](sim::Phase phase) { timer_.end_phase(phase); };
    auto world = sim::World::create(std::move(loaded->scenario), options);
    if (!world) return fail(ExitStatus::kBadInput, scenario_.path() + ": " + world.error());
    OrFailure<RunOutputs> outputs = RunOutputs::open(
        context, outputs_, *world, frames::write_presentation(loaded->presentation));
    if (!outputs) return tl::unexpected(outputs.error());

    const std::optional<replay::SelfCheckFailure> failure = simulate(*world, options, *outputs);
    const bool written = outputs->finish(*world);

    Verdict verdict = result_of(*world);
    if (failure) desyncs_.report(verdict, world->tick(), *failure);
    const ExitStatus status = print_verdict(context, verdict, json_);
    return verdict.passed && !written ? ExitStatus::kIoFailure : status;
  }

 private:
  std::optional<replay::SelfCheckFailure> simulate(sim::World& world,
                                                   const sim::WorldOptions& options,
                                                   RunOutputs& outputs) {
    const sim::Tick last_tick = std::min(last_tick_, sim::Tick{world.scenario().time_limit_ticks});
    replay::SelfCheck self_check(options);
    sim::TickInput input;
    while (true) {
      if (self_check_) {
        if (auto failure = self_check.check(world, input)) return failure;
      }
      if (world.tick() >= last_tick || world.outcome().finished()) return std::nullopt;

      input = bots_ ? bots::input_of_bots(world, bot_options_)
                    : sim::TickInput{.tick = world.tick() + 1};
      timer_.start_tick();
      world.step(input);
      const sim::TickHashes hashes = world.hashes();
      timer_.end_tick();
      outputs.add_tick(world, input, hashes);
    }
  }

  Verdict result_of(const sim::World& world) const {
    const std::size_t alive = world.state().units.size();
    const std::optional<std::string> winner = world.winner_name();
    const sim::TickHashes hashes = world.hashes();
    const TickTimes times = timer_.tick_times();
    const std::string simd(sim::name_of(world.simd_level()));

    Verdict verdict;
    verdict.lines = {describe(world.tick()) + ": " + (winner ? *winner + " won" : "no winner") +
                         ", " + std::to_string(alive) + " units alive",
                     describe(hashes),
                     three_decimals(times.mean_ms) + " ms a tick, p99 " +
                         three_decimals(times.p99_ms) + " (" + simd + ", --threads " +
                         std::to_string(simulation_.threads()) + ")"};
    verdict.json.add("ticks", raw(world.tick()))
        .add("units_alive", alive)
        .add("winner", winner)
        .add_hashes(hashes)
        .add("simd", simd)
        .add("threads", simulation_.threads())
        .add("tick_ms", JsonObject{}
                            .add("mean", times.mean_ms)
                            .add("p50", times.p50_ms)
                            .add("p99", times.p99_ms)
                            .add("max", times.max_ms))
        .add("phase_ms", timer_.phase_means_ms());
    return verdict;
  }

  ScenarioFlags scenario_;
  config::SimulationFlags simulation_;
  DesyncFlags desyncs_;
  RunOutputSettings outputs_;
  sim::Tick last_tick_{sim::bounds::kTick.max};
  bool bots_ = false;
  bots::Options bot_options_;
  bool self_check_ = false;
  bool json_ = false;
  TickTimer timer_;
};

}  // namespace

std::unique_ptr<Command> make_run_command() { return std::make_unique<RunCommand>(); }

}  // namespace phalanx::cli
