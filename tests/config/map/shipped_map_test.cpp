#include <gtest/gtest.h>

#include "config/embedded_files.h"
#include "sim/world.h"
#include "tests/config/loading.h"

namespace phalanx::config::test {
namespace {

sim::Map millbrook_from(const FileSource& files, const std::string& folder) {
  const auto source = [&](const std::filesystem::path& path, std::size_t max_bytes) {
    if (path != "on_it.toml") return files(path, max_bytes);
    const std::string top = "rules_version = 2\ninclude = '" + folder + "maps/millbrook.toml'\n";
    return tl::expected<SourceFile, SourceError>({"", top + kSmallest});
  };
  return scenario_of(load_from(source, "on_it.toml")).map.value();
}

TEST(ShippedMap, TheLibraryHoldsTheSameAsTheFiles) {
  EXPECT_EQ(millbrook_from(read_embedded, ""), millbrook_from(read_from_disk, "config/scenarios/"));
}

TEST(ShippedMap, WestAndEastHaveAboutAsMuchOfEachGround) {
  const sim::Map map = millbrook_from(read_embedded, "");
  std::vector<std::array<int, 2>> tiles(map.grounds.size());
  for (std::int32_t index = 0; index < map.size_x * map.size_y; ++index) {
    ++tiles.at(map.tiles[index]).at(index % map.size_x < map.size_x / 2 ? 0 : 1);
  }
  for (std::size_t ground = 0; ground < tiles.size(); ++ground) {
    const auto [west, east] = tiles[ground];
    EXPECT_GT(west, 0) << map.grounds[ground].name;
    EXPECT_NEAR(west, east, 0.12 * west) << map.grounds[ground].name;
  }
}

TEST(ShippedMap, TheDemosArmiesStartOnFirmGround) {
  const sim::Map map = millbrook_from(read_embedded, "");
  const auto world = sim::World::create(scenario_of(load_embedded_scenario())).value();
  const std::vector<sim::Slot> units = world.units_in(sim::bounds::kWorld);
  ASSERT_EQ(units.size(), 10'000U);
  for (const sim::Slot unit : units) {
    const sim::Vec2 tile = sim::scale(world.state().units.position[unit] - map.origin_subcm, 1,
                                      sim::bounds::cm(map.tile_cm));
    const std::string& ground = map.grounds[map.tiles.at(tile.y * map.size_x + tile.x)].name;
    ASSERT_TRUE(ground == "open" || ground == "road")
        << ground << " at " << tile.x << ", " << tile.y;
  }
}

}  // namespace
}  // namespace phalanx::config::test
