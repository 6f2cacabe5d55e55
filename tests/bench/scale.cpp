#include <cmath>
#include <fstream>
#include <map>

#include "tests/bench/sections.h"
#include "tests/bench/war.h"
#include "tests/bench/workloads.h"

namespace phalanx::bench {
namespace {

constexpr double kPeriodMs = 1000.0 / 30;

using Curve = std::map<int, double>;  // ms by units

constexpr int kPlottedUnits = 200'000;

double plot_x(double units) { return 70 + 540 * units / kPlottedUnits; }
double plot_y(double ms) { return 320 - 6 * ms; }

void write_label(std::ostream& svg, double x, double y, const char* anchor, const char* colour,
                 const std::string& text) {
  svg << "<text x='" << x << "' y='" << y << "' text-anchor='" << anchor << "' fill='" << colour
      << "'>" << text << "</text>\n";
}

void write_line(std::ostream& svg, const Curve& curve, const char* colour, const char* style) {
  svg << "<polyline fill='none' stroke='" << colour << "' " << style << " points='";
  for (const auto& [units, ms] : curve)
    svg << std::round(plot_x(units)) << ',' << std::round(plot_y(ms)) << ' ';
  svg << "'/>\n";
}

void write_plot(const Curve& mean, const Curve& p99) {
  std::ofstream svg("build/scale.svg");
  svg << "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 640 360' font-family='sans-serif' "
         "font-size='13'>\n"
         "<rect width='640' height='360' fill='white'/>\n";
  for (const int ms : {0, 10, 20, 30, 40}) {
    write_line(svg, {{0, ms}, {kPlottedUnits, ms}}, "#ddd", "");
    write_label(svg, 62, plot_y(ms) + 4, "end", "#444", std::to_string(ms) + " ms");
  }
  for (int units = 50'000; units <= kPlottedUnits; units += 50'000)
    write_label(svg, plot_x(units), 342, "middle", "#444", std::to_string(units / 1'000) + ",000");
  write_label(svg, 70, 342, "middle", "#444", "units");
  write_line(svg, {{0, kPeriodMs}, {kPlottedUnits, kPeriodMs}}, "#444", "stroke-dasharray='5 4'");
  write_label(svg, 62, std::round(plot_y(kPeriodMs)) + 4, "end", "#444", "30 Hz");
  write_line(svg, p99, "#c2410c", "stroke-width='2.5'");
  write_label(svg, 80, 26, "start", "#c2410c", "the war on two threads, 99th percentile tick");
  write_line(svg, mean, "#1d4ed8", "stroke-width='2.5'");
  write_label(svg, 80, 44, "start", "#1d4ed8", "its mean tick");
  svg << "</svg>\n";
}

}  // namespace

void measure_scale(Scoreboard& scores) {
  std::printf("\nThe war on two threads, until it no longer holds 30 Hz\n");
  Curve mean;
  Curve p99;
  int largest = 0;
  for (int units = 20'000; units <= 1'000'000; units += units < kUnits ? 40'000 : 12'000) {
    const sim::Scenario scenario = compile(war_text(units));
    const Times times = median_run([&] { return time_war(scenario, 2); },
                                   [](const Times& run) { return run.quantile_ms(0.99); });
    mean[units] = times.mean_ms();
    p99[units] = times.quantile_ms(0.99);
    std::printf("  %9d units: mean %6.2f ms, p99 %6.2f ms\n", units, mean[units], p99[units]);
    if (p99[units] > kPeriodMs) break;
    largest = units;
  }
  write_plot(mean, p99);
  scores.at_least("war: thousands of units that hold 30 Hz", largest / 1'000.0, 100);
}

}  // namespace phalanx::bench
