#include <algorithm>
#include <cmath>
#include <numeric>

#include "client/cli/output/markup.h"
#include "client/cli/output/page.h"
#include "client/cli/output/plot.h"
#include "client/cli/output/text.h"
#include "client/cli/report/ground_picture.h"
#include "client/cli/report/report.h"
#include "sim/terrain/terrain.h"

namespace phalanx::cli::report {
namespace {

using plot::at;

constexpr double kMapWidth = 1000;
constexpr const char* kBareGroundColour = "#e3e7d3";
// More would hide the field.
constexpr std::size_t kMostPaths = 200;
constexpr std::size_t kMostPathsOfATeam = 24;
constexpr std::size_t kMostBuildings = 2'000;
constexpr double kNumberRoom = 52;
constexpr double kLargestHeapRadius = 12;
constexpr double kLeastHeapRadius = 3.5;

// From the world to the picture, whose y runs down.
class Projection {
 public:
  explicit Projection(const sim::Rect& scene_subcm)
      : scene_(scene_subcm), scale_(kMapWidth / std::max(1, scene_.max.x - scene_.min.x)) {}

  double height() const { return length(scene_.max.y - scene_.min.y); }
  double length(double length_subcm) const { return scale_ * length_subcm; }
  plot::Point offset(sim::Vec2 offset_subcm) const {
    return {length(offset_subcm.x), -length(offset_subcm.y)};
  }
  plot::Point point(sim::Vec2 point_subcm) const {
    return offset(point_subcm - sim::Vec2{scene_.min.x, scene_.max.y});
  }
  std::string box(const sim::Rect& area, const std::string& style, const std::string& title) const {
    const plot::Point corner = point({area.min.x, area.max.y});
    const sim::Vec2 size = area.max - area.min;
    return plot::svg_box(corner.x, corner.y, length(size.x), length(size.y), style, title);
  }

 private:
  sim::Rect scene_;
  double scale_;
};

std::string disc(plot::Point centre, double radius, const std::string& style,
                 const std::string& content) {
  return element("circle", at("cx", centre.x) + at("cy", centre.y) + at("r", radius) + style,
                 content);
}

// In its own frame, and in the current colour.
std::string shape_outline(const Projection& view, const sim::Shape& shape) {
  const std::string filled = attribute("fill", "currentColor");
  if (shape.kind == sim::ShapeKind::kCircle)
    return disc({}, view.length(shape.radius_subcm), "", "");
  std::vector<sim::Vec2> corners = shape.points_subcm;
  if (shape.kind == sim::ShapeKind::kBox) {
    const sim::Vec2 half = shape.half_size_subcm;
    corners = {half, {-half.x, half.y}, -half, {half.x, -half.y}};
  }
  std::vector<plot::Point> points;
  points.reserve(corners.size());
  for (const sim::Vec2 corner : corners) points.push_back(view.offset(corner));
  if (shape.kind != sim::ShapeKind::kLine) {
    return element("polygon", plot::points_attribute(points) + filled, "");
  }
  const double width = std::max(1.0, 2 * view.length(shape.radius_subcm));
  return element("polyline",
                 plot::points_attribute(points) + at("stroke-width", width) +
                     attribute("style", "vector-effect:none"),
                 "");
}

std::string placed_outline(const Projection& view, const sim::Shape& shape, sim::Vec2 at_subcm,
                           std::int32_t angle_q16, const std::string& style,
                           const std::string& title) {
  const plot::Point centre = view.point(at_subcm);
  const std::string transform = "translate(" + with_decimals(centre.x, 1) + " " +
                                with_decimals(centre.y, 1) + ") rotate(" +
                                with_decimals(-360.0 * angle_q16 / sim::kFullTurnQ16, 1) + ")";
  return element("g", attribute("transform", transform) + style,
                 (title.empty() ? "" : plot::tooltip(title)) + shape_outline(view, shape));
}

std::string ground_layer(const Report& report, const Projection& view, const sim::Rect& scene) {
  const sim::Scenario& scenario = report.scenario();
  const std::string size = at("width", kMapWidth) + at("height", view.height());
  std::string shapes = element("rect", size + attribute("fill", kBareGroundColour), "");
  if (scenario.map) {
    const std::string url =
        ground_picture(*scenario.map, report.world.terrain()->tiles, report.colours.grounds, scene);
    shapes += element("image",
                      size + attribute("preserveAspectRatio", "none") + attribute("href", url), "");
  }
  for (std::size_t index = 0; index < scenario.terrain.size(); ++index) {
    const sim::TerrainPatch& patch = scenario.terrain[index];
    const std::string style =
        attribute("color", report.colours.terrain[index]) + at("opacity", 0.5);
    shapes += placed_outline(view, patch.shape, patch.shape.at_subcm, patch.shape.angle_q16, style,
                             patch.name);
  }
  if (const auto& area = scenario.victory.hold_area_subcm) {
    shapes += view.box(*area, attribute("class", "outline"), "the area to hold");
  }
  return shapes;
}

std::string obstacle_layer(const Report& report, const Projection& view) {
  std::string shapes;
  std::int32_t id = 0;
  for (const Roster::Obstacle& obstacle : report.tally.roster().obstacles()) {
    const bool stands = report.world.state().obstacles.find_key(++id).has_value();
    if (!obstacle.pattern) continue;
    const sim::Obstacle& pattern = report.scenario().obstacles[*obstacle.pattern];
    const std::string style =
        attribute("color", report.colours.obstacles[*obstacle.pattern]) +
        attribute("stroke", "#3338") +
        (stands ? "" : at("fill-opacity", 0.2) + attribute("stroke-dasharray", "2 2"));
    shapes += placed_outline(view, pattern.shape, obstacle.at_subcm, obstacle.angle_q16, style,
                             pattern.name + (stands ? "" : " (destroyed)"));
  }
  return shapes;
}

bool is_building(const Report& report, std::size_t regiment) {
  return report.scenario().type(report.tally.roster().regiments()[regiment].type).immovable;
}

std::string title_of(const Report& report, std::size_t index) {
  const Roster::Regiment& regiment = report.tally.roster().regiments()[index];
  return report.regiment_label(index) + ": " + report.name_of({regiment.team, regiment.type});
}

std::string start_box(const Report& report, const Projection& view, std::size_t index,
                      const std::string& css_class) {
  const Roster::Regiment& regiment = report.tally.roster().regiments()[index];
  const sim::Rect start = report.tally.fates()[index].start_subcm.grown(
      report.scenario().type(regiment.type).bound_subcm());
  return view.box(
      start, attribute("class", css_class) + attribute("color", report.colour_of(regiment.team)),
      title_of(report, index));
}

std::string building_layer(const Report& report, const Projection& view) {
  std::string shapes;
  std::size_t drawn = 0;
  for (std::size_t index = 0; index < report.tally.fates().size(); ++index) {
    const Fate& fate = report.tally.fates()[index];
    if (fate.path_subcm.empty() || !is_building(report, index)) continue;
    if (++drawn > kMostBuildings) break;
    // A box round a row of towers would hide what lies between them.
    const bool is_solid = fate.deeds.units == 1 && !fate.destroyed;
    shapes += start_box(report, view, index, is_solid ? "building" : "building hollow");
  }
  return shapes;
}

// The largest go underneath.
std::string fallen_layer(const Report& report, const Projection& view, std::vector<Heap> heaps) {
  std::ranges::stable_sort(heaps, std::greater{}, &Heap::units);
  constexpr std::int64_t kLeastForFullSize = 4;
  std::string shapes;
  for (const Heap& heap : heaps) {
    const double share = static_cast<double>(heap.units) /
                         static_cast<double>(std::max(kLeastForFullSize, heaps.front().units));
    shapes += disc(view.point(heap.at_subcm),
                   std::max(kLeastHeapRadius, kLargestHeapRadius * std::sqrt(share)),
                   attribute("color", report.colour_of(heap.team)) + attribute("class", "fallen"),
                   plot::tooltip(with_commas(heap.units) + " fell"));
  }
  return shapes;
}

// Those that move, with the ones that fought most first.
std::vector<std::size_t> regiments_by_fighting(const Report& report) {
  const std::vector<Fate>& fates = report.tally.fates();
  std::vector<std::size_t> regiments(fates.size());
  std::iota(regiments.begin(), regiments.end(), 0);
  std::erase_if(regiments, [&](std::size_t index) {
    return fates[index].path_subcm.empty() || is_building(report, index);
  });
  std::ranges::stable_sort(regiments, std::greater{}, [&](std::size_t index) {
    const Deeds& deeds = fates[index].deeds;
    return std::pair(deeds.dealt.damage_milli + deeds.taken.damage_milli, deeds.units);
  });
  return regiments;
}

std::vector<std::size_t> first_of_each_team(const Report& report,
                                            const std::vector<std::size_t>& regiments) {
  std::map<sim::TeamId, std::size_t> counts;
  std::vector<std::size_t> first;
  for (const std::size_t index : regiments) {
    const sim::TeamId team = report.tally.roster().regiments()[index].team;
    if (++counts[team] <= kMostPathsOfATeam && first.size() < kMostPaths) first.push_back(index);
  }
  return first;
}

std::string regiment_marks(const Report& report, const Projection& view, std::size_t index) {
  const Roster::Regiment& regiment = report.tally.roster().regiments()[index];
  const Fate& fate = report.tally.fates()[index];
  const std::string title = title_of(report, index);
  std::string marks = start_box(report, view, index, "start");
  if (fate.path_subcm.size() > 1) {
    std::vector<plot::Point> points;
    for (const sim::Vec2 point : fate.path_subcm) points.push_back(view.point(point));
    const std::string line = plot::points_attribute(points);
    marks += element("polyline", attribute("class", "halo") + line, "") +
             element("polyline", attribute("class", "route") + line, plot::tooltip(title));
    if (!fate.destroyed) {
      marks += disc(points.back(), 6, attribute("class", "last"), plot::tooltip(title));
    }
  }
  return element("g", attribute("color", report.colour_of(regiment.team)), marks);
}

// A number that would cover another is left out.
std::string number_layer(const Report& report, const Projection& view,
                         const std::vector<std::size_t>& regiments) {
  std::vector<plot::Point> taken;
  std::string numbers;
  for (const std::size_t index : regiments) {
    const plot::Point place = view.point(report.tally.fates()[index].path_subcm.front());
    const auto is_near = [&](plot::Point other) {
      return std::hypot(other.x - place.x, other.y - place.y) < kNumberRoom;
    };
    if (std::ranges::any_of(taken, is_near)) continue;
    taken.push_back(place);
    numbers += plot::svg_text(place.x, place.y + 8, "middle", std::to_string(index + 1));
  }
  return numbers;
}

std::string ruler(const Projection& view) {
  const double metre = view.length(sim::bounds::cm(100));
  const double metres = plot::round_step(kMapWidth / 14 / metre);
  const double y = view.height() - 16;
  return plot::svg_line(16, y, 16 + metres * metre, y, attribute("class", "ruler")) +
         plot::svg_text(16, y - 14, "start", with_decimals(metres, metres < 1 ? 2 : 0) + " m");
}

// `marks` are drawn over the ground and what stands on it.
std::string map_figure(const Report& report, const sim::Rect& scene, const std::string& caption,
                       const std::string& marks, const std::string& key) {
  const Projection view(scene);
  const std::string buildings = building_layer(report, view);
  const std::string shapes = ground_layer(report, view, scene) + obstacle_layer(report, view) +
                             buildings + marks + ruler(view);
  const std::string whole_key = key + (buildings.empty() ? "" : " Squares are buildings.");
  const std::string box =
      "0 0 " + with_decimals(kMapWidth, 0) + " " + with_decimals(view.height(), 1);
  return figure(caption, element("svg",
                                 attribute("class", "map") + attribute("role", "img") +
                                     attribute("aria-label", caption) + attribute("viewBox", box),
                                 shapes) +
                             with_class("p", "note", escaped(whole_key)));
}

std::string map_of_paths(const Report& report) {
  const sim::Rect scene = scene_of_paths(report);
  const Projection view(scene);
  const std::vector<std::size_t> all = regiments_by_fighting(report);
  const std::vector<std::size_t> drawn = first_of_each_team(report, all);
  std::string marks;
  for (std::size_t place = drawn.size(); place-- > 0;) {
    marks += regiment_marks(report, view, drawn[place]);
  }
  std::string key =
      "A pale box is where a regiment started, a line is the path of its centre, and a ring is "
      "where it stood at the end.";
  if (report.scenario().victory.hold_area_subcm) key += " The dashed box is the area to hold.";
  if (drawn.size() < all.size()) {
    key += " Of " + with_commas(std::ssize(all)) + " regiments, these are the " +
           std::to_string(drawn.size()) + " that fought most for their teams.";
  }
  return map_figure(report, scene, "Where they went", marks + number_layer(report, view, drawn),
                    key);
}

std::string map_of_deaths(const Report& report) {
  const std::vector<Heap> heaps = heaps_of(report);
  if (heaps.empty()) return "";
  const sim::Rect scene = scene_of_deaths(report);
  return map_figure(report, scene, "Where they fell",
                    fallen_layer(report, Projection(scene), heaps),
                    "A dot has the colour of the fallen's own team, and the largest stands for " +
                        with_commas(std::ranges::max(heaps, {}, &Heap::units).units) + " of them.");
}

}  // namespace

std::string maps_of(const Report& report) {
  return with_class("div", "plots", map_of_paths(report) + map_of_deaths(report));
}

}  // namespace phalanx::cli::report
