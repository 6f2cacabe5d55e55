#include <algorithm>

#include "client/cli/commands/commands.h"
#include "client/cli/desync/desync_report.h"
#include "client/cli/offline/run_outputs.h"
#include "client/cli/offline/tick_timer.h"
#include "client/cli/orders/comparison.h"
#include "client/cli/output/text.h"
#include "client/cli/report/report_flag.h"
#include "client/cli/shared_flags.h"
#include "config/command_line/simulation_flags.h"
#include "protocol/wire/text.h"
#include "sim/bots/all_teams.h"

namespace phalanx::cli {
namespace {

constexpr std::int64_t kMostRefusalsShown = 10;
constexpr std::int64_t kMostMessagesShown = 10'000;

class RunCommand final : public Command {
 public:
  config::Usage usage() override {
    config::Flags flags;
    scenario_.declare(flags);
    flags.number("--ticks", kTickNumbers, last_tick_, "Stop at this tick at the latest");
    flags.toggle("--bots", bots_, "Let the built-in bot play every team");
    declare_bot_flags(flags, bot_options_);
    declare_orders_flag(flags, orders_path_);
    report_.declare(flags);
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
            .example =
                "phalanx run config/scenarios/skirmish_1k.toml --ticks 300 --hashes a.log\n"
                "phalanx run patched.toml --orders match.phx --report patched.html",
            .flags = std::move(flags)};
  }

  OrFailure<ExitStatus> run(const Context& context) override {
    OrFailure<config::LoadedScenario> loaded =
        check_one_commander(orders_path_, bots_).and_then([&] { return scenario_.load(context); });
    if (!loaded) return tl::unexpected(loaded.error());
    loaded->files.push_back(orders_path_);
    const auto distinct = check_distinct_files(
        loaded->files,
        {outputs_.hashes_path, outputs_.dump_path, outputs_.record_path, report_.path()});
    if (!distinct) return tl::unexpected(distinct.error());

    sim::WorldOptions options = simulation_.world_options(context.extensions);
    options.on_phase_end = [this](sim::Phase phase) { timer_.end_phase(phase); };
    auto world = sim::World::create(std::move(loaded->scenario), options);
    if (!world) return fail(ExitStatus::kBadInput, scenario_.path() + ": " + world.error());
    OrFailure<RunOutputs> outputs =
        read_orders(context, *world)
            .and_then([&] { return report_.start(*world, loaded->presentation); })
            .and_then([&] {
              return RunOutputs::open(context, outputs_, *world,
                                      frames::write_presentation(loaded->presentation));
            });
    if (!outputs) return tl::unexpected(outputs.error());

    const std::optional<replay::SelfCheckFailure> failure =
        simulate(context, *world, options, *outputs);
    const bool written = outputs->finish(*world);

    Verdict verdict = result_of(*world);
    const std::optional<Comparison> comparison = compare(context, *world, verdict);
    const bool reported =
        report_.finish(context, *world, verdict, comparison ? &*comparison : nullptr);
    if (failure) desyncs_.report(verdict, world->tick(), *failure);
    const ExitStatus status = print_verdict(context, verdict, json_);
    if (!verdict.passed) return status;
    return check_rules_held(*world).map(
        [&] { return written && reported ? status : ExitStatus::kIoFailure; });
  }

 private:
  OrFailure<void> read_orders(const Context& context, const sim::World& world) {
    if (orders_path_.empty()) return {};
    const sim::Scenario& scenario = world.scenario();
    std::optional<double> most_s;
    if (last_tick_) most_s = static_cast<double>(raw(*last_tick_)) / scenario.tick_rate_hz;
    OrFailure<RecordedBattle> played = RecordedBattle::play(
        context, orders_path_, simulation_.world_options(context.extensions), most_s);
    if (!played) return tl::unexpected(played.error());

    const RecordedBattle& recorded = recorded_.emplace(std::move(*played));
    replay_.emplace(recorded, world);
    if (!last_tick_) last_tick_ = recorded.last_tick_in(scenario);
    if (recorded.scenario.seed != scenario.seed) {
      context.warn("the seeds differ, so chance does too; --set seed=" +
                   std::to_string(recorded.scenario.seed) + " gives the recording's");
    }
    return {};
  }

  std::optional<replay::SelfCheckFailure> simulate(const Context& context, sim::World& world,
                                                   const sim::WorldOptions& options,
                                                   RunOutputs& outputs) {
    const sim::Tick time_limit{world.scenario().time_limit_ticks};
    const sim::Tick last_tick = std::min(last_tick_.value_or(time_limit), time_limit);
    replay::SelfCheck self_check(options);
    sim::TickInput input;
    note_hashes(world.tick(), world.hashes());
    tell_messages(context, world);
    while (true) {
      if (self_check_) {
        if (auto failure = self_check.check(world, input)) return failure;
      }
      if (world.tick() >= last_tick || world.outcome().finished()) return std::nullopt;

      input = next_input(world);
      timer_.start_tick();
      world.step(input);
      const sim::TickHashes hashes = world.hashes();
      timer_.end_tick();
      outputs.add_tick(world, input, hashes);
      report_.add_tick(world, input);
      if (replay_) replay_->note_step(world, input);
      note_hashes(world.tick(), hashes);
      tell_refusals(context, world);
      tell_messages(context, world);
    }
  }

  sim::TickInput next_input(const sim::World& world) {
    if (replay_) return replay_->next_input(world);
    return bots_ ? bots::input_of_bots(world, bot_options_)
                 : sim::TickInput{.tick = world.tick() + 1};
  }

  void note_hashes(sim::Tick tick, sim::TickHashes hashes) {
    if (!recorded_ || first_different_tick_ || raw(tick) >= std::ssize(recorded_->hashes)) return;
    if (hashes != recorded_->hashes[raw(tick)]) first_different_tick_ = tick;
  }

  void tell_refusals(const Context& context, const sim::World& world) {
    for (const sim::Refusal& refusal : world.game().refusals()) {
      if (++refusals_ > kMostRefusalsShown) continue;
      context.warn(printable(describe(world.tick()) + ": " +
                             world.scenario().team(refusal.team).name + "'s " +
                             std::string(traits_of(refusal.kind).name) +
                             " order failed: " + refusal.reason) +
                   (refusals_ == kMostRefusalsShown ? "; further ones are only counted" : ""));
    }
  }

  void tell_messages(const Context& context, const sim::World& world) {
    for (const sim::Message& message : world.game().messages()) {
      if (++messages_ == kMostMessagesShown + 1) context.warn("further messages are not shown");
      if (messages_ > kMostMessagesShown) return;
      const std::string to =
          message.team ? "to " + world.scenario().team(*message.team).name + ": " : "";
      context.err << describe(world.tick()) + ": " + wire::printable_line(to + message.text) + '\n';
    }
  }

  std::optional<Comparison> compare(const Context& context, const sim::World& world,
                                    Verdict& verdict) {
    if (!recorded_ || !replay_) return std::nullopt;
    Comparison comparison{*recorded_, BattleResult(world), replay_->finish(world),
                          first_different_tick_};
    for (const std::string& doubt : comparison.orders.doubts) context.warn(doubt);
    verdict.lines.emplace_back();
    for (const auto& lines : {aligned_lines(comparison.table()), comparison.order_lines()}) {
      verdict.lines.insert(verdict.lines.end(), lines.begin(), lines.end());
    }
    verdict.json.add("comparison", comparison.json());
    return comparison;
  }

  Verdict result_of(const sim::World& world) const {
    const std::size_t alive = world.state().units.size();
    const BattleResult result(world);
    const TickSummary times = timer_.summary();
    const std::string simd(sim::name_of(world.simd_level()));

    Verdict verdict;
    verdict.lines = {
        describe(world.tick()) + ": " + (result.winner ? *result.winner + " won" : "no winner") +
            (result.reason.empty() ? "" : " (" + result.reason + ")") + ", " +
            std::to_string(alive) + " units alive",
        describe(result.hashes),
        three_decimals(times.mean_ms) + " ms a tick, p99 " + three_decimals(times.p99_ms) + " (" +
            simd + ", --threads " + std::to_string(simulation_.threads()) + ")"};
    if (refusals_ > 0) verdict.lines.push_back("orders that failed: " + std::to_string(refusals_));
    verdict.json.add("ticks", raw(world.tick()))
        .add("units_alive", alive)
        .add("winner", result.winner)
        .add("ending", result.ending)
        .add("reason", result.reason)
        .add("orders_failed", refusals_)
        .add_hashes(result.hashes)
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
  ReportFlag report_;
  std::string orders_path_;
  std::optional<sim::Tick> last_tick_;
  bool bots_ = false;
  bots::Options bot_options_;
  bool self_check_ = false;
  bool json_ = false;

  TickTimer timer_;
  std::optional<RecordedBattle> recorded_;
  std::optional<OrderReplay> replay_;
  std::optional<sim::Tick> first_different_tick_;
  std::int64_t refusals_ = 0;
  std::int64_t messages_ = 0;
};

}  // namespace

std::unique_ptr<Command> make_run_command() { return std::make_unique<RunCommand>(); }

}  // namespace phalanx::cli
