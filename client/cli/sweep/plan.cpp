#include "client/cli/sweep/plan.h"

#include <algorithm>
#include <set>
#include <utility>

#include "client/cli/orders/order_replay.h"
#include "client/cli/output/text.h"
#include "protocol/lockstep/codec.h"
#include "protocol/replay/hash_log.h"
#include "sim/bots/all_teams.h"
#include "sim/state/xxh3.h"

namespace phalanx::cli::sweep {
namespace {

// Gives the number of settings.
OrFailure<std::int64_t> check_request(const Request& request) {
  std::set<std::string> keys;
  std::int64_t settings = 1;
  for (const Axis& axis : request.axes) {
    if (!keys.insert(axis.key).second) {
      return fail(ExitStatus::kBadInput, "--vary: " + axis.key + " is varied twice");
    }
    settings *= std::ssize(axis.values);
    if (settings > kMaxSettings) {
      return fail(ExitStatus::kBadInput,
                  "--vary: the grid has over " + std::to_string(kMaxSettings) + " settings");
    }
  }
  if (settings * request.seeds.count > kMaxBattles) {
    return fail(ExitStatus::kBadInput, "the sweep has over " + std::to_string(kMaxBattles) +
                                           " battles; split its --seeds into ranges");
  }
  const auto sets_seed = [](const std::string& text) { return text.starts_with("seed="); };
  if (keys.contains("seed") || std::ranges::any_of(request.scenario.overrides(), sets_seed)) {
    return fail(ExitStatus::kBadInput, "a sweep takes its seeds from --seeds, as in --seeds 7..9");
  }
  return check_one_commander(request.orders_path, request.bots).map([&] { return settings; });
}

std::string sight_flag_of(const Request& request) {
  return request.bots && request.bot_options.sees_through_fog ? " --bot-sees-all" : "";
}

}  // namespace

OrFailure<Plan> Plan::make(const Context& context, Request request,
                           const sim::WorldOptions& options) {
  const OrFailure<std::int64_t> settings = check_request(request);
  if (!settings) return tl::unexpected(settings.error());

  Plan plan(std::move(request));
  for (const Axis& axis : plan.request_.axes) plan.identity_.keys.push_back(axis.key);
  std::set<std::string> warnings;
  for (std::int64_t setting = 0; setting < *settings; ++setting) {
    const std::string command = plan.rerun_command({.values = plan.values_at(setting)});
    if (command != printable(command)) {
      return fail(ExitStatus::kBadInput, "a row cannot hold a control character: " + command);
    }
    auto loaded = plan.request_.scenario.load_with(plan.overrides_at(setting), context.extensions);
    if (!loaded) return fail(loaded.error());
    for (const config::Diagnostic& warning : loaded->warnings) {
      if (warnings.insert(to_string(warning)).second) context.warn(to_string(warning));
    }
    plan.files_.insert(loaded->files.begin(), loaded->files.end());
    loaded->scenario.seed = 0;  // the file's own is no part of the sweep's identity
    plan.add_setting(std::move(loaded->scenario));
  }
  if (const std::string& path = plan.request_.orders_path; !path.empty()) {
    OrFailure<RecordedBattle> recorded = RecordedBattle::play(context, path, options);
    if (!recorded) return tl::unexpected(recorded.error());
    plan.files_.insert(path);
    plan.recorded_.emplace(std::move(*recorded));
  }
  plan.identify();
  return plan;
}

void Plan::add_setting(sim::Scenario scenario) {
  std::optional<sim::Map> map = std::exchange(scenario.map, std::nullopt);
  map_of_setting_.push_back(std::ranges::find(maps_, map) - maps_.begin());
  if (map_of_setting_.back() == maps_.size()) maps_.push_back(std::move(map));
  scenarios_.push_back(std::move(scenario));
}

sim::Scenario Plan::scenario_at(std::int64_t setting) const {
  sim::Scenario scenario = scenarios_[setting];
  scenario.map = maps_[map_of_setting_[setting]];
  return scenario;
}

// The id covers what decides the rows, and no path: shards may run on different machines.
// More seeds only add battles after the others, so their count is not in it.
void Plan::identify() {
  std::uint64_t id = 0;
  const auto mix = [&id](const auto& bytes) {
    id = XXH3_64bits_withSeed(bytes.data(), bytes.size(), id);
  };
  mix(std::to_string(request_.seeds.first) + " " +
      (request_.last_tick ? describe(*request_.last_tick) : "") + (request_.bots ? " bots" : "") +
      sight_flag_of(request_));
  for (const Axis& axis : request_.axes) {
    mix(axis.key);
    for (const std::string& value : axis.values) mix(value);
  }
  for (std::int64_t setting = 0; setting < std::ssize(scenarios_); ++setting) {
    const sim::Scenario scenario = scenario_at(setting);
    mix(lockstep::encode_scenario(scenario));
    for (const std::string& name : scenario.alliances) {
      if (std::ranges::count(identity_.alliances, name) == 0) identity_.alliances.push_back(name);
    }
  }
  if (recorded_) {
    mix(lockstep::encode_scenario(recorded_->scenario));
    mix(describe(recorded_->result.tick));
    for (const RecordedOrder& order : recorded_->orders) {
      mix(lockstep::encode_tick_input({order.tick, {order.given}}));
    }
  }
  identity_.has_orders = recorded_.has_value();
  identity_.scenario_name = scenarios_.front().name;
  identity_.battles = std::ssize(scenarios_) * request_.seeds.count;
  identity_.id = replay::format_hash(id);
}

// The last key changes fastest.
std::vector<std::string> Plan::values_at(std::int64_t setting) const {
  std::vector<std::string> values(request_.axes.size());
  for (std::size_t axis = values.size(); axis-- > 0;) {
    const std::vector<std::string>& choices = request_.axes[axis].values;
    values[axis] = choices[setting % std::ssize(choices)];
    setting /= std::ssize(choices);
  }
  return values;
}

std::vector<std::string> Plan::overrides_at(std::int64_t setting) const {
  std::vector<std::string> overrides = values_at(setting);
  for (std::size_t axis = 0; axis < overrides.size(); ++axis) {
    overrides[axis] = request_.axes[axis].key + "=" + overrides[axis];
  }
  return overrides;
}

std::string Plan::rerun_command(const Row& row) const {
  std::string command = "phalanx run " + shell_word(request_.scenario.path());
  for (const std::string& assignment : request_.scenario.overrides()) {
    command += " --set " + shell_word(assignment);
  }
  command += setting_flags(identity_, row);
  if (!request_.orders_path.empty()) command += " --orders " + shell_word(request_.orders_path);
  if (request_.last_tick) command += " --ticks " + std::to_string(raw(*request_.last_tick));
  return command + (request_.bots ? " --bots" : "") + sight_flag_of(request_);
}

OrFailure<std::optional<Row>> Plan::play(std::int64_t battle, const sim::WorldOptions& options,
                                         const std::atomic<bool>& stop) const {
  Row row{.battle = battle,
          .setting = battle % std::ssize(scenarios_),
          .seed = request_.seeds.first + battle / std::ssize(scenarios_)};
  row.values = values_at(row.setting);
  row.rerun = rerun_command(row);

  sim::Scenario scenario = scenario_at(row.setting);
  scenario.seed = row.seed;
  const sim::Tick time_limit{scenario.time_limit_ticks};
  const sim::Tick by_default = recorded_ ? recorded_->last_tick_in(scenario) : time_limit;
  const sim::Tick last_tick = std::min(request_.last_tick.value_or(by_default), time_limit);
  auto world = sim::World::create(std::move(scenario), options);
  if (!world) return fail(ExitStatus::kBadInput, row.rerun + ": " + world.error());

  std::optional<OrderReplay> replay;
  if (recorded_) replay.emplace(*recorded_, *world);
  while (world->tick() < last_tick && !world->outcome().finished()) {
    if (stop) return std::nullopt;
    sim::TickInput input{.tick = world->tick() + 1};
    if (request_.bots) input = bots::input_of_bots(*world, request_.bot_options);
    if (replay) input = replay->next_input(*world);
    world->step(input);
    if (replay) replay->note_step(*world, input);
  }
  if (const auto held = check_rules_held(*world); !held) {
    return fail(held.error().status, row.rerun + ": " + held.error().message);
  }
  if (replay) row.orders_lapsed = replay->finish(*world).lapsed();
  record_outcome(*world, row);
  return row;
}

void Plan::record_outcome(const sim::World& world, Row& row) const {
  const BattleResult result(world);
  row.winner = result.winner.value_or("");
  row.ending = result.ending;
  row.ticks = raw(result.tick);
  row.duration_s = result.duration_s;
  for (const std::string& name : identity_.alliances) row.alive.push_back(result.units_alive(name));
  row.state_hash = replay::format_hash(result.hashes.state);
  row.grid_hash = replay::format_hash(result.hashes.grid);
}

}  // namespace phalanx::cli::sweep
