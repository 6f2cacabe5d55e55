#include <cmath>
#include <fstream>
#include <map>

#include "tests/bench/sections.h"
#include "tests/bench/workloads.h"

namespace phalanx::bench {
namespace {

constexpr double kPeriodMs = 1000.0 / 30;

using Curve = std::map<int, double>;  // ms by units

// Both axes are logarithmic: 10,000 to 1,000,000 units, and 0.5 to 200 ms.
double plot_x(double units) { return 70 + 260 * std::log10(units / 10'000); }
double plot_y(double ms) { return 320 - 115 * std::log10(ms / 0.5); }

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

void write_plot(const Curve& press, const Curve& battle) {
  std::ofstream svg("build/scale.svg");
  svg << "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 640 360' font-family='sans-serif' "
         "font-size='13'>\n"
         "<rect width='640' height='360' fill='white'/>\n";
  for (const int ms : {1, 3, 10, 100}) {
    write_line(svg, {{10'000, ms}, {1'000'000, ms}}, "#ddd", "");
    write_label(svg, 62, std::round(plot_y(ms)) + 4, "end", "#444", std::to_string(ms) + " ms");
  }
  for (const int thousands : {10, 30, 100, 300, 1000}) {
    write_label(svg, std::round(plot_x(thousands * 1000)), 342, "middle", "#444",
                (thousands < 1000 ? std::to_string(thousands) + ",000" : "1M units"));
  }
  write_line(svg, {{10'000, kPeriodMs}, {1'000'000, kPeriodMs}}, "#444", "stroke-dasharray='5 4'");
  write_label(svg, 62, std::round(plot_y(kPeriodMs)) + 4, "end", "#444", "30 Hz");
  write_line(svg, battle, "#c2410c", "stroke-width='2.5'");
  write_label(svg, 80, 26, "start", "#c2410c", "the battle on two threads, 99th percentile tick");
  write_line(svg, press, "#1d4ed8", "stroke-width='2.5'");
  write_label(svg, 80, 44, "start", "#1d4ed8", "the press on one thread, mean tick");
  svg << "</svg>\n";
}

}  // namespace

void measure_scale(Scoreboard& scores) {
  std::printf("\nThe press on one thread\n");
  Curve press;
  for (const int units : {10'000, 30'000, kUnits, 300'000, 1'000'000}) {
    press[units] = median_run([&] { return time_press(press_text(units), 1); }).mean_ms();
    std::printf("  %9d units: mean %7.2f ms, %4.0f ns a unit\n", units, press[units],
                1e6 * press[units] / units);
  }
  scores.at_most("press: time a unit at 1,000,000 against 100,000",
                 press[1'000'000] / 10 / press[kUnits], 1.3);

  std::printf("\nThe battle on two threads, until it no longer holds 30 Hz\n");
  Curve battle;
  for (int units = 20'000; units <= 1'000'000; units += units < kUnits ? 40'000 : 20'000) {
    battle[units] = median_run([&] { return time_battle(units, 2); }).quantile_ms(0.99);
    std::printf("  %9d units: p99 %7.2f ms\n", units, battle[units]);
    if (battle[units] > kPeriodMs) break;
  }
  write_plot(press, battle);
}

}  // namespace phalanx::bench
