#include "client/cli/output/plot.h"

#include <algorithm>
#include <cmath>
#include <functional>

#include "client/cli/output/markup.h"
#include "client/cli/output/text.h"

namespace phalanx::cli::plot {
namespace {

constexpr int kMostStepsAcross = 7;
constexpr int kMostStepsUp = 5;

// A multiple of `step`, with the digits that it needs: 0.25, 1500, 20k or 3M.
std::string axis_label(double number, double step) {
  if (std::abs(number) < step / 2) return "0";
  if (step >= 1e6) return with_decimals(number / 1e6, 0) + "M";
  if (step >= 5e3) return with_decimals(number / 1e3, 0) + "k";
  return with_decimals(number, std::clamp(static_cast<int>(std::ceil(-std::log10(step))), 0, 9));
}

// At each multiple of `step`.
std::string labels_at(const NumberAxis& axis, double step,
                      const std::function<std::string(double)>& spell) {
  std::string texts;
  for (int index = 0; index <= kMostStepsAcross; ++index) {
    const double number = (std::ceil(axis.low / step) + index) * step;
    if (number > axis.high) break;
    const double x = axis.x_of(number);
    texts += svg_line(x, kBottom, x, kBottom + 5, attribute("class", "grid")) +
             svg_text(x, kBottom + 20, "middle", spell(number));
  }
  return texts;
}

double clock_step_s(double least_s) {
  for (const double step_s : {1, 2, 5, 10, 15, 30, 60}) {
    if (step_s >= least_s) return step_s;
  }
  return 60 * round_step(least_s / 60);
}

}  // namespace

std::string at(const std::string& name, double number) {
  return attribute(name, with_decimals(number, 1));
}

std::string points_attribute(const std::vector<Point>& points) {
  std::string list;
  for (const Point& point : points) {
    list += with_decimals(point.x, 1) + "," + with_decimals(point.y, 1) + " ";
  }
  return attribute("points", list);
}

std::string tooltip(const std::string& text) { return element("title", "", escaped(text)); }

std::string svg_text(double x, double y, const std::string& anchor, const std::string& text) {
  return element("text", at("x", x) + at("y", y) + attribute("text-anchor", anchor), escaped(text));
}

std::string svg_line(double x1, double y1, double x2, double y2, const std::string& style) {
  return element("line", at("x1", x1) + at("y1", y1) + at("x2", x2) + at("y2", y2) + style, "");
}

std::string svg_box(double x, double y, double width, double height, const std::string& style,
                    const std::string& title) {
  return element("rect",
                 at("x", x) + at("y", y) + at("width", width) + at("height", height) + style,
                 tooltip(title));
}

std::string picture(const std::string& x_title, const std::string& y_title,
                    const std::string& shapes) {
  const std::string titles = svg_text(kLeft + kWidth / 2, kBottom + 44, "middle", x_title) +
                             element("g", attribute("transform", "rotate(-90)"),
                                     svg_text(-kTop - kHeight / 2, 14, "middle", y_title));
  return element("svg",
                 attribute("viewBox", "0 0 560 330") + attribute("role", "img") +
                     attribute("aria-label", y_title + " by " + x_title),
                 shapes + element("g", attribute("class", "titles"), titles));
}

double round_step(double least) {
  const double power = std::pow(10.0, std::floor(std::log10(least)));
  for (const double factor : {1, 2, 5}) {
    if (power * factor >= least) return power * factor;
  }
  return power * 10;
}

std::string grid_line(double share, const std::string& label) {
  const double y = height_of(share);
  return svg_line(kLeft, y, kLeft + kWidth, y, attribute("class", "grid")) +
         svg_text(kLeft - 8, y + 4, "end", label);
}

std::string NumberAxis::labels() const {
  const double step = round_step((high - low) / kMostStepsAcross);
  return labels_at(*this, step, [step](double number) { return axis_label(number, step); });
}

CountAxis::CountAxis(double most)
    : step_(round_step(std::max(1.0, most / kMostStepsUp))),
      steps_(std::max(1, static_cast<int>(std::ceil(most / step_)))) {}

std::string CountAxis::grid() const {
  std::string lines;
  for (int line = 0; line <= steps_; ++line) {
    lines += grid_line(share_of(line * step_), axis_label(line * step_, step_));
  }
  return lines;
}

std::string time_chart(const std::string& y_title, const std::vector<Series>& all_series) {
  Point most{1, 0};
  for (const Series& series : all_series) {
    for (const Point& point : series.points) {
      most = {std::max(most.x, point.x), std::max(most.y, point.y)};
    }
  }
  const NumberAxis across{0, most.x};
  const CountAxis up(most.y);
  std::string shapes =
      up.grid() + labels_at(across, clock_step_s(most.x / kMostStepsAcross), clock_time);
  for (const Series& series : all_series) {
    std::vector<Point> points = series.points;
    for (Point& point : points) point = {across.x_of(point.x), height_of(up.share_of(point.y))};
    shapes += element("polyline",
                      attribute("class", series.is_dashed ? "dashed" : "series") +
                          attribute("color", series.colour) + points_attribute(points),
                      tooltip(series.name));
  }
  return picture("time", y_title, shapes);
}

}  // namespace phalanx::cli::plot
