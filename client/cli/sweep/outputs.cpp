#include "client/cli/sweep/outputs.h"

#include <algorithm>
#include <filesystem>

#include "client/cli/output/text.h"
#include "client/cli/output/verdict.h"
#include "client/cli/sweep/report.h"

namespace phalanx::cli::sweep {
namespace {

std::vector<std::string> win_rate_lines(const Identity& sweep, const Statistics& statistics) {
  TextTable table{sweep.keys};
  table[0].emplace_back("battles");
  for (const std::string& name : sweep.alliances) table[0].push_back(name + " wins (95% CI)");
  table[0].insert(table[0].end(), {"draws", "unfinished"});
  if (sweep.has_orders) table[0].emplace_back("mean orders lapsed");

  for (const auto& [number, setting] : statistics.settings) {
    const Tally& tally = setting.tally;
    std::vector<std::string>& cells = table.emplace_back(setting.values);
    cells.push_back(std::to_string(tally.battles));
    for (std::size_t alliance = 0; alliance < sweep.alliances.size(); ++alliance) {
      cells.push_back(describe_rate(tally.win_rate(alliance)));
    }
    cells.insert(cells.end(), {std::to_string(tally.draws), std::to_string(tally.unfinished)});
    if (sweep.has_orders) cells.push_back(with_decimals(tally.mean_orders_lapsed(), 1));
  }
  return aligned_lines(table);
}

JsonObject setting_as_json(const Identity& sweep, std::int64_t number,
                           const SettingTally& setting) {
  const Tally& tally = setting.tally;
  JsonObject values;
  for (std::size_t key = 0; key < sweep.keys.size(); ++key) {
    values.add(sweep.keys[key], setting.values[key]);
  }
  JsonObject alliances;
  for (std::size_t alliance = 0; alliance < sweep.alliances.size(); ++alliance) {
    const Rate rate = tally.win_rate(alliance);
    alliances.add(sweep.alliances[alliance], JsonObject{}
                                                 .add("wins", tally.wins[alliance])
                                                 .add("win_rate", rate.share)
                                                 .add("low", rate.low)
                                                 .add("high", rate.high)
                                                 .add("mean_alive", tally.mean_alive(alliance)));
  }
  JsonObject json;
  json.add("setting", number)
      .add("values", values)
      .add("battles", tally.battles)
      .add("draws", tally.draws)
      .add("unfinished", tally.unfinished)
      .add("mean_duration_s", tally.mean(tally.duration_s))
      .add("alliances", alliances);
  if (sweep.has_orders) json.add("mean_orders_lapsed", tally.mean_orders_lapsed());
  return json;
}

}  // namespace

void OutputFlags::declare(config::Flags& flags) {
  flags.text("--out", "FILE", csv_path_,
             "The CSV, a row a battle; rows that it has are kept (default: sweep.csv)");
  flags.text("--report", "FILE", report_path_, "The HTML report (default: beside the CSV)");
  flags.toggle("--force", force_, "Discard whatever --out holds, and start over");
  flags.toggle("--json", json_, "Print the result as one JSON object");
}

std::string OutputFlags::report_path() const {
  if (!report_path_.empty()) return report_path_;
  return std::filesystem::path(csv_path_).replace_extension(".html").string();
}

OrFailure<ResultsFile> OutputFlags::open(const Identity& sweep) const {
  OrFailure<ResultsFile> file = ResultsFile::open(csv_path_, sweep, force_);
  if (!file) return file;
  const auto report =
      replay::OutputFile::open(report_path(), replay::OutputFile::IfExists::kAppend);
  if (!report) return fail(report.error());
  return file;
}

OrFailure<ExitStatus> OutputFlags::finish(const Context& context, ResultsFile& file,
                                          const BattleResult* recorded) const {
  const Results& results = file.results();
  const Statistics statistics = compute_statistics(results);
  for (const std::string& caveat : statistics.caveats) context.warn(caveat);

  std::vector<JsonObject> settings;
  for (const auto& [number, setting] : statistics.settings) {
    settings.push_back(setting_as_json(results.sweep, number, setting));
  }
  Verdict verdict{.lines = win_rate_lines(results.sweep, statistics)};
  verdict.json.add("sweep_id", results.sweep.id)
      .add("sweep_battles", results.sweep.battles)
      .add("battles", statistics.all.battles)
      .add("csv", csv_path_)
      .add("report", report_path())
      .add("settings", settings);
  if (recorded != nullptr) {
    verdict.lines.push_back("In the recording, " + recorded->sentence() + ".");
    verdict.json.add("recorded", recorded->json());
  }

  // The files come first, since a reader of stdout that has gone ends the process.
  const OrFailure<void> ordered = file.finish();
  const auto reported = replay::write_text_file(report_path(), html_report(results, statistics));
  print_verdict(context, verdict, json_);
  if (!ordered) return tl::unexpected(ordered.error());
  if (!reported) return fail(reported.error());
  context.err << printable("wrote " + csv_path_ + " and " + report_path()) << '\n';
  return ExitStatus::kSuccess;
}

}  // namespace phalanx::cli::sweep
