#include "client/cli/sweep/plots.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "client/cli/output/markup.h"
#include "client/cli/output/plot.h"
#include "client/cli/output/text.h"

namespace phalanx::cli::sweep {
namespace {

constexpr std::array<std::pair<std::string_view, const char*>, 8> kPalette{{{"red", "#d1453b"},
                                                                            {"blue", "#2f6fc4"},
                                                                            {"green", "#2e9460"},
                                                                            {"yellow", "#c9a20a"},
                                                                            {"purple", "#8a55c2"},
                                                                            {"orange", "#e07b1a"},
                                                                            {"cyan", "#1ba3b0"},
                                                                            {"pink", "#d65c9e"}}};

using namespace plot;  // NOLINT(google-build-using-namespace)

constexpr std::size_t kMaxLabels = 10;
constexpr std::size_t kLettersAcross = 52;
constexpr std::size_t kLettersLeftOfAxis = 7;
constexpr double kMaxHistogramBins = 24;
constexpr double kMinBinSeconds = 0.1;

// One of `count` equal bands, which together are `length` long.
double band(double length, std::size_t count) { return length / static_cast<double>(count); }

double middle_of_band(double length, std::size_t count, std::size_t index) {
  return band(length, count) * (static_cast<double>(index) + 0.5);
}

// The tooltips and the table have the whole of a long value.
std::string value_labels(const std::vector<std::string>& values, bool across) {
  const std::size_t stride = (values.size() + kMaxLabels - 1) / kMaxLabels;
  const std::size_t room =
      across ? kLettersAcross / std::min(values.size(), kMaxLabels) : kLettersLeftOfAxis;
  std::string labels;
  for (std::size_t index = 0; index < values.size(); index += stride) {
    const std::string& value = values[index];
    const std::string label = value.size() > room ? value.substr(0, room - 1) + "…" : value;
    const double offset = middle_of_band(across ? kWidth : kHeight, values.size(), index);
    labels += across ? svg_text(kLeft + offset, kBottom + 20, "middle", label)
                     : svg_text(kLeft - 8, kBottom - offset + 4, "end", label);
  }
  return labels;
}

std::string rate_mark(double x, const Rate& rate, const std::string& name) {
  return svg_line(x, height_of(rate.low), x, height_of(rate.high), attribute("class", "interval")) +
         element("circle", at("cx", x) + at("cy", height_of(rate.share)) + at("r", 4),
                 tooltip(name + ": " + describe_rate(rate)));
}

struct PlacedValues {
  std::vector<double> xs;
  double least_gap = kWidth;
  std::string labels;
};

// Numbers stand to scale, so that two lines cross where the rates do. Other values are evenly
// spaced.
PlacedValues place_values(const Axis& axis) {
  PlacedValues placed;
  const std::vector<double> numbers = numbers_of(axis);
  if (numbers.empty() || numbers.back() == numbers.front()) {
    placed.labels = value_labels(axis.values, true);
    while (placed.xs.size() < axis.values.size()) {
      placed.xs.push_back(kLeft + middle_of_band(kWidth, axis.values.size(), placed.xs.size()));
    }
  } else {
    const double margin = (numbers.back() - numbers.front()) / 16;
    const NumberAxis scale{numbers.front() - margin, numbers.back() + margin};
    placed.labels = scale.labels();
    for (const double number : numbers) placed.xs.push_back(scale.x_of(number));
  }
  for (std::size_t index = 1; index < placed.xs.size(); ++index) {
    placed.least_gap = std::min(placed.least_gap, placed.xs[index] - placed.xs[index - 1]);
  }
  return placed;
}

struct Histogram {
  double start_s = 0;
  double bin_s = 1;
  std::vector<Tally> bins;
};

Histogram bin_durations(const Results& results) {
  const auto [shortest, longest] = std::ranges::minmax_element(
      results.rows, {}, [](const auto& entry) { return entry.second.duration_s; });
  const double span_s = longest->second.duration_s - shortest->second.duration_s;
  Histogram histogram{.bin_s = round_step(std::max(kMinBinSeconds, span_s / kMaxHistogramBins))};
  histogram.start_s = std::floor(shortest->second.duration_s / histogram.bin_s) * histogram.bin_s;
  for (const auto& [battle, row] : results.rows) {
    const auto bin = static_cast<std::size_t>(
        std::max(0.0, (row.duration_s - histogram.start_s) / histogram.bin_s));
    histogram.bins.resize(std::max(histogram.bins.size(), bin + 1));
    histogram.bins[bin].add(results.sweep, row);
  }
  return histogram;
}

}  // namespace

std::vector<std::string> alliance_colours(const Identity& sweep) {
  std::vector<std::string> spare;
  for (const auto& [name, colour] : kPalette) {
    if (std::ranges::count(sweep.alliances, name) == 0) spare.emplace_back(colour);
  }
  spare.emplace_back("#7a5c3e");
  std::vector<std::string> colours;
  std::size_t used = 0;
  for (const std::string& alliance : sweep.alliances) {
    const auto named =
        std::ranges::find_if(kPalette, [&](const auto& entry) { return entry.first == alliance; });
    colours.push_back(named != kPalette.end() ? named->second : spare[used++ % spare.size()]);
  }
  return colours;
}

std::string plot_win_rates(const Results& results, const Statistics& statistics, std::size_t key) {
  const bool overall = statistics.axes.empty();
  const Axis axis = overall ? Axis{"", {"all battles"}} : statistics.axes[key];
  const auto pools = overall
                         ? std::map<std::vector<std::string>, Tally>{{axis.values, statistics.all}}
                         : pool_by(results, {key});
  const PlacedValues placed = place_values(axis);
  std::string shapes = placed.labels;
  for (int quarter = 0; quarter <= 4; ++quarter) {
    shapes += grid_line(quarter / 4.0, std::to_string(25 * quarter) + "%");
  }

  const std::vector<std::string> colours = alliance_colours(results.sweep);
  // Side by side, so that equal rates do not hide each other.
  const double spread = std::min(placed.least_gap / 2, 6 * static_cast<double>(colours.size()));
  for (std::size_t alliance = 0; alliance < colours.size(); ++alliance) {
    std::string marks;
    std::vector<Point> points;
    for (std::size_t index = 0; index < axis.values.size(); ++index) {
      const Rate rate = pools.at({axis.values[index]}).win_rate(alliance);
      const double x =
          placed.xs[index] - spread / 2 + middle_of_band(spread, colours.size(), alliance);
      marks += rate_mark(x, rate, results.sweep.alliances[alliance] + " at " + axis.values[index]);
      points.push_back({x, height_of(rate.share)});
    }
    shapes += element(
        "g", attribute("color", colours[alliance]),
        element("polyline", attribute("class", "trend") + points_attribute(points), "") + marks);
  }
  return picture(axis.key, "win rate", shapes);
}

std::string plot_leaders(const Results& results, const Statistics& statistics, std::size_t down,
                         std::size_t across) {
  const Axis& rows = statistics.axes[down];
  const Axis& columns = statistics.axes[across];
  const double width = band(kWidth, columns.values.size());
  const double height = band(kHeight, rows.values.size());
  const auto pools = pool_by(results, {down, across});
  const std::vector<std::string> colours = alliance_colours(results.sweep);

  std::string shapes = value_labels(columns.values, true) + value_labels(rows.values, false);
  for (std::size_t row = 0; row < rows.values.size(); ++row) {
    for (std::size_t column = 0; column < columns.values.size(); ++column) {
      const auto pool = pools.find({rows.values[row], columns.values[column]});
      if (pool == pools.end() || colours.empty()) continue;
      const std::vector<std::int64_t>& wins = pool->second.wins;
      const std::size_t leader = std::ranges::max_element(wins) - wins.begin();
      const bool tied = wins[leader] == 0 || std::ranges::count(wins, wins[leader]) > 1;
      const Rate rate = pool->second.win_rate(leader);
      const double x = kLeft + middle_of_band(kWidth, columns.values.size(), column);
      const double y = kBottom - middle_of_band(kHeight, rows.values.size(), row);
      const std::string style =
          attribute("fill", tied ? kNoWinnerColour : colours[leader]) + attribute("class", "cell") +
          attribute("fill-opacity", with_decimals(0.08 + 0.6 * rate.share * rate.share, 2));
      shapes += svg_box(x - width / 2, y - height / 2, width, height, style,
                        rows.values[row] + ", " + columns.values[column] + ": " +
                            (tied ? "level" : results.sweep.alliances[leader]) + " " +
                            describe_rate(rate));
      if (width >= 36 && height >= 16) {
        shapes += svg_text(x, y + 4, "middle", with_decimals(100 * rate.share, 0) + "%");
      }
    }
  }
  return picture(columns.key, rows.key, shapes);
}

std::string plot_durations(const Results& results) {
  const auto [start_s, bin_s, bins] = bin_durations(results);
  const auto tallest = std::ranges::max_element(bins, {}, &Tally::battles)->battles;
  const CountAxis up(static_cast<double>(tallest));
  std::string shapes = up.grid();

  std::vector<std::string> colours = alliance_colours(results.sweep);
  colours.emplace_back(kNoWinnerColour);
  const double width = band(kWidth, bins.size());
  for (std::size_t bin = 0; bin <= bins.size(); ++bin) {
    const double x = kLeft + width * static_cast<double>(bin);
    if (bin % (bins.size() / 9 + 1) == 0) {
      const double edge_s = start_s + bin_s * static_cast<double>(bin);
      shapes += svg_text(x, kBottom + 20, "middle", with_decimals(edge_s, bin_s < 1 ? 1 : 0));
    }
    if (bin == bins.size() || bins[bin].battles == 0) continue;
    std::vector<std::int64_t> counts = bins[bin].wins;
    counts.push_back(bins[bin].draws + bins[bin].unfinished);
    double y = kBottom;
    for (std::size_t layer = 0; layer < counts.size(); ++layer) {
      if (counts[layer] == 0) continue;
      const double height = kHeight * up.share_of(static_cast<double>(counts[layer]));
      y -= height;
      shapes += svg_box(x + 1, y, width - 2, height, attribute("fill", colours[layer]),
                        "battles: " + std::to_string(counts[layer]));
    }
  }
  return picture("seconds of battle", "battles", shapes);
}

}  // namespace phalanx::cli::sweep
