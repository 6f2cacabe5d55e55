#include "client/cli/sweep/report.h"

#include "client/cli/output/markup.h"
#include "client/cli/output/text.h"
#include "client/cli/sweep/plots.h"

namespace phalanx::cli::sweep {
namespace {

constexpr const char* kPageStart = R"(<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<style>
:root { color-scheme: light dark; --rule: #8884; }
body { font: 15px/1.5 system-ui, sans-serif; max-width: 1160px; margin: 2em auto; padding: 0 1em; }
h1, figcaption, code { overflow-wrap: anywhere; }
.caveat { border-left: 4px solid #e0a01a; background: #e0a01a22; padding: .5em 1em; }
.legend span { margin-right: 1.5em; white-space: nowrap; }
.plots { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(100%, 440px), 1fr)); gap: 2em; }
figure { margin: 0; }
figcaption { font-weight: 600; }
svg text { font-size: 12px; fill: CanvasText; pointer-events: none; }
svg .titles { font-weight: 600; }
svg .grid { stroke: var(--rule); }
svg .cell { stroke: Canvas; }
svg .interval { stroke: currentColor; stroke-width: 2; }
svg circle { fill: currentColor; }
svg polyline { fill: none; stroke: currentColor; opacity: .45; }
.table { overflow-x: auto; }
table { border-collapse: collapse; font-variant-numeric: tabular-nums; }
th, td { padding: .3em .7em; text-align: right; border-bottom: 1px solid var(--rule); }
th { font-size: 13px; overflow-wrap: anywhere; min-width: 6em; vertical-align: bottom; }
td { white-space: nowrap; }
</style>
)";

std::string text_in(const std::string& tag, const std::string& text) {
  return element(tag, "", escaped(text));
}

std::string figure(const std::string& caption, const std::string& svg) {
  return element("figure", "", text_in("figcaption", caption) + svg);
}

std::string legend(const Identity& sweep, const Tally& all) {
  const auto entry = [&all](const std::string& colour, const std::string& name,
                            std::int64_t count) {
    return element("span", "",
                   element("b", attribute("style", "color:" + colour), "■ ") + escaped(name) +
                       ": " + std::to_string(count) + " (" +
                       percent(all.mean(static_cast<double>(count))) + ")");
  };
  const std::vector<std::string> colours = alliance_colours(sweep);
  std::string entries;
  for (std::size_t alliance = 0; alliance < colours.size(); ++alliance) {
    entries += entry(colours[alliance], sweep.alliances[alliance] + " won", all.wins[alliance]);
  }
  entries += entry(kNoWinnerColour, "no winner", all.draws + all.unfinished);
  return element("p", attribute("class", "legend"), entries);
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
  return element("div", attribute("class", "plots"), figures);
}

std::string settings_table(const Identity& sweep, const Statistics& statistics) {
  std::string heads;
  for (const std::string& key : sweep.keys) heads += text_in("th", key);
  heads += text_in("th", "battles");
  for (const std::string& name : sweep.alliances) heads += text_in("th", name + " wins");
  heads += text_in("th", "draws") + text_in("th", "unfinished") + text_in("th", "mean seconds");
  for (const std::string& name : sweep.alliances) heads += text_in("th", "mean " + name + " alive");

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
    rows += element("tr", "", cells) + '\n';
  }
  return element("div", attribute("class", "table"), element("table", "", rows));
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
  const std::string title = "Sweep of " + sweep.scenario_name;
  std::string page = kPageStart + text_in("title", title) + text_in("h1", title);
  page += text_in("p", "Battles: " + std::to_string(statistics.all.battles) +
                           ". Settings: " + std::to_string(statistics.settings.size()) +
                           ". Sweep id: " + sweep.id + ".");
  for (const std::string& caveat : statistics.caveats) {
    page += element("p", attribute("class", "caveat"), escaped("Note: " + caveat + "."));
  }
  if (!results.rows.empty()) {
    page += legend(sweep, statistics.all) + all_plots(results, statistics) +
            text_in("h2", "Every setting") + settings_table(sweep, statistics) +
            method_note(results);
  }
  return page + "\n</html>\n";
}

}  // namespace phalanx::cli::sweep
