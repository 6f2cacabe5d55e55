#include "client/cli/commands/commands.h"
#include "client/cli/sweep/outputs.h"
#include "client/cli/sweep/runner.h"

namespace phalanx::cli {
namespace {

class SweepCommand final : public Command {
 public:
  config::Usage usage() override {
    config::Flags flags;
    request_.scenario.declare(flags);
    declare_grid(flags);
    flags.number("--ticks", kTickNumbers, request_.last_tick,
                 "Stop each battle at this tick at the latest");
    flags.toggle("--bots", request_.bots, "Let the built-in bot play every team");
    declare_bot_flags(flags, request_.bot_options);
    declare_orders_flag(flags, request_.orders_path);
    outputs_.declare(flags);
    simulation_.declare(flags);
    return {.name = "sweep",
            .summary = "Play a scenario over many seeds and settings, and report who wins",
            .example =
                "phalanx sweep config/scenarios/skirmish_1k.toml --seeds 50 "
                "--vary types.archer.weapon.damage=6..14:2",
            .flags = std::move(flags)};
  }

  OrFailure<ExitStatus> run(const Context& context) override {
    const OrFailure<sweep::Plan> plan =
        sweep::Plan::make(context, request_, simulation_.world_options(context.extensions));
    if (!plan) return tl::unexpected(plan.error());
    const auto distinct = check_distinct_files({plan->files().begin(), plan->files().end()},
                                               {outputs_.csv_path(), outputs_.report_path()});
    if (!distinct) return tl::unexpected(distinct.error());
    OrFailure<sweep::ResultsFile> file = outputs_.open(plan->identity());
    if (!file) return tl::unexpected(file.error());

    const OrFailure<int> signal = play_missing_battles(context, *plan, shard_, simulation_, *file);
    if (!signal) return tl::unexpected(signal.error());
    OrFailure<ExitStatus> status = outputs_.finish(context, *file, plan->recorded_result());
    if (!status || *signal == 0) return status;
    context.err << "interrupted; the same command goes on from here\n";
    return static_cast<ExitStatus>(kSignalStatusBase + *signal);
  }

 private:
  void declare_grid(config::Flags& flags) {
    const auto store_seeds = [this](const std::string& text) {
      return sweep::parse_seeds(text).map([this](sweep::Seeds seeds) { request_.seeds = seeds; });
    };
    const auto store_axis = [this](const std::string& text) {
      return sweep::parse_axis(text).map(
          [this](const sweep::Axis& axis) { request_.axes.push_back(axis); });
    };
    const auto store_shard = [this](const std::string& text) {
      return sweep::parse_shard(text).map([this](sweep::Shard shard) { shard_ = shard; });
    };
    flags.custom("--seeds", "N|FIRST..LAST", store_seeds,
                 "The seeds to play at each setting; N means 1..N (default: " +
                     std::to_string(sweep::Seeds{}.count) + ")");
    flags
        .custom("--vary", "KEY=VALUES", store_axis,
                "Try a key at A,B,C or FROM..TO:STEP; repeat it to make a grid")
        .arity = config::Flag::Arity::kMany;
    flags.custom("--shard", "I/N", store_shard, "Play only part I of N, counting from 0");
  }

  sweep::Request request_;
  sweep::Shard shard_;
  sweep::OutputFlags outputs_;
  config::SimulationFlags simulation_;
};

}  // namespace

std::unique_ptr<Command> make_sweep_command() { return std::make_unique<SweepCommand>(); }

}  // namespace phalanx::cli
