#pragma once

#include <string>

#include "protocol/replay/error.h"

namespace phalanx::host {

// Where a match's files go. An empty path is one that was not given.
struct OutputPaths {
  std::string record;
  std::string hashes;
  std::string result;
  std::string desync_directory;
  bool force = false;  // a recording that is there may be replaced
};

// Puts the id in place of each {match_id}.
OutputPaths named_after(OutputPaths paths, const std::string& match_id);
bool needs_match_id(const OutputPaths& paths);

// For a daemon's second match and those after it, "m.phx" becomes "m.2.phx" and so on. A pipe or a
// device keeps its name.
OutputPaths numbered(OutputPaths paths, int number);
bool has_recording(const OutputPaths& paths);

// Touches nothing, so that one mistyped path harms no other file and is found before the match.
replay::Result<> check_output_paths(const OutputPaths& paths);

}  // namespace phalanx::host
