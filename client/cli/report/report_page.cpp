#include <algorithm>
#include <functional>

#include "client/cli/offline/battle_result.h"
#include "client/cli/orders/comparison.h"
#include "client/cli/output/markup.h"
#include "client/cli/output/page.h"
#include "client/cli/output/plot.h"
#include "client/cli/output/text.h"
#include "client/cli/report/report.h"

namespace phalanx::cli::report {
namespace {

using Measure = std::function<double(const TeamSample&)>;

// A line that peaks below this share of the highest would lie flat beside it.
constexpr double kLeastShareOfScale = 1.0 / 8;

std::vector<plot::Point> points_of(const Tally& tally, std::size_t team, const Measure& measure) {
  std::vector<plot::Point> points;
  for (const Sample& sample : tally.samples()) {
    points.push_back({sample.time_s, measure(sample.teams[team])});
  }
  return points;
}

// A team's line, and that of the recording's team of the same name if there is a measure for it.
std::vector<plot::Series> lines_of(const Report& report, std::size_t team, const Measure& measure,
                                   const Measure& recorded_measure) {
  const std::string& name = report.scenario().teams[team].name;
  const std::string& colour = report.colours.teams[team];
  std::vector<plot::Series> lines{{name, colour, points_of(report.tally, team, measure)}};
  if (report.comparison == nullptr || !recorded_measure) return lines;
  const RecordedBattle& recorded = report.comparison->recorded;
  if (const auto before = recorded.scenario.find_team(name)) {
    lines.push_back({name + ", as recorded", colour,
                     points_of(recorded.tally, raw(*before), recorded_measure), true});
  }
  return lines;
}

double peak_of(const std::vector<plot::Series>& lines) {
  double peak = 0;
  for (const plot::Series& line : lines) {
    for (const plot::Point& point : line.points) peak = std::max(peak, point.y);
  }
  return peak;
}

// Teams that are dwarfed by another are drawn again, in a second chart.
std::string chart_by_team(const Report& report, const std::string& caption, const std::string& unit,
                          const Measure& measure, const Measure& recorded_measure) {
  std::vector<std::vector<plot::Series>> by_team;
  std::vector<plot::Series> all;
  while (by_team.size() < report.scenario().teams.size()) {
    by_team.push_back(lines_of(report, by_team.size(), measure, recorded_measure));
    all.insert(all.end(), by_team.back().begin(), by_team.back().end());
  }
  const double least_peak = peak_of(all) * kLeastShareOfScale;
  std::vector<plot::Series> dwarfed;
  for (const std::vector<plot::Series>& lines : by_team) {
    const bool ever_changes = std::ranges::any_of(lines.front().points, [&](plot::Point point) {
      return point.y != lines.front().points[0].y;
    });
    if (ever_changes && peak_of(lines) < least_peak) {
      dwarfed.insert(dwarfed.end(), lines.begin(), lines.end());
    }
  }
  return figure(caption, plot::time_chart(unit, all)) +
         (dwarfed.empty() ? "" : figure(caption + ", close up", plot::time_chart(unit, dwarfed)));
}

bool has_routs(const Tally& tally) {
  return std::ranges::any_of(tally.fates(),
                             [](const Fate& fate) { return fate.last_routed.has_value(); });
}

std::string team_legend(const Report& report) {
  std::vector<std::string> entries;
  for (const sim::Team& team : report.scenario().teams) {
    const std::string& alliance = report.scenario().alliances[raw(team.alliance)];
    entries.push_back(swatch(report.colours.teams[entries.size()],
                             team.name + (alliance == team.name ? "" : " (" + alliance + ")")));
  }
  return legend(entries);
}

std::string strength_charts(const Report& report) {
  const Measure units = [](const TeamSample& team) { return static_cast<double>(team.units); };
  const Measure health = [](const TeamSample& team) { return from_milli(team.health_milli); };
  const Measure standing = [](const TeamSample& team) {
    return static_cast<double>(team.units - team.routing_units);
  };
  std::string charts = chart_by_team(report, "Units alive", "units", units, units);
  if (has_routs(report.tally) ||
      (report.comparison != nullptr && has_routs(report.comparison->recorded.tally))) {
    charts += chart_by_team(report, "Units alive and not routing", "units", standing, standing);
  }
  const bool has_buildings =
      std::ranges::any_of(report.scenario().types, &sim::UnitType::immovable);
  charts +=
      chart_by_team(report, has_buildings ? "Total health, without buildings" : "Total health",
                    "health", health, health);
  return team_legend(report) + with_class("div", "plots", charts) +
         (report.comparison == nullptr
              ? ""
              : with_class("p", "note", "Dashed lines are the recording's."));
}

Measure stock_in(const sim::Scenario& scenario, const std::string& name) {
  const auto resource = sim::find_named<std::size_t>(scenario.resources, name);
  if (!resource) return {};
  return
      [index = *resource](const TeamSample& team) { return from_milli(team.stocks_milli[index]); };
}

std::string resource_charts(const Report& report) {
  std::string charts;
  for (const sim::Resource& resource : report.scenario().resources) {
    charts +=
        chart_by_team(report, resource.name, "in stock", stock_in(report.scenario(), resource.name),
                      report.comparison == nullptr
                          ? Measure{}
                          : stock_in(report.comparison->recorded.scenario, resource.name));
  }
  return team_legend(report) + with_class("div", "plots", charts);
}

// "red lost 480 of 500 units, 300 of them to archer (blue). Of the rest, 12 ended in a rout."
std::string losses_in_words(const Report& report, sim::TeamId team, const Deeds& deeds) {
  std::int64_t most = 0;
  std::string killer;
  for (const auto& [attacker, victims] : report.tally.harm()) {
    std::int64_t kills = 0;
    for (const auto& [victim, harm] : victims) kills += victim.team == team ? harm.kills : 0;
    if (kills <= most) continue;
    most = kills;
    killer = attacker ? report.name_of(*attacker) : "other causes than a blow";
  }
  const std::string share = most == 0 ? "" : ", " + with_commas(most) + " of them to " + killer;
  const std::int64_t routing = report.tally.samples().back().teams[raw(team)].routing_units;
  const std::string rout =
      routing == 0 ? "" : " Of the rest, " + with_commas(routing) + " ended in a rout.";
  return swatch(report.colour_of(team),
                report.scenario().team(team).name + " lost " + with_commas(deeds.taken.kills) +
                    " of " + with_commas(deeds.units) + " units" + share + "." + rout);
}

std::string summary_of(const Report& report) {
  const BattleResult result(report.world);
  std::string lines;
  for (const auto& [team, deeds] : report.tally.deeds_by_team()) {
    lines += element("div", "", losses_in_words(report, team, deeds));
  }
  return with_class("p", "lead", text_in("b", result.sentence())) + lines +
         with_class("p", "note",
                    escaped("Seed " + std::to_string(report.scenario().seed) + ", rules version " +
                            std::to_string(report.scenario().rules_version) + ", " +
                            describe(result.tick) + ": " + describe(result.hashes) + "."));
}

std::string comparison_section(const Comparison& comparison) {
  std::string rows;
  for (const std::vector<std::string>& cells : comparison.table()) {
    std::string row;
    for (const std::string& cell : cells) {
      row += with_class(rows.empty() ? "th" : "td", "words", escaped(cell));
    }
    rows += element("tr", "", row);
  }
  std::string section = html_table(rows);
  for (const std::string& line : comparison.order_lines()) section += text_in("p", line);
  for (const std::string& doubt : comparison.orders.doubts) section += caveat(doubt);
  return section;
}

}  // namespace

std::string page_of(const Report& report) {
  std::string body = summary_of(report);
  const auto add = [&body](const std::string& heading, const std::string& content) {
    body += "\n" + text_in("h2", heading) + content;
  };
  if (report.comparison != nullptr)
    add("Beside the recording", comparison_section(*report.comparison));
  add("Strength", strength_charts(report));
  if (!report.scenario().resources.empty()) add("Resources", resource_charts(report));
  add("The field", maps_of(report));
  add("The armies", team_table(report));
  if (!report.tally.harm().empty()) {
    add("Type against type",
        with_class("p", "note",
                   "Each row attacks each column. A cell has the kills, and below them the damage. "
                   "A kill goes to the last unit that hit the victim.") +
            harm_tables(report));
  }
  add("Regiments", regiment_tables(report));
  return html_page("Battle report: " + report.scenario().name, body);
}

}  // namespace phalanx::cli::report
