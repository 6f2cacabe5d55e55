#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "client/cli/command.h"
#include "client/cli/offline/battle_result.h"

// A sweep's results, and their form as CSV: docs/sweeps.md has the columns.
namespace phalanx::cli::sweep {

// What all the rows of one sweep have in common.
struct Identity {
  std::vector<std::string> keys;
  std::vector<std::string> alliances;
  bool has_orders = false;
  // A file with no rows does not tell the rest.
  std::string scenario_name;
  std::int64_t battles = 0;
  std::string id;

  // Takes in a sweep that differs at most by having more or fewer seeds, and refuses any other.
  bool absorb(const Identity& other);
};

struct Row {
  std::int64_t battle = 0;
  std::int64_t setting = 0;
  std::int64_t seed = 0;
  std::vector<std::string> values;  // by key
  std::string winner;               // empty for none
  std::string ending;
  std::int64_t ticks = 0;
  double duration_s = 0;
  std::vector<std::int64_t> alive;  // by alliance
  std::int64_t orders_lapsed = 0;
  std::string state_hash;
  std::string grid_hash;
  std::string rerun;
};

struct Results {
  Identity sweep;
  std::map<std::int64_t, Row> rows;  // by battle

  // The first battle that had each setting's number, and each list of values.
  std::map<std::int64_t, std::int64_t> battle_of_setting;
  std::map<std::vector<std::string>, std::int64_t> battle_of_values;

  // A battle that is there already must have ended alike, or else two builds disagree.
  OrFailure<void> add(const Row& row);
  // Refuses the rows of another sweep. `name` is the other's file.
  OrFailure<void> add_all(const Results& other, const std::string& name);
};

// Quoted for a POSIX shell, if it needs to be.
std::string shell_word(const std::string& text);
// The part of a row's command that gives its values and its seed.
std::string setting_flags(const Identity& sweep, const Row& row);

// Each ends with its line feed.
std::string format_header(const Identity& sweep);
std::string format_row(const Identity& sweep, const Row& row);

struct ParsedResults {
  Results results;
  std::size_t intact_bytes = 0;  // all but a last line that was cut short
};

// `name` is for errors.
OrFailure<ParsedResults> parse_results(std::string_view csv, const std::string& name);

}  // namespace phalanx::cli::sweep
