#include "client/cli/sweep/report.h"

#include "client/cli/output/markup.h"
#include "client/cli/output/page.h"
#include "client/cli/output/text.h"
#include "client/cli/sweep/plots.h"

namespace phalanx::cli::sweep {
namespace {

std::string winners_legend(const Identity& sweep, const Tally& all) {
  const auto entry = [&all](const std::string& colour, const std::string& name,
                            std::int64_t count) {
    return swatch(colour, name + ": " + std::to_string(count) + " (" +
                              percent(all.mean(static_cast<double>(count))) + ")");
  };
  const std::vector<std::string> colours = alliance_colours(sweep);
  std::vector<std::string> entries;
  for (std::size_t alliance = 0; alliance < colours.size(); ++alliance) {
    entries.push_back(
        entry(colours[alliance], sweep.alliances[alliance] + " won", all.wins[alliance]));
  }
  entries.push_back(entry(kNoWinnerColour, "no winner", all.draws + all.unfinished));
  return legend(entries);
}

std::string all_plots(const Results& results, const Statistics& statistics) {
  const std::vector<Axis>& axes = statistics.axes;
  std::string figures;
  if (axes.empty()) figures += figure("Win rate", plot_win_rates(results, statistics, 0));
  std::vector<std::size_t> varied;
  for (std::size_t key = 0; key < axes.size(); ++key) {
    figures += figure("Win rate by " + axes[key].key, plot_win_rates(results, statistics, key));
    if (axes[key].values.size() > 1) varied.push_back(key);
  }
  for (std::size_t second = 1; second < varied.size(); ++second) {
    for (std::size_t first = 0; first < second; ++first) {
      figures += figure("Who wins most, and how often",
                        plot_leaders(results, statistics, varied[first], varied[second]));
    }
  }
  figures += figure("Length of the battles, by winner", plot_durations(results));
  return with_class("div", "plots", figures);
}

// It may wrap after each dot, which leaves a narrow screen some room for the results.
std::string key_heading(const std::string& key) {
  std::string markup;
  for (const char letter : escaped(key))
    markup += letter == '.' ? ".<wbr>" : std::string(1, letter);
  return element("th", "", markup);
}

std::string settings_table(const Identity& sweep, const Statistics& statistics) {
  std::string heads;
  for (const std::string& key : sweep.keys) heads += key_heading(key);
  heads += text_in("th", "battles");
  for (const std::string& name : sweep.alliances) heads += text_in("th", name + " wins");
  heads += text_in("th", "draws") + text_in("th", "unfinished") + text_in("th", "mean seconds");
  for (const std::string& name : sweep.alliances) heads += text_in("th", "mean " + name + " alive");
  if (sweep.has_orders) heads += text_in("th", "mean orders lapsed");

  std::string rows = element("tr", "", heads);
  for (const auto& [number, setting] : statistics.settings) {
    const Tally& tally = setting.tally;
    std::string cells;
    for (const std::string& value : setting.values) cells += text_in("td", value);
    cells += text_in("td", std::to_string(tally.battles));
    for (std::size_t alliance = 0; alliance < sweep.alliances.size(); ++alliance) {
      cells += text_in("td", describe_rate(tally.win_rate(alliance)));
    }
    cells += text_in("td", std::to_string(tally.draws)) +
             text_in("td", std::to_string(tally.unfinished)) +
             text_in("td", with_decimals(tally.mean(tally.duration_s), 1));
    for (std::size_t alliance = 0; alliance < sweep.alliances.size(); ++alliance) {
      cells += text_in("td", with_decimals(tally.mean_alive(alliance), 1));
    }
    if (sweep.has_orders) cells += text_in("td", with_decimals(tally.mean_orders_lapsed(), 1));
    rows += element("tr", "", cells) + '\n';
  }
  return html_table(rows);
}

std::string method_note(const Results& results) {
  std::string note =
      "Bars and brackets are 95% Wilson intervals. Draws and unfinished battles count as not won.";
  if (results.sweep.keys.size() > 1) {
    note +=
        " A plot pools the battles over the keys that it does not show, and its intervals take "
        "them as independent, although settings share their seeds.";
  }
  return text_in("p", note) +
         element("p", "",
                 "Each row of the CSV has the command that plays its battle again, such as " +
                     text_in("code", results.rows.begin()->second.rerun));
}

}  // namespace

std::string html_report(const Results& results, const Statistics& statistics) {
  const Identity& sweep = results.sweep;
  std::string page = text_in("p", "Battles: " + std::to_string(statistics.all.battles) +
                                      ". Settings: " + std::to_string(statistics.settings.size()) +
                                      ". Sweep id: " + sweep.id + ".");
  for (const std::string& text : statistics.caveats) page += caveat(text);
  if (!results.rows.empty()) {
    page += winners_legend(sweep, statistics.all) + all_plots(results, statistics) +
            text_in("h2", "Every setting") + settings_table(sweep, statistics) +
            method_note(results);
  }
  return html_page("Sweep of " + sweep.scenario_name, page);
}

}  // namespace phalanx::cli::sweep
