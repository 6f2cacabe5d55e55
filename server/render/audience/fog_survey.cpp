#include "server/render/audience/fog_survey.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "server/render/styles/lengths.h"

namespace phalanx::render {
namespace {

constexpr Duration kSurveyPeriod = std::chrono::milliseconds(400);
constexpr int kBlockCells = 8;  // a side
constexpr double kFinestFogCellCm = 128;
constexpr double kMaxCellsInSight = 48;  // along the longest sight
constexpr double kMaxBlocksASide = 64;
constexpr std::size_t kMaxSurveyedBlocks = 256;

struct Lookout {
  double x_cm = 0;
  double y_cm = 0;
  double reach_cm = 0;
};

std::vector<Lookout> lookouts_of(const sim::Scenario& scenario, const RenderView& view,
                                 const AllianceSight& sight) {
  std::vector<std::int32_t> reaches;
  reaches.reserve(scenario.types.size());
  for (const sim::UnitType& type : scenario.types) {
    reaches.push_back(sim::Sight::range_of_sight_subcm(type) +
                      view.sight->most_high_ground_subcm(type));
  }
  const UnitRows& units = view.units;
  std::vector<Lookout> lookouts;
  for (std::size_t row = 0; row < units.size(); ++row) {
    if (!sight.is_friend(sim::TeamId{units.team[row]})) continue;
    const std::int32_t reach = reaches[units.type[row]];
    lookouts.push_back(
        {precise_cm(units.position.x[row]), precise_cm(units.position.y[row]), precise_cm(reach)});
  }
  return lookouts;
}

frames::Area area_in_reach(const std::vector<Lookout>& lookouts) {
  const Lookout& first = lookouts.front();
  frames::Area area{first.x_cm, first.y_cm, first.x_cm, first.y_cm};
  for (const auto& [x, y, reach] : lookouts) {
    area = {std::min(area.min_x, x - reach), std::min(area.min_y, y - reach),
            std::max(area.max_x, x + reach), std::max(area.max_y, y + reach)};
  }
  return area;
}

// Whole blocks, at fixed places in the world, so that the fog's edge does not shimmer.
std::optional<frames::CellGrid> fog_grid_over(const frames::Area& area, double cell_cm) {
  const double block_cm = kBlockCells * cell_cm;
  const double left = std::floor(area.min_x / block_cm);
  const double bottom = std::floor(area.min_y / block_cm);
  const double columns = std::floor(area.max_x / block_cm) + 1 - left;
  const double rows = std::floor(area.max_y / block_cm) + 1 - bottom;
  if (std::max(columns, rows) > kMaxBlocksASide) return std::nullopt;
  return frames::CellGrid{left * block_cm, bottom * block_cm, cell_cm,
                          static_cast<std::uint16_t>(kBlockCells * columns),
                          static_cast<std::uint16_t>(kBlockCells * rows)};
}

// Each block is given as the index of its first cell.
std::vector<std::uint32_t> blocks_in_reach(const frames::CellGrid& grid,
                                           const std::vector<Lookout>& lookouts) {
  const double block_cm = kBlockCells * grid.cell_cm;
  const int columns = grid.columns / kBlockCells;
  const int rows = grid.rows / kBlockCells;
  // The longest reach from within each block, in blocks.
  std::vector<double> reaches(static_cast<std::size_t>(columns) * rows);
  for (const auto& [x, y, reach] : lookouts) {
    const auto column = static_cast<int>((x - grid.origin_x_cm) / block_cm);
    const auto row = static_cast<int>((y - grid.origin_y_cm) / block_cm);
    double& longest = reaches[row * columns + column];
    longest = std::max(longest, reach / block_cm);
  }
  std::vector<bool> reached(reaches.size());
  for (int from = 0; from < columns * rows; ++from) {
    const auto steps = static_cast<int>(std::ceil(reaches[from]));
    const int from_x = from % columns;
    const int from_y = from / columns;
    for (int y = std::max(from_y - steps, 0); y <= std::min(from_y + steps, rows - 1); ++y) {
      for (int x = std::max(from_x - steps, 0); x <= std::min(from_x + steps, columns - 1); ++x) {
        const double gap = std::hypot(std::max(std::abs(x - from_x) - 1, 0),
                                      std::max(std::abs(y - from_y) - 1, 0));
        if (gap < reaches[from]) reached[y * columns + x] = true;
      }
    }
  }
  std::vector<std::uint32_t> blocks;
  for (int block = 0; block < columns * rows; ++block) {
    if (reached[block]) {
      blocks.push_back(kBlockCells * (block / columns * grid.columns + block % columns));
    }
  }
  return blocks;
}

// The finest grid that keeps to the limits, and its blocks to survey.
std::pair<frames::CellGrid, std::vector<std::uint32_t>> plan_survey(
    const std::vector<Lookout>& lookouts) {
  if (lookouts.empty()) return {};
  const frames::Area area = area_in_reach(lookouts);
  const double longest_cm = std::ranges::max(lookouts, {}, &Lookout::reach_cm).reach_cm;
  for (int doublings = 0;; ++doublings) {
    const double cell_cm = std::ldexp(kFinestFogCellCm, doublings);
    const auto grid = fog_grid_over(area, cell_cm);
    if (!grid || longest_cm > kMaxCellsInSight * cell_cm) continue;
    std::vector<std::uint32_t> blocks = blocks_in_reach(*grid, lookouts);
    if (blocks.size() <= kMaxSurveyedBlocks) return {*grid, std::move(blocks)};
  }
}

void survey_block(std::uint32_t first_cell, AllianceSight& sight, frames::Fog& fog) {
  constexpr double kWorldEdgeCm = precise_cm(sim::bounds::kPositionSubcm.max);
  const frames::CellGrid& grid = fog.grid;
  const auto centre_subcm = [&](double origin_cm, std::uint32_t cell) {
    const double cm = origin_cm + (cell + 0.5) * grid.cell_cm;
    return static_cast<std::int32_t>(std::clamp(cm, -kWorldEdgeCm, kWorldEdgeCm) *
                                     sim::kSubcmPerCm);
  };
  for (std::uint32_t step = 0; step < kBlockCells * kBlockCells; ++step) {
    const std::uint32_t cell = first_cell + step / kBlockCells * grid.columns + step % kBlockCells;
    const sim::Vec2 centre{centre_subcm(grid.origin_x_cm, cell % grid.columns),
                           centre_subcm(grid.origin_y_cm, cell / grid.columns)};
    fog.seen[cell] = sight.sees(centre, 0) ? 1 : 0;
  }
}

}  // namespace

void FogSurvey::advance(const Moment& moment, Time now, bool hurry) {
  if (revision_ == moment.revision) return;
  if (!under_way_ || (hurry && under_way_->revision != moment.revision)) {
    auto [grid, blocks] = plan_survey(lookouts_of(scenario_, moment.view, moment.sight));
    under_way_ = {.revision = moment.revision,
                  .start = std::min(now, last_call_.value_or(now)),
                  .fog = {grid, std::vector<std::uint8_t>(grid.cell_count())},
                  .blocks = std::move(blocks)};
  }
  last_call_ = now;
  Survey& survey = *under_way_;
  const double share =
      hurry || revision_ == 0
          ? 1
          : std::min(1.0, seconds_of(now - survey.start) / seconds_of(kSurveyPeriod));
  const double due = share * static_cast<double>(survey.blocks.size());
  for (; static_cast<double>(survey.blocks_done) < due; ++survey.blocks_done) {
    survey_block(survey.blocks[survey.blocks_done], moment.sight, survey.fog);
  }
  if (share < 1) return;
  fog_ = std::move(survey.fog);
  revision_ = survey.revision;
  under_way_.reset();
}

}  // namespace phalanx::render
