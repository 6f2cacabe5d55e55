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

std::vector<plot::Point> points_of(const Tally& tally, std::size_t team, const Measure& measure) {
  std::vector<plot::Point> points;
  for (const Sample& sample : tally.samples()) {
    points.push_back({sample.time_s, measure(sample.teams[team])});
  }
  return points;
}

// The recording's team of the same name is drawn too, if `measure` means the same there.
std::string chart_by_team(const Report& report, const std::string& caption, const std::string& unit,
                          const Measure& measure, const Measure& recorded_measure) {
  std::vector<plot::Series> series;
  for (std::size_t team = 0; team < report.scenario().teams.size(); ++team) {
    const std::string& name = report.scenario().teams[team].name;
    const std::string& colour = report.colours.teams[team];
    series.push_back({name, colour, points_of(report.tally, team, measure)});
    if (report.comparison == nullptr || !recorded_measure) continue;
    const RecordedBattle& recorded = report.comparison->recorded;
    if (const auto before = recorded.scenario.find_team(name)) {
      series.push_back({name + ", as recorded", colour,
                        points_of(recorded.tally, raw(*before), recorded_measure), true});
    }
  }
  return figure(caption, plot::line_chart("seconds", unit, series));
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
  return team_legend(report) +
         with_class("div", "plots",
                    chart_by_team(report, "Units alive", "units", units, units) +
                        chart_by_team(report, "Their health, summed", "health", health, health)) +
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

// "red lost 480 of 500 units, 62% of them to blue archer."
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
  return swatch(report.colour_of(team), report.scenario().team(team).name + " lost " +
                                            with_commas(deeds.taken.kills) + " of " +
                                            with_commas(deeds.units) + " units" + share + ".");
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
  add("The field", map_of(report));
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
