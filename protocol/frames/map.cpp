#include "protocol/frames/map.h"

#include <algorithm>
#include <limits>

namespace phalanx::frames {
namespace {

// A place along one axis, between two levels.
struct Between {
  std::size_t low = 0;
  std::size_t high = 0;
  double share = 0;  // of the way to `high`
};

Between between_levels(double from_origin_cm, double extent_cm, std::size_t levels) {
  const auto count = static_cast<double>(levels);
  const double unclamped = from_origin_cm * count / extent_cm - 0.5;
  // In this order a NaN becomes 0.
  const double place = std::min(std::max(0.0, unclamped), count - 1);
  const auto low = static_cast<std::size_t>(place);
  return {low, std::min(low + 1, levels - 1), place - static_cast<double>(low)};
}

}  // namespace

double Map::height_cm_at(double x_cm, double y_cm) const {
  if (levels.empty()) return 0;
  const CellGrid& grid = layout.grid;
  const Between x =
      between_levels(x_cm - grid.origin_x_cm, grid.columns * grid.cell_cm, layout.height_columns);
  const Between y =
      between_levels(y_cm - grid.origin_y_cm, grid.rows * grid.cell_cm, layout.height_rows);
  const auto along_row = [&](std::size_t row) {
    const std::uint16_t* first = &levels[row * layout.height_columns];
    return first[x.low] + (first[x.high] - first[x.low]) * x.share;
  };
  const double below = along_row(y.low);
  const double level = below + (along_row(y.high) - below) * y.share;
  constexpr double kTopLevel = std::numeric_limits<std::uint16_t>::max();
  return layout.lowest_cm + (layout.highest_cm - layout.lowest_cm) * level / kTopLevel;
}

}  // namespace phalanx::frames
