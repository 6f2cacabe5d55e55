#pragma once

#include <optional>
#include <string>

#include "client/cli/sweep/results.h"
#include "protocol/replay/file.h"

namespace phalanx::cli::sweep {

// Warns of a last line that was cut short, and leaves it out.
OrFailure<Results> read_results(const Context& context, const std::string& path);

// The CSV that a sweep writes, which is also all that it needs to resume. Whenever the process
// dies, the file holds every row that was added, and perhaps part of one more.
class ResultsFile {
 public:
  // Keeps the rows that are there, and refuses a file that holds anything else. `start_over`
  // empties it instead.
  static OrFailure<ResultsFile> open(const std::string& path, const Identity& sweep,
                                     bool start_over);

  const Results& results() const { return results_; }
  OrFailure<void> add(const Row& row);
  // Puts the rows in order, so that the file does not depend on threads, shards or interruptions.
  OrFailure<void> finish();

 private:
  ResultsFile(std::string path, const Identity& sweep) : path_(std::move(path)), results_{sweep} {}

  OrFailure<void> claim();
  // Gives the text that is worth keeping.
  OrFailure<std::string> recover();

  std::string path_;
  Results results_;
  std::optional<replay::OutputFile> file_;
};

}  // namespace phalanx::cli::sweep
