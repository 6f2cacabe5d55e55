#include "server/render/audience/overview.h"

#include <algorithm>

#include "server/render/styles/lengths.h"

namespace phalanx::render {
namespace {

constexpr int kFinestCellBits = 15;  // 128 cm
constexpr std::uint8_t kMaxCellCount = 255;

sim::Vec2 overview_cell_of(sim::Vec2 point, int cell_bits) {
  return {point.x >> cell_bits, point.y >> cell_bits};
}

}  // namespace

frames::Overview make_overview(const UnitRows& units, std::span<const std::uint32_t> rows,
                               std::uint16_t max_side) {
  if (rows.empty()) return {.cell_cm = precise_cm(1 << kFinestCellBits)};
  sim::Rect extent = sim::Rect::around(units.position[rows[0]], 0);
  for (const std::uint32_t row : rows) {
    extent = extent.joined(sim::Rect::around(units.position[row], 0));
  }

  // Cells are a power of two wide and lie on a fixed lattice, so the picture does not shimmer.
  int bits = kFinestCellBits;
  const auto span = [&] {
    return overview_cell_of(extent.max, bits) - overview_cell_of(extent.min, bits) +
           sim::Vec2{1, 1};
  };
  while (std::max(span().x, span().y) > max_side) ++bits;

  const sim::Vec2 origin = overview_cell_of(extent.min, bits);
  const double cell_cm = precise_cm(std::int64_t{1} << bits);
  frames::Overview overview{.origin_x_cm = origin.x * cell_cm,
                            .origin_y_cm = origin.y * cell_cm,
                            .cell_cm = cell_cm,
                            .columns = static_cast<std::uint16_t>(span().x),
                            .rows = static_cast<std::uint16_t>(span().y)};
  overview.count.resize(std::size_t{overview.columns} * overview.rows);
  overview.team.resize(overview.count.size());

  // Boyer and Moore's majority vote, which needs no count for each team.
  std::vector<std::int32_t> lead(overview.count.size());
  for (const std::uint32_t row : rows) {
    const sim::Vec2 at = overview_cell_of(units.position[row], bits) - origin;
    const std::size_t cell = static_cast<std::size_t>(at.y) * overview.columns + at.x;
    if (overview.count[cell] < kMaxCellCount) ++overview.count[cell];
    if (lead[cell] == 0) overview.team[cell] = static_cast<std::uint8_t>(units.team[row]);
    lead[cell] += overview.team[cell] == units.team[row] ? 1 : -1;
  }
  return overview;
}

}  // namespace phalanx::render
