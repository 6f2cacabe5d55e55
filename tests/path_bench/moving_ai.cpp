// The maps and trips of N. Sturtevant's "Benchmarks for Grid-Based Pathfinding" (2012).
#include <algorithm>
#include <fstream>
#include <set>
#include <stdexcept>

#include "config/scenario_loader.h"
#include "sim/terrain/terrain.h"
#include "sim/world.h"
#include "tests/path_bench/sections.h"

namespace phalanx::bench {
namespace {

using sim::Vec2;

constexpr double kTilesPerSecond = 4;
constexpr int kTicksPerSecond = 30;
constexpr int kGroupUnits = 500;

// In tiles, with y upward as in the world.
struct Trip {
  Vec2 from;
  Vec2 to;
  double shortest_tiles = 0;
};

std::vector<Trip> read_trips(const std::filesystem::path& file) {
  std::ifstream text(file);
  std::string word;
  std::getline(text, word);
  std::vector<Trip> trips;
  Trip trip;
  int height = 0;
  while (text >> word >> word >> word >> height >> trip.from.x >> trip.from.y >> trip.to.x >>
         trip.to.y >> trip.shortest_tiles) {
    trip.from.y = height - 1 - trip.from.y;
    trip.to.y = height - 1 - trip.to.y;
    trips.push_back(trip);
  }
  if (trips.empty()) throw std::runtime_error(file.string() + " has no trips");
  std::ranges::stable_sort(trips, {}, &Trip::shortest_tiles);
  return trips;
}

sim::Scenario scenario_on(const std::filesystem::path& map) {
  const std::filesystem::path file = std::filesystem::temp_directory_path() / "path_bench.toml";
  std::ofstream(file)
      << "rules_version = 2\n[types.walker]\nradius_cm = 30\n[teams.red]\n"
      << "[map]\ntile_cm = 100\norigin_cm = [0, 0]\ntiles = " << std::filesystem::absolute(map)
      << "\n"
      << R"(legend = { "." = "open", G = "open", S = "open", "@" = "rock", O = "rock", T = "rock", W = "rock" })";
  auto loaded = config::load_scenario(file);
  std::filesystem::remove(file);
  if (!loaded) throw std::runtime_error(to_string(loaded.error()));
  return std::move(loaded->scenario);
}

Vec2 middle_of_tile(Vec2 tile) {
  return {sim::bounds::cm(100 * tile.x + 50), sim::bounds::cm(100 * tile.y + 50)};
}

sim::World made(tl::expected<sim::World, std::string> world) {
  if (!world) throw std::runtime_error(world.error());
  return std::move(*world);
}

// Returns the seconds until all are at rest, which is at most the limit.
double seconds_to_rest(sim::World& world, Vec2 goal, double most_seconds) {
  const sim::Order move{
      .kind = sim::OrderKind::kMove,
      .units = {.kind = sim::SelectionKind::kRegiment, .regiment = sim::RegimentId{1}},
      .to_subcm = goal};
  world.step({world.tick() + 1, {{sim::TeamId{}, move}}});
  const auto is_under_way = [&] {
    return std::ranges::count(world.state().units.arrived.values(), 0) > 0;
  };
  while (is_under_way() && raw(world.tick()) < most_seconds * kTicksPerSecond) world.step();
  return raw(world.tick()) / double{kTicksPerSecond};
}

// Returns how many are late.
int send_walkers(sim::Scenario scenario, std::span<const Trip> trips, int count) {
  int late = 0;
  double sum = 0;
  double worst = 0;
  count = std::min<int>(count, static_cast<int>(trips.size()));
  for (int index = 1; index <= count; ++index) {
    const Trip& trip = trips[trips.size() * index / count - 1];
    scenario.regiments = {{.at_subcm = middle_of_tile(trip.from)}};
    sim::World world = made(sim::World::create(scenario));
    const double shortest_s = trip.shortest_tiles / kTilesPerSecond;
    const double allowed_s = 1.1 * shortest_s + 3;
    const double seconds = seconds_to_rest(world, middle_of_tile(trip.to), 2 * allowed_s);
    const bool is_there = length(world.state().units.position[sim::Slot{}] -
                                 middle_of_tile(trip.to)) < sim::bounds::cm(10);
    sum += seconds / allowed_s;
    worst = std::max(worst, seconds / allowed_s);
    if (is_there && seconds <= allowed_s) continue;
    ++late;
    std::printf("    late: from tile (%d, %d) to (%d, %d), %.1f s of %.1f%s\n", trip.from.x,
                trip.from.y, trip.to.x, trip.to.y, seconds, allowed_s,
                is_there ? "" : ", and not there");
  }
  std::printf("  %d walkers took %.2f of their allowed time on average, and %.2f at worst\n", count,
              sum / count, worst);
  return late;
}

// So many of the tiles that are fewest steps from this one.
std::vector<Vec2> tiles_around(Vec2 first, std::size_t count, const sim::TileMap& tiles) {
  std::vector<Vec2> found{first};
  std::set<std::pair<int, int>> seen{{first.x, first.y}};
  for (std::size_t next = 0; next < found.size() && found.size() < count; ++next) {
    for (const Vec2 step : {Vec2{1, 0}, Vec2{0, 1}, Vec2{-1, 0}, Vec2{0, -1}}) {
      const Vec2 tile = found[next] + step;
      if (!tiles.blocks(tile, sim::kGroundLayer) && seen.emplace(tile.x, tile.y).second)
        found.push_back(tile);
    }
  }
  found.resize(std::min(found.size(), count));
  return found;
}

// They start on the tiles nearest to the longest trip's start. One has arrived if it rests on any
// of the tiles nearest to the goal, of which there are four for each unit. Returns how many have
// not.
int send_group(sim::Scenario scenario, const Trip& trip) {
  scenario.regiments = {{.size_x = kGroupUnits, .spacing_subcm = sim::bounds::cm(100)}};
  const sim::World lined_up = made(sim::World::create(scenario));
  const auto terrain = lined_up.terrain();
  const std::vector<Vec2> starts = tiles_around(trip.from, kGroupUnits, terrain->tiles);
  sim::Snapshot snapshot = lined_up.snapshot();
  auto& columns = std::ranges::find(snapshot.tables, "units", &sim::SnapshotTable::name)->columns;
  std::erase_if(columns, [](const auto& column) { return column.name.starts_with("position_"); });
  for (const auto& [name, axis] :
       {std::pair("position_x", &Vec2::x), std::pair("position_y", &Vec2::y)}) {
    columns.push_back({name, {}});
    for (int unit = 0; unit < kGroupUnits; ++unit)
      columns.back().values.push_back(middle_of_tile(starts[unit % starts.size()]).*axis);
  }
  sim::World world = made(sim::World::restore(scenario, snapshot));
  const double shortest_s = trip.shortest_tiles / kTilesPerSecond;
  const double seconds = seconds_to_rest(world, middle_of_tile(trip.to), 2 * shortest_s + 600);

  const std::vector<Vec2> near_goal = tiles_around(trip.to, 4 * kGroupUnits, terrain->tiles);
  const sim::Units& units = world.state().units;
  int missing = 0;
  for (const sim::Slot unit : units.slots()) {
    const Vec2 tile = terrain->tiles.tile_at(units.position[unit]);
    if (units.arrived[unit] != 0 && std::ranges::count(near_goal, tile) > 0) continue;
    if (++missing <= 5) {
      std::printf("    unit %d is %s on tile (%d, %d), with the goal on (%d, %d)\n",
                  units.key()[unit], units.arrived[unit] != 0 ? "at rest" : "under way", tile.x,
                  tile.y, trip.to.x, trip.to.y);
    }
  }
  std::printf("  %d of a group of %d arrived, in %.0f s; one alone needs %.0f s\n",
              kGroupUnits - missing, kGroupUnits, seconds, shortest_s);
  return missing;
}

}  // namespace

void measure_maps(const std::filesystem::path& folder, int walkers_a_map, Scoreboard& scores) {
  std::set<std::filesystem::path> maps;
  for (const auto& entry : std::filesystem::directory_iterator(folder)) {
    if (entry.path().extension() == ".map") maps.insert(entry.path());
  }
  if (maps.empty()) throw std::runtime_error(folder.string() + " has no .map file");
  int late = 0;
  int missing = 0;
  for (const std::filesystem::path& map : maps) {
    std::printf("%s\n", map.filename().c_str());
    const sim::Scenario scenario = scenario_on(map);
    const std::vector<Trip> trips = read_trips(map.string() + ".scen");
    late += send_walkers(scenario, trips, walkers_a_map);
    missing += send_group(scenario, trips.back());
  }
  scores.at_most("walkers not there in 1.1 times the shortest time and 3 s", late, 0);
  scores.at_most("units of the groups that did not arrive", missing, 0);
}

}  // namespace phalanx::bench
