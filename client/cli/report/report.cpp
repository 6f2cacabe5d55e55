#include "client/cli/report/report.h"

#include <algorithm>
#include <tuple>

#include "client/cli/output/text.h"
#include "protocol/frames/map.h"
#include "server/render/styles/style_book.h"
#include "sim/terrain/terrain.h"

namespace phalanx::cli::report {
namespace {

constexpr std::int32_t kLeastMarginSubcm = sim::bounds::cm(600);
constexpr std::int32_t kSquaresAlongTheScene = 80;

template <class Style>
std::vector<std::string> css_colours(const std::vector<Style>& styles) {
  constexpr std::string_view kDigits = "0123456789abcdef";
  std::vector<std::string> colours;
  for (const Style& style : styles) {
    std::string& text = colours.emplace_back("#");
    for (const int shift : {4, 0, 12, 8, 20, 16}) text += kDigits[style.colour >> shift & 15U];
  }
  return colours;
}

void cover(std::optional<sim::Rect>& covered, const sim::Rect& area) {
  covered = covered.value_or(area).joined(area);
}

// Neither a ribbon nor a column: from square to twice as wide as high, as far as the map goes.
sim::Rect framed(const Report& report, const sim::Rect& action) {
  const sim::Vec2 size = action.max - action.min;
  const sim::Vec2 filler{std::max(0, size.y - size.x) / 2, std::max(0, size.x / 2 - size.y) / 2};
  const sim::Rect scene = sim::Rect{action.min - filler, action.max + filler}.grown(
      std::max(kLeastMarginSubcm, std::max(size.x, size.y) / 12));
  const sim::TileMap& tiles = report.world.terrain()->tiles;
  return {tiles.nearest_on_map(scene.min), tiles.nearest_on_map(scene.max)};
}

}  // namespace

Colours::Colours(const sim::Scenario& scenario, const frames::Presentation& presentation) {
  const render::StyleBook book(scenario, presentation);
  teams = css_colours(book.setup.teams);
  obstacles = css_colours(book.setup.obstacle_styles);
  terrain = css_colours(book.setup.terrain_styles);
  if (!book.map) return;
  for (const frames::Ground& ground : book.map->layout.grounds) grounds.push_back(ground.colour);
}

std::string Report::name_of(Force force) const {
  return scenario().type(force.type).name + " (" + scenario().team(force.team).name + ")";
}

std::string Report::regiment_label(std::size_t regiment) const {
  const std::string name = tally.roster().name_of(scenario(), regiment);
  return "#" + std::to_string(regiment + 1) + (name.empty() ? "" : " " + name);
}

std::string Report::time_of(sim::Tick tick) const {
  return clock_time(static_cast<double>(raw(tick)) / scenario().tick_rate_hz);
}

sim::Rect scene_of_paths(const Report& report) {
  std::optional<sim::Rect> found = report.scenario().victory.hold_area_subcm;
  for (const Fate& fate : report.tally.fates()) {
    if (!fate.path_subcm.empty()) cover(found, fate.start_subcm);
    for (const sim::Vec2 point : fate.path_subcm) cover(found, {point, point});
  }
  return framed(report, found.value_or(sim::Rect{}));
}

sim::Rect scene_of_deaths(const Report& report) {
  std::optional<sim::Rect> found;
  for (const Fall& fall : report.tally.falls()) cover(found, {fall.at_subcm, fall.at_subcm});
  return framed(report, found.value_or(sim::Rect{}));
}

std::vector<Heap> heaps_of(const Report& report) {
  struct Sum {
    std::int64_t x = 0;
    std::int64_t y = 0;
    std::int64_t units = 0;
  };
  const sim::Rect scene_subcm = scene_of_deaths(report);
  const sim::Vec2 size = scene_subcm.max - scene_subcm.min;
  const std::int32_t side_subcm = std::max(size.x, size.y) / kSquaresAlongTheScene + 1;
  std::map<std::tuple<std::int32_t, std::int32_t, sim::TeamId>, Sum> sums;
  for (const Fall& fall : report.tally.falls()) {
    const sim::Vec2 offset = fall.at_subcm - scene_subcm.min;
    Sum& sum = sums[{offset.y / side_subcm, offset.x / side_subcm, fall.team}];
    sum = {sum.x + fall.at_subcm.x, sum.y + fall.at_subcm.y, sum.units + 1};
  }
  std::vector<Heap> heaps;
  heaps.reserve(sums.size());
  for (const auto& [square, sum] : sums) {
    heaps.push_back({std::get<sim::TeamId>(square),
                     {static_cast<std::int32_t>(sum.x / sum.units),
                      static_cast<std::int32_t>(sum.y / sum.units)},
                     sum.units});
  }
  return heaps;
}

}  // namespace phalanx::cli::report
