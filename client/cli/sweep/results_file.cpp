#include "client/cli/sweep/results_file.h"

#include <filesystem>

namespace phalanx::cli::sweep {
namespace {

// Room for the most battles that a sweep may have, at 4 KiB a row.
constexpr std::uint64_t kMaxResultsBytes = std::uint64_t{4} << 30;

OrFailure<std::string> read_whole_file(const std::string& path) {
  auto file = replay::InputFile::open(path);
  if (!file) return fail(file.error());
  if (file->size() > kMaxResultsBytes) return fail(ExitStatus::kBadInput, path + " is over 4 GiB");
  const auto bytes = file->read(0, file->size());
  if (!bytes) return fail(bytes.error());
  return std::string(bytes->begin(), bytes->end());
}

tl::unexpected<Failure> cannot_write(const std::string& path, const std::error_code& error) {
  return fail(ExitStatus::kIoFailure, path + ": cannot write: " + error.message());
}

// A power cut leaves the old file or the new one.
OrFailure<void> replace_file(const std::string& path, const std::string& text) {
  std::error_code error;
  const std::string target = std::filesystem::canonical(path, error);
  if (error) return cannot_write(path, error);
  const std::string draft = target + ".partial";
  auto file = replay::OutputFile::open(draft, replay::OutputFile::IfExists::kOverwrite);
  if (!file) return fail(file.error());
  if (const auto written = file->write(text).and_then([&] { return file->sync(); }); !written) {
    std::filesystem::remove(draft, error);
    return fail(written.error());
  }
  std::filesystem::rename(draft, target, error);
  if (error) return cannot_write(path, error);
  return {};
}

}  // namespace

OrFailure<Results> read_results(const Context& context, const std::string& path) {
  const OrFailure<std::string> csv = read_whole_file(path);
  if (!csv) return tl::unexpected(csv.error());
  if (csv->empty()) return Results{};
  OrFailure<ParsedResults> parsed = parse_results(*csv, path);
  if (!parsed) return tl::unexpected(parsed.error());
  if (parsed->intact_bytes < csv->size()) {
    context.warn(path + ": the last line was cut short, and is left out");
  }
  return std::move(parsed->results);
}

OrFailure<ResultsFile> ResultsFile::open(const std::string& path, const Identity& sweep,
                                         bool start_over) {
  ResultsFile opened(path, sweep);
  const OrFailure<std::string> kept = opened.claim().and_then(
      [&] { return start_over ? OrFailure<std::string>("") : opened.recover(); });
  if (!kept) return tl::unexpected(kept.error());

  replay::OutputFile& file = *opened.file_;
  const std::string lacking = kept->empty()           ? format_header(sweep)
                              : kept->ends_with('\n') ? ""
                                                      : "\n";
  const auto started =
      file.cut(kept->size()).and_then([&] { return file.write(lacking); }).and_then([&] {
        return file.flush();
      });
  if (!started) return fail(started.error());
  return opened;
}

OrFailure<void> ResultsFile::claim() {
  std::error_code error;
  const std::filesystem::file_status status = std::filesystem::status(path_, error);
  if (exists(status) && !is_regular_file(status)) {
    return fail(ExitStatus::kBadInput, path_ + ": not a regular file");
  }
  if (!replay::check_no_writer(path_)) {
    return fail(
        ExitStatus::kBadInput,
        path_ + ": another sweep is writing it, or a match is; give each shard its own --out");
  }
  auto file = replay::OutputFile::open(path_, replay::OutputFile::IfExists::kAppend);
  if (!file) return fail(file.error());
  file_ = std::move(*file);
  return {};
}

OrFailure<std::string> ResultsFile::recover() {
  OrFailure<std::string> csv = read_whole_file(path_);
  if (!csv) return csv;
  if (format_header(results_.sweep).starts_with(*csv)) return "";

  const OrFailure<ParsedResults> parsed = parse_results(*csv, path_);
  const OrFailure<void> added = parsed.and_then(
      [&](const ParsedResults& found) { return results_.add_all(found.results, path_); });
  if (!added) {
    return fail(added.error().status,
                added.error().message + "\nChoose another --out, or give --force to start over.");
  }
  csv->resize(results_.rows.empty() ? 0 : parsed->intact_bytes);
  return csv;
}

OrFailure<void> ResultsFile::add(const Row& row) {
  if (results_.rows.contains(row.battle)) return results_.add(row);
  const auto written =
      file_->write(format_row(results_.sweep, row)).and_then([&] { return file_->flush(); });
  if (!written) return fail(written.error());
  return results_.add(row);
}

OrFailure<void> ResultsFile::finish() {
  std::string csv = format_header(results_.sweep);
  for (const auto& [battle, row] : results_.rows) csv += format_row(results_.sweep, row);
  return replace_file(path_, csv);
}

}  // namespace phalanx::cli::sweep
