#include "sim/world.h"

#include "sim/battle.h"
#include "sim/grid/grid_hash.h"
#include "sim/rules/validate.h"

namespace phalanx::sim {
namespace {

constexpr std::string_view kGridFault = "grid";

tl::expected<std::unique_ptr<Battle>, std::string> make_battle(Scenario scenario,
                                                               WorldOptions options) {
  if (auto valid = validate(scenario); !valid) return tl::unexpected(valid.error().message());
  const SimdLevel simd = options.simd.value_or(best_simd_level());
  const Kernels* kernels = kernels_for(simd);
  if (kernels == nullptr)
    return tl::unexpected("this CPU lacks the SIMD level " + std::string(name_of(simd)));
  return std::make_unique<Battle>(std::move(scenario), std::move(options), simd, *kernels);
}

std::string fault_name(const State& state, const Table& table, const Column& column) {
  return &table == &state.units ? column.name() : table.name() + "." + column.name();
}

}  // namespace

tl::expected<World, std::string> World::create(Scenario scenario, WorldOptions options) {
  auto battle = make_battle(std::move(scenario), std::move(options));
  if (!battle) return tl::unexpected(battle.error());
  if (auto started = (*battle)->start(); !started) return tl::unexpected(started.error());
  return World(std::move(*battle));
}

tl::expected<World, std::string> World::restore(Scenario scenario, const Snapshot& snapshot,
                                                WorldOptions options) {
  auto battle = make_battle(std::move(scenario), std::move(options));
  if (!battle) return tl::unexpected(battle.error());
  if (auto resumed = (*battle)->resume(snapshot); !resumed) return tl::unexpected(resumed.error());
  return World(std::move(*battle));
}

World::World(std::unique_ptr<Battle> battle) : battle_(std::move(battle)) {}
World::World(World&& other) noexcept = default;
World& World::operator=(World&& other) noexcept = default;
World::~World() = default;

tl::expected<void, std::string> World::check_order(const TeamOrder& order) const {
  return battle_->check_order(order);
}

void World::step(const TickInput& input) { battle_->step(input); }

const Scenario& World::scenario() const { return battle_->scenario(); }
const State& World::state() const { return battle_->state(); }
std::span<const Event> World::events() const { return battle_->events(); }
const GameView& World::game() const { return battle_->game(); }
SimdLevel World::simd_level() const { return battle_->simd_level(); }

Outcome World::outcome() const {
  const Globals& globals = state().globals;
  Outcome outcome{static_cast<Ending>(globals.ending[Globals::kRow]), std::nullopt};
  if (globals.winner[Globals::kRow] != 0)
    outcome.winner = AllianceId{globals.winner[Globals::kRow] - 1};
  return outcome;
}

std::optional<std::string> World::winner_name() const {
  const std::optional<AllianceId> winner = outcome().winner;
  // An injected fault can name an alliance that does not exist.
  if (!winner || raw(*winner) >= std::ssize(scenario().alliances)) return std::nullopt;
  return scenario().alliances[raw(*winner)];
}

std::shared_ptr<const ObstacleMap> World::obstacle_map() const {
  return battle_->landscape().shared_obstacles();
}

std::shared_ptr<const Sight> World::sight() const { return battle_->sight(); }
std::shared_ptr<const Terrain> World::terrain() const {
  return battle_->landscape().shared_terrain();
}
const TroopState* World::troop_state() const { return battle_->troops().troop_state(); }

std::int32_t World::projectile_height_subcm(Slot projectile) const {
  return battle_->combat().ballistics().altitude_subcm(projectile) +
         state().projectiles.height[projectile];
}

std::int32_t World::projectile_climb_subcm_per_tick(Slot projectile) const {
  return battle_->combat().ballistics().climb_subcm_per_tick(projectile);
}

std::vector<Slot> World::units_in(const Rect& area_subcm) const {
  return battle_->units_in(area_subcm);
}

TickHashes World::hashes() const {
  return {battle_->state_hash(), hash_grid(battle_->grid(), battle_->workers())};
}

std::uint64_t World::grid_hash_of(const Rect& cells) const {
  return hash_cells(battle_->grid(), cells);
}

std::vector<CellMembers> World::occupied_cells(const Rect& cells) const {
  return list_cells(battle_->grid(), cells);
}

Vec2 World::cell_at(Vec2 position_subcm) const { return battle_->grid().cell_at(position_subcm); }

tl::expected<void, std::string> World::inject_fault(std::int32_t key, std::string_view field) {
  State& state = battle_->state_to_break();
  const std::string_view wanted = field == kGridFault ? "uid" : field;
  for (Table* table : state.tables()) {
    for (Column* column : table->columns()) {
      if (fault_name(state, *table, *column) != wanted) continue;
      const std::optional<Slot> row = table->find_key(key);
      if (!row) {
        return tl::unexpected(table->name() + " has no " + table->key().name() + " " +
                              std::to_string(key) + " at tick " + std::to_string(raw(tick())));
      }
      if (field == kGridFault) {
        battle_->grid().drop_from_cell(cell_at(state.units.position[*row]), Uid{key});
      } else if (column != &table->key()) {
        (*column)[*row] = static_cast<std::int32_t>(std::int64_t{(*column)[*row]} + 1);
      } else if (table != &state.globals && table != &state.teams) {
        table->remove_rows({&*row, 1}, battle_->workers());
        if (table == &state.units) battle_->grid().update(state.units, battle_->workers());
      } else {
        break;
      }
      return {};
    }
  }
  return tl::unexpected("there is no field \"" + std::string(field) + "\"");
}

std::vector<std::string> World::fault_fields() const {
  std::vector<std::string> names{std::string(kGridFault)};
  for (const Table* table : state().tables()) {
    const bool has_fixed_rows = table == &state().globals || table == &state().teams;
    for (const Column* column : table->columns().subspan(has_fixed_rows ? 1 : 0)) {
      names.push_back(fault_name(state(), *table, *column));
    }
  }
  return names;
}

}  // namespace phalanx::sim
