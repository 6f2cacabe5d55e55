#include "client/cli/sweep/results_file.h"

#include <sys/file.h>
#include <unistd.h>

#include <cerrno>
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
  if (const auto written = replay::write_text_file(draft, text); !written) {
    std::filesystem::remove(draft, error);
    return fail(written.error());
  }
  if (std::FILE* const file = std::fopen(draft.c_str(), "rb")) {
    fsync(fileno(file));
    static_cast<void>(std::fclose(file));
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

void ResultsFile::Unlocker::operator()(std::FILE* file) const {
  static_cast<void>(std::fclose(file));
}

OrFailure<ResultsFile> ResultsFile::open(const std::string& path, const Identity& sweep,
                                         bool start_over) {
  ResultsFile opened(path, sweep);
  const OrFailure<std::string> kept = opened.lock().and_then(
      [&] { return start_over ? OrFailure<std::string>("") : opened.recover(); });
  if (!kept) return tl::unexpected(kept.error());

  std::error_code error;
  std::filesystem::resize_file(path, kept->size(), error);
  if (error) return cannot_write(path, error);
  auto file = replay::OutputFile::open(path, replay::OutputFile::IfExists::kAppend);
  if (!file) return fail(file.error());
  const std::string lacking = kept->empty()           ? format_header(sweep)
                              : kept->ends_with('\n') ? ""
                                                      : "\n";
  const auto started = file->write(lacking).and_then([&] { return file->flush(); });
  if (!started) return fail(started.error());
  opened.file_ = std::move(*file);
  return opened;
}

OrFailure<void> ResultsFile::lock() {
  std::error_code error;
  const std::filesystem::file_status status = std::filesystem::status(path_, error);
  if (exists(status) && !is_regular_file(status)) {
    return fail(ExitStatus::kBadInput, path_ + ": not a regular file");
  }
  lock_.reset(std::fopen(path_.c_str(), "ab"));
  if (!lock_) return cannot_write(path_, {errno, std::generic_category()});
  // Any other failure is a file system without locks, which is no reason to refuse.
  if (flock(fileno(lock_.get()), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
    return fail(ExitStatus::kBadInput,
                path_ + ": another sweep is writing it; give each shard its own --out");
  }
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
  if (const auto closed = file_->close(); !closed) return fail(closed.error());
  std::string csv = format_header(results_.sweep);
  for (const auto& [battle, row] : results_.rows) csv += format_row(results_.sweep, row);
  return replace_file(path_, csv);
}

}  // namespace phalanx::cli::sweep
