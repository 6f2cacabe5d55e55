#include <algorithm>
#include <cmath>

#include "client/cli/output/markup.h"
#include "client/cli/output/page.h"
#include "client/cli/output/text.h"
#include "client/cli/report/report.h"

namespace phalanx::cli::report {
namespace {

// Of each team. --json has the rest.
constexpr std::size_t kMostVictimColumns = 32;
constexpr std::size_t kMostOpenRegimentRows = 25;
constexpr std::size_t kMostRegimentRows = 1'000;

std::string whole_points(std::int64_t amount_milli) {
  const bool is_small = amount_milli % sim::kMilli != 0 && amount_milli < 10 * sim::kMilli;
  return is_small ? with_decimals(from_milli(amount_milli), 1)
                  : with_commas(std::llround(from_milli(amount_milli)));
}

std::string two_lines(const std::string& first, const std::string& second) {
  return escaped(first) + (second.empty() ? "" : text_in("small", second));
}

std::string words_cell(const std::string& content) { return with_class("td", "words", content); }

std::string table_row(const std::string& cells) { return element("tr", "", cells) + '\n'; }

std::string team_heading(const Report& report, sim::TeamId team, const std::string& after = "") {
  return element("h3", "",
                 swatch(report.colour_of(team), report.scenario().team(team).name + after));
}

std::string deeds_heads() {
  return text_in("th", "left") + text_in("th", "kills") + text_in("th", "damage dealt") +
         text_in("th", "damage taken");
}

std::string deeds_cells(const Deeds& deeds) {
  const auto aside = [](std::int64_t amount_milli, const std::string& what) {
    return amount_milli == 0 ? "" : text_in("small", whole_points(amount_milli) + what);
  };
  return element("td", "",
                 two_lines(with_commas(deeds.alive()), "of\u00a0" + with_commas(deeds.units))) +
         text_in("td", with_commas(deeds.dealt.kills)) +
         element("td", "",
                 whole_points(deeds.dealt.damage_milli) +
                     aside(deeds.obstacle_damage_milli, " to walls") +
                     aside(deeds.healing_milli, " healed")) +
         text_in("td", whole_points(deeds.taken.damage_milli));
}

using HarmRows = std::vector<std::pair<std::string, const std::map<Force, Harm>*>>;

// Those that took the most damage, in the scenario's order.
std::vector<Force> victims_in(const HarmRows& rows, std::string& note) {
  std::map<Force, std::int64_t> damage_milli;
  for (const auto& [name, victims] : rows) {
    for (const auto& [victim, harm] : *victims) damage_milli[victim] += harm.damage_milli;
  }
  std::vector<Force> forces;
  forces.reserve(damage_milli.size());
  for (const auto& [victim, sum] : damage_milli) forces.push_back(victim);
  if (forces.size() <= kMostVictimColumns) return forces;
  note = caveat("these are the " + std::to_string(kMostVictimColumns) + " most damaged of " +
                std::to_string(forces.size()) + " types, and --json has them all");
  std::ranges::stable_sort(forces, std::greater{},
                           [&](Force force) { return damage_milli[force]; });
  forces.resize(kMostVictimColumns);
  std::ranges::sort(forces);
  return forces;
}

// A cell is tinted by its share of the table's highest damage.
std::string harm_table(const Report& report, const HarmRows& rows, const std::string& colour) {
  std::string note;
  const std::vector<Force> columns = victims_in(rows, note);
  std::string heads = with_class("th", "words", "");
  for (const Force victim : columns) {
    heads += element("th", "",
                     text_in("small", report.scenario().team(victim.team).name) +
                         escaped(report.scenario().type(victim.type).name));
  }
  std::int64_t most_milli = 1;
  for (const auto& [name, victims] : rows) {
    for (const auto& [victim, harm] : *victims)
      most_milli = std::max(most_milli, harm.damage_milli);
  }

  std::string lines = table_row(heads);
  for (const auto& [name, victims] : rows) {
    std::string cells = words_cell(escaped(name));
    for (const Force victim : columns) {
      const auto found = victims->find(victim);
      if (found == victims->end()) {
        cells += text_in("td", "");
        continue;
      }
      const Harm& harm = found->second;
      const std::string tint =
          "background:" + colour + std::to_string(harm.damage_milli * 7 / most_milli) + "a";
      cells += element("td", attribute("style", tint),
                       two_lines(with_commas(harm.kills), whole_points(harm.damage_milli)));
    }
    lines += table_row(cells);
  }
  return html_table(lines) + note;
}

std::string fate_in_words(const Report& report, const Fate& fate) {
  const std::string routed =
      fate.last_routed ? "routed at " + report.time_of(*fate.last_routed) : "";
  if (fate.destroyed) {
    return (fate.is_routing ? routed + ", " : "") + "destroyed at " +
           report.time_of(*fate.destroyed);
  }
  if (fate.last_routed) return routed + (fate.is_routing ? "" : ", rallied");
  return fate.first_fought ? "survived" : "never fought";
}

std::string regiment_row(const Report& report, std::size_t index) {
  const Roster::Regiment& regiment = report.tally.roster().regiments()[index];
  const Fate& fate = report.tally.fates()[index];
  const std::string arrival =
      regiment.arrival > sim::Tick{} ? ", from " + report.time_of(regiment.arrival) : "";
  return table_row(
      words_cell(two_lines(report.regiment_label(index),
                           report.scenario().type(regiment.type).name + arrival)) +
      words_cell(
          two_lines(fate_in_words(report, fate),
                    fate.first_fought ? "engaged at " + report.time_of(*fate.first_fought) : "")) +
      deeds_cells(fate.deeds));
}

std::string regiment_table(const Report& report, std::span<const std::size_t> regiments) {
  std::string rows = table_row(with_class("th", "words", "regiment") +
                               with_class("th", "words", "fate") + deeds_heads());
  for (const std::size_t index : regiments) rows += regiment_row(report, index);
  return html_table(rows);
}

}  // namespace

std::string team_table(const Report& report) {
  const std::map<Force, Deeds> forces = report.tally.deeds_by_force();
  std::string rows = table_row(with_class("th", "words", "") + deeds_heads());
  for (const auto& [team, sum] : report.tally.deeds_by_team()) {
    const std::string name = swatch(report.colour_of(team), report.scenario().team(team).name);
    rows +=
        element("tr", attribute("style", "font-weight:600"), words_cell(name) + deeds_cells(sum));
    for (const auto& [force, deeds] : forces) {
      if (force.team != team) continue;
      rows += table_row(words_cell(escaped(report.scenario().type(force.type).name)) +
                        deeds_cells(deeds));
    }
  }
  return html_table(rows);
}

std::string harm_tables(const Report& report) {
  std::map<sim::TeamId, HarmRows> by_team;
  std::string by_no_unit;
  for (const auto& [attacker, victims] : report.tally.harm()) {
    if (attacker) {
      by_team[attacker->team].emplace_back(report.scenario().type(attacker->type).name, &victims);
    } else {
      by_no_unit =
          text_in("h3", "Other causes") + harm_table(report, {{"no unit", &victims}}, "#8b929c");
    }
  }
  std::string tables;
  for (const auto& [team, rows] : by_team) {
    tables +=
        team_heading(report, team, " attacking") + harm_table(report, rows, report.colour_of(team));
  }
  return tables + by_no_unit;
}

std::string regiment_tables(const Report& report) {
  const std::vector<Roster::Regiment>& roster = report.tally.roster().regiments();
  std::map<sim::TeamId, std::vector<std::size_t>> by_team;
  for (std::size_t index = 0; index < roster.size(); ++index) {
    if (roster[index].units > 0) by_team[roster[index].team].push_back(index);
  }
  std::string tables;
  for (const auto& [team, all] : by_team) {
    const std::span shown = std::span(all).first(std::min(all.size(), kMostRegimentRows));
    const std::size_t open = std::min(shown.size(), kMostOpenRegimentRows);
    tables += team_heading(report, team) + regiment_table(report, shown.first(open));
    if (open < shown.size()) {
      tables += element("details", "",
                        text_in("summary", std::to_string(shown.size() - open) + " more") +
                            regiment_table(report, shown.subspan(open)));
    }
    if (shown.size() < all.size()) {
      tables += caveat("--json has the other " + with_commas(std::ssize(all) - std::ssize(shown)));
    }
  }
  return tables;
}

}  // namespace phalanx::cli::report
