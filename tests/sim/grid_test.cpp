#include "sim/grid/grid.h"

#include <algorithm>
#include <map>
#include <random>
#include <set>

#include "sim/grid/grid_hash.h"
#include "sim/physics/piles.h"
#include "tests/sim/battles.h"
#include "tests/sim/solver_rig.h"

namespace phalanx::sim {
namespace {

// Discs, capsules and giants on both sides of zero, some fast, and hundreds in one cell.
struct RandomWorld {
  explicit RandomWorld(unsigned seed) : random(seed) {
    std::vector<UnitType> types(5, footman());
    types[1].radius_subcm = cm(9);
    types[2].half_length_subcm = cm(90);
    types[3].radius_subcm = cm(700);
    types[4].layers = kAirLayer;
    scenario = scenario_of(types);
    scenario.grid = {std::array{256, 100, 37, 1000}[seed % 4], 4 << seed % 5};
    Units& units = state.units;
    for (const Slot unit : units.append_rows(1, 2600)) {
      const bool in_pile = raw(unit) % 8 == 0;
      units.type[unit] = raw(unit) % 300 == 1 ? 3 : std::array{0, 0, 0, 1, 2, 4}[random() % 6];
      units.position.set(unit, in_pile ? at_cm(-20, -20) + within(cm(15)) : within(cm(3000)));
      units.velocity.set(unit, within(raw(unit) % 100 == 0 ? cm(100) : cm(12)));
      units.facing.set(unit, direction_at(static_cast<std::int32_t>(random() % kFullTurnQ16)));
    }
  }

  Vec2 within(std::int32_t reach) {
    const auto draw = [&] { return static_cast<std::int32_t>(random() % (2 * reach + 1)) - reach; };
    return {draw(), draw()};
  }

  void churn(bool with_deaths, std::size_t births, Workers& workers) {
    Units& units = state.units;
    std::vector<Slot> dead;
    for (const Slot unit : units.slots()) {
      units.position.set(unit, units.position[unit] + within(cm(300)));
      if (with_deaths && random() % 5 == 0) dead.push_back(unit);
    }
    const std::int32_t next_uid = units.last_key() + 1;
    units.remove_rows(dead, workers);
    for (const Slot unit : units.append_rows(next_uid, births)) {
      units.type[unit] = raw(unit) % 300 == 0 ? 3 : 0;
      units.position.set(unit, within(cm(3000)));
    }
  }

  bool touch(Slot a, Slot b) const {
    const Units& units = state.units;
    return (scenario.type(units.type_of(a)).layers & scenario.type(units.type_of(b)).layers) != 0 &&
           within_gap(scenario, units, a, b, 0);
  }

  // Tries every pair, with no help from the grid. Each contact is there from both sides.
  std::set<std::pair<Slot, Slot>> contacts_by_brute_force() const {
    const std::int32_t* x = state.units.position.x.values().data();
    const std::int32_t* y = state.units.position.y.values().data();
    std::vector<std::int32_t> bounds_subcm;
    for (const std::int32_t type : state.units.type.values())
      bounds_subcm.push_back(scenario.types[type].bound_subcm());
    const std::int32_t* bound = bounds_subcm.data();
    std::set<std::pair<Slot, Slot>> contacts;
    for (std::size_t a = 0, count = state.units.size(); a < count; ++a) {
      for (std::size_t b = a + 1; b < count; ++b) {
        const std::int32_t reach = bound[a] + bound[b];
        if (x[a] - x[b] > reach || x[b] - x[a] > reach || y[a] - y[b] > reach ||
            y[b] - y[a] > reach)
          continue;
        if (touch(slot_at(a), slot_at(b)))
          contacts.insert({{slot_at(a), slot_at(b)}, {slot_at(b), slot_at(a)}});
      }
    }
    return contacts;
  }

  std::mt19937 random;
  Scenario scenario;
  State state;
};

std::vector<CellMembers> cells_by_definition(const RandomWorld& world) {
  const Units& units = world.state.units;
  const std::int32_t cell_subcm = cm(world.scenario.grid.cell_size_cm);
  std::map<std::pair<std::int32_t, std::int32_t>, std::vector<Uid>> by_row_and_column;
  for (const Slot unit : units.slots()) {
    const std::int32_t bound = world.scenario.type(units.type_of(unit)).bound_subcm();
    const Rect square = Rect::around(units.position[unit], bound > cell_subcm ? bound : 0);
    for (int y = floor_divide(square.min.y, cell_subcm);
         y <= floor_divide(square.max.y, cell_subcm); ++y) {
      for (int x = floor_divide(square.min.x, cell_subcm);
           x <= floor_divide(square.max.x, cell_subcm); ++x) {
        by_row_and_column[{y, x}].push_back(units.uid(unit));
      }
    }
  }
  std::vector<CellMembers> cells;
  cells.reserve(by_row_and_column.size());
  for (const auto& [place, uids] : by_row_and_column)
    cells.push_back({{place.second, place.first}, uids});
  return cells;
}

// Those inside a pile, which touch nobody.
std::set<Slot> buried_by_definition(const RandomWorld& world) {
  if (world.scenario.rules_version == 1) return {};
  const Units& units = world.state.units;
  const std::int32_t cell_subcm = cm(world.scenario.grid.cell_size_cm);
  const auto side_of = [&](Slot unit) {
    return pile_square_subcm(world.scenario.type(units.type_of(unit)));
  };
  const auto square_of = [&](Slot unit, std::int32_t side) {
    return std::array{side, floor_divide(units.position.x[unit], side),
                      floor_divide(units.position.y[unit], side)};
  };
  std::map<std::array<std::int32_t, 3>, std::vector<Slot>> cells;
  for (const Slot unit : units.slots()) cells[square_of(unit, cell_subcm)].push_back(unit);
  std::set<Slot> buried;
  for (const auto& [cell, members] : cells) {
    if (members.size() <= most_in_cell_without_pile(side_of(members.front()), cell_subcm)) continue;
    std::map<std::pair<std::array<std::int32_t, 3>, std::int32_t>, std::uint32_t> counts;
    for (const Slot unit : members) {
      const UnitType& type = world.scenario.type(units.type_of(unit));
      if (++counts[{square_of(unit, side_of(unit)), type.layers}] > most_touching_in_square(type))
        buried.insert(unit);
    }
  }
  return buried;
}

TEST(Neighbours, AreExactlyTheContactsOfABruteForceOracleBeforeAndAfterTheMove) {
  for (unsigned seed = 0; seed < 8; ++seed) {
    RandomWorld world(seed);
    const std::set<Slot> buried = buried_by_definition(world);
    const std::vector<SimdLevel> levels = available_simd_levels();
    SolverRig rig(world.scenario, world.state, 1 + seed % 3,
                  *kernels_for(levels[seed % levels.size()]));
    rig.find_neighbours();

    for (const char* moment : {"before", "after"}) {
      std::set<std::pair<Slot, Slot>> listed;
      std::set<std::pair<Slot, Slot>> touching;
      rig.solver->for_each_neighbour(world.state.units, [&](Slot a, Slot b) {
        ASSERT_TRUE(listed.emplace(a, b).second) << "a pair is listed twice";
        if (world.touch(a, b)) touching.emplace(a, b);
      });
      auto expected = world.contacts_by_brute_force();
      std::erase_if(expected, [&](const auto& pair) {
        return buried.contains(pair.first) || buried.contains(pair.second);
      });
      EXPECT_GT(expected.size(), 3'000U);
      ASSERT_TRUE(touching == expected)
          << "seed " << seed << ", " << moment << " the move: " << touching.size() << " of "
          << expected.size();
      rig.solve();
    }
  }
}

TEST(Grid, HoldsEachBodyInItsCellsInUidOrderThroughMovesRemovalsAndAdditions) {
  for (unsigned seed = 0; seed < 4; ++seed) {
    RandomWorld world(seed);
    const auto workers = make_thread_pool(3);
    Grid grid(world.scenario);
    const Units& units = world.state.units;
    for (int round = 0; round < 6; ++round) {
      grid.update(units, *workers);
      ASSERT_TRUE(list_cells(grid, bounds::kWorld) == cells_by_definition(world)) << seed;
      grid.for_each_cell_in(bounds::kWorld, [&](const Cell& cell, std::size_t /*number*/) {
        for (const Member member : cell.members())
          ASSERT_EQ(units.uid(member.slot()), member.uid());
      });
      world.churn(round % 2 == 1, round % 3 == 0 ? 0 : 600, *workers);
    }
  }
}

TEST(Grid, VisitsEachUnitNearAnAreaOnceAndEachMemberOfACellInOrder) {
  RandomWorld world(1);
  const Units& units = world.state.units;
  Grid grid(world.scenario);
  grid.update(units, *make_thread_pool(1));
  std::vector<int> visits(units.size());
  const Rect area = Rect::around({}, cm(1500));
  grid.for_each_unit_near(area, units, [&](Slot unit) { ++visits[raw(unit)]; });
  for (const Slot unit : units.slots()) {
    const bool reaches_in = area.grown(world.scenario.type(units.type_of(unit)).bound_subcm())
                                .contains(units.position[unit]);
    ASSERT_TRUE(visits[raw(unit)] == 1 || (visits[raw(unit)] == 0 && !reaches_in));
  }

  std::vector<Uid> pile;
  grid.for_each_cell_in({{-1, -1}, {-1, -1}}, [&](const Cell& cell, std::size_t /*number*/) {
    for (const Member member : cell.members()) pile.push_back(member.uid());
  });
  EXPECT_GT(pile.size(), 300U);
  EXPECT_TRUE(std::ranges::is_sorted(pile));
}

TEST(Grid, DropsTheBlocksThatUnitsHaveLeft) {
  RandomWorld world(0);
  const auto workers = make_thread_pool(1);
  Grid grid(world.scenario);
  grid.update(world.state.units, *workers);
  EXPECT_GT(grid.blocks().size(), 30U);
  std::vector<Slot> giants;
  for (const Slot unit : world.state.units.slots()) {
    if (world.state.units.type[unit] == 3) giants.push_back(unit);
    world.state.units.position.set(unit, at_cm(100'000, -100'000));
  }
  world.state.units.remove_rows(giants, *workers);
  grid.update(world.state.units, *workers);
  EXPECT_EQ(grid.blocks().size(), 1U);
  EXPECT_EQ(grid.cell_count(), 1U);
}

TEST(Grid, OrdersMembersBySignedUidWhateverTheirSlots) {
  EXPECT_LT(Member(Uid{-1}, Slot{9}), Member(Uid{1}, Slot{0}));
  EXPECT_LT(Member(Uid{1}, Slot{9}), Member(Uid{bounds::kId.max}, Slot{0}));
}

}  // namespace
}  // namespace phalanx::sim
