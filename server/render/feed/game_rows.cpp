#include "server/render/feed/game_rows.h"

#include <algorithm>
#include <limits>

#include "server/render/styles/lengths.h"
#include "sim/world.h"

namespace phalanx::render {
namespace {

class GameCapture {
 public:
  GameCapture(const sim::World& world, GameRows& out)
      : scenario_(world.scenario()), state_(world.state()), game_(world.game()), out_(out) {}

  void add_team(sim::TeamId team) {
    for (std::int32_t id = 0; id < std::ssize(scenario_.resources); ++id) {
      const sim::ResourceId resource{id};
      out_.stocks.push_back({from_milli(game_.stock_milli(team, resource)),
                             from_milli(game_.income_milli_per_s(team, resource)), raw(team), id});
    }
    for (std::int32_t id = 0; id < std::ssize(scenario_.upgrades); ++id) {
      if (const std::int32_t level = game_.upgrade_level(team, sim::UpgradeId{id}); level > 0) {
        out_.upgrades.push_back({raw(team), id, static_cast<std::uint32_t>(level)});
      }
    }
  }

  void add_queue_entry(const sim::QueueEntry& entry) {
    frames::QueueEntry row{.building = raw(entry.building), .team = raw(entry.team)};
    std::int32_t build_ticks = 0;
    if (entry.type) {
      row.type = raw(*entry.type);
      build_ticks = scenario_.type(*entry.type).build_ticks;
    } else if (entry.upgrade) {
      row.upgrade = raw(*entry.upgrade);
      build_ticks = scenario_.upgrades[row.upgrade].build_ticks;
    }
    const frames::Construction work = work_until(entry.finish_tick, build_ticks);
    row.start_tick = work.start_tick;
    row.finish_tick = work.finish_tick;
    out_.queues.push_back(row);
  }

  void add_regiment(sim::Slot slot) {
    const sim::Regiments& table = state_.regiments;
    const sim::UnitType& type = scenario_.types[table.type[slot]];
    const Members members{table.key()[slot], sim::TeamId{table.team[slot]},
                          table.members(slot, state_.units)};
    if (members.slots.size() == 0) return;
    for (const sim::AbilityId ability : type.abilities) add_cooldown(members, ability);
    for (std::int32_t weapon = 0; weapon < type.weapon_count(); ++weapon) {
      if (type.weapon_at(weapon).ammunition > 0) add_ammunition(members, weapon);
    }
    if (!type.trains.empty()) add_rally_points(members);
    if (type.immovable && type.build_ticks > 0) add_unfinished(members, type.build_ticks);
  }

  void add_field(const sim::VisibleField& field) {
    frames::FieldScope scope = frames::FieldScope::kMatch;
    if (field.table == &state_.units) scope = frames::FieldScope::kUnit;
    if (field.table == &state_.regiments) scope = frames::FieldScope::kRegiment;
    if (field.table == &state_.teams) scope = frames::FieldScope::kTeam;
    const std::span<const std::int32_t> values = field.column->values();
    out_.fields.push_back(
        {{field.name, scope, field.is_public || scope == frames::FieldScope::kMatch},
         std::max(1, field.divisor),
         {values.begin(), values.end()}});
  }

 private:
  struct Members {
    std::int32_t regiment = 0;
    sim::TeamId team{};
    sim::SlotRange slots;
  };

  // An order that is given now reaches the next tick.
  void add_cooldown(const Members& members, sim::AbilityId ability) {
    const sim::Tick next_tick = state_.tick() + 1;
    frames::Cooldown row{members.regiment, raw(ability)};
    sim::Tick soonest{std::numeric_limits<std::int32_t>::max()};
    for (const sim::Slot unit : members.slots) {
      const sim::Tick ready_tick = game_.ready_tick(unit, ability);
      row.ready_units += ready_tick <= next_tick ? 1 : 0;
      soonest = std::min(soonest, ready_tick);
    }
    if (row.ready_units == 0) row.ready_tick = static_cast<std::uint32_t>(soonest);
    out_.cooldowns.push_back({members.team, row});
  }

  void add_ammunition(const Members& members, std::int32_t weapon) {
    std::int64_t shots = 0;
    for (const sim::Slot unit : members.slots) shots += game_.ammunition(unit, weapon).value_or(0);
    shots = std::min<std::int64_t>(shots, std::numeric_limits<std::uint32_t>::max());
    out_.ammunition.push_back(
        {members.team, {members.regiment, weapon, static_cast<std::uint32_t>(shots)}});
  }

  void add_rally_points(const Members& members) {
    for (const sim::Slot unit : members.slots) {
      if (const auto point = game_.rally_point(unit)) {
        out_.rally_points.push_back(
            {members.team, {raw(state_.units.uid(unit)), to_cm(point->x), to_cm(point->y)}});
      }
    }
  }

  void add_unfinished(const Members& members, std::int32_t build_ticks) {
    for (const sim::Slot unit : members.slots) {
      if (const sim::Tick finish_tick = game_.finish_tick(unit); finish_tick > state_.tick()) {
        out_.unfinished_buildings.emplace_back(work_until(finish_tick, build_ticks)).id =
            raw(state_.units.uid(unit));
      }
    }
  }

  const sim::Scenario& scenario_;
  const sim::State& state_;
  const sim::GameView& game_;
  GameRows& out_;
};

template <class... Rows>
std::size_t bytes_of_lists(const std::vector<Rows>&... lists) {
  return (... + (lists.size() * sizeof(Rows)));
}

}  // namespace

GameRows capture_game(const sim::World& world) {
  const sim::GameView& game = world.game();
  GameRows rows{.objectives = game.objectives(), .custom_orders = game.custom_orders()};
  GameCapture capture(world, rows);
  for (std::int32_t team = 0; team < std::ssize(world.scenario().teams); ++team) {
    capture.add_team(sim::TeamId{team});
  }
  for (const sim::QueueEntry& entry : game.queues()) capture.add_queue_entry(entry);
  for (const sim::Slot slot : world.state().regiments.slots()) capture.add_regiment(slot);
  for (const sim::VisibleField& field : game.visible_fields()) capture.add_field(field);
  return rows;
}

frames::Construction work_until(sim::Tick finish_tick, std::int32_t build_ticks) {
  return {.start_tick = static_cast<std::uint32_t>(std::max(0, raw(finish_tick) - build_ticks)),
          .finish_tick = static_cast<std::uint32_t>(finish_tick)};
}

std::size_t GameRows::size_bytes() const {
  std::size_t bytes = bytes_of_lists(stocks, upgrades, queues, rally_points, cooldowns, ammunition,
                                     unfinished_buildings, objectives, fields, custom_orders);
  for (const sim::Objective& objective : objectives) bytes += objective.text.size();
  for (const FieldRows& field : fields) bytes += bytes_of_lists(field.values);
  return bytes;
}

}  // namespace phalanx::render
