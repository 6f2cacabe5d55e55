#include "server/render/render_view.h"

#include <algorithm>

#include "protocol/frames/batches.h"
#include "server/render/feed/view_contents.h"
#include "sim/animation.h"
#include "sim/state/troop_state.h"
#include "sim/world.h"

namespace phalanx::render {
namespace {

static_assert(sim::raw(sim::AnimationState::kRecovering) == sim::raw(frames::Pose::kRecovering));

Int32s copy_of(const sim::Column& column) {
  return {column.values().begin(), column.values().end()};
}

Vec2s copy_of(const sim::Vec2Column& column) { return {copy_of(column.x), copy_of(column.y)}; }

BodyRows capture_bodies(const sim::BodyTable& bodies) {
  return {copy_of(bodies.key()), copy_of(bodies.type), copy_of(bodies.team),
          copy_of(bodies.position), copy_of(bodies.facing)};
}

bool has_side_arms(const sim::Scenario& scenario) {
  return std::ranges::any_of(scenario.types,
                             [](const sim::UnitType& type) { return type.weapon_count() > 1; });
}

void add_weapons_and_statuses(const sim::World& world, UnitRows& rows) {
  static_assert(frames::weapon_of(~0U) == sim::bounds::kMaxWeapons - 1);
  const sim::GameView& game = world.game();
  const sim::SlotRange slots = world.state().units.slots();
  if (has_side_arms(world.scenario())) {
    for (const sim::Slot slot : slots) {
      rows.status[raw(slot)] |=
          static_cast<std::uint8_t>(game.wielded_weapon(slot) << frames::kWeaponShift);
    }
  }
  if (world.scenario().statuses.empty()) return;
  rows.status_bits.resize(slots.size());
  for (const sim::Slot slot : slots) rows.status_bits[raw(slot)] = game.status_bits(slot);
}

UnitRows capture_units(const sim::World& world) {
  const sim::Scenario& scenario = world.scenario();
  const sim::State& state = world.state();
  const sim::Units& units = state.units;
  const std::int32_t tick = raw(state.tick());
  UnitRows rows{capture_bodies(units), copy_of(units.velocity), copy_of(units.health),
                copy_of(units.target)};
  rows.status.resize(units.size());
  for (const sim::Slot slot : units.slots()) {
    rows.status[raw(slot)] =
        static_cast<std::uint8_t>(raw(sim::animation_state(scenario, state, slot)) |
                                  (units.burn_end_tick[slot] > tick ? frames::kBurningBit : 0) |
                                  (units.slow_end_tick[slot] > tick ? frames::kSlowedBit : 0));
  }
  add_weapons_and_statuses(world, rows);
  return rows;
}

ProjectileRows capture_projectiles(const sim::World& world) {
  const sim::Projectiles& table = world.state().projectiles;
  ProjectileRows rows{copy_of(table.key()),    copy_of(table.type),     copy_of(table.team),
                      copy_of(table.position), copy_of(table.velocity), copy_of(table.launch_tick),
                      copy_of(table.end_tick)};
  rows.height.resize(table.size());
  rows.climb.resize(table.size());
  for (const sim::Slot slot : table.slots()) {
    rows.height[raw(slot)] = world.projectile_height_subcm(slot);
    rows.climb[raw(slot)] = world.projectile_climb_subcm_per_tick(slot);
  }
  if (has_side_arms(world.scenario()) || !world.scenario().abilities.empty()) {
    for (const sim::Slot slot : table.slots())
      rows.weapon.push_back(world.game().projectile_weapon(slot));
  }
  return rows;
}

std::uint32_t count_moving(const sim::Units& units, sim::SlotRange members) {
  constexpr std::uint32_t kMarches = 1U << raw(sim::Task::kMove) |
                                     1U << raw(sim::Task::kAttackMove) |
                                     1U << raw(sim::Task::kPatrol);
  std::uint32_t moving = 0;
  for (const sim::Slot unit : members) {
    moving +=
        kMarches >> units.order.task[unit] & static_cast<std::uint32_t>(units.arrived[unit] == 0);
  }
  return moving;
}

std::vector<RegimentRow> capture_regiments(const sim::World& world) {
  const sim::State& state = world.state();
  const sim::TroopState* troops = world.troop_state();
  const sim::Regiments& table = state.regiments;
  const sim::AssignmentColumns& order = state.units.order;
  std::vector<RegimentRow> rows;
  for (const sim::Slot slot : table.slots()) {
    const sim::SlotRange members = table.members(slot, state.units);
    if (members.size() == 0) continue;
    const sim::Slot first = *members.begin();
    rows.push_back(
        {.id = table.key()[slot],
         .team = sim::TeamId{table.team[slot]},
         .type = sim::TypeId{table.type[slot]},
         .formation = table.formation[slot],
         .uids = {table.first_uid[slot], table.last_uid[slot]},
         .members = members,
         .order = {order.task_of(first), order.rally[first], order.quarry[first]},
         .stance = troops != nullptr ? troops->conduct.stance_of(first) : sim::Stance::kDefensive,
         .slot = slot,
         .moving = count_moving(state.units, members),
         .morale = world.game().morale(slot).value_or(sim::RegimentMorale{})});
  }
  return rows;
}

QueuedOrderRows capture_queued_orders(const sim::QueuedOrders& table) {
  return {copy_of(table.uid), copy_of(table.order.task), copy_of(table.order.rally),
          copy_of(table.order.quarry)};
}

std::vector<ObstacleRow> capture_obstacles(const sim::World& world) {
  const sim::Obstacles& table = world.state().obstacles;
  std::vector<ObstacleRow> rows;
  for (const sim::Slot slot : table.slots()) {
    rows.push_back({.id = table.key()[slot],
                    .pattern = table.pattern[slot],
                    .position = table.position[slot],
                    .angle_q16 = table.angle[slot],
                    .health = table.health[slot],
                    .open = table.open[slot] != 0,
                    .finish_tick = world.game().obstacle_finish_tick(slot)});
    if (table.owner[slot] != 0) rows.back().owner = sim::TeamId{table.owner[slot] - 1};
  }
  return rows;
}

}  // namespace

std::shared_ptr<const RenderView> capture_view(const sim::World& world, sim::TickHashes hashes) {
  const sim::State& state = world.state();
  return std::make_shared<const RenderView>(
      RenderView{.tick = world.tick(),
                 .hashes = hashes,
                 .finished = world.outcome().finished(),
                 .units = capture_units(world),
                 .corpses = {capture_bodies(state.corpses), copy_of(state.corpses.death_tick)},
                 .projectiles = capture_projectiles(world),
                 .regiments = capture_regiments(world),
                 .queued_orders = capture_queued_orders(state.queued_orders),
                 .obstacles = capture_obstacles(world),
                 .sight = world.sight(),
                 .team_surrendered = copy_of(state.teams.surrendered),
                 .team_spent = copy_of(state.teams.spent),
                 .events = {world.events().begin(), world.events().end()},
                 .game = capture_game(world)});
}

std::optional<std::size_t> BodyRows::find(sim::Uid wanted) const {
  const auto found = std::lower_bound(uid.begin(), uid.end(), raw(wanted));
  if (found == uid.end() || *found != raw(wanted)) return std::nullopt;
  return static_cast<std::size_t>(found - uid.begin());
}

std::size_t RenderView::size_bytes() const {
  constexpr std::size_t kBodyBytes = 10 * sizeof(std::int32_t);
  constexpr std::size_t kQueuedOrderBytes = 5 * sizeof(std::int32_t);
  return sizeof(RenderView) + (units.size() + corpses.size() + projectiles.id.size()) * kBodyBytes +
         queued_orders.uid.size() * kQueuedOrderBytes + regiments.size() * sizeof(RegimentRow) +
         obstacles.size() * sizeof(ObstacleRow) + events.size() * sizeof(sim::Event) +
         units.status_bits.size() * sizeof(std::uint64_t) + game.size_bytes();
}

}  // namespace phalanx::render
