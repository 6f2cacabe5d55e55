#include "client/capi/simulation/learning/batch.h"

#include <algorithm>
#include <exception>
#include <limits>

#include "client/capi/core/boundary.h"
#include "client/capi/simulation/learning/actions.h"
#include "client/capi/simulation/order_arrays.h"
#include "client/capi/simulation/starting_places.h"

namespace phalanx::capi {
namespace {

constexpr std::size_t kMaxBatchWorlds = 65'536;
constexpr std::size_t kMaxBatchRows = std::size_t{1} << 27;  // 6 GiB of observations
constexpr std::size_t kMaxTicksPerStep = 65'536;
constexpr std::uint32_t kUsualTicksPerStep = 8;

std::uint64_t seed_after(std::uint64_t seed, std::size_t count) {
  return (seed + count) & std::uint64_t{std::numeric_limits<std::int64_t>::max()};
}

std::vector<std::int32_t> read_agent_teams(const phalanx_batch_options& options,
                                           const sim::Scenario& scenario, TeamSet bot_teams) {
  const auto all_teams = static_cast<std::uint32_t>((1ULL << scenario.teams.size()) - 1);
  check_flags(options.agent_teams, all_teams, "agent_teams");
  check_count(options.agents_per_team, sim::bounds::kMaxUnits, "agents_per_team");
  std::vector<std::int32_t> teams = list_agent_teams(
      scenario, options.agent_teams != 0 ? TeamSet(options.agent_teams) : ~bot_teams,
      options.agents_per_team);
  if (!teams.empty()) return teams;
  throw Failure(PHALANX_ERROR_ARGUMENT,
                "there would be no agent: leave a team that has units without a bot, or give "
                "agents_per_team for units that are still to be made");
}

std::size_t read_world_count(const phalanx_batch_options& options, std::size_t rows_in_each) {
  const std::size_t worlds = std::max(options.world_count, 1U);
  check_count(worlds, kMaxBatchWorlds, "worlds");
  check_count(worlds * rows_in_each, kMaxBatchRows, "rows in all observations");
  return worlds;
}

OrderArrays order_arrays_of(const phalanx_batch_input& input) {
  return {input.kinds, input.to_cm, input.targets, input.flags};
}

}  // namespace

// A job may throw, and the pool's may not. Of several failures, the first task's is reported.
template <class Job>
void Batch::in_parallel(std::size_t tasks, const Job& job) {
  std::vector<std::exception_ptr> failures(tasks);
  workers_->for_each(tasks, [&](std::size_t task, std::size_t worker) {
    try {
      job(task, scratches_[worker]);
    } catch (...) {
      failures[task] = std::current_exception();
    }
  });
  for (const std::exception_ptr& failure : failures) {
    if (failure) std::rethrow_exception(failure);
  }
}

Batch::Batch(const WorldContext& context, TeamSet bot_teams, const phalanx_batch_options& options)
    : context_(context),
      first_commands_{bot_teams},
      resets_itself_((options.flags & PHALANX_BATCH_FLAG_NO_AUTO_RESET) == 0),
      ticks_per_step_(options.ticks_per_step == 0 ? kUsualTicksPerStep : options.ticks_per_step),
      shape_(ObservationShape::read(options.observation, context)),
      agent_teams_(read_agent_teams(options, context.scenario, bot_teams)),
      worlds_(read_world_count(options, agents_ * shape_.rows())),
      workers_(sim::make_thread_pool(std::min(read_thread_count(options.threads), worlds_))),
      scratches_(workers_->count(), Scratch{Observer(shape_), {}}),
      arenas_(worlds_) {
  check_flags(options.flags, PHALANX_BATCH_FLAG_NO_AUTO_RESET | PHALANX_BATCH_FLAG_NO_HISTORY,
              "the options' flags");
  check_flags(options.reserved, 0, "the options' reserved member");
  check_count(ticks_per_step_, kMaxTicksPerStep, "ticks_per_step");
  if ((options.flags & PHALANX_BATCH_FLAG_NO_HISTORY) != 0) {
    first_commands_.history = History::lost("its batch keeps no history");
  }
  context_.threads = 1;
  in_parallel(worlds_, [this](std::size_t world, Scratch& scratch) {
    start(world, reseeded(context_, seed_after(context_.scenario.seed, world)), scratch);
  });
}

phalanx_batch_arrays Batch::arrays() const {
  const auto number = [](std::size_t count) { return static_cast<std::uint32_t>(count); };
  return {.struct_size = sizeof(phalanx_batch_arrays),
          .world_count = number(worlds_),
          .agent_count = number(agents_),
          .row_count = number(shape_.rows()),
          .action_count = number(actions_),
          .starting_unit_count = number(starting_unit_count(context_.scenario)),
          .agent_team = agent_teams_.data(),
          .seed = seed_.data(),
          .tick = tick_.data(),
          .terminated = terminated_.data(),
          .truncated = truncated_.data(),
          .winner = winner_.data(),
          .simulation_s = simulation_s_.data(),
          .uid = uid_.values.data(),
          .alive = alive_.values.data(),
          .observation = observation_.values.data(),
          .observed_uid = observed_uid_.values.data(),
          .action_mask = action_mask_.values.data(),
          .damage_dealt = damage_dealt_.values.data(),
          .health_lost = health_lost_.values.data(),
          .kills = kills_.values.data(),
          .reward = reward_.values.data()};
}

Episode& Batch::episode(std::uint32_t number) {
  return arenas_[checked_index(number, worlds_, "world")]->episode;
}

void Batch::step(const phalanx_batch_input& input) {
  check_input(input);
  in_parallel(worlds_, [&](std::size_t world, Scratch& scratch) { step(world, input, scratch); });
}

void Batch::reset(const phalanx_batch_start& given) {
  const auto worlds = list_to_read(given.worlds, given.count, worlds_, "worlds");
  const auto seeds = list_to_read(given.seeds, given.count, worlds_, "seeds");
  std::vector<bool> is_listed(worlds_);
  for (const std::uint32_t world : worlds) {
    if (is_listed[checked_index(world, worlds_, "world")]) {
      throw Failure(PHALANX_ERROR_ARGUMENT, "world " + std::to_string(world) + " is listed twice");
    }
    is_listed[world] = true;
  }
  const std::size_t width =
      given.positions_cm == nullptr ? 0 : 2 * starting_unit_count(context_.scenario);
  in_parallel(worlds.size(), [&](std::size_t index, Scratch& scratch) {
    const std::span positions_cm(given.positions_cm + index * width, width);
    start(worlds[index], restarted(context_, seeds[index], positions_cm), scratch);
  });
}

void Batch::check_input(const phalanx_batch_input& input) const {
  const auto last_action = static_cast<std::int32_t>(actions_ - 1);
  for (std::size_t index = 0; index < worlds_ * agents_; ++index) {
    if (input.actions != nullptr) checked_choice(input.actions[index], last_action, "an action");
    // An agent that is not alive observes nobody, so its target may well be 0.
    if (input.kinds != nullptr && alive_.values[index] != 0) {
      order_arrays_of(input).read(index, context_.scenario);
    }
  }
}

void Batch::start(std::size_t world, std::shared_ptr<const WorldContext> context,
                  Scratch& scratch) {
  // First, so that a seed whose script fails at the start is not tried for ever.
  seed_[world] = context->scenario.seed;
  arenas_[world] = std::make_unique<Arena>(
      Arena{Episode(std::move(context), first_commands_), Roster(agent_teams_)});
  arenas_[world]->roster.update(arenas_[world]->episode.world());
  scores(world).clear();
  publish(world, scratch);
}

void Batch::step(std::size_t world, const phalanx_batch_input& input, Scratch& scratch) {
  Episode& episode = arenas_[world]->episode;
  episode.forget_events();
  scores(world).clear();
  if (is_finished(episode.world())) {
    if (!resets_itself_) return;
    return start(world, reseeded(*episode.context(), seed_after(seed_[world], worlds_)), scratch);
  }

  give_orders(world, input);
  std::chrono::duration<double> simulating{};
  for (std::uint32_t tick = 0; tick < ticks_per_step_ && !is_finished(episode.world()); ++tick) {
    simulating += episode.step(scratch.input);
  }
  simulation_s_[world] += simulating.count();
  Roster& roster = arenas_[world]->roster;
  roster.update(episode.world());
  publish(world, scratch);
  scores(world).tally(episode, roster, agent_teams_);
  episode.report_failure();
}

void Batch::give_orders(std::size_t world, const phalanx_batch_input& input) {
  Arena& arena = *arenas_[world];
  const sim::World& simulation = arena.episode.world();
  const std::span<const std::uint8_t> masks = action_mask_[world];
  TickOrders& orders = arena.episode.waiting();
  orders.reserve(std::ranges::count(alive_[world], 1));
  for (std::size_t agent = 0; agent < agents_; ++agent) {
    const sim::Slot unit = arena.roster.units()[agent];
    if (unit == kNobody) continue;
    const std::size_t index = world * agents_ + agent;
    std::optional<UnitOrder> order;
    if (input.kinds != nullptr) order = order_arrays_of(input).read(index, context_.scenario);
    if (!order && input.actions != nullptr && masks[agent * actions_ + input.actions[index]] != 0) {
      order = order_for_action(simulation, unit, input.actions[index], enemies_of(world, agent),
                               ticks_per_step_);
    }
    if (order) address(*order, simulation.state().units, unit, orders);
  }
}

void Batch::publish(std::size_t world, Scratch& scratch) {
  const Arena& arena = *arenas_[world];
  const sim::World& simulation = arena.episode.world();
  const sim::Outcome outcome = simulation.outcome();
  const bool is_decided =
      outcome.winner || (outcome.finished() && outcome.ending != sim::Ending::kTimeLimit);
  seed_[world] = simulation.scenario().seed;
  tick_[world] = raw(simulation.tick());
  terminated_[world] = is_decided;
  truncated_[world] = is_finished(simulation) && !is_decided;
  winner_[world] = outcome.winner ? raw(*outcome.winner) : -1;

  const std::span<const sim::Slot> units = arena.roster.units();
  scratch.observer.observe(simulation, units, observation_[world].data(),
                           observed_uid_[world].data());
  for (std::size_t agent = 0; agent < agents_; ++agent) {
    uid_[world][agent] = raw(arena.roster.agents()[agent].uid);
    alive_[world][agent] = units[agent] != kNobody;
    write_action_mask(simulation, units[agent], enemies_of(world, agent),
                      action_mask_[world].subspan(agent * actions_, actions_));
  }
}

Scores Batch::scores(std::size_t world) {
  return {damage_dealt_[world], health_lost_[world], kills_[world], reward_[world]};
}

std::span<const std::int32_t> Batch::enemies_of(std::size_t world, std::size_t agent) {
  return observed_uid_[world].subspan(agent * shape_.rows() + shape_.first_enemy_row(),
                                      shape_.enemies);
}

}  // namespace phalanx::capi
