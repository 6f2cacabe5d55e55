#include "client/cli/sweep/outputs.h"

#include <algorithm>
#include <filesystem>

#include "client/cli/output/text.h"
#include "client/cli/output/verdict.h"
#include "client/cli/sweep/report.h"

namespace phalanx::cli::sweep {
namespace {

using TextTable = std::vector<std::vector<std::string>>;

std::size_t letters_in(const std::string& utf8) {
  return std::ranges::count_if(utf8, [](char byte) { return (byte & 0xC0) != 0x80; });
}

std::vector<std::string> aligned_lines(const TextTable& table) {
  std::vector<std::string> lines(table.size());
  for (std::size_t column = 0; column < table.front().size(); ++column) {
    std::size_t width = 0;
    for (const auto& cells : table) width = std::max(width, letters_in(cells[column]));
    for (std::size_t line = 0; line < lines.size(); ++line) {
      const std::string& cell = table[line][column];
      lines[line] += std::string(width - letters_in(cell) + (column > 0 ? 2 : 0), ' ') + cell;
    }
  }
  return lines;
}

std::vector<std::string> win_rate_lines(const Identity& sweep, const Statistics& statistics) {
  TextTable table{sweep.keys};
  table[0].emplace_back("battles");
  for (const std::string& name : sweep.alliances) table[0].push_back(name + " wins (95% CI)");
  table[0].insert(table[0].end(), {"draws", "unfinished"});

  for (const auto& [number, setting] : statistics.settings) {
    const Tally& tally = setting.tally;
    std::vector<std::string>& cells = table.emplace_back(setting.values);
    cells.push_back(std::to_string(tally.battles));
    for (std::size_t alliance = 0; alliance < sweep.alliances.size(); ++alliance) {
      cells.push_back(describe_rate(tally.win_rate(alliance)));
    }
    cells.insert(cells.end(), {std::to_string(tally.draws), std::to_string(tally.unfinished)});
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
  return JsonObject{}
      .add("setting", number)
      .add("values", values)
      .add("battles", tally.battles)
      .add("draws", tally.draws)
      .add("unfinished", tally.unfinished)
      .add("mean_duration_s", tally.mean(tally.duration_s))
      .add("alliances", alliances);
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

OrFailure<ExitStatus> OutputFlags::finish(const Context& context, ResultsFile& file) const {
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
