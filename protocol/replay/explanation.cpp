#include "protocol/replay/explanation.h"

#include <algorithm>
#include <tuple>

#include "sim/math/fixed.h"

namespace phalanx::replay {
namespace {

// A column that is left out holds zeros.
std::int32_t value_in_row(const sim::SnapshotTable& table, const char* field, std::size_t row) {
  const auto column = std::ranges::find(table.columns, field, &sim::SnapshotColumn::name);
  return column != table.columns.end() && row < column->values.size() ? column->values[row] : 0;
}

std::optional<sim::Vec2> position_of(const sim::Snapshot& state, const sim::Difference& field) {
  if (field.table != "units" && field.table != "corpses" && field.table != "projectiles" &&
      field.table != "obstacles") {
    return std::nullopt;
  }
  const auto table = std::ranges::find(state.tables, field.table, &sim::SnapshotTable::name);
  if (table == state.tables.end() || table->columns.empty()) return std::nullopt;
  const std::vector<std::int32_t>& keys = table->columns.front().values;
  const auto row = static_cast<std::size_t>(std::ranges::find(keys, field.key) - keys.begin());
  if (row == keys.size()) return std::nullopt;
  return sim::Vec2{value_in_row(*table, "position_x", row),
                   value_in_row(*table, "position_y", row)};
}

std::optional<sim::Vec2> cell_of(const sim::Difference& field, const sim::Snapshot& a,
                                 const sim::Snapshot& b, const sim::Scenario& scenario) {
  std::optional<sim::Vec2> position = position_of(a, field);
  if (!position) position = position_of(b, field);
  if (!position || !sim::bounds::kWorld.contains(*position)) return std::nullopt;
  const std::int32_t cell_subcm = scenario.grid.cell_size_cm * sim::kSubcmPerCm;
  return sim::Vec2{sim::floor_divide(position->x, cell_subcm),
                   sim::floor_divide(position->y, cell_subcm)};
}

std::optional<CellDifference> first_cell_difference(const std::vector<sim::CellMembers>& a,
                                                    const std::vector<sim::CellMembers>& b) {
  const auto [in_a, in_b] = std::ranges::mismatch(a, b);
  if (in_a == a.end() && in_b == b.end()) return std::nullopt;
  const auto comes_first = [](sim::Vec2 one, sim::Vec2 other) {
    return std::tie(one.y, one.x) < std::tie(other.y, other.x);
  };
  if (in_b == b.end() || (in_a != a.end() && comes_first(in_a->cell, in_b->cell))) {
    return CellDifference{in_a->cell, in_a->uids, {}};
  }
  if (in_a == a.end() || in_a->cell != in_b->cell)
    return CellDifference{in_b->cell, {}, in_b->uids};
  return CellDifference{in_a->cell, in_a->uids, in_b->uids};
}

}  // namespace

Explanation explain(const DesyncSide& a, const DesyncSide& b, const sim::Scenario& scenario,
                    std::size_t max_fields) {
  Explanation explanation;
  if (a.state && b.state) {
    std::vector<sim::Difference>& fields = explanation.fields;
    fields = sim::diff(*a.state, *b.state, max_fields + 1);
    if (!fields.empty()) explanation.cell = cell_of(fields.front(), *a.state, *b.state, scenario);
    explanation.more_fields = fields.size() > max_fields;
    if (explanation.more_fields) fields.pop_back();
  }
  // An empty grid hashes to 0, so no cells beside another hash means that they were left out.
  const auto has_cells = [](const DesyncSide& side) {
    return !side.cells.empty() || side.hashes.grid == 0;
  };
  if (has_cells(a) && has_cells(b)) explanation.members = first_cell_difference(a.cells, b.cells);
  if (explanation.fields.empty() && explanation.members) {
    explanation.cell = explanation.members->cell;
  }
  return explanation;
}

}  // namespace phalanx::replay
